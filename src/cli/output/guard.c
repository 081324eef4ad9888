#include "cli/output/guard.h"

#include "base/file.h"
#include "base/path.h"
#include "base/translate.h"
#include "cli/output/recognize.h"
#include "report/timing_report.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct GuardedInput {
    const char *path;
    const char *role;
    bool is_program;
    dev_t device;
    ino_t inode; // 0 if nothing is there
};

static void add(Arena *arena, Guard *guard, GuardedInput input) {
    if (input.path) {
        *ARENA_PUSH(arena, guard->inputs, guard->input_count) = input;
    }
}

void guard_add_input(Arena *arena, Guard *guard, const char *path, const char *role) {
    add(arena, guard, (GuardedInput){.path = path, .role = role});
}

void guard_add_program(Arena *arena, Guard *guard, const char *path, const char *role) {
    add(arena, guard, (GuardedInput){.path = path, .role = role, .is_program = true});
}

void guard_add_problem(Arena *arena, Guard *guard, const Problem *problem) {
    guard_add_input(arena, guard, problem->path, _("the problem"));
    guard_add_program(arena, guard, problem->checker.program.path, _("the problem's checker"));
    guard_add_program(arena, guard, problem->interactor.path, _("the problem's interactor"));
    guard_add_program(arena, guard, problem->manager.program.path, _("the problem's manager"));
    for (size_t i = 0; i < problem->grader_count; i++) {
        for (const char *const *file = problem->graders[i].files; *file; file++) {
            guard_add_input(arena, guard, *file, _("a file of the problem's grader"));
        }
    }
    size_t tool_count = 0;
    const Tool **tools = problem_input_tools(arena, problem, &tool_count);
    for (size_t i = 0; i < tool_count; i++) {
        guard_add_program(arena, guard, tools[i]->path,
                          tool_is_repair(problem, tools[i]) ? _("a repair program of the problem")
                                                            : _("a validator of the problem"));
    }
    for (size_t i = 0; i < problem->solution_count; i++) {
        guard_add_program(arena, guard, problem->solutions[i].path, _("a solution of the problem"));
    }
    for (size_t i = 0; i < problem->entry_count; i++) {
        const TestEntry *entry = &problem->entries[i];
        guard_add_input(arena, guard, entry->input_path, _("a test of the problem"));
        guard_add_input(arena, guard, entry->answer_path, _("the answer to a test of the problem"));
        guard_add_input(arena, guard, entry->held_answer_path,
                        _("the answer to a test of the problem"));
        guard_add_input(arena, guard, entry->generator_input_path, _("what a generator reads"));
        guard_add_program(arena, guard, entry->generator.path, _("a generator of the problem"));
        if (entry->checker) {
            guard_add_program(arena, guard, entry->checker->program.path, _("a test's checker"));
        }
    }
}

static int compare_files(const void *left, const void *right) {
    const GuardedInput *a = left;
    const GuardedInput *b = right;
    if (a->device != b->device) {
        return a->device < b->device ? -1 : 1;
    }
    return (a->inode > b->inode) - (a->inode < b->inode);
}

static bool identify(GuardedInput *file) {
    struct stat status;
    if (stat(file->path, &status) != 0) {
        return false;
    }
    file->device = status.st_dev;
    file->inode = status.st_ino;
    return true;
}

// The inputs are looked up only once an output turns out to exist, so most jobs never pay for it.
static const GuardedInput *find_input(Guard *guard, const char *path) {
    GuardedInput wanted = {.path = path};
    if (guard->input_count == 0 || !identify(&wanted)) {
        return NULL;
    }
    if (guard->indexed_count < guard->input_count) {
        while (guard->indexed_count < guard->input_count) {
            identify(&guard->inputs[guard->indexed_count++]);
        }
        qsort(guard->inputs, guard->input_count, sizeof wanted, compare_files);
    }
    return bsearch(&wanted, guard->inputs, guard->input_count, sizeof wanted, compare_files);
}

const char *guard_input_role(Guard *guard, const char *path) {
    const GuardedInput *input = find_input(guard, path);
    return input ? input->role : NULL;
}

// The program whose folder holds the file, or null. The path is absolute.
static const GuardedInput *find_program_around(Arena *arena, Guard *guard, const char *path) {
    char *folder = arena_string(arena, path);
    for (char *slash = strrchr(folder, '/'); slash; slash = strrchr(folder, '/')) {
        *slash = '\0';
        const GuardedInput *input = find_input(guard, folder);
        if (input && input->is_program) {
            return input;
        }
    }
    return NULL;
}

