// Reads a TPS task, part by part.
#include "base/path.h"
#include "formats/tps/reading.h"

static bool read_programs(const Tps *tps) {
    return tps_read_programs(tps) && tps_read_validators(tps) && tps_read_solutions(tps);
}

Problem *tps_read(const Tree *tree, const char *marker_path) {
    Tps tps = {.tree = tree, .problem = reader_new_problem(tree)};
    tps.is_export = !reader_has_beside(tree, (const char *const[]){"subtasks.json", NULL});
    if (!tree_holds(tree, marker_path) || !tps_read_json(&tps, path_name(marker_path), &tps.root)) {
        return NULL;
    }
    bool read = tps_read_settings(&tps) && tps_read_subtasks(&tps) && tps_read_tests(&tps) &&
                (tree->tests_only || read_programs(&tps));
    return read ? tps.problem : NULL;
}
