#include "search/harden/entries.h"

#include "base/file.h"
#include "base/path.h"
#include "base/translate.h"
#include "base/yaml.h"
#include "problem/overrides.h"
#include "problem/problem_file.h"
#include "search/harden/job/inputs.h"

#include <inttypes.h>
#include <string.h>

#define TEST_FOLDER "hardened"

static void add_quoted(Buffer *out, Slice text) {
    buffer_add_char(out, '\'');
    for (size_t i = 0; i < text.size; i++) {
        buffer_repeat(out, "'", text.data[i] == '\'');
        buffer_add_char(out, text.data[i] == '\n' ? ' ' : text.data[i]);
    }
    buffer_add_char(out, '\'');
}

// The entry's `run` as the user wrote it, with numbers in place of $seed and $i.
static bool add_command(Hardening *hardening, const Origin *origin, Buffer *keys) {
    SCOPED_ARENA Arena arena = {0};
    SCOPED_BUFFER Buffer command = {0};
    const GeneratorSource *source = &hardening->generators[origin->generator];
    const Problem *problem = hardening->problem;
    const Node *root = yaml_parse(&arena, problem->path, problem->source->text, hardening->error);
    if (!root) {
        return false;
    }
    size_t count = 0;
    const Node *list = node_items(node_get(root, "tests"), &count);
    // The samples come before the entries of the list.
    size_t from_end = (size_t)(problem->entries + problem->entry_count - source->entry);
    for (const char *at = node_get_text(&list[count - from_end], "run"); *at; at++) {
        Slice name = *at == '$' ? placeholder_name(at + 1) : (Slice){0};
        bool is_seed = slice_equal(name, slice_of("seed"));
        if (is_seed || slice_equal(name, slice_of("i"))) {
            buffer_format(&command, "%" PRIu64, is_seed ? origin->seed : source->number);
            at += name.size;
        } else {
            buffer_add_char(&command, *at);
        }
    }
    buffer_add_text(keys, ", run: ");
    add_quoted(keys, buffer_slice(&command));
    return true;
}

static void add_recipe(const Hardening *hardening, const Origin *origin, Buffer *keys) {
    SCOPED_ARENA Arena arena = {0};
    SCOPED_BUFFER Buffer lines = {0};
    recipe_print(hardening->problem->grammar, origin_recipe(&arena, &hardening->setup, origin),
                 origin->seed, &lines);
    for (Slice rest = buffer_slice(&lines); rest.size;) {
        Slice line = slice_cut(&rest, '\n');
        buffer_format(keys, ", %.*s", SLICE_ARGS(line));
    }
}

bool entry_for(Hardening *hardening, const Pick *pick, Slice text, AddedTest *added) {
    Arena *arena = hardening->arena;
    const Prospect *prospect = &pick->item->prospect;
    const char *stem =
        arena_format(arena, HARDENED_PREFIX "%.8s", digest_hex(prospect->digest).text);
    *added = (AddedTest){.name = arena_format(arena, "%s-01", stem),
                         .made_for = pick->subtask,
                         .subtasks = pick->item->counted_in,
                         .reason = pick->reason,
                         .bytes = prospect->bytes};
    SCOPED_BUFFER Buffer keys = {0};
    if (text.data) {
        added->file = arena_format(arena, TEST_FOLDER "/%s.in", stem);
        added->text = (Slice){arena_copy(arena, text), text.size};
    } else {
        buffer_format(&keys, "name: %s", stem);
    }
    if (hardening->problem->subtask_count > 1) {
        buffer_format(&keys, ", subtask: %zu", pick->subtask + 1);
    }
    if (!text.data && prospect->origin.by_recipe) {
        add_recipe(hardening, &prospect->origin, &keys);
    } else if (!text.data && !add_command(hardening, &prospect->origin, &keys)) {
        return false;
    }
    added->keys = arena_string(arena, buffer_string(&keys));
    return true;
}

// The result's entries. Their files are named from `folder`, unless that is null.
static NewEntry *list_entries(Arena *arena, const HardenResult *result, const char *folder) {
    NewEntry *entries = ARENA_NEW(arena, NewEntry, result->added_count);
    for (size_t i = 0; i < result->added_count; i++) {
        const AddedTest *added = &result->added[i];
        SCOPED_BUFFER Buffer keys = {0};
        buffer_add_text(&keys, added->file ? "file: " : "");
        if (added->file && folder) {
            add_quoted(&keys, slice_of(path_join(arena, folder, added->file)));
        } else if (added->file) {
            buffer_add_text(&keys, added->file);
        }
        buffer_add_text(&keys, added->keys);
        entries[i] = (NewEntry){arena_string(arena, buffer_string(&keys)), added->reason};
    }
    return entries;
}

// A file of that name with other bytes is somebody's work.
static bool write_file(const char *path, Slice text, Error *error) {
    SCOPED_BUFFER Buffer present = {0};
    Error ignored;
    if (file_kind(path) == FILE_MISSING) {
        return file_write(path, text, 0666, error);
    }
    if (file_read(path, text.size, &present, &ignored) &&
        slice_equal(buffer_slice(&present), text)) {
        return true;
    }
    error_in(error, path, _("a new test has this name, but the file holds another input"));
    return error_remedy(error, _("rename the file, and its entry in `tests` if it has one"));
}

static bool write_files(Arena *arena, const HardenResult *result, const char *folder,
                        Error *error) {
    for (const AddedTest *added = result->added; added < result->added + result->added_count;
         added++) {
        if (added->file && !write_file(path_join(arena, folder, added->file), added->text, error)) {
            return false;
        }
    }
    return true;
}

const Problem *entries_try(Hardening *hardening) {
    Arena *arena = hardening->arena;
    const Problem *problem = hardening->problem;
    const HardenResult *result = hardening->result;
    const char *folder = file_real_path(arena, hardening->request->scratch);
    folder = folder ? folder : hardening->request->scratch;
    SCOPED_BUFFER Buffer text = {0};
    buffer_add(&text, problem->source->text);
    if (!write_files(arena, result, folder, hardening->error) ||
        !problem_text_add_tests(problem, list_entries(arena, result, folder), result->added_count,
                                &text, hardening->error)) {
        return NULL;
    }
    Problem *hardened =
        overrides_parse_again(arena, problem, buffer_slice(&text), hardening->error);
    if (hardened) {
        // The command line may have changed these.
        hardened->limits = problem->limits;
        hardened->streams_too = problem->streams_too;
    }
    return hardened;
}

bool entries_save(const Problem *problem, const HardenResult *result, Error *error) {
    SCOPED_ARENA Arena arena = {0};
    return write_files(&arena, result, path_parent(&arena, problem->path), error) &&
           problem_file_add_tests(problem, list_entries(&arena, result, NULL), result->added_count,
                                  error);
}