// An input that lies within the folder, or null. The folder's path is a real one.
static const GuardedInput *find_input_within(const Guard *guard, const char *folder) {
    SCOPED_ARENA Arena arena = {0};
    for (size_t i = 0; i < guard->input_count; i++) {
        arena_reset(&arena);
        const char *path = file_real_path(&arena, guard->inputs[i].path);
        if (path && slice_starts_with(slice_of(path), folder) &&
            (folder[1] == '\0' || path[strlen(folder)] == '/')) {
            return &guard->inputs[i];
        }
    }
    return NULL;
}

// Why an existing file that is no input must stay, or null. Its path is a real one.
static const char *reason_to_keep_file(const Languages *languages, const char *path,
                                       OutputKind kind) {
    if (kind == OUTPUT_REPORT && recognize_report(path)) {
        return NULL;
    }
    if (kind == OUTPUT_TIMINGS && !timings_file_recognize(path) && !recognize_empty(path)) {
        return _("it is not a file of saved timings");
    }
    if (languages_for_file(languages, path) || languages_is_header(languages, path)) {
        return _("it is a source file");
    }
    if (kind != OUTPUT_DIGESTS && kind != OUTPUT_TIMINGS && recognize_description(path)) {
        return _("it is a problem file or a file of settings");
    }
    if (kind == OUTPUT_REPORT && !recognize_empty(path)) {
        return _("it is not a report as setjudge wrote it");
    }
    if (kind == OUTPUT_TEST && recognize_document(path)) {
        return _("it is a document or a binary file, and not a test");
    }
    return NULL;
}

// The real path that a file has, or will have once it and its folders are made.
static const char *future_path(Arena *arena, const char *path) {
    const char *reached = path[0] == '/' ? "/" : ".";
    for (Slice rest = slice_of(path); rest.size;) {
        const char *part = arena_copy(arena, slice_cut(&rest, '/'));
        const char *next = path_join(arena, reached, *part ? part : ".");
        const char *real = file_real_path(arena, next);
        if (real) {
            reached = real;
        } else if (strcmp(part, "..") == 0) {
            reached = path_parent(arena, reached);
        } else if (*part && strcmp(part, ".") != 0) {
            const char *folder = file_real_path(arena, reached);
            reached = path_join(arena, folder ? folder : reached, part);
        }
    }
    return reached;
}

static const char *reason_to_keep(Arena *arena, Guard *guard, const Languages *languages,
                                  Output output) {
    // Missing folders are made on writing, and then `new/../main.c` leads to a file that exists.
    if (file_kind(output.path) == FILE_MISSING) {
        output.path = future_path(arena, output.path);
    }
    FileKind kind = file_kind(output.path);
    if (kind == FILE_FOLDER && output.kind == OUTPUT_TIMINGS) {
        return _("it is not a file of saved timings");
    }
    bool replaces = kind == FILE_REGULAR ? !file_is_shared_stream(output.path)
                                         : kind == FILE_FOLDER && output.kind == OUTPUT_PACKAGE;
    const char *path = replaces ? file_real_path(arena, output.path) : NULL;
    if (!path) {
        return NULL;
    }
    const GuardedInput *input = find_input(guard, path);
    if (input) {
        return arena_format(arena, _("it is %s"), input->role);
    }
    if (kind == FILE_FOLDER) {
        input = find_input_within(guard, path);
        return input ? arena_format(arena, _("it holds %s, %s"), input->path, input->role) : NULL;
    }
    input = find_program_around(arena, guard, path);
    if (input) {
        return arena_format(arena, _("it is part of %s"), input->role);
    }
    return reason_to_keep_file(languages, path, output.kind);
}

bool guard_check(Guard *guard, const Languages *languages, Output output, Error *error) {
    SCOPED_ARENA Arena arena = {0};
    const char *reason = reason_to_keep(&arena, guard, languages, output);
    if (!reason) {
        return true;
    }
    error_set(error, FAULT_INPUT, _("%s will not overwrite %s: %s"), output.label, output.path,
              reason);
    return error_remedy(error, _("write to another path, or move that away first"));
}

bool guard_claim(Arena *arena, Guard *guard, Output output, Error *error) {
    if (file_kind(output.path) == FILE_OTHER || file_is_shared_stream(output.path)) {
        return true;
    }
    const char *path = future_path(arena, output.path);
    for (size_t i = 0; i < guard->output_count; i++) {
        const Output *other = &guard->outputs[i];
        bool same = file_is_same(other->path, path) || strcmp(other->path, path) == 0;
        if (same && strcmp(other->label, output.label) != 0) {
            error_set(error, FAULT_INPUT, _("%s and %s would both write %s"), other->label,
                      output.label, output.path);
            return error_remedy(error, _("give each a file of its own"));
        }
    }
    output.path = path;
    *ARENA_PUSH(arena, guard->outputs, guard->output_count) = output;
    return true;
}
