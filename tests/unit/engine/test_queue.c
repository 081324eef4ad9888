#include "tests/unit/unit.h"

#include "engine/queue.h"
#include "generators/random.h"

enum { ROWS = 3, TESTS = 14, SUBTASKS = 4, WORKERS = 9 };

typedef struct {
    SubtaskSet counted_in[TESTS];
    QueueRow plans[ROWS];
    bool zero[ROWS][TESTS];
} Contest;

static void make_contest(Random *random, Contest *contest) {
    *contest = (Contest){0};
    for (size_t t = 0; t < TESTS; t++) {
        contest->counted_in[t].words[0] = random_below(random, 1 << SUBTASKS);
    }
    for (size_t row = 0; row < ROWS; row++) {
        SubtaskSet all_or_nothing = {{random_below(random, 4) ? 0xf : random_below(random, 16)}};
        contest->plans[row] = (QueueRow){TESTS, SUBTASKS, contest->counted_in, all_or_nothing};
        for (size_t t = 0; t < TESTS; t++) {
            contest->zero[row][t] = random_below(random, 4) == 0;
        }
    }
}

// Workers claim, finish and give back tests in a random order.
static void play(Random *random, const Contest *contest, Queue *queue, size_t workers,
                 int runs[ROWS][TESTS]) {
    Claimant claimants[WORKERS] = {0};
    Claim held[WORKERS] = {0};
    bool busy[WORKERS] = {0};
    for (size_t working = 0;;) {
        size_t w = random_below(random, workers);
        if (!busy[w]) {
            busy[w] = queue_claim(queue, &claimants[w], &held[w]);
            working += busy[w];
            if (working == 0) {
                return;
            }
            continue;
        }
        if (workers > 1 && random_below(random, 8) == 0) {
            queue_release(queue, held[w]);
        } else {
            runs[held[w].row][held[w].test]++;
            queue_record(queue, held[w], contest->zero[held[w].row][held[w].test]);
        }
        busy[w] = false;
        working--;
    }
}

static void skips_are_those_of_one_worker_whatever_runs_ahead(void **state) {
    (void)state;
    Random random = random_new(3, 0);
    for (int round = 0; round < 3000; round++) {
        SCOPED_ARENA Arena arena = {0};
        Contest contest;
        make_contest(&random, &contest);
        Queue *queue = queue_new(&arena, contest.plans, ROWS);
        size_t workers = 1 + random_below(&random, WORKERS);
        int runs[ROWS][TESTS] = {0};
        play(&random, &contest, queue, workers, runs);
        for (size_t row = 0; row < ROWS; row++) {
            uint64_t lost = 0;
            for (size_t t = 0; t < TESTS; t++) {
                uint64_t counts = contest.counted_in[t].words[0];
                bool skipped = counts && !(counts & ~lost);
                if (!skipped && contest.zero[row][t]) {
                    lost |= counts & contest.plans[row].all_or_nothing.words[0];
                }
                assert_int_equal(queue_is_skipped(queue, (Claim){row, t}), skipped);
                assert_in_range(runs[row][t], !skipped, workers > 1 || !skipped);
            }
        }
    }
}

static void workers_take_rows_of_their_own_first(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    Random random = random_new(4, 0);
    Contest contest;
    make_contest(&random, &contest);
    Queue *queue = queue_new(&arena, contest.plans, ROWS);
    for (size_t w = 0; w < 2 * ROWS; w++) {
        Claim claim;
        assert_true(queue_claim(queue, &(Claimant){0}, &claim));
        assert_int_equal(claim.row, w % ROWS);
        assert_int_equal(claim.test, w / ROWS);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(skips_are_those_of_one_worker_whatever_runs_ahead),
        cmocka_unit_test(workers_take_rows_of_their_own_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
