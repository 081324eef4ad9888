#include "problem/file/reader.h"

#include "problem/file/paths.h"

#include <stdlib.h>

const Node *reader_require(ProblemReader *reader, const Node *map, const char *key,
                           const char *example) {
    const Node *node = node_get(map, key);
    if (!node) {
        error_at(reader->error, map->phrase.place, "`%s` is missing here", key);
        error_remedy(reader->error, "add it, as in `%s: %s`", key, example);
    }
    return node;
}

bool reader_subtask_number(ProblemReader *reader, Phrase phrase, size_t count, size_t *number) {
    char *end = NULL;
    *number = strtoull(phrase.text, &end, 10);
    if (!*end && *number >= 1 && *number <= count) {
        return true;
    }
    bool earlier = count < reader->problem->subtask_count;
    error_at(reader->error, phrase.place, "there is no %ssubtask `%s`", earlier ? "earlier " : "",
             phrase.text);
    if (count == 0) {
        return error_remedy(reader->error, "list the subtasks that are needed first");
    }
    return error_remedy(reader->error, "use a number from 1 to %zu", count);
}

bool reader_path(ProblemReader *reader, const Node *node, const char **path) {
    return node_expect(node, NODE_TEXT, "main.cpp", reader->error) &&
           problem_find_path(reader->arena, reader->folder, node->phrase, path, reader->error);
}
