#include "judge/stages/test_files.h"

#include "base/file.h"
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

static void take_printed(const PackageRules *rules, Slice printed, BlobBuffer *buffer) {
    buffer->digest = (Digest){0};
    buffer->bytes.size = 0;
    buffer_add(&buffer->bytes, printed);
    if (!rules->binary_tests) {
        text_normalize(&buffer->bytes);
    }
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
