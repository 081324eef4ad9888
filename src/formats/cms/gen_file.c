// gen/GEN: a line for each test, and comments that start a subtask or copy a file.
#include "base/translate.h"
#include "formats/cms/reading.h"

#include <stdlib.h>
#include <string.h>

enum { GEN_SIZE_LIMIT = 64 << 20, POINTS_DIGITS = 9 };

typedef struct {
    const Tree *tree;
    GenFile *gen;
    Place place; // of the line being read
} Parsing;

static Words split_words(Arena *arena, Slice text) {
    const char **words = NULL;
    size_t count = 0;
    for (text = slice_trim(text); text.size;) {
        size_t end = 0;
        while (end < text.size && !char_is_space(text.data[end])) {
            end++;
        }
        *ARENA_PUSH(arena, words, count) = arena_copy(arena, slice_part(text, 0, end));
        text = slice_trim(slice_part(text, end, text.size));
    }
    *ARENA_PUSH(arena, words, count) = NULL;
    return words;
}

// What follows a command such as "ST:" in a comment, up to any further comment. Null if the comment
// is not that command.
static const char *command_operand(Arena *arena, Slice comment, const char *command) {
    if (!slice_starts_with(comment, command)) {
        return NULL;
    }
    Slice rest = slice_part(comment, strlen(command), comment.size);
    return arena_copy(arena, slice_trim(slice_cut(&rest, '#')));
}

static bool add_test(const Parsing *parsing, GenTest test) {
    GenFile *gen = parsing->gen;
    if (gen->test_count == TEST_COUNT_LIMIT) {
        error_at(parsing->tree->error, parsing->place, _("there are more than %d tests"),
                 TEST_COUNT_LIMIT);
        return error_remedy(parsing->tree->error, _("leave some out"));
    }
    test.subtask = gen->subtask_count;
    test.place = parsing->place;
    *ARENA_PUSH(parsing->tree->arena, gen->tests, gen->test_count) = test;
    return true;
}

static bool start_subtask(const Parsing *parsing, const char *points) {
    GenFile *gen = parsing->gen;
    Error *error = parsing->tree->error;
    size_t digits = strspn(points, "0123456789");
    if (digits == 0 || digits > POINTS_DIGITS || points[digits]) {
        error_at(error, parsing->place, _("a subtask's points must be a whole number"));
        return error_remedy(error, _("write, for example, #ST: 30"));
    }
    if (gen->test_count > 0 && gen->subtask_count == 0) {
        error_at(error, gen->tests[0].place, _("this test comes before the first subtask"));
        return error_remedy(error, _("put a line such as #ST: 0 above it"));
    }
    ARENA_PUSH(parsing->tree->arena, gen->subtasks, gen->subtask_count)->points =
        strtod(points, NULL);
    return true;
}

static bool parse_line(const Parsing *parsing, Slice line) {
    Arena *arena = parsing->tree->arena;
    GenFile *gen = parsing->gen;
    Slice arguments = slice_trim(slice_cut(&line, '#'));
    Slice comment = slice_trim(line);
    const char *copied = command_operand(arena, comment, "COPY:");
    const char *points = command_operand(arena, comment, "ST:");
    if (arguments.size && (copied || points)) {
        error_at(parsing->tree->error, parsing->place, _("this line has both a test and #%s"),
                 copied ? "COPY:" : "ST:");
        return error_remedy(parsing->tree->error, _("give each a line of its own"));
    }
    if (arguments.size) {
        return add_test(parsing, (GenTest){.arguments = split_words(arena, arguments)});
    }
    if (copied) {
        return add_test(parsing, (GenTest){.copied = copied});
    }
    // These two are task-maker's, the tool that many tasks are prepared with. CMS sees comments.
    const char *name = command_operand(arena, comment, "STNAME:");
    if (name && *name && gen->subtask_count > 0) {
        gen->subtasks[gen->subtask_count - 1].name = reader_test_name(arena, name);
    }
    gen->has_dependencies |= slice_starts_with(comment, "STDEP:");
    return !points || start_subtask(parsing, points);
}

bool cms_read_gen_file(const Tree *tree, GenFile *gen) {
    *gen = (GenFile){0};
    const Source *source = NULL;
    if (!reader_text(tree, "gen/GEN", GEN_SIZE_LIMIT, &source)) {
        return false;
    }
    if (!source) {
        return true;
    }
    gen->path = source->path;
    for (Slice rest = source->text; rest.size;) {
        Parsing parsing = {tree, gen, {source, source->text.size - rest.size}};
        if (!parse_line(&parsing, slice_cut(&rest, '\n'))) {
            return false;
        }
    }
    return true;
}
