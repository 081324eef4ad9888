// One round of a stress test: make an input, get a trusted answer, and judge the solution on it.
// Everything stays in the worker's buffers. Functions here fail through `worker->error`.
#pragma once

#include "trial/tool.h"
#include "trial/trial.h"

typedef struct {
    const Problem *problem;
    Toolbox toolbox;
    Trial trial;             // of the solution under test
    const Program *trusted;  // answers first; may be null if there is an interactor
    const Program *fallback; // answers where that runs out; or null
    bool trusted_is_fast;    // it is the main solution, which is expected to finish
    const Tool *generators;
    size_t generator_count;
    bool uses_grammar;
    size_t subtask; // to stay within, from 1; or 0
    uint64_t seed;

    // Filled in by duel_prepare.
    Region *regions; // the widest first
    size_t region_count;
    const Recipe *large_recipes;
    size_t large_count;
} Duel;

// What one worker has learnt of the trusted solution, which keeps it from wasting the search on
// inputs that it cannot finish. Starts zeroed.
typedef struct {
    bool unhurried; // always give it the whole time limit when there is no fallback
    int64_t started_at;
    int64_t lost_us;    // on runs that it did not finish
    int64_t fastest_us; // of those that it did; 0 before the first
    int64_t first_budget_us;
} Patience;

typedef enum {
    BOUT_PASSED,
    BOUT_FAILED,
    BOUT_UNANSWERED, // the solution ended well, but there was no answer to hold it against
    BOUT_REJECTED,   // the input is not valid
} BoutEnd;

typedef struct {
    BoutEnd end;
    Outcome outcome;
    bool answered;    // the answer is in the worker's answer buffer
    bool by_fallback; // rather than by the trusted solution
    Slice output;     // valid until the worker's next run
} Bout;

void duel_prepare(Arena *arena, Duel *duel);
// Plays one round. Its input, left in the worker's input buffer, depends only on seed and round.
bool duel_round(Worker *worker, const Duel *duel, Patience *patience, size_t round, Bout *bout);
// Plays the input that is in the worker's input buffer. Without `patience`, no answer is sought.
bool duel_play(Worker *worker, const Duel *duel, Patience *patience, Bout *bout);
// Only seeks the answer to that input, and appends it to the worker's answer buffer.
bool duel_answer(Worker *worker, const Duel *duel, Patience *patience, Bout *bout);

// Writes a duel for another machine, which needs its programs but none of its files.
void duel_send(const Duel *duel, RemoteBatch *remote_batch);
// Reads and prepares it there. Fails through the workshop's worker.
bool duel_read(Wire *wire, Arena *arena, RemoteContext *remote, Duel *duel);
