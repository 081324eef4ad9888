// A set of subtasks, by index from 0.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { SUBTASK_LIMIT = 256, SUBTASK_WORDS = SUBTASK_LIMIT / 64 };

typedef struct {
    uint64_t words[SUBTASK_WORDS];
} SubtaskSet;

static inline void subtasks_add(SubtaskSet *set, size_t index) {
    set->words[index / 64] |= (uint64_t)1 << index % 64;
}

static inline void subtasks_join(SubtaskSet *set, const SubtaskSet *more) {
    for (size_t i = 0; i < SUBTASK_WORDS; i++) {
        set->words[i] |= more->words[i];
    }
}

static inline bool subtasks_have(const SubtaskSet *set, size_t index) {
    return set->words[index / 64] >> index % 64 & 1;
}

static inline bool subtasks_overlap(const SubtaskSet *a, const SubtaskSet *b) {
    uint64_t shared = 0;
    for (size_t i = 0; i < SUBTASK_WORDS; i++) {
        shared |= a->words[i] & b->words[i];
    }
    return shared != 0;
}

static inline bool subtasks_equal(const SubtaskSet *a, const SubtaskSet *b) {
    uint64_t differing = 0;
    for (size_t i = 0; i < SUBTASK_WORDS; i++) {
        differing |= a->words[i] ^ b->words[i];
    }
    return differing == 0;
}

static inline bool subtasks_empty(const SubtaskSet *set) {
    return !subtasks_overlap(set, set);
}
