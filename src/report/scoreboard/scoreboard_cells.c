#include "report/scoreboard/scoreboard_cells.h"

#include "base/text.h"
#include "problem/units.h"

Mark scoreboard_mark(const Scoreboard *board, const Standing *standing, size_t task) {
    if (task == board->task_count) {
        return (Mark){.points = standing->total, .known = standing->total_known, .submitted = true};
    }
    const SolutionResult *result = standing->results[task];
    if (!result) {
        return (Mark){.points = 0, .known = true, .submitted = false};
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
    if (!mark.submitted) {
        return (StyledText){"-", STYLE_DIM};
    }
    if (task == board->task_count) {
        return (StyledText){points, STYLE_BOLD};
    }
    if (mark.points >= problem_points(board->tasks[task].problem)) {
        return (StyledText){points, STYLE_GOOD};
    }
    return (StyledText){
        arena_format(arena, "%s %s", points, verdict_names[standing->results[task]->verdict]),
        mark.points > 0 ? STYLE_WARN : STYLE_BAD};
}

const char *scoreboard_remarks(Arena *arena, const Scoreboard *board, const Standing *standing) {
    const Contestant *contestant = standing->contestant;
    SCOPED_BUFFER Buffer text = {0};
    for (size_t i = 0; i < contestant->notes.count; i++) {
        buffer_format(&text, "%s%s", text.size ? ". " : "", contestant->notes.items[i].message);
    }
    for (size_t t = 0; t < board->task_count; t++) {
        const SolutionResult *result = standing->results[t];
        if (result && (result->verdict == VERDICT_CE || !result->score_known)) {
            buffer_format(&text, "%s%s %s", text.size ? ". " : "", contestant->files[t],
                          result->score_known ? "does not compile" : "could not be judged");
        }
    }
    return text_printable(arena, buffer_slice(&text), SIZE_MAX);
}
