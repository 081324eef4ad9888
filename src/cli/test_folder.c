#include "cli/test_folder.h"

#include "base/file.h"
#include "base/file_digest.h"
#include "base/path.h"
#include "base/translate.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#define MARK_ATTRIBUTE "user.setjudge.gen"
#define MARK_LIST ".setjudge-gen"

enum { MARK_SIZE = sizeof(DigestHex) - 1, NAMED_FILES = 20 };

typedef struct {
    const char *name;
    const Blob *blob;
    bool moved_aside;  // a file of the user's had its name
    bool needs_a_line; // the attribute could not be set
} TestFile;

typedef struct {
    const char *path;
    const char *aside; // the subfolder for files that are in the way
    TestFile *files;   // sorted by name
    size_t file_count;
    DigestHex *listed; // the marks in MARK_LIST, sorted
    size_t listed_count;
} TestFolder;

static char *file_name(Arena *arena, const char *test_name, const char *extension) {
    char *name = arena_format(arena, "%s.%s", test_name, extension);
    for (char *slash = strchr(name, '/'); slash; slash = strchr(slash, '/')) {
        *slash = '-';
    }
    return name;
}

static bool check_file(Session *session, const char *folder, const char *name) {
    SCOPED_ARENA Arena arena = {0};
    const Languages *languages = session_languages(session);
    Output output = {"gen", path_join(&arena, folder, name), OUTPUT_TEST};
    return languages && guard_check(&session->guard, languages, output, &session->error);
}

bool test_folder_check(Session *session, const char *folder, const Problem *problem) {
    if (file_kind(folder) == FILE_REGULAR) {
        error_set(&session->error, FAULT_INPUT, _("gen will not overwrite %s: it is a file"),
                  folder);
        return error_remedy(&session->error, _("give --out a folder"));
    }
    for (size_t i = 0; i < problem->entry_count; i++) {
        const TestEntry *entry = &problem->entries[i];
        if (entry->kind == ENTRY_FILE &&
            !check_file(session, folder, file_name(&session->arena, entry->name, "in"))) {
            return false;
        }
    }
    return true;
}

// Marks

static DigestHex mark_of(const char *name, Digest contents) {
    digest_add_text(&contents, name);
    return digest_hex(contents);
}

static int compare_marks(const void *left, const void *right) {
    return memcmp(left, right, MARK_SIZE);
}

static void read_mark_list(Arena *arena, TestFolder *folder) {
    SCOPED_BUFFER Buffer text = {0};
    Error ignored;
    if (!file_read(path_join(arena, folder->path, MARK_LIST), GIB, &text, &ignored)) {
        return;
    }
    for (Slice rest = buffer_slice(&text); rest.size;) {
        Slice line = slice_trim(slice_cut(&rest, '\n'));
        if (line.size == MARK_SIZE) {
            memcpy(ARENA_PUSH(arena, folder->listed, folder->listed_count), line.data, MARK_SIZE);
        }
    }
    if (folder->listed) {
        qsort(folder->listed, folder->listed_count, sizeof(DigestHex), compare_marks);
    }
}

static bool write_mark_list(Arena *arena, const TestFolder *folder, Error *error) {
    SCOPED_BUFFER Buffer text = {0};
    for (size_t i = 0; i < folder->file_count; i++) {
        const TestFile *file = &folder->files[i];
        if (file->needs_a_line) {
            buffer_format(&text, "%s\n", mark_of(file->name, file->blob->digest).text);
        }
    }
    const char *path = path_join(arena, folder->path, MARK_LIST);
    if (text.size == 0) {
        unlink(path);
        return true;
    }
    return file_write(path, buffer_slice(&text), 0666, error);
}

// The digest of a file that is no link, or 0 if it cannot be read.
static Digest digest_on_disk(const char *path) {
    Digest digest;
    Error ignored;
    struct stat status;
    bool read = lstat(path, &status) == 0 && S_ISREG(status.st_mode) &&
                file_digest(path, TEST_SIZE_LIMIT, &digest, &ignored);
    return read ? digest : (Digest){0};
}

static bool is_marked(const TestFolder *folder, const char *path, Digest contents) {
    DigestHex mark = mark_of(path_name(path), contents);
    DigestHex found = {0};
    if (lgetxattr(path, MARK_ATTRIBUTE, found.text, MARK_SIZE) == MARK_SIZE) {
        return compare_marks(&mark, &found) == 0;
    }
    return folder->listed &&
           bsearch(&mark, folder->listed, folder->listed_count, sizeof mark, compare_marks);
}

// Writing

static int compare_names(const void *left, const void *right) {
    return strcmp(((const TestFile *)left)->name, ((const TestFile *)right)->name);
}

static bool list_files(Session *session, const ProblemResult *judged, TestFolder *folder) {
    Arena *arena = &session->arena;
    TestFile *files = ARENA_NEW(arena, TestFile, 2 * judged->test_count);
    size_t count = 0;
    for (const Test *test = judged->tests; test < judged->tests + judged->test_count; test++) {
        files[count++] =
            (TestFile){.name = file_name(arena, test->name, "in"), .blob = &test->input};
        if (test->has_answer) {
            files[count++] =
                (TestFile){.name = file_name(arena, test->name, "ans"), .blob = &test->answer};
        }
    }
    qsort(files, count, sizeof *files, compare_names);
    folder->files = files;
    folder->file_count = count;
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && compare_names(&files[i - 1], &files[i]) == 0) {
            error_set(&session->error, FAULT_INPUT, _("two tests would both be written as %s"),
                      files[i].name);
            return error_remedy(&session->error, _("rename one: a / in a test's name becomes a -"));
        }
        if (!check_file(session, folder->path, files[i].name)) {
            return false;
        }
    }
    return true;
}

