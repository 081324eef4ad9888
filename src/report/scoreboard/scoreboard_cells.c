#include "report/scoreboard/scoreboard_cells.h"

#include "base/translate.h"
#include "problem/units.h"
#include "report/results/results_wording.h"

Mark scoreboard_mark(const Scoreboard *board, const Standing *standing, size_t task) {
    if (task == board->task_count) {
        return (Mark){.points = standing->total, .known = standing->total_known, .submitted = true};
    }
    const SolutionResult *result = standing->results[task];
    if (!result) {
        bool submitted = standing->contestant->sources[task] != NULL;
        return (Mark){.points = 0, .known = !submitted, .submitted = submitted};
    }
    return (Mark){.points = result->score, .known = result->score_known, .submitted = true};
}

StyledText scoreboard_cell(Arena *arena, const Scoreboard *board, const Standing *standing,
                           size_t task) {
    Mark mark = scoreboard_mark(board, standing, task);
    const char *points = arena_string(arena, figure_points(mark.points).text);
    if (!mark.known) {
        return (StyledText){"?", STYLE_BAD};
    }
    if (!mark.submitted || standing->contestant->absent) {
        return (StyledText){"-", STYLE_DIM};
    }
    if (task == board->task_count) {
        return (StyledText){points, STYLE_BOLD};
    }
    if (mark.points >= problem_points(board->tasks[task].problem)) {
        return (StyledText){points, STYLE_GOOD};
    }
    Verdict verdict = results_shown_verdict(board->judged[task], standing->results[task]);
    return (StyledText){arena_format(arena, "%s %s", points, verdict_names[verdict]),
                        mark.points > 0 ? STYLE_WARN : STYLE_BAD};
}

const char *scoreboard_describe_task(Arena *arena, const Scoreboard *board, size_t task) {
    const ProblemResult *judged = board->judged[task];
    if (!judged) {
        return _("not judged");
    }
    return arena_format(arena, _("%s points, %s"),
                        figure_points(problem_points(judged->problem)).text,
                        results_summary(arena, judged));
}

const char *scoreboard_total_title(Arena *arena, const Scoreboard *board) {
    double speed = board->results->problem_count ? board->results->problems->speed : 1;
    return speed == 1 ? _("Total") : arena_format(arena, _("Total (estimated at speed %g)"), speed);
}

const char *scoreboard_rank_text(Arena *arena, const Standing *standing) {
    return standing->contestant->absent ? "" : arena_format(arena, "%zu", standing->rank);
}
