// From the words on the command line to problems and solutions.
#include "base/file.h"
#include "base/install.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/commands.h"
#include "problem/problem_file.h"
#include "problem/units.h"

#include <string.h>

// Time limits are multiplied by this under ASan and UBSan. Their memory is allowed for in src/run.
enum { SANITIZE_FACTOR = 3 };

const char *const *bundled_problems(Arena *arena) {
    const char **names = NULL;
    size_t count = 0;
    Listing listing;
    Error ignored;
    folder_list(arena, install_data_path(arena, "testsets"), &listing, &ignored);
    for (size_t i = 0; i < listing.count; i++) {
        if (listing.entries[i].kind == FILE_FOLDER) {
            *ARENA_PUSH(arena, names, count) = listing.entries[i].name;
        }
    }
    *ARENA_PUSH(arena, names, count) = NULL;
    return names;
}

const char *bundled_path(Arena *arena, const char *name) {
    return install_data_path(arena, arena_format(arena, "configs/%s.yaml", name));
}

static const char *find_bundled(Arena *arena, const char *name) {
    for (const char *const *known = bundled_problems(arena); *known; known++) {
        if (strcmp(*known, name) == 0) {
            return bundled_path(arena, name);
        }
    }
    return NULL;
}

bool bundled_is(Arena *arena, const Problem *problem) {
    const char *bundled = find_bundled(arena, problem->name);
    return bundled && strcmp(bundled, problem->path) == 0;
}

static Problem *read_problem(Session *session, const char *argument) {
    Arena *arena = &session->arena;
    Error *error = &session->error;
    FileKind kind = file_kind(argument);
    if (package_is_at(argument)) {
        PackageContext context;
        if (!session_package_context(session, &context)) {
            return NULL;
        }
        Problem *problem = package_read(arena, argument, context, error);
        // A folder called `maze` that is no package may just hold someone's solutions to the
        // bundled problem of that name, which is then what is meant.
        if (problem || error->line || kind != FILE_FOLDER || !find_bundled(arena, argument)) {
            return problem;
        }
    }
    const char *bundled = find_bundled(arena, argument);
    if (bundled || kind != FILE_MISSING) {
        return problem_read(arena, bundled ? bundled : argument, error);
    }
    error_set(error, FAULT_INPUT, "there is no problem file, folder or archive `%s`", argument);
    error_remedy(error, "give its path, or name a bundled problem: %s",
                 text_list(arena, bundled_problems(arena)));
    return NULL;
}

static void allow_for_sanitizers(Session *session, Problem *problem) {
    problem->limits.time_us *= SANITIZE_FACTOR;
    for (size_t i = 0; i < problem->entry_count; i++) {
        problem->entries[i].limits.time_us *= SANITIZE_FACTOR;
    }
    notes_add(&session->arena, &problem->notes, NOTE_ASSUMED, "sanitize_limits",
              "the problem's limits are raised to make room for the sanitizers");
}

static bool replace_tests(Session *session, Problem *problem, const char *path) {
    PackageContext context;
    return session_package_context(session, &context) &&
           package_replace_tests(&session->arena, problem, path, context, &session->error);
}

static void record_inputs(Session *session, const Problem *problem) {
    Arena *arena = &session->arena;
    Guard *guard = &session->guard;
    guard_add_problem(arena, guard, problem);
    guard_add_input(arena, guard, session_option(session, OPTION_TESTS), "what --tests names");
    if (!session_option(session, OPTION_UPDATE_DIGESTS)) {
        guard_add_input(arena, guard, problem->digests_path, "the problem's digests file");
    }
}

bool session_adjust(Session *session, Problem *problem) {
    Error *error = &session->error;
    const char *tests = session_option(session, OPTION_TESTS);
    const char *memory = session_option(session, OPTION_MEMORY_LIMIT);
    const char *io = session_option(session, OPTION_IO);
    bool timed = session_option(session, OPTION_TIME_LIMIT);
    if (io && strcmp(io, "either") != 0) {
        error_set(error, FAULT_INPUT, "--io cannot be `%s`", io);
        return error_remedy(error, "write --io either, or leave it out");
    }
    if (tests && !replace_tests(session, problem, tests)) {
        return false;
    }
    record_inputs(session, problem);
    if (session_option(session, OPTION_SANITIZE)) {
        allow_for_sanitizers(session, problem);
    }
    problem->streams_too |= io != NULL;
    // A limit from the command line overrides a derived one, and those of single tests.
    if (timed) {
        problem->limit_rule = (LimitRule){0};
    }
    for (size_t i = 0; i < problem->entry_count; i++) {
        Limits *own = &problem->entries[i].limits;
        if (timed) {
            own->time_us = 0;
        }
        if (memory) {
            own->memory_bytes = 0;
        }
    }
    if (!session_time(session, OPTION_TIME_LIMIT, LONGEST_TIME_LIMIT, &problem->limits.time_us)) {
        return false;
    }
    if (memory &&
        !units_parse_size((Phrase){.text = memory}, &problem->limits.memory_bytes, error)) {
        return error_prefix(error, "--memory-limit: ");
    }
    return true;
}

Problem *session_problem(Session *session, const char *argument) {
    Problem *problem = read_problem(session, argument);
    guard_add_input(&session->arena, &session->guard, argument, "the problem");
    return problem && session_adjust(session, problem) ? problem : NULL;
}

bool session_solution(Session *session, const char *path, Solution *solution) {
    *solution = (Solution){
        .name = path, .path = path, .language = session_option(session, OPTION_LANGUAGE)};
    if (file_kind(path) == FILE_MISSING) {
        error_set(&session->error, FAULT_INPUT, "there is no solution file %s", path);
        return error_remedy(&session->error, "give the path of its source, such as sum.cpp");
    }
    guard_add_program(&session->arena, &session->guard, path, "a solution");
    return true;
}

Solution *session_solutions(Session *session, Assignment *assignment) {
    size_t count = session->arguments.operand_count - 1;
    Solution *solutions = ARENA_NEW(&session->arena, Solution, count);
    for (size_t i = 0; i < count; i++) {
        if (!session_solution(session, session->arguments.operands[i + 1], &solutions[i])) {
            return NULL;
        }
    }
    assignment->solutions = solutions;
    assignment->solution_count = count;
    return solutions;
}
