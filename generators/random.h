// The random source: SplitMix64. It uses whole numbers only, so a seed gives the same values on
// every machine. Tests' bytes depend on everything here: none of it may change.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

// Scrambles a word, one to one. Also serves as a hash.
static inline uint64_t random_mix(uint64_t word) {
    word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9ULL;
    word = (word ^ word >> 27) * 0x94d049bb133111ebULL;
    return word ^ word >> 31;
}

// One of the independent streams that a seed has.
static inline Random random_new(uint64_t seed, uint64_t stream) {
    return (Random){random_mix(random_mix(seed + 0x9e3779b97f4a7c15ULL) + stream)};
}

static inline uint64_t random_next(Random *random) {
    random->state += 0x9e3779b97f4a7c15ULL;
    return random_mix(random->state);
}

// Uniform from 0 to `most`, both included, by Lemire's method.
static inline uint64_t random_up_to(Random *random, uint64_t most) {
    uint64_t count = most + 1;
    if (count == 0) {
        return random_next(random);
    }
    unsigned __int128 product = (unsigned __int128)random_next(random) * count;
    if ((uint64_t)product < count) {
        uint64_t unfair = -count % count;
        while ((uint64_t)product < unfair) {
            product = (unsigned __int128)random_next(random) * count;
        }
    }
    return (uint64_t)(product >> 64);
}

// Uniform from 0 to count - 1.
static inline size_t random_below(Random *random, size_t count) {
    return (size_t)random_up_to(random, count - 1);
}

// Uniform from `low` to `high`, both included.
static inline int64_t random_between(Random *random, int64_t low, int64_t high) {
    return (int64_t)((uint64_t)low + random_up_to(random, (uint64_t)high - (uint64_t)low));
}
