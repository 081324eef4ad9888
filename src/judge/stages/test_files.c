#include "judge/stages/test_files.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "base/translate.h"

#include <string.h>

static bool lacks_final_newline(const PackageRules *rules, const Buffer *bytes) {
    return rules->adds_final_newline && bytes->size > 0 && bytes->data[bytes->size - 1] != '\n';
}

// For bytes that no file of the user's holds in the form that blob_load would give them.
static bool keep_in_cache(Worker *worker, BlobBuffer *buffer, Blob *blob) {
    Slice bytes = buffer_slice(&buffer->bytes);
    buffer->digest = digest_of(bytes);
    *blob = (Blob){.digest = buffer->digest, .size = bytes.size};
    bool is_cached = blob->size > TINY_BLOB && blob_is_cached(worker, blob);
    return is_cached || blob_save(worker, bytes, blob);
}

bool test_files_read(Worker *worker, TestRef ref, const char *path, BlobBuffer *buffer,
                     Blob *blob) {
    const PackageRules *rules = &ref.judged->problem->rules;
    Buffer *bytes = &buffer->bytes;
    if (rules->binary_tests) {
        buffer->digest = (Digest){0};
        return file_read(path, TEST_SIZE_LIMIT, bytes, &worker->error) &&
               keep_in_cache(worker, buffer, blob);
    }
    if (!blob_read(worker, path, buffer, blob)) {
        return false;
    }
    ref.test->has_nul_bytes |= bytes->size > 0 && memchr(bytes->data, '\0', bytes->size) != NULL;
    if (!lacks_final_newline(rules, bytes)) {
        return true;
    }
    buffer_add_char(bytes, '\n');
    return keep_in_cache(worker, buffer, blob);
}

void test_files_frame(const TestEntry *entry, Buffer *input) {
    if (entry->header.size) {
        Buffer framed = {0};
        buffer_add(&framed, entry->header);
        buffer_add(&framed, buffer_slice(input));
        buffer_free(input);
        *input = framed;
    }
    buffer_add(input, entry->footer);
}

bool test_files_read_input(Worker *worker, TestRef ref) {
    const TestEntry *entry = ref.test->entry;
    if (!test_files_read(worker, ref, entry->input_path, &worker->input, &ref.test->input)) {
        return false;
    }
    if (entry->header.size + entry->footer.size == 0) {
        return true;
    }
    test_files_frame(entry, &worker->input.bytes);
    return keep_in_cache(worker, &worker->input, &ref.test->input);
}

static void take_printed(const PackageRules *rules, Slice printed, BlobBuffer *buffer) {
    buffer->digest = (Digest){0};
    buffer->bytes.size = 0;
    buffer_add(&buffer->bytes, printed);
    if (!rules->binary_tests) {
        text_normalize(&buffer->bytes);
    }
}

typedef struct {
    Digest key;
    Blob blob;
} GeneratedFile;

// The files of one run of a generator.
typedef struct {
    Worker *worker;
    const PackageRules *rules;
    Digest key; // of the generator
    GeneratedFile *files;
    size_t count;
    bool has_failed; // one could not be stored
} Harvest;

// As in Polygon, the file of test 7 may also be named "07" or "007".
static Digest file_key(Digest generator_key, const char *name) {
    digest_add_text(&generator_key, name + strspn(name, "0"));
    return generator_key;
}

static void keep_generated(void *context, const char *name, Slice bytes) {
    Harvest *harvest = context;
    Worker *worker = harvest->worker;
    GeneratedFile *file = ARENA_PUSH(&worker->scratch, harvest->files, harvest->count);
    file->key = file_key(harvest->key, name);
    take_printed(harvest->rules, bytes, &worker->input);
    harvest->has_failed |= !keep_in_cache(worker, &worker->input, &file->blob);
}

bool test_files_take_generated(Worker *worker, TestRef ref, Digest key, const char **fault) {
    const TestEntry *entry = ref.test->entry;
    Digest wanted = file_key(key, entry->generated_file);
    if (blob_recall(worker, wanted, &ref.test->input)) {
        return true;
    }
    Harvest harvest = {.worker = worker, .rules = &ref.judged->problem->rules, .key = key};
    if (!tool_generate_files(worker, &ref.judged->toolbox, &entry->generator,
                             (FileReceiver){keep_generated, &harvest}, fault) ||
        harvest.has_failed) {
        return false;
    }
    if (*fault) {
        return true;
    }
    *fault = arena_format(&worker->scratch, _("the generator %s wrote no file named %s"),
                          path_name(entry->generator.path), entry->generated_file);
    for (size_t i = 0; i < harvest.count; i++) {
        blob_remember(worker, harvest.files[i].key, &harvest.files[i].blob);
        if (digest_equal(harvest.files[i].key, wanted)) {
            ref.test->input = harvest.files[i].blob;
            *fault = NULL;
        }
    }
    store_flush(worker->store);
    return true;
}

// A generator may print another test each time, so an answer is stored under its input's digest.
static Digest answer_key(Digest input_key, const Test *test) {
    digest_add(&input_key, test->input.digest);
    return input_key;
}

bool test_files_generate(Worker *worker, TestRef ref, Digest key) {
    const PackageRules *rules = &ref.judged->problem->rules;
    Test *test = ref.test;
    const char *given_path = test->entry->generator_input_path;
    Slice given = {0};
    if (given_path) {
        Blob blob;
        if (!test_files_read(worker, ref, given_path, &worker->input, &blob)) {
            return false;
        }
        given = buffer_slice(&worker->input.bytes);
        digest_add(&key, blob.digest);
    }
    digest_add_number(&key, rules->binary_tests);
    digest_add_number(&key, rules->adds_final_newline);
    test->has_answer = blob_recall(worker, key, &test->input) &&
                       blob_recall(worker, answer_key(key, test), &test->answer);
    if (test->has_answer) {
        return true;
    }
    GeneratedTest made;
    const char *fault = NULL;
    if (!tool_generate_with_answer(worker, &ref.judged->toolbox, &test->entry->generator, given,
                                   &made, &fault)) {
        return false;
    }
    // To leave the test out would give its points to the others.
    if (fault) {
        return error_set(&worker->error, FAULT_JUDGE, _("test %s of %s cannot be made: %s"),
                         test->name, ref.judged->problem->name, fault);
    }
    take_printed(rules, made.input, &worker->input);
    take_printed(rules, made.answer, &worker->answer);
    if (lacks_final_newline(rules, &worker->answer.bytes)) {
        buffer_add_char(&worker->answer.bytes, '\n');
    }
    if (!keep_in_cache(worker, &worker->input, &test->input) ||
        !keep_in_cache(worker, &worker->answer, &test->answer)) {
        return false;
    }
    blob_remember(worker, answer_key(key, test), &test->answer);
    blob_remember(worker, key, &test->input);
    test->has_answer = true;
    return true;
}
