#include "problem/problem_file.h"

#include "base/file.h"
#include "base/path.h"
#include "problem/reader.h"
#include "problem/units.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

const Node *reader_require(Reader *reader, const Node *map, const char *key, const char *example) {
    const Node *node = node_get(map, key);
    if (!node) {
        error_at(reader->error, map->phrase.place, "`%s` is missing here", key);
        error_remedy(reader->error, "add it, as in `%s: %s`", key, example);
    }
    return node;
}

bool reader_subtask_number(Reader *reader, Phrase phrase, size_t count, size_t *number) {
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

// Without "configs/../", wherever leaving that out means the same folder.
static const char *resolve(Arena *arena, const char *folder, const char *relative) {
    while (strncmp(relative, "../", 3) == 0 &&
           file_is_same(path_join(arena, folder, ".."), path_parent(arena, folder))) {
        folder = path_parent(arena, folder);
        relative += 3;
    }
    return path_join(arena, folder, relative);
}

static bool find_path(Arena *arena, const char *folder, Phrase name, const char **path,
                      Error *error) {
    char *relative = arena_string(arena, name.text);
    for (char *slash = relative; (slash = strchr(slash, '\\'));) {
        *slash = '/';
    }
    const char *wanted = resolve(arena, folder, relative);
    *path = file_find_any_case(arena, wanted);
    if (!*path || file_kind(*path) == FILE_OTHER) {
        error_at(error, name.place, "there is no file %s", wanted);
        return error_remedy(error, "check the name%s",
                            name.place.source ? "; paths start from the problem file's folder"
                                              : "");
    }
    return true;
}

bool reader_path(Reader *reader, const Node *node, const char **path) {
    return node_expect(node, NODE_TEXT, "main.cpp", reader->error) &&
           find_path(reader->arena, reader->folder, node->phrase, path, reader->error);
}

// Takes one word. Quotes keep spaces together; nothing else is special, as there is no shell.
static const char *take_word(Arena *arena, const char **rest) {
    SCOPED_BUFFER Buffer word = {0};
    char quote = 0;
    for (; **rest && (quote || !char_is_space(**rest)); ++*rest) {
        char c = **rest;
        if (quote ? c == quote : c == '"' || c == '\'') {
            quote = (char)(quote ? 0 : c);
        } else {
            buffer_add_char(&word, c);
        }
    }
    return quote ? NULL : arena_copy(arena, buffer_slice(&word));
}

bool problem_parse_command(Arena *arena, const char *folder, Phrase command, Tool *tool,
                           Error *error) {
    const char **words = NULL;
    size_t count = 0;
    for (const char *rest = command.text; *(rest += strspn(rest, " \t\n\v\f\r"));) {
        Place start = phrase_place(command, (size_t)(rest - command.text));
        if (!(*ARENA_PUSH(arena, words, count) = take_word(arena, &rest))) {
            error_at(error, start, "a quote is never closed in `%s`", command.text);
            return error_remedy(error, "add the closing quote");
        }
    }
    if (count == 0) {
        error_at(error, command.place, "the command is empty");
        return error_remedy(error, "name a source file and its arguments: gen.cpp 100 $seed");
    }
    *ARENA_PUSH(arena, words, count) = NULL;
    tool->arguments = words + 1;
    return find_path(arena, folder, (Phrase){words[0], command.place}, &tool->path, error);
}

static bool read_format(Reader *reader) {
    const Node *node = node_get(reader->root, "format");
    if (!node || strcmp(node->phrase.text, "1") == 0) {
        return true;
    }
    error_at(reader->error, node->phrase.place, "this release reads format 1, not `%s`",
             node->phrase.text);
    return error_remedy(reader->error, "upgrade setjudge, or remove this line");
}

static bool read_plain_name(Reader *reader, const Node *node, const char **name) {
    if (!node) {
        return true;
    }
    if (!node_expect(node, NODE_TEXT, "SUM", reader->error)) {
        return false;
    }
    *name = node->phrase.text;
    if (!path_is_plain_name(*name)) {
        error_at(reader->error, node->phrase.place, "`%s` cannot be a file's name", *name);
        return error_remedy(reader->error, "use a short name without slashes or a leading dot");
    }
    return true;
}

static bool read_limits(Reader *reader) {
    static const char *const keys[] = {"time", "memory", "output", NULL};
    const Node *map = node_get(reader->root, "limits");
    const Node *time = node_get(map, "time");
    const Node *memory = node_get(map, "memory");
    const Node *output = node_get(map, "output");
    Limits *limits = &reader->problem->limits;
    Error *error = reader->error;
    return (!map || node_expect_keys(map, keys, error)) &&
           (!time || units_parse_time(time->phrase, LONGEST_TIME_LIMIT, &limits->time_us, error)) &&
           (!memory || units_parse_size(memory->phrase, &limits->memory_bytes, error)) &&
           (!output || units_parse_size(output->phrase, &limits->output_bytes, error));
}

static bool read_files(Reader *reader) {
    static const char *const keys[] = {"input", "output", NULL};
    const Node *map = node_get(reader->root, "files");
    Problem *problem = reader->problem;
    if (!map) {
        return true;
    }
    if (!node_expect_keys(map, keys, reader->error) ||
        !read_plain_name(reader, node_get(map, "input"), &problem->input_file) ||
        !read_plain_name(reader, node_get(map, "output"), &problem->output_file)) {
        return false;
    }
    if (problem->input_file && problem->output_file &&
        strcasecmp(problem->input_file, problem->output_file) == 0) {
        error_at(reader->error, map->phrase.place, "the input and the output have the same name");
        return error_remedy(reader->error, "use two names, such as SUM.INP and SUM.OUT");
    }
    return true;
}

static bool read_digests_path(Reader *reader) {
    const Node *node = node_get(reader->root, "digests");
    if (node) {
        reader->problem->digests_path = resolve(reader->arena, reader->folder, node->phrase.text);
    }
    return !node || node_expect(node, NODE_TEXT, "digests.txt", reader->error);
}

static const char *default_name(Arena *arena, const char *path) {
    const char *stem = path_stem(arena, path);
    const char *folder = file_real_path(arena, path_parent(arena, path));
    bool by_folder = strcasecmp(stem, "problem") == 0 && folder && *path_name(folder);
    return by_folder ? path_name(folder) : stem;
}

static bool start_reader(Reader *reader, const char *path) {
    static const char *const keys[] = {"name",      "format",  "limits",    "files",
                                       "input",     "where",   "scoring",   "subtasks",
                                       "samples",   "tests",   "checker",   "interactor",
                                       "validator", "digests", "solutions", NULL};
    if (!reader->root) {
        return false;
    }
    reader->problem = problem_new(reader->arena, "", arena_string(reader->arena, path));
    reader->problem->source = reader->root->phrase.place.source;
    reader->folder = path_parent(reader->arena, path);
    return read_format(reader) && node_expect_keys(reader->root, keys, reader->error);
}

Problem *problem_parse_description(Arena *arena, const char *path, Slice text, Error *error) {
    Reader reader = {.arena = arena, .root = yaml_parse(arena, path, text, error), .error = error};
    return start_reader(&reader, path) && reader_description(&reader) ? reader.problem : NULL;
}

Problem *problem_read(Arena *arena, const char *path, Error *error) {
    Reader reader = {.arena = arena, .root = yaml_read(arena, path, error), .error = error};
    if (!start_reader(&reader, path)) {
        return NULL;
    }
    if (reader.root->count == 0) {
        error_at(error, reader.root->phrase.place, "the problem file is empty");
        error_remedy(error, "`setjudge new NAME` writes one to start from");
        return NULL;
    }
    reader.problem->name = default_name(arena, path);
    bool read = read_plain_name(&reader, node_get(reader.root, "name"), &reader.problem->name) &&
                read_limits(&reader) && read_files(&reader) && reader_description(&reader) &&
                reader_tests(&reader) && reader_tools(&reader) && reader_solutions(&reader) &&
                read_digests_path(&reader);
    return read ? reader.problem : NULL;
}
