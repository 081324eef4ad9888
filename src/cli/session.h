// What a command works with: its arguments, its output, and the cache and engine, which are opened
// when first needed. Functions here fail through `session->error`.
#pragma once

#include "cli/arguments/options.h"
#include "cli/output/guard.h"
#include "formats/package.h"
#include "judge/judge.h"
#include "report/json.h"
#include "report/progress.h"

struct Session {
    Arena arena;
    Arguments arguments;
    Console out;
    Console log;
    JsonWriter *json; // under --json, the open root object, and nothing else goes to `out`; or null
    Fault fault;      // the exit code of a command that did its job
    Error error;
    EngineOptions engine_options; // `workers`, `isolation` and `cache` are filled in here
    Cache cache;
    Languages languages; // empty until session_languages is called
    Guard guard;         // knows each problem and solution that the functions here have read
    Engine *engine;
    ProgressDisplay *progress;
    const char **scratch_folders;
    size_t scratch_count;
};

// An option's value, "" for a flag, or null if it was not given.
const char *session_option(const Session *session, Option option);
// An option as a whole number within bounds. `value` is left alone if it was not given.
bool session_number(Session *session, Option option, uint64_t low, uint64_t high, uint64_t *value);
// The same for a time.
bool session_time(Session *session, Option option, int64_t most_us, int64_t *us);
// Fails if --code-page gives a name that is not a code page.
bool session_check_code_page(Session *session);
// Fails if an operand, or an option that takes a path, is a path of Windows.
bool session_check_paths(Session *session);

// The mode that the options or the environment ask for.
bool session_isolation(Session *session, Isolation *isolation);
// Opens the cache on first use; or gives null.
Cache *session_cache(Session *session);
// The languages of languages.yaml, read on first use; or null.
const Languages *session_languages(Session *session);
// What reading a package needs: the languages, and scratch folders that last until session_close.
bool session_package_context(Session *session, PackageContext *context);
// Opens the engine on first use, and starts showing progress; or gives null.
Engine *session_engine(Session *session);
// Stops showing progress; call it before printing.
void session_quiet(Session *session);
void session_print_error(Session *session, const Error *error);
void session_close(Session *session);

// Reads a problem file, a package or a bundled problem, and applies session_adjust to it.
Problem *session_problem(Session *session, const char *argument);
// Applies --tests, --time-limit, --memory-limit, --io and --sanitize to a problem.
bool session_adjust(Session *session, Problem *problem);
// The solution in a file named on the command line.
bool session_solution(Session *session, const char *path, Solution *solution);
// Assigns the solutions named by the operands after the first, and returns them.
Solution *session_solutions(Session *session, Assignment *assignment);
// Asks the guard about the path that an option gives, if it was given. Call it once the problems
// and solutions are read, and before any work.
bool session_guard(Session *session, Option option, OutputKind kind);
// The same for a path that follows from the option, such as a folder within --out.
bool session_guard_path(Session *session, Option option, const char *path, OutputKind kind);
// Asks the guard about --html, --csv, --xlsx and --update-digests.
bool session_guard_judging(Session *session, const Assignment *assignments, size_t count);
// The options of a judging, from the command line.
bool session_judge_options(Session *session, Purpose purpose, JudgeOptions *options);
// Calls session_guard_judging. Then judges, stops showing progress, and sets the session's fault
// from the results.
bool session_judge(Session *session, Purpose purpose, const Assignment *assignments, size_t count,
                   Results *results);
// Reports the results of `check` or `judge` in each form that was asked for.
bool session_report(Session *session, const Results *results, Purpose purpose);
