#include "cli/contest/tasks.h"

#include "base/translate.h"

bool tasks_read(Session *session, const char *argument, Preference preference, Contest *contest) {
    Arena *arena = &session->arena;
    PackageContext context;
    if (!session_package_context(session, &context) ||
        !contest_read(arena, argument, preference, context, contest, &session->error)) {
        return false;
    }
    if (contest->task_count > 1 && session_option(session, OPTION_TESTS)) {
        error_set(&session->error, FAULT_INPUT, _("--tests is for one problem, and %s has several"),
                  argument);
        return error_remedy(&session->error, _("name the problem that the tests belong to"));
    }
    guard_add_input(arena, &session->guard, contest->file, _("the contest file"));
    // A contest's folder is no input as a whole: its packages may be written into it.
    if (contest->is_one_problem || preference == PREFER_TASKS) {
        guard_add_input(arena, &session->guard, argument,
                        preference == PREFER_TASKS ? _("the tasks") : _("the problem"));
    }
    for (size_t i = 0; i < contest->task_count; i++) {
        const Task *task = &contest->tasks[i];
        guard_add_input(arena, &session->guard, task->path, _("the problem"));
        if (task->problem && !session_adjust(session, task->problem)) {
            return false;
        }
    }
    return true;
}

static void add_throughput(Throughput *sum, const Throughput *more) {
    double before = (double)sum->wall_us;
    double added = (double)more->wall_us;
    double whole = MAX(before + added, 1);
    sum->runs += more->runs;
    sum->wall_us += more->wall_us;
    sum->runs_per_second = (double)sum->runs * SECOND / whole;
    sum->mb_per_second = (sum->mb_per_second * before + more->mb_per_second * added) / whole;
    sum->core_use = (sum->core_use * before + more->core_use * added) / whole;
}

// Adds the results of one problem to those of the ones before it, which have room for it.
static void add_results(Results *results, const Results *one) {
    Results before = *results;
    *results = *one;
    results->problems = before.problems;
    results->problems[before.problem_count] = one->problems[0];
    results->problem_count += before.problem_count;
    results->stored_runs += before.stored_runs;
    results->total_us += before.total_us;
    add_throughput(&results->throughput, &before.throughput);
}

// After a judging of them all has failed, this finds out which task was the cause. It repeats
// little, since the programs, tests and results so far are stored.
static void judge_one_by_one(Session *session, const JudgeOptions *options, Contest *contest,
                             const Assignment *assignments, Results *results) {
    Arena *arena = &session->arena;
    *results = (Results){.problems = ARENA_NEW(arena, ProblemResult, contest->task_count)};
    for (size_t i = 0; i < contest->task_count; i++) {
        Results one;
        if (contest->tasks[i].error) {
            continue;
        }
        if (judge_run(session->engine, arena, options, &assignments[i], 1, &one, &session->error)) {
            add_results(results, &one);
        } else {
            task_fail(arena, &contest->tasks[i], &session->error);
        }
    }
}

bool tasks_judge(Session *session, Purpose purpose, Contest *contest, const Assignment *assignments,
                 Results *results) {
    Arena *arena = &session->arena;
    Assignment *sound = NULL;
    size_t count = 0;
    for (size_t i = 0; i < contest->task_count; i++) {
        if (!contest->tasks[i].error) {
            *ARENA_PUSH(arena, sound, count) = assignments[i];
        }
    }
    if (count == 0) {
        (void)tasks_finish(session, contest);
        return false;
    }
    JudgeOptions options;
    if (!session_judge_options(session, purpose, &options) ||
        !session_guard_judging(session, sound, count) || !session_engine(session)) {
        return false;
    }
    if (!judge_run(session->engine, arena, &options, sound, count, results, &session->error)) {
        if (contest->task_count == 1) {
            return false;
        }
        judge_one_by_one(session, &options, contest, assignments, results);
    }
    session_quiet(session);
    if (results->problem_count == 0) {
        (void)tasks_finish(session, contest);
        return false;
    }
    session->fault = results_fault(results);
    results->name = contest->is_one_problem ? NULL : contest->name;
    contest_note_errors(arena, contest, &results->notes);
    for (size_t i = 0; i < contest->task_count; i++) {
        if (contest->tasks[i].error) {
            *ARENA_PUSH(arena, results->left_out, results->left_out_count) = contest->tasks[i].name;
        }
    }
    return true;
}

