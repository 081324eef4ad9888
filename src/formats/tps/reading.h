// What the files of the TPS reader share. Functions fail through `tree->error`.
#pragma once

#include "formats/common/programs.h"
#include "formats/common/reader.h"
#include "formats/common/unused.h"

// What problem.json says about a part of the task, such as its grader.
typedef enum { PART_UNSTATED, PART_ABSENT, PART_PRESENT } Presence;

// A subtask of TPS, which may be that of the samples. Its index among these is its number in a
// test's `groups`.
typedef struct {
    const char *name;
    const Node *node;
    long long index;
    double score;
} TpsSubtask;

typedef struct {
    const Tree *tree;
    Problem *problem;
    const Node *root; // of problem.json
    bool is_export;   // it has subtasks/ and graders/, in place of subtasks.json and grader/
    Presence grader;
    Presence checker;
    bool states_user_io;
    const Node *subtasks_root; // of subtasks.json; null in an export
    TpsSubtask *subtasks;      // by their index
    size_t subtask_count;
} Tps;

Problem *tps_read(const Tree *tree, const char *marker_path);

// Sets `path` to a file of the task, such as "gen/data", or to null if there is none.
bool tps_find_file(const Tps *tps, const char *name, const char **path);
// Reads the object in one of the task's JSON files. `root` is null if there is no such file.
bool tps_read_json(const Tps *tps, const char *name, const Node **root);
// A map's value under a key. If there is none, it fails and gives null.
const Node *tps_require(const Tps *tps, const Node *map, const char *key);
// Warns of the map's keys that are not among `known`.
void tps_note_unknown_keys(const Tps *tps, const Node *map, Words known);
// Sets `index` to that of the subtask with this name, or fails.
bool tps_find_subtask(const Tps *tps, Phrase name, size_t *index);

// Reads problem.json.
bool tps_read_settings(Tps *tps);
bool tps_read_subtasks(Tps *tps);
// Reads the validators that subtasks.json lists.
bool tps_read_validators(const Tps *tps);
// Gives the problem its tests and its subtasks.
bool tps_read_tests(const Tps *tps);
// Gives each test that gen/data describes an entry, with its `groups`.
bool tps_read_gen_data(const Tps *tps);
// Reads the checker, the manager and the graders.
bool tps_read_programs(const Tps *tps);
bool tps_read_solutions(const Tps *tps);
