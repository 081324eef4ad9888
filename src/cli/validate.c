#include "judge/validate.h"

#include "base/text.h"
#include "base/translate.h"
#include "cli/commands.h"

static bool add_files(Session *session, const char *argument, Validation **files, size_t *count) {
    Arena *arena = &session->arena;
    if (!package_is_at(argument)) {
        *ARENA_PUSH(arena, *files, *count) = (Validation){.name = argument, .path = argument};
        return true;
    }
    const TestEntry *entries = NULL;
    size_t entry_count = 0;
    size_t unpacked = session->scratch_count;
    PackageContext context;
    if (!session_package_context(session, &context) ||
        !package_list_inputs(arena, argument, context, &entries, &entry_count, &session->error)) {
        return false;
    }
    for (size_t i = 0; i < entry_count; i++) {
        const char *path = entries[i].input_path;
        // A new scratch folder means that an archive was unpacked, to a path that the user does not
        // know.
        const char *name = session->scratch_count > unpacked
                               ? arena_format(arena, "%s/%s", argument, entries[i].name)
                               : path;
        *ARENA_PUSH(arena, *files, *count) = (Validation){.name = name, .path = path};
    }
    return true;
}

static void print_file(Session *session, const Problem *problem, const Validation *file) {
    if (!file->valid) {
        console_message(&session->out, STYLE_BAD, "invalid", file->message);
        return;
    }
    SCOPED_BUFFER Buffer list = {0};
    size_t count = 0;
    for (size_t s = 0; s < problem->subtask_count; s++) {
        if (subtasks_have(&file->counted_in, s)) {
            buffer_format(&list, "%s%zu", count ? ", " : "", s + 1);
            count++;
        }
    }
    console_print(&session->out, STYLE_GOOD, _("valid: "));
    if (count) {
        console_print(&session->out, STYLE_PLAIN,
                      ngettext_("%s: subtask %s\n", "%s: subtasks %s\n", count), file->name,
                      buffer_string(&list));
    } else {
        console_print(&session->out, STYLE_PLAIN,
                      problem->grammar ? _("%s: in no subtask\n") : "%s\n", file->name);
    }
    if (file->message) {
        console_message(&session->out, STYLE_WARN, _("warning"), file->message);
    }
}

static void report(Session *session, const Problem *problem, const Validation *files,
                   size_t count) {
    if (session->json) {
        writer_array(session->json, "files");
    }
    for (const Validation *file = files; file && file < files + count; file++) {
        if (!file->valid) {
            session->fault = FAULT_FINDING;
        }
        if (!session->json) {
            print_file(session, problem, file);
            continue;
        }
        writer_item(session->json,
                    json_pack("{so sb so so}", "file", value_text(file->name), "valid", file->valid,
                              "subtasks", value_subtasks(&file->counted_in, problem->subtask_count),
                              "message", value_text(file->message ? file->message : "")));
    }
    if (session->json) {
        writer_close(session->json);
    }
}

static bool run(Session *session) {
    const Arguments *arguments = &session->arguments;
    Problem *problem = session_problem(session, arguments->operands[0]);
    if (!problem) {
        return false;
    }
    if (!problem->grammar && !validate_runs_programs(problem)) {
        error_in(&session->error, problem->path, _("there is nothing to validate against"));
        return error_remedy(&session->error, _("use a problem file with `input` or `validator`"));
    }
    Validation *files = NULL;
    size_t count = 0;
    for (size_t i = 1; i < arguments->operand_count; i++) {
        if (!add_files(session, arguments->operands[i], &files, &count)) {
            return false;
        }
    }
    if ((validate_runs_programs(problem) && !session_engine(session)) ||
        !validate_files(session->engine, &session->arena, problem,
                        session_option(session, OPTION_STRICT), files, count, &session->error)) {
        return false;
    }
    session_quiet(session);
    if (problem_has_promises(problem) && !problem_solution(problem, SOLUTION_MAIN)) {
        console_message(
            session->json ? &session->log : &session->out, STYLE_WARN, "warning",
            _("no solution has `role: main`, so the promises about `answer` are not held"));
    }
    report(session, problem, files, count);
    return true;
}

const Command validate_command = {
    .name = "validate",
    .operands = "PROBLEM FILE...",
    .least_operands = 2,
    .most_operands = SIZE_MAX,
    .summary = N_("Give each input's subtasks, or the fact that it breaks"),
    .details =
        N_("A FILE may also be a folder or archive of tests, in any layout that can be judged.\n\n"
           "Exits with 1 if any input is invalid.\n"),
    .options = {OPTION_STRICT, PROBLEM_OPTIONS},
    .run = run,
};
