// The recorded digests of a problem's generated tests, in the format of `xxhsum -H2`. They let a
// repository detect a change in large tests without storing them.
#include "base/file.h"
#include "base/translate.h"
#include "judge/audit/audit.h"

#include <stdlib.h>
#include <string.h>

enum {
    NAME_COLUMN = sizeof(DigestHex) + 1, // after the digest and two spaces
    SHOWN_CHANGES = 3,
};

typedef struct {
    const char **items; // "DIGEST  NAME"
    size_t count;
} Lines;

static void add_line(Arena *arena, Lines *lines, const Blob *blob, const char *name,
                     const char *extension) {
    *ARENA_PUSH(arena, lines->items, lines->count) =
        arena_format(arena, "%s  %s.%s", digest_hex(blob->digest).text, name, extension);
}

// A line for each input and answer that was made, and not read from a file.
static Lines current_lines(Arena *arena, const ProblemResult *judged) {
    Lines lines = {0};
    for (size_t t = 0; t < judged->test_count; t++) {
        const Test *test = &judged->tests[t];
        if (!test->input.path) {
            add_line(arena, &lines, &test->input, test->name, "in");
        }
        if (test->has_answer && !test->answer.path) {
            add_line(arena, &lines, &test->answer, test->name, "ans");
        }
    }
    return lines;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a + NAME_COLUMN, *(const char *const *)b + NAME_COLUMN);
}

// Sorted by name.
static Lines recorded_lines(Arena *arena, Slice text) {
    Lines lines = {0};
    while (text.size) {
        Slice line = slice_trim(slice_cut(&text, '\n'));
        if (line.size > NAME_COLUMN) {
            *ARENA_PUSH(arena, lines.items, lines.count) = arena_copy(arena, line);
        }
    }
    if (lines.count) {
        qsort(lines.items, lines.count, sizeof *lines.items, compare_names);
    }
    return lines;
}

static bool is_recorded(Lines recorded, const char *line) {
    if (recorded.count == 0) {
        return false;
    }
    const char **same_name =
        bsearch(&line, recorded.items, recorded.count, sizeof *recorded.items, compare_names);
    return same_name && strcmp(*same_name, line) == 0;
}

static void note_changes(Arena *arena, ProblemResult *judged, Lines current, Lines recorded) {
    const char *names = "";
    size_t changed = 0;
    for (size_t i = 0; i < current.count; i++) {
        if (is_recorded(recorded, current.items[i])) {
            continue;
        }
        changed++;
        if (changed <= SHOWN_CHANGES) {
            names = arena_format(arena, "%s%s%s", names, *names ? ", " : "",
                                 current.items[i] + NAME_COLUMN);
        }
    }
    if (changed > SHOWN_CHANGES) {
        names = arena_format(arena, _("%s and %zu more"), names, changed - SHOWN_CHANGES);
    }
    // A test that is gone needs no finding of its own if another, such as invalid_test, explains
    // it.
    bool lost = recorded.count > current.count && notes_fault(&judged->notes) == FAULT_NONE;
    if (changed || lost) {
        const char *cause = arena_format(arena, _("the tests are not those recorded in %s: %s"),
                                         judged->problem->digests_path,
                                         changed ? names : _("some are no longer made"));
        notes_add(arena, &judged->notes, NOTE_FINDING, "digest_changed", "%s\n%s", cause,
                  _("  remedy: if the change is meant, record it with `setjudge check "
                    "--update-digests`"));
    }
}

bool audit_digests(Arena *arena, ProblemResult *judged, const JudgeOptions *options, Error *error) {
    const char *path = judged->problem->digests_path;
    if (!path || options->seed != RECORDED_SEED) {
        return true;
    }
    Lines current = current_lines(arena, judged);
    if (options->update_digests) {
        SCOPED_BUFFER Buffer text = {0};
        buffer_format(&text, DIGESTS_PLAN_LINE "%d\n", judged->plan);
        for (size_t i = 0; i < current.count; i++) {
            buffer_format(&text, "%s\n", current.items[i]);
        }
        return file_write(path, buffer_slice(&text), 0666, error);
    }
    Slice text = {0};
    if (file_kind(path) != FILE_MISSING) {
        const Source *source = file_read_source(arena, path, DIGESTS_FILE_LIMIT, error);
        if (!source) {
            return false;
        }
        text = source->text;
    }
    note_changes(arena, judged, current, recorded_lines(arena, text));
    return true;
}