static const char *unused_aside(Arena *arena, const char *folder) {
    for (size_t number = 1;; number++) {
        const char *path = path_join(arena, folder, arena_format(arena, ".replaced-%zu", number));
        if (file_kind(path) == FILE_MISSING) {
            return path;
        }
    }
}

// Moves aside what is at the path, unless nothing is lost by replacing it.
static bool make_way(Worker *worker, const TestFolder *folder, TestFile *file, const char *path,
                     Digest contents) {
    if (file_kind(path) != FILE_REGULAR || is_marked(folder, path, contents)) {
        return true;
    }
    if (!folder_create(folder->aside, &worker->error)) {
        return false;
    }
    file->moved_aside = rename(path, path_join(&worker->scratch, folder->aside, file->name)) == 0;
    return file->moved_aside || error_system(&worker->error, FAULT_JUDGE, _("cannot move %s to %s"),
                                             path, folder->aside);
}

// A file that already has the right bytes is left as it is.
static bool write_bytes(Worker *worker, const TestFolder *folder, TestFile *file,
                        const char *path) {
    Digest contents = digest_on_disk(path);
    if (digest_equal(contents, file->blob->digest)) {
        return true;
    }
    Slice mapping = blob_map(worker, file->blob);
    bool written = (mapping.size || blob_load(worker, file->blob, &worker->input)) &&
                   make_way(worker, folder, file, path, contents) &&
                   file_write(path, mapping.size ? mapping : buffer_slice(&worker->input.bytes),
                              0666, &worker->error);
    file_unmap(&mapping);
    return written;
}

static bool write_file(Worker *worker, void *context, size_t index) {
    const TestFolder *folder = context;
    TestFile *file = &folder->files[index];
    const char *path = path_join(&worker->scratch, folder->path, file->name);
    if (!write_bytes(worker, folder, file, path)) {
        return false;
    }
    DigestHex mark = mark_of(file->name, file->blob->digest);
    file->needs_a_line = lsetxattr(path, MARK_ATTRIBUTE, mark.text, MARK_SIZE, 0) != 0;
    return true;
}

// What else is in the folder

typedef struct {
    Buffer text; // the first few, as "a.in, b.in"
    size_t count;
} NameList;

static void names_add(NameList *names, const char *name) {
    if (names->count++ < NAMED_FILES) {
        buffer_format(&names->text, "%s%s", names->text.size ? ", " : "", name);
    }
}

// Adds the warning "`what`: a.in, b.in and 7 more" unless the list is empty, and frees the list.
static void names_report(Arena *arena, NameList *names, Notes *notes, const char *code,
                         const char *what) {
    if (names->count > NAMED_FILES) {
        buffer_format(&names->text, _(" and %zu more"), names->count - NAMED_FILES);
    }
    if (names->count) {
        notes_add(arena, notes, NOTE_WARNING, code, "%s: %s", what, buffer_string(&names->text));
    }
    buffer_free(&names->text);
}

static void note_moved_files(Arena *arena, const TestFolder *folder, Notes *notes) {
    NameList moved = {0};
    for (size_t i = 0; i < folder->file_count; i++) {
        if (folder->files[i].moved_aside) {
            names_add(&moved, folder->files[i].name);
        }
    }
    names_report(
        arena, &moved, notes, "files_moved_aside",
        arena_format(arena,
                     _("files that gen has no record of writing had the names of tests, and "
                       "were moved to %s"),
                     folder->aside));
}

// An old test that the problem has since taken as one of its own files is not one.
static bool is_old_test(Session *session, const TestFolder *folder, const char *path) {
    const char *extension = path_extension(path);
    return (strcmp(extension, ".in") == 0 || strcmp(extension, ".ans") == 0) &&
           !guard_input_role(&session->guard, path) &&
           is_marked(folder, path, digest_on_disk(path));
}

static bool remove_old_tests(Session *session, const TestFolder *folder, Notes *notes,
                             size_t *removed) {
    Arena *arena = &session->arena;
    Listing listing;
    if (!folder_list(arena, folder->path, &listing, &session->error)) {
        return false;
    }
    NameList others = {0};
    for (size_t i = 0; i < listing.count; i++) {
        TestFile key = {.name = listing.entries[i].name};
        if (key.name[0] == '.' ||
            bsearch(&key, folder->files, folder->file_count, sizeof key, compare_names)) {
            continue;
        }
        const char *path = path_join(arena, folder->path, key.name);
        if (is_old_test(session, folder, path) && unlink(path) == 0) {
            ++*removed;
        } else {
            names_add(&others, key.name);
        }
    }
    names_report(arena, &others, notes, "other_files",
                 arena_format(arena,
                              _("%s also holds files that are not among these tests, and that "
                                "were left alone"),
                              folder->path));
    return true;
}

bool test_folder_write(Session *session, const char *folder, ProblemResult *judged,
                       size_t *removed) {
    Arena *arena = &session->arena;
    Error *error = &session->error;
    TestFolder tests = {.path = folder, .aside = unused_aside(arena, folder)};
    *removed = 0;
    if (!list_files(session, judged, &tests) || !folder_create(folder, error)) {
        return false;
    }
    read_mark_list(arena, &tests);
    if (!engine_each(session->engine, tests.file_count, write_file, &tests, error)) {
        if (file_kind(tests.aside) == FILE_FOLDER) {
            error_remedy(error, _("files that were in the way are now in %s"), tests.aside);
        }
        return false;
    }
    note_moved_files(arena, &tests, &judged->notes);
    return remove_old_tests(session, &tests, &judged->notes, removed) &&
           write_mark_list(arena, &tests, error);
}
