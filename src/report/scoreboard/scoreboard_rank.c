#include "report/scoreboard.h"

#include <stdlib.h>

// The highest total first. Equal totals keep the contestants' order, with the absent last.
static int compare_standings(const void *left, const void *right) {
    const Standing *a = left;
    const Standing *b = right;
    if (a->total != b->total) {
        return a->total > b->total ? -1 : 1;
    }
    if (a->contestant->absent != b->contestant->absent) {
        return a->contestant->absent ? 1 : -1;
    }
    return (a->contestant > b->contestant) - (a->contestant < b->contestant);
}

Scoreboard scoreboard_rank(Arena *arena, const Contest *contest, const Contestant *contestants,
                           size_t count, const Results *results, const Notes *notes) {
    Scoreboard board = {.name = contest->file ? contest->name : NULL,
                        .tasks = contest->tasks,
                        .task_count = contest->task_count,
                        .judged = ARENA_NEW(arena, const ProblemResult *, contest->task_count),
                        .results = results,
                        .standings = ARENA_NEW(arena, Standing, count),
                        .count = count,
                        .notes = *notes};
    for (size_t t = 0, judged = 0; t < board.task_count; t++) {
        board.judged[t] = board.tasks[t].error ? NULL : &results->problems[judged++];
    }
    // Per task: the index of the next solution that belongs to no contestant yet.
    size_t *next = ARENA_NEW(arena, size_t, board.task_count);
    for (size_t i = 0; i < count; i++) {
        Standing *standing = &board.standings[i];
        *standing =
            (Standing){.contestant = &contestants[i],
                       .results = ARENA_NEW(arena, const SolutionResult *, board.task_count),
                       .total_known = true};
        for (size_t t = 0; t < board.task_count; t++) {
            if (contestants[i].sources[t] && !board.judged[t]) {
                standing->total_known = false;
            } else if (contestants[i].sources[t]) {
                standing->results[t] = &board.judged[t]->solutions[next[t]++];
                standing->total += standing->results[t]->score;
                standing->total_known &= standing->results[t]->score_known;
            }
        }
        standing->total = points_round(standing->total);
    }
    qsort(board.standings, count, sizeof(Standing), compare_standings);
    for (size_t i = 0; i < count; i++) {
        Standing *standing = &board.standings[i];
        bool tied = i > 0 && board.standings[i - 1].total == standing->total;
        standing->rank = tied ? board.standings[i - 1].rank : i + 1;
    }
    return board;
}
