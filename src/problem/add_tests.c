// Edits the problem file as text, so that its comments, layout, line ends and encoding survive.
// New entries go first, where a small test saves the most time.
#include "base/file.h"
#include "base/text.h"
#include "base/translate.h"
#include "base/yaml.h"
#include "problem/problem_file.h"

#include <string.h>
#include <sys/stat.h>

enum { COMMENT_LIMIT = 200 };

typedef struct {
    Arena arena;
    const NewEntry *entries;
    size_t count;
    Slice raw; // the file's bytes, in UTF-8
    const char *newline;
    Buffer out;
    size_t copied; // of `raw`, to `out`
} Edit;

static size_t line_start(Slice text, size_t offset) {
    const char *newline = memrchr(text.data, '\n', offset);
    return newline ? (size_t)(newline - text.data) + 1 : 0;
}

static const char *newline_of(Slice raw) {
    if (slice_contains(raw, "\r\n")) {
        return "\r\n";
    }
    return slice_contains(raw, "\r") && !slice_contains(raw, "\n") ? "\r" : "\n";
}

// Where a place is in the file's own bytes. Offsets in the parsed text differ, since its line ends
// and pasted spaces were cleaned. So this counts the lines, and then the marks in the last, which
// are the same in both. The place must be at a mark or at the start of a line.
static size_t raw_offset(const Edit *edit, Place place) {
    Slice text = place.source->text;
    Slice rest = edit->raw;
    size_t start = line_start(text, place.offset);
    for (size_t i = 0; i < start; i++) {
        if (text.data[i] == '\n') {
            slice_cut(&rest, edit->newline[strlen(edit->newline) - 1]);
        }
    }
    if (place.offset == start) {
        bool has_mark = start == 0 && slice_starts_with(rest, "\xef\xbb\xbf");
        return edit->raw.size - rest.size + (has_mark ? 3 : 0);
    }
    for (size_t i = start; i <= place.offset; i++) {
        if (text.data[i] == text.data[place.offset]) {
            slice_cut(&rest, text.data[i]);
        }
    }
    return edit->raw.size - rest.size - 1;
}

static void copy_to(Edit *edit, size_t offset) {
    buffer_add(&edit->out, slice_part(edit->raw, edit->copied, offset));
    edit->copied = offset;
}

static void end_entry(Edit *edit, const NewEntry *entry) {
    if (entry->comment) {
        Slice rest =
            slice_of(text_printable(&edit->arena, slice_of(entry->comment), COMMENT_LIMIT));
        Slice line = slice_cut(&rest, '\n');
        buffer_format(&edit->out, "  # %.*s", SLICE_ARGS(line));
    }
    buffer_add_text(&edit->out, edit->newline);
}

static void add_block_entries(Edit *edit, int indent) {
    for (size_t i = 0; i < edit->count; i++) {
        buffer_format(&edit->out, "%*s- {%s}", indent, "", edit->entries[i].keys);
        end_entry(edit, &edit->entries[i]);
    }
}

// An entry with a comment needs a line of its own.
static void add_flow_entries(Edit *edit) {
    static const char indent[] = "    ";
    for (size_t i = 0; i < edit->count; i++) {
        const NewEntry *entry = &edit->entries[i];
        if (entry->comment && i == 0) {
            buffer_format(&edit->out, "%s%s", edit->newline, indent);
        }
        buffer_format(&edit->out, "{%s},", entry->keys);
        if (entry->comment) {
            end_entry(edit, entry);
        }
        buffer_add_text(&edit->out, entry->comment ? indent : " ");
    }
}

static char mark_at(Place place) {
    Slice text = place.source->text;
    return place.offset < text.size ? text.data[place.offset] : '\0';
}

// Listing a test turns the default plan off, unless that is listed too.
static void add_list(Edit *edit, const Node *root, bool has_default) {
    Place place = root->phrase.place;
    if (mark_at(place) == '{') {
        copy_to(edit, raw_offset(edit, place) + 1);
        buffer_add_text(&edit->out, "tests: [");
        add_flow_entries(edit);
        buffer_add_text(&edit->out, has_default ? "default], " : "], ");
        return;
    }
    Slice text = place.source->text;
    Slice trimmed = slice_trim(text);
    size_t last = line_start(text, (size_t)(trimmed.data - text.data) + trimmed.size);
    bool has_end_mark = slice_starts_with(slice_part(text, last, text.size), "...");
    copy_to(edit, has_end_mark ? raw_offset(edit, (Place){place.source, last}) : edit->raw.size);
    if (edit->out.size && !strchr(edit->newline, edit->out.data[edit->out.size - 1])) {
        buffer_add_text(&edit->out, edit->newline);
    }
    int indent = (int)(place.offset - line_start(text, place.offset));
    buffer_format(&edit->out, "%*stests:%s", indent, "", edit->newline);
    add_block_entries(edit, indent + 2);
    if (has_default) {
        buffer_format(&edit->out, "%*s- default%s", indent + 2, "", edit->newline);
    }
}

