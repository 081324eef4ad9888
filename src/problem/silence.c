#include "problem/silence.h"

#include "base/text.h"
#include "base/translate.h"
#include "problem/note.h"

const char *const silenceable_codes[] = {
    // About solutions
    "borderline", "limit_setter_missing", "main_in_doubt", "naive_finishes_nothing", "no_main",
    "slow_solution_passes", "windows_habit",
    // About tests
    "bound_not_reached", "constant_output", "duplicate_test", "empty_answer", "no_samples",
    "nul_bytes", "promises_not_held", "redrawn_shape", "redrawn_size", "same_answers",
    "subtask_fits_stricter", "subtask_takes_all", "test_count_missed", "test_in_no_subtask",
    "test_undersized", "unknown_placeholder",
    // About the outputs that are handed in
    "link_refused", "missing_output", "two_outputs", "unmatched_output",
    // About other judges' packages
    "include_not_used", "included_data", "checker_not_used", "code_page", "empty_group",
    "expectation_not_checked", "files_not_read", "key_not_used", "missing_test", "no_answer",
    "no_input", "points_not_100", "several_sources", "solution_left_out", "submission_not_run",
    "two_answers", "unread_files", "unread_tests", "validator_not_run", "verdict_folder", NULL};

// These are known only so that the error can say why they are refused.
static const char *const failing_codes[] = {"answer_disagrees",
                                            "compile_error",
                                            "digest_changed",
                                            "empty_subtask",
                                            "invalid_test",
                                            "judge_error",
                                            "main_fails",
                                            "naive_disagrees",
                                            "unexpected_score",
                                            "unexpected_verdict",
                                            NULL};

bool code_is_silenceable(const char *code) {
    return text_is_among(code, silenceable_codes);
}

static bool check_code(Phrase code, Error *error) {
    if (code_is_silenceable(code.text)) {
        return true;
    }
    if (text_is_among(code.text, failing_codes)) {
        error_at(error, code.place, _("`%s` fails a check, so it cannot be silenced"), code.text);
        return error_remedy(error, _("remove it from `silence`, and mend what the finding names"));
    }
    error_at(error, code.place, _("no warning about a problem has the code `%s`"), code.text);
    const char *nearest = text_nearest(code.text, silenceable_codes);
    if (nearest) {
        return error_remedy(error, _("did you mean `%s`?"), nearest);
    }
    return error_remedy(error, _("copy the code in brackets after the warning, as in "
                                 "`silence: [bound_not_reached]`"));
}

bool silence_read(Arena *arena, const Node *node, const char *const **codes, Error *error) {
    if (!node) {
        return true;
    }
    size_t count = 0;
    const Node *list = node_items(node, &count);
    const char **read = ARENA_NEW(arena, const char *, count + 1);
    for (size_t i = 0; i < count; i++) {
        if (!node_expect(&list[i], NODE_TEXT, "bound_not_reached", error) ||
            !check_code(list[i].phrase, error)) {
            return false;
        }
        read[i] = list[i].phrase.text;
    }
    *codes = read;
    return true;
}
