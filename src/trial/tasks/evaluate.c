#include "trial/tasks/evaluate.h"

#include "base/translate.h"
#include "problem/units.h"
#include "trial/tasks/task_type.h"

#include <string.h>

// A time within this factor of the limit, on either side, is borderline.
#define BORDERLINE_FACTOR 1.25

// Any argument of the tool's own would stand where testlib expects the name of the report, but for
// these two options, which it takes out first.
static bool asks_for_report(const Toolbox *toolbox, const Tool *tool) {
    const BuiltTool *built = toolbox_item(toolbox, tool);
    const char *const *rest = tool->arguments;
    while (rest && rest[0] && rest[1] &&
           (strcmp(rest[0], "--group") == 0 || strcmp(rest[0], "--testset") == 0)) {
        rest += 2;
    }
    return built && built->writes_report && !(rest && *rest);
}

// As in Polygon, a testlib checker that calls checker.group() is given it without being declared
// to.
static Checker with_group(const Toolbox *toolbox, Checker checker) {
    static const char *const group[] = {"--group", "$group", NULL};
    const BuiltTool *built = toolbox_item(toolbox, &checker.program);
    const char *const *own = checker.program.arguments;
    if (built && built->asks_for_group && !(own && *own)) {
        checker.program.arguments = group;
    }
    return checker;
}

Trial trial_new(Arena *arena, const Problem *problem, const Toolbox *toolbox,
                const TestEntry *entry, const Program *solution) {
    static const TestEntry without_overrides = {0};
    if (!entry) {
        entry = &without_overrides;
    }
    const Checker *checker = problem_checker(problem, entry);
    bool files_only = problem->input_file && problem->output_file && !problem->streams_too;
    Trial trial = {.task = problem->task,
                   .solution = solution,
                   .limits = problem_limits(problem, entry),
                   .io = files_only ? IO_FILES : IO_EITHER,
                   .input_name = problem->input_file,
                   .output_name = problem->output_file,
                   .unbuffered = problem->rules.unbuffered,
                   .compares_interactor_output = problem->rules.compares_interactor_output,
                   .process_count = problem->manager.process_count,
                   .solution_uses_fifos = !problem->manager.uses_streams,
                   .manager_prints_output =
                       checker->program.path || problem->rules.compares_interactor_output,
                   .checker = with_group(toolbox, *checker),
                   .checker_program = toolbox_find(toolbox, &checker->program),
                   .checker_reports = asks_for_report(toolbox, &checker->program),
                   .subtasks = {problem, *toolbox}};
    if (!trial.input_name) {
        trial.input_name = arena_format(arena, "%s.INP", problem->name);
    }
    if (!trial.output_name) {
        trial.output_name = arena_format(arena, "%s.OUT", problem->name);
    }
    const TaskType *type = task_type(problem->task);
    if (type->tool) {
        trial.task_tool = type->tool(problem, entry);
        trial.task_program = toolbox_find(toolbox, &trial.task_tool);
        trial.task_tool_reports = asks_for_report(toolbox, &trial.task_tool);
    }
    return trial;
}

// Turns a run that ended by itself, but after the limit, into a TLE.
static void apply_time_limit(Arena *arena, int64_t limit_us, Outcome *outcome) {
    bool final = outcome->stopped || outcome->verdict == VERDICT_MLE ||
                 outcome->verdict == VERDICT_OLE || outcome->verdict == VERDICT_JE;
    if (final) {
        return;
    }
    double share = (double)outcome->cpu_us / (double)limit_us;
    outcome->borderline = share >= 1 / BORDERLINE_FACTOR && share <= BORDERLINE_FACTOR;
    if (outcome->cpu_us <= limit_us) {
        return;
    }
    const char *message =
        arena_format(arena, NC_("stored", "took %s; the limit is %s"),
                     figure_time(outcome->cpu_us).text, figure_time(limit_us).text);
    if (outcome->message) {
        message = arena_format(arena, NC_("stored", "%s; also: %s"), message, outcome->message);
    }
    outcome->verdict = VERDICT_TLE;
    outcome->message = message;
}

Outcome trial_run(Worker *worker, const Trial *trial, Slice input, Slice answer, Slice *output) {
    Evaluation evaluation = {0};
    Trial here = *trial;
    here.limits.time_us = trial_real_time(trial, trial->limits.time_us);
    if (!task_type(trial->task)->evaluate(worker, &here, input, answer, &evaluation)) {
        evaluation.outcome = (Outcome){.verdict = VERDICT_JE,
                                       .message = error_render(&worker->scratch, &worker->error),
                                       .host = worker->engine->host,
                                       .known = true};
    }
    Outcome outcome = evaluation.outcome;
    outcome.cpu_us = trial_estimated_time(trial, outcome.cpu_us);
    trial_show_made_files(&worker->scratch, trial, &evaluation.run, &outcome);
    trial_show_thread_crash(&worker->scratch, &evaluation.run, &outcome);
    outcome.untimed = outcome.verdict;
    if (!evaluation.ignores_time) {
        apply_time_limit(&worker->scratch, trial->limits.time_us, &outcome);
    }
    outcome.foreign = worker->engine->foreign;
    worker->tally.runs++;
    worker->tally.bytes += (int64_t)(input.size + evaluation.output.size);
    if (output) {
        *output = evaluation.output;
    }
    return outcome;
}
