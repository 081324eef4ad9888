// Edits the problem file as text, so that its comments and layout survive.
#include "base/file.h"
#include "base/text.h"
#include "base/yaml.h"
#include "problem/problem_file.h"

#include <string.h>
#include <sys/stat.h>

static size_t line_start(Slice text, size_t offset) {
    const char *newline = memrchr(text.data, '\n', offset);
    return newline ? (size_t)(newline - text.data) + 1 : 0;
}

// Where the line of `place` starts in the file's own bytes. Offsets in the parsed text differ,
// since its line ends and pasted spaces were cleaned, but line numbers are the same.
static size_t same_line(Slice raw, Place place) {
    Slice rest = raw;
    for (size_t i = 0; i < place.offset; i++) {
        if (place.source->text.data[i] == '\n') {
            slice_cut(&rest, '\n');
        }
    }
    return raw.size - rest.size;
}

// What to insert, and where. New cases go first, where a small one saves the most time.
static const char *plan_insertion(Arena *arena, const Problem *problem, const Node *tests,
                                  Slice raw, const char *item, size_t *at) {
    const char *newline = slice_contains(raw, "\r\n") ? "\r\n" : "\n";
    if (!tests) {
        *at = raw.size;
        bool ends_line = raw.size > 0 && raw.data[raw.size - 1] == '\n';
        // Listing a test turns the default plan off, unless that is listed too.
        const char *plan = problem->grammar ? arena_format(arena, "  - default%s", newline) : "";
        return arena_format(arena, "%stests:%s  - %s%s%s", ends_line ? "" : newline, newline, item,
                            newline, plan);
    }
    Place place = tests->count ? tests->items[0].phrase.place : tests->phrase.place;
    Slice text = place.source->text;
    if (text.data[tests->phrase.place.offset] == '[') {
        *at = same_line(raw, tests->phrase.place);
        Slice rest = slice_part(raw, *at, raw.size);
        *at += slice_cut(&rest, '[').size + 1;
        return arena_format(arena, "%s, ", item);
    }
    *at = same_line(raw, place);
    int indent = (int)strspn(text.data + line_start(text, place.offset), " ");
    return arena_format(arena, "%*s- %s%s", indent, "", item, newline);
}

static size_t count_cases(const Node *root) {
    size_t count = 0;
    size_t cases = 0;
    const Node *list = node_items(node_get(root, "tests"), &count);
    for (size_t i = 0; i < count; i++) {
        cases += node_get(&list[i], "file") != NULL;
    }
    return cases;
}

bool problem_file_add_case(const Problem *problem, const char *relative_path, Error *error) {
    SCOPED_ARENA Arena arena = {0};
    SCOPED_BUFFER Buffer bytes = {0};
    SCOPED_BUFFER Buffer edited = {0};
    if (!file_read(problem->path, YAML_SIZE_LIMIT, &bytes, error)) {
        return false;
    }
    const Node *before = yaml_parse(&arena, problem->path, buffer_slice(&bytes), error);
    if (!before) {
        return false;
    }
    text_from_utf16(&bytes);
    Slice raw = buffer_slice(&bytes);
    const char *item = arena_format(&arena, "{file: %s}", relative_path);
    size_t at = 0;
    const char *added = plan_insertion(&arena, problem, node_get(before, "tests"), raw, item, &at);
    buffer_add(&edited, slice_part(raw, 0, at));
    buffer_add_text(&edited, added);
    buffer_add(&edited, slice_part(raw, at, raw.size));
    const Node *after = yaml_parse(&arena, problem->path, buffer_slice(&edited), error);
    struct stat status;
    if (!after || count_cases(after) != count_cases(before) + 1 ||
        stat(problem->path, &status) != 0) {
        error_in(error, problem->path, "cannot add to `tests` as it is laid out");
        return error_remedy(error, "add the entry %s yourself", item);
    }
    return file_write(problem->path, buffer_slice(&edited), status.st_mode & 0777, error);
}
