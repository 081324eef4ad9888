// The checker, the manager and the graders of a TPS task.
#include "base/path.h"
#include "base/translate.h"
#include "formats/tps/reading.h"

#include <string.h>

enum { STUB_SIZE_LIMIT = 4 * MIB };

// `extension` is also the name of the language's folder in grader/.
static const struct {
    const char *language;
    const char *extension;
} grader_languages[] = {
    {"cpp", "cpp"}, {"c", "c"}, {"java", "java"}, {"pascal", "pas"}, {"python", "py"}};

static bool report_missing(const Tps *tps, const char *name) {
    error_in(tps->tree->error, tps->root->phrase.place.source->path,
             _("this task needs %s, which is not there"), name);
    return error_remedy(tps->tree->error, _("put it there, or correct problem.json"));
}

// An export holds only the parts that its task has, so nothing is assumed about those it lacks.
static void assume_absent(const Tps *tps, const char *code, const char *message) {
    if (!tps->is_export) {
        notes_add(tps->tree->arena, &tps->problem->notes, NOTE_ASSUMED, code, "%s", message);
    }
}

// Where problem.json does not say, the files do. TPS's own default has changed over the years.
static bool read_checker(const Tps *tps) {
    static const char name[] = "checker/checker.cpp";
    Checker *checker = &tps->problem->checker;
    bool communicates = tps->problem->task == TASK_COMMUNICATION;
    checker->comparison = COMPARE_LINES;
    if (tps->checker == PART_ABSENT) {
        return true;
    }
    checker->program.protocol = PROTOCOL_CMS;
    if (!tps_find_file(tps, name, &checker->program.path)) {
        return false;
    }
    if (tps->checker == PART_PRESENT) {
        return checker->program.path || report_missing(tps, name);
    }
    if (checker->program.path && communicates) {
        notes_add(
            tps->tree->arena, &tps->problem->notes, NOTE_ASSUMED, "tps_checker",
            _("the checker judges what the manager prints; if the manager prints the score, add "
              "\"has_checker\": false to problem.json"));
    } else if (!checker->program.path && !communicates) {
        assume_absent(tps, "tps_checker",
                      _("there is no checker/checker.cpp, so outputs are compared line by line"));
    }
    return true;
}

// Adds to a grader what else it needs from its folder: headers, or a Pascal unit such as
// graderlib.pas.
static bool add_companions(const Tps *tps, const Language *language, Grader *grader) {
    const Tree *tree = tps->tree;
    const char *folder = path_parent(tree->arena, grader->files[0]);
    Listing listing;
    if (!tree_list(tree, folder, &listing)) {
        return false;
    }
    for (size_t i = 0; i < listing.count; i++) {
        const char *name = listing.entries[i].name;
        const char *path = path_join(tree->arena, folder, name);
        const char *library = strstr(name, "lib.pas");
        bool is_header =
            words_have_extension(language->headers, name) && strcmp(name, "testlib.h") != 0;
        bool is_unit = library && words_have_extension(language->extensions, name);
        if (!is_header && !is_unit) {
            continue;
        }
        if (!tree_holds(tree, path)) {
            return false;
        }
        grader->files = words_join(tree->arena, grader->files, (const char *[]){path, NULL});
    }
    return true;
}

// Adds the grader of each language that has a source with this stem.
static bool add_graders(const Tps *tps, const char *stem) {
    Arena *arena = tps->tree->arena;
    Problem *problem = tps->problem;
    for (size_t i = 0; i < COUNT_OF(grader_languages); i++) {
        const char *extension = grader_languages[i].extension;
        const Language *language =
            languages_named(tps->tree->context.languages, grader_languages[i].language);
        const char *folder =
            tps->is_export ? "graders" : arena_format(arena, "grader/%s", extension);
        const char *path = NULL;
        if (!tps_find_file(tps, arena_format(arena, "%s/%s.%s", folder, stem, extension), &path)) {
            return false;
        }
        if (!path || !language) {
            continue;
        }
        Grader *grader = ARENA_PUSH(arena, problem->graders, problem->grader_count);
        *grader = (Grader){.language = language->name,
                           .files = words_join(arena, (const char *[]){path, NULL}, NULL),
                           .solution_name = problem->name};
        if (!add_companions(tps, language, grader)) {
            return false;
        }
    }
    return true;
}

static bool read_graders(const Tps *tps) {
    Problem *problem = tps->problem;
    const char *stated = node_get_text(tps->root, "grader_name");
    bool is_usual = tps->grader == PART_UNSTATED && problem->task != TASK_OUTPUT_ONLY;
    if (!is_usual && tps->grader != PART_PRESENT) {
        return true;
    }
    if (!add_graders(tps, stated ? stated : "grader") ||
        (!stated && problem->grader_count == 0 && !add_graders(tps, "stub"))) {
        return false;
    }
    if (problem->grader_count > 0) {
        return true;
    }
    if (stated || tps->grader == PART_PRESENT) {
        return report_missing(tps, arena_format(tps->tree->arena, "%s/%s.cpp",
                                                tps->is_export ? "graders" : "grader/cpp",
                                                stated ? stated : "grader"));
    }
    assume_absent(tps, "tps_grader", _("there is no grader, so a solution is a whole program"));
    return true;
}

// TPS gives a stub two FIFOs as arguments, and IOI 2022's version of it the standard streams, both
// without a word in problem.json. A stub cannot use the FIFOs without its second argument.
static bool infer_user_io(const Tps *tps) {
    const Tree *tree = tps->tree;
    Problem *problem = tps->problem;
    if (problem->grader_count == 0 || strcmp(problem->graders[0].language, "cpp") != 0) {
        return true;
    }
    const char *path = problem->graders[0].files[0];
    const Source *stub = file_read_source(tree->arena, path, STUB_SIZE_LIMIT, tree->error);
    if (!stub) {
        return false;
    }
    problem->manager.uses_streams = !slice_contains(stub->text, "argv[2]");
    if (problem->manager.uses_streams) {
        notes_add(
            tree->arena, &problem->notes, NOTE_ASSUMED, "tps_user_io",
            _("%s does not use argv[2], so it talks over its standard streams; \"user_io\" in "
              "problem.json can state \"std_io\" or \"fifo_io\""),
            path_name(path));
    }
    return true;
}

static bool read_manager(const Tps *tps) {
    const char *name = tps->is_export ? "graders/manager.cpp" : "grader/manager.cpp";
    Tool *program = &tps->problem->manager.program;
    if (tps->problem->task != TASK_COMMUNICATION) {
        return true;
    }
    program->protocol = PROTOCOL_CMS;
    return tps_find_file(tps, name, &program->path) &&
           (program->path || report_missing(tps, name)) &&
           (tps->states_user_io || infer_user_io(tps));
}

bool tps_read_programs(const Tps *tps) {
    static const char *const flag_sets[] = {"tps", NULL};
    tps->problem->rules.solution_build.flag_sets = flag_sets;
    return read_checker(tps) && read_graders(tps) && read_manager(tps);
}
