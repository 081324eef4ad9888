// From the words on the command line to problems and solutions.
#include "base/file.h"
#include "base/translate.h"
#include "cli/commands.h"
#include "formats/contest_read.h"
#include "formats/output_files.h"
#include "language/graders.h"
#include "problem/overrides.h"
#include "problem/units.h"
#include "trial/tasks/task_type.h"

#include <string.h>

// Time limits are multiplied by this under ASan and UBSan. Their memory is allowed for in src/run.
enum { SANITIZE_FACTOR = 3 };

static void allow_for_sanitizers(Session *session, Problem *problem) {
    problem->limits.time_us *= SANITIZE_FACTOR;
    for (size_t i = 0; i < problem->entry_count; i++) {
        problem->entries[i].limits.time_us *= SANITIZE_FACTOR;
    }
    notes_add(&session->arena, &problem->notes, NOTE_ASSUMED, "sanitize_limits",
              _("the problem's limits are raised to make room for the sanitizers"));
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
    guard_add_input(arena, guard, session_option(session, OPTION_TESTS), _("what --tests names"));
    if (!session_option(session, OPTION_UPDATE_DIGESTS)) {
        guard_add_input(arena, guard, problem->digests_path, _("the problem's digests file"));
    }
}

// Tells the outputs among the solutions to an output-only task from the programs.
static bool open_outputs(Session *session, const Problem *problem, Solution *solutions,
                         size_t count) {
    for (size_t i = 0; task_type(problem->task)->takes_outputs && i < count; i++) {
        PackageContext context;
        if (!session_package_context(session, &context) ||
            !output_files_open(&session->arena, context, &solutions[i], &session->error)) {
            return false;
        }
    }
    return true;
}

bool session_adjust(Session *session, Problem *problem) {
    Error *error = &session->error;
    const char *tests = session_option(session, OPTION_TESTS);
    const char *memory = session_option(session, OPTION_MEMORY_LIMIT);
    const char *io = session_option(session, OPTION_IO);
    bool timed = session_option(session, OPTION_TIME_LIMIT);
    if (io && strcmp(io, "either") != 0) {
        error_set(error, FAULT_INPUT, _("--io cannot be `%s`"), io);
        return error_remedy(error, _("write --io either, or leave it out"));
    }
    if (tests && !replace_tests(session, problem, tests)) {
        return false;
    }
    if (problem->grader_count > 0 &&
        !(session_languages(session) && graders_check(problem, &session->languages, error))) {
        return false;
    }
    if (!open_outputs(session, problem, problem->solutions, problem->solution_count)) {
        return false;
    }
    record_inputs(session, problem);
    if (session_option(session, OPTION_SANITIZE)) {
        allow_for_sanitizers(session, problem);
    }
    problem->streams_too |= io != NULL;
    overrides_enforce_limits(problem, timed, memory != NULL);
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
    PackageContext context;
    if (!session_package_context(session, &context)) {
        return NULL;
    }
    Problem *problem = package_read_any(&session->arena, argument, context, &session->error);
    if (!problem && contest_file_is_at(argument)) {
        error_in(&session->error, argument,
                 _("this is a contest, and the command takes one problem"));
        error_remedy(&session->error, _("name one of its problems"));
    }
    guard_add_input(&session->arena, &session->guard, argument, _("the problem"));
    return problem && session_adjust(session, problem) ? problem : NULL;
}

bool session_solution(Session *session, const char *path, Solution *solution) {
    *solution = (Solution){
        .name = path, .path = path, .language = session_option(session, OPTION_LANGUAGE)};
    if (file_kind(path) == FILE_MISSING) {
        error_set(&session->error, FAULT_INPUT, _("there is no solution file %s"), path);
        return error_remedy(&session->error, _("give the path of its source, such as sum.cpp"));
    }
    guard_add_program(&session->arena, &session->guard, path, _("a solution"));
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
    return open_outputs(session, assignment->problem, solutions, count) ? solutions : NULL;
}
