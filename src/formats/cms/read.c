// A task in CMS's Italian format: task.yaml, with input/, output/, gen/, check/ and sol/ beside it.
#include "base/path.h"
#include "base/text.h"
#include "base/translate.h"
#include "formats/cms/cms.h"
#include "formats/cms/reading.h"
#include "problem/units.h"

#include <math.h>
#include <strings.h>

enum { MOST_SECONDS = LONGEST_TIME_LIMIT / SECOND, MOST_MEBIBYTES = 1 << 20 };

static const char *const flag_sets[] = {"cms", NULL};
// They concern the statement, what a contestant is shown, or how several submissions add up.
static const char *const harmless_keys[] = {
    "title",      "nome",          "version", "primary_language", "feedback_level", "score_mode",
    "difficulty", "syllabuslevel", NULL};

static bool read_name(CmsTask *task) {
    const char *name = NULL;
    if (!reader_file_name(task->tree, cms_value(task, "name", "nome_breve"), &name)) {
        return false;
    }
    if (name) {
        task->problem->name = name;
    }
    return true;
}

// Sets the limit in `unit`s. CMS has none if the key is missing, but setjudge must have one.
static bool read_limit(const CmsTask *task, const Node *node, double most, int64_t unit,
                       int64_t *limit) {
    double value = 0;
    if (reader_is_blank(node)) {
        return true;
    }
    if (!node_real(node, 0.001, most, &value, task->tree->error)) {
        return false;
    }
    *limit = llround(value * (double)unit);
    return true;
}

static bool read_limits(CmsTask *task) {
    Limits *limits = &task->problem->limits;
    const Node *time = cms_value(task, "time_limit", "timeout");
    const Node *memory = cms_value(task, "memory_limit", "memlimit");
    bool runs_solutions = task->problem->task != TASK_OUTPUT_ONLY;
    if (reader_is_blank(time) && runs_solutions) {
        cms_note(task, NOTE_ASSUMED, "default_limits",
                 _("task.yaml has no `time_limit`, so it is %s; CMS would set none"),
                 figure_time(limits->time_us).text);
    }
    if (reader_is_blank(memory) && runs_solutions) {
        cms_note(task, NOTE_ASSUMED, "default_limits",
                 _("task.yaml has no `memory_limit`, so it is %s; CMS would set none"),
                 figure_size(limits->memory_bytes).text);
    }
    return read_limit(task, time, MOST_SECONDS, SECOND, &limits->time_us) &&
           read_limit(task, memory, MOST_MEBIBYTES, MIB, &limits->memory_bytes);
}

static bool read_files(CmsTask *task) {
    Problem *problem = task->problem;
    const Node *input = cms_value(task, "infile", NULL);
    const Node *output = cms_value(task, "outfile", NULL);
    if (problem->task == TASK_COMMUNICATION) {
        return true;
    }
    problem->input_file = "input.txt";
    problem->output_file = "output.txt";
    return reader_file_name(task->tree, input, &problem->input_file) &&
           reader_file_name(task->tree, output, &problem->output_file);
}

static bool read_output_only(CmsTask *task) {
    static const char *const mixed[] = {"output_only_testcases", "output_optional_testcases", NULL};
    const Tree *tree = task->tree;
    const Node *node = cms_value(task, "output_only", NULL);
    bool output_only = false;
    if (!reader_is_blank(node) && !node_flag(node, &output_only, tree->error)) {
        return false;
    }
    task->problem->task = output_only ? TASK_OUTPUT_ONLY : TASK_BATCH;
    for (Words key = mixed; *key; key++) {
        node = cms_value(task, *key, NULL);
        if (!reader_is_blank(node)) {
            return reader_refuse(tree, node, arena_format(tree->arena, "`%s`", *key));
        }
    }
    return true;
}

// Everything that `--tests` has no use for.
static bool read_judging(CmsTask *task) {
    Problem *problem = task->problem;
    problem->checker.comparison = COMPARE_LINES; // CMS calls it white-diff
    problem->rules.solution_build.flag_sets = flag_sets;
    return read_name(task) && read_output_only(task) && cms_read_programs(task) &&
           read_limits(task) && read_files(task);
}

// Official solutions must score in full. They were given `has_score` before the points were known.
static void expect_full_scores(Problem *problem) {
    for (size_t i = 0; i < problem->solution_count; i++) {
        Expectation *expected = &problem->solutions[i].expected;
        if (expected->has_score) {
            expected->low = expected->high = problem_points(problem);
        }
    }
}

Problem *cms_read(const Tree *tree, const char *marker_path) {
    if (strcasecmp(path_extension(marker_path), ".orig") == 0) {
        error_in(tree->error, marker_path, _("this CMS task has no task.yaml yet"));
        error_remedy(tree->error, _("run task-maker, which writes it from this file"));
        return NULL;
    }
    Problem *problem = reader_new_problem(tree);
    const Node *root = cms_read_yaml(tree, marker_path, &problem->notes);
    if (!root) {
        return NULL;
    }
    CmsTask task = {.tree = tree,
                    .path = marker_path,
                    .root = root,
                    .key_used = ARENA_NEW(tree->arena, bool, root->count),
                    .problem = problem};
    if ((!tree->tests_only && !read_judging(&task)) || !cms_read_gen_file(tree, &task.gen) ||
        !cms_read_tests(&task) || !cms_read_scoring(&task)) {
        return NULL;
    }
    if (!tree->tests_only) {
        expect_full_scores(problem);
        cms_name_unused_keys(tree->arena, root, task.key_used, harmless_keys, &problem->notes);
    }
    return problem;
}
