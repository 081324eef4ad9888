#include "problem/subtask_arguments.h"

#include "base/file.h"

#include <string.h>

enum { NUMBER, NAME, PLACEHOLDER_COUNT };
enum { SOURCE_LIMIT = 16 * MIB };

const char *const subtask_placeholders[] = {[NUMBER] = "subtask", [NAME] = "group", NULL};

// The first placeholder in the text, and which it is; or null.
static const char *find_placeholder(const char *text, size_t *which) {
    for (const char *at = strchr(text, '$'); at; at = strchr(at + 1, '$')) {
        for (*which = 0; *which < PLACEHOLDER_COUNT; ++*which) {
            if (slice_equal(placeholder_name(at + 1), slice_of(subtask_placeholders[*which]))) {
                return at;
            }
        }
    }
    return NULL;
}

bool tool_takes_subtask(const Tool *tool) {
    size_t which = 0;
    for (const char *const *argument = tool->arguments; argument && *argument; argument++) {
        if (find_placeholder(*argument, &which)) {
            return true;
        }
    }
    return false;
}

static const char *with_values(Arena *arena, const char *text, const char *const *values) {
    size_t which = 0;
    const char *at = find_placeholder(text, &which);
    if (!at) {
        return text;
    }
    const char *rest = at + 1 + strlen(subtask_placeholders[which]);
    return arena_format(arena, "%.*s%s%s", (int)(at - text), text, values[which],
                        with_values(arena, rest, values));
}

Tool tool_for_subtask(Arena *arena, const Tool *tool, const Problem *problem, size_t subtask) {
    Tool told = *tool;
    if (!tool_takes_subtask(tool)) {
        return told;
    }
    const char *number = arena_format(arena, "%zu", subtask);
    const char *name = subtask ? problem->subtasks[subtask - 1].name : NULL;
    const char *const values[] = {[NUMBER] = number, [NAME] = name ? name : number};
    const char **arguments = NULL;
    size_t count = 0;
    for (const char *const *argument = tool->arguments; *argument; argument++) {
        *ARENA_PUSH(arena, arguments, count) = with_values(arena, *argument, values);
    }
    *ARENA_PUSH(arena, arguments, count) = NULL;
    told.arguments = arguments;
    return told;
}

bool checker_asks_for_group(const char *path) {
    SCOPED_ARENA Arena arena = {0};
    Error ignored;
    const Source *source = file_read_source(&arena, path, SOURCE_LIMIT, &ignored);
    return source && slice_contains(source->text, "checker.group(");
}
