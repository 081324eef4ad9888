// Counts what -fsanitize-coverage=trace-pc reports. An edge is a hash of two blocks in a row.
#include "driver.h"

enum { EDGE_COUNT = 1 << BATCH_EDGE_BITS };

static uint64_t blocks;
static uint64_t block_limit;
static void (*stop_at_limit)(void);
static uint32_t previous;          // from the hash of the last block
static uint8_t hits[EDGE_COUNT];   // these stop at UINT8_MAX
static uint32_t taken[EDGE_COUNT]; // the edges that have hits, in the order of their first
static uint32_t taken_count;

void __sanitizer_cov_trace_pc(void) {
    // The distance from a function of the driver is the same wherever the program is loaded.
    uint64_t place = (uintptr_t)__builtin_return_address(0) - (uintptr_t)setjudge_coverage_take;
    uint32_t block = (uint32_t)(place * 0x9E3779B97F4A7C15U >> (64 - BATCH_EDGE_BITS));
    uint32_t edge = block ^ previous;
    previous = block >> 1; // the shift tells A to B from B to A
    if (!hits[edge]) {
        taken[taken_count++ % EDGE_COUNT] = edge; // threads that race may list an edge twice
    }
    hits[edge] += hits[edge] < UINT8_MAX;
    if (++blocks == block_limit) {
        stop_at_limit();
    }
}

void setjudge_coverage_limit(uint64_t limit, void (*stop)(void)) {
    block_limit = limit;
    stop_at_limit = stop;
}

static uint32_t bucket_of(uint8_t count) {
    static const uint8_t starts[] = {2, 3, 4, 8, 16, 32, 128};
    uint32_t bucket = 0;
    while (bucket < sizeof starts && count >= starts[bucket]) {
        bucket++;
    }
    return bucket;
}

const uint32_t *setjudge_coverage_take(BatchRecord *record) {
    record->blocks = blocks;
    record->edge_count = taken_count < EDGE_COUNT ? taken_count : EDGE_COUNT;
    for (size_t i = 0; i < record->edge_count; i++) {
        taken[i] = taken[i] << BATCH_BUCKET_BITS | bucket_of(hits[taken[i] % EDGE_COUNT]);
    }
    return taken;
}