// Where the line after that of `tests:` starts.
static Place after_key(const Node *tests) {
    Place place = tests->key.place;
    Slice rest = slice_part(place.source->text, place.offset, SIZE_MAX);
    slice_cut(&rest, '\n');
    return (Place){place.source, place.source->text.size - rest.size};
}

// `tests: default` becomes a list that ends in it.
static void wrap_default(Edit *edit, const Node *tests) {
    size_t at = raw_offset(edit, tests->phrase.place);
    copy_to(edit, at);
    buffer_add_char(&edit->out, '[');
    add_flow_entries(edit);
    copy_to(edit, at + strlen("default"));
    buffer_add_char(&edit->out, ']');
}

static void add_entries(Edit *edit, const Node *tests) {
    Place place = tests->phrase.place;
    Slice text = place.source->text;
    if (tests->kind == NODE_LIST && mark_at(place) == '[') {
        copy_to(edit, raw_offset(edit, place) + 1);
        add_flow_entries(edit);
    } else if (tests->kind == NODE_TEXT && *tests->phrase.text) {
        wrap_default(edit, tests);
    } else {
        bool is_list = tests->kind == NODE_LIST;
        size_t start = line_start(text, is_list ? place.offset : tests->key.place.offset);
        copy_to(edit, raw_offset(edit, after_key(tests)));
        if (!strchr(edit->newline, edit->out.data[edit->out.size - 1])) {
            buffer_add_text(&edit->out, edit->newline);
        }
        add_block_entries(edit, (int)strspn(text.data + start, " ") + (is_list ? 0 : 2));
    }
}

static size_t count_entries(const Node *root) {
    size_t count = 0;
    node_items(node_get(root, "tests"), &count);
    return count;
}

static bool edit_text(Edit *edit, const Problem *problem, Error *error) {
    const Node *before = yaml_parse(&edit->arena, problem->path, edit->raw, error);
    if (!before) {
        return false;
    }
    const Node *tests = node_get(before, "tests");
    if (tests) {
        add_entries(edit, tests);
    } else {
        add_list(edit, before, problem->grammar);
    }
    copy_to(edit, edit->raw.size);
    const Node *after = yaml_parse(&edit->arena, problem->path, buffer_slice(&edit->out), error);
    size_t expected = count_entries(before) + edit->count + (!tests && problem->grammar);
    if (!after || count_entries(after) != expected || after->count != before->count + !tests) {
        error_in(error, problem->path, _("cannot add to `tests` as it is laid out"));
        return error_remedy(error, _("write it as a list, with a `-` before each entry"));
    }
    return true;
}

bool problem_text_add_tests(const Problem *problem, const NewEntry *entries, size_t count,
                            Buffer *bytes, Error *error) {
    // Under these names the byte-order mark is a character, and so is kept.
    const char *utf16 =
        slice_starts_with(buffer_slice(bytes), "\xff\xfe") ? "UTF-16LE" : "UTF-16BE";
    bool is_utf16 = text_is_utf16(buffer_slice(bytes)) && text_decode(bytes, utf16);
    Edit edit = {.entries = entries,
                 .count = count,
                 .raw = buffer_slice(bytes),
                 .newline = newline_of(buffer_slice(bytes))};
    bool done = edit_text(&edit, problem, error);
    if (done && is_utf16) {
        text_encode(&edit.out, utf16);
    }
    buffer_free(bytes);
    *bytes = edit.out;
    arena_free(&edit.arena);
    return done;
}

bool problem_file_add_tests(const Problem *problem, const NewEntry *entries, size_t count,
                            Error *error) {
    SCOPED_BUFFER Buffer bytes = {0};
    struct stat status;
    if (!file_read(problem->path, YAML_SIZE_LIMIT, &bytes, error) ||
        !problem_text_add_tests(problem, entries, count, &bytes, error)) {
        return false;
    }
    if (stat(problem->path, &status) != 0) {
        return error_system(error, FAULT_JUDGE, _("cannot write %s"), problem->path);
    }
    return file_write(problem->path, buffer_slice(&bytes), status.st_mode & 0777, error);
}