static void do_task(Session *session, Task *task, Table *summary, TaskJob *job, void *context) {
    contest_summary_row(summary, task);
    if (session->json) {
        writer_object(session->json, NULL);
        writer_members(session->json, json_pack("{so}", "name", value_text(task->name)));
    } else if (!task->error) {
        console_print(&session->out, STYLE_BOLD, "%s\n", task->name);
        fflush(session->out.stream);
    }
    bool was_read = !task->error;
    if (was_read && !job(session, task, summary, context)) {
        task_fail(&session->arena, task, &session->error);
    }
    session_quiet(session);
    if (task->error) {
        table_cell(summary, STYLE_BAD, "%s", _("failed"));
    }
    if (session->json) {
        writer_members(session->json, json_pack("{so}", "error", value_error(task->error)));
        writer_close(session->json);
    } else if (was_read) {
        if (task->error) {
            console_print(&session->out, STYLE_BAD, "%s\n", _("It failed: see the errors below."));
        }
        console_print(&session->out, STYLE_PLAIN, "\n");
    }
}

bool tasks_each(Session *session, Contest *contest, Table *summary, TaskJob *job, void *context) {
    if (contest->is_one_problem) {
        return job(session, contest->tasks, NULL, context);
    }
    // A mistake in these options is no fault of a task.
    JudgeOptions options;
    if (!session_judge_options(session, PURPOSE_TESTS, &options) || !session_engine(session)) {
        return false;
    }
    session_quiet(session);
    Fault fault = FAULT_NONE;
    if (session->json) {
        writer_array(session->json, "problems");
    }
    for (size_t i = 0; i < contest->task_count; i++) {
        session->fault = FAULT_NONE;
        do_task(session, &contest->tasks[i], summary, job, context);
        fault = MAX(fault, session->fault);
    }
    if (session->json) {
        writer_close(session->json);
    }
    session->fault = fault;
    return true;
}

void tasks_summarize(Session *session, const Contest *contest, const Table *summary) {
    if (contest->is_one_problem) {
        return;
    }
    if (session->json) {
        writer_members(session->json,
                       json_pack("{so}", "warnings",
                                 value_notes(&contest->notes, NOTE_ASSUMED, NOTE_WARNING)));
    } else {
        contest_print_summary(&session->out, contest, summary);
    }
}

// Exit code 2 comes before 3, and 3 before 1.
static bool comes_before(Fault fault, Fault other) {
    return other != FAULT_INPUT && (fault == FAULT_INPUT || fault > other);
}

// The task's error. One that names no file is made to name the task.
static Error own_error(const Contest *contest, const Task *task) {
    Error error = *task->error;
    if (!error.file[0] && contest->task_count > 1) {
        error_prefix(&error, "%s: ", task->name);
    }
    return error;
}

bool tasks_finish(Session *session, const Contest *contest) {
    const Task *end = contest->tasks + contest->task_count;
    const Task *deciding = NULL;
    for (const Task *task = contest->tasks; task < end; task++) {
        if (task->error &&
            (!deciding || comes_before(task->error->fault, deciding->error->fault))) {
            deciding = task;
        }
    }
    if (session->json && !contest->is_one_problem) {
        contest_write_json(session->json, contest);
    }
    if (!deciding) {
        return true;
    }
    fflush(session->out.stream);
    for (const Task *task = contest->tasks; task < end; task++) {
        if (task->error && task != deciding) {
            Error error = own_error(contest, task);
            session_print_error(session, &error);
        }
    }
    session->error = own_error(contest, deciding);
    if (comes_before(session->fault, session->error.fault)) {
        session->error.fault = session->fault;
    }
    return false;
}
