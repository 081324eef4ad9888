#include "problem/file/reader.h"

#include "base/file.h"
#include "base/path.h"
#include "base/translate.h"
#include "problem/file/paths.h"

#include <stdlib.h>
#include <string.h>

const Node *reader_require(ProblemReader *reader, const Node *map, const char *key,
                           const char *example) {
    const Node *node = node_get(map, key);
    if (!node) {
        error_at(reader->error, map->phrase.place, _("`%s` is missing here"), key);
        error_remedy(reader->error, _("add it, as in `%s: %s`"), key, example);
    }
    return node;
}

bool reader_subtask_number(ProblemReader *reader, Phrase phrase, size_t count, size_t *number) {
    char *end = NULL;
    *number = strtoull(phrase.text, &end, 10);
    if (!*end && *number >= 1 && *number <= count) {
        return true;
    }
    for (*number = 1; *number <= count; ++*number) {
        const char *name = reader->problem->subtasks[*number - 1].name;
        if (name && strcmp(name, phrase.text) == 0) {
            return true;
        }
    }
    bool earlier = count < reader->problem->subtask_count;
    error_at(reader->error, phrase.place,
             earlier ? _("there is no earlier subtask `%s`") : _("there is no subtask `%s`"),
             phrase.text);
    if (count == 0) {
        return error_remedy(reader->error, _("list the subtasks that are needed first"));
    }
    return error_remedy(reader->error, _("use a number from 1 to %zu"), count);
}

const char *reader_folder(ProblemReader *reader, const Node *node) {
    return path_parent(reader->arena, node->phrase.place.source->path);
}

bool reader_path(ProblemReader *reader, const Node *node, const char **path) {
    return node_expect(node, NODE_TEXT, "main.cpp", reader->error) &&
           problem_find_path(reader->arena, reader_folder(reader, node), node->phrase, path,
                             reader->error);
}

bool reader_plain_name(ProblemReader *reader, const Node *node, const char **name) {
    if (!node) {
        return true;
    }
    if (!node_expect(node, NODE_TEXT, "SUM", reader->error)) {
        return false;
    }
    *name = node->phrase.text;
    if (!path_is_plain_name(*name)) {
        error_at(reader->error, node->phrase.place, _("`%s` cannot be a file's name"), *name);
        return error_remedy(reader->error, _("use a short name without slashes or a leading dot"));
    }
    return true;
}

// "$seed" is replaced even where more letters follow it.
static bool is_known(Slice name, const char *const *known) {
    for (; *known; known++) {
        if (strcmp(*known, "seed") == 0 ? slice_starts_with(name, *known)
                                        : slice_equal(name, slice_of(*known))) {
            return true;
        }
    }
    return false;
}

static void note_unknown_names(ProblemReader *reader, const char *command,
                               const char *const *known) {
    const char *replaced = _("nothing is replaced there");
    if (known[0]) {
        replaced = known[1] ? arena_format(reader->arena, _("only $%s and $%s are replaced"),
                                           known[0], known[1])
                            : _("only $seed is replaced there");
    }
    for (const char *at = strchr(command, '$'); at; at = strchr(at + 1, '$')) {
        Slice name = placeholder_name(at + 1);
        if (at[1] == '{') {
            name = (Slice){at + 1, placeholder_name(at + 2).size + 1};
            name.size += name.data[name.size] == '}';
        }
        if (name.size && !is_known(name, known)) {
            notes_add(reader->arena, &reader->problem->notes, NOTE_WARNING, "unknown_placeholder",
                      _("`$%.*s` in `%s` is passed as it is written: %s"), SLICE_ARGS(name),
                      command, replaced);
        }
    }
}

bool reader_command(ProblemReader *reader, const Node *node, const char *const *known, Tool *tool) {
    if (!node) {
        return true;
    }
    if (!node_expect(node, NODE_TEXT, "program.py 100", reader->error)) {
        return false;
    }
    // A file's name may have spaces in it.
    const char *whole =
        problem_join_path(reader->arena, reader_folder(reader, node), node->phrase.text);
    if (file_kind(whole) == FILE_REGULAR) {
        tool->path = whole;
        return true;
    }
    note_unknown_names(reader, node->phrase.text, known);
    return problem_parse_command(reader->arena, reader_folder(reader, node), node->phrase, tool,
                                 reader->error);
}
