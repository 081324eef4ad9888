// Accounts for the keys of init.yml: each is used, known to be harmless, refused or named.
#include "base/text.h"
#include "base/translate.h"
#include "formats/common/unused.h"
#include "formats/dmoj/reading.h"

#include <string.h>

typedef struct {
    const Tree *tree;
    Notes *notes;
} KeyCheck;

// The keys of a case, which it may also inherit from its batch or from the top of the file.
static const char *const case_keys[] = {
    "in", "out", "points", "checker", "output_limit_length", "generator", "generator_args",
    "generator_in", "binary_data",
    // These have no bearing on a score. DMOJ takes `short_circuit` from its site.
    "output_prefix_length", "short_circuit", NULL};
static const char *const batch_keys[] = {"batched", "dependencies", NULL};
static const char *const top_keys[] = {"archive", "test_cases", "pretest_test_cases", "interactive",
                                       "file_io", "unbuffered", "hints", "time_limit",
                                       "memory_limit", "dependencies", "signature_grader",
                                       "output_only", "communication",
                                       // These have no bearing on a score.
                                       "meta", "test_size_limit", NULL};
static const char *const checker_keys[] = {"name", "args", NULL};
static const char *const checker_arguments[] = {"precision", "error_mode", "time_limit", "split_on",
                                                "filter_new_line",
                                                "treat_checker_points_as_percentage",
                                                // This changes only a message.
                                                "pe_allowed", NULL};
static const char *const program_keys[] = {
    "files", "lang", "type", "flags", "args_format_string",
    // These change a message, or bound the package's own program and not a solution.
    "feedback", "memory_limit", "compiler_time_limit", NULL};
static const char *const interactor_keys[] = {"unbuffered", "preprocessing_time", NULL};
static const char *const generator_keys[] = {
    "source", "language", "flags", "args", "time_limit", "memory_limit", "compiler_time_limit",
    NULL};
static const char *const grader_keys[] = {"entry", "header", "allow_main", "java", NULL};
static const char *const java_keys[] = {"entry", NULL};
static const char *const communication_keys[] = {"type", "manager", "num_processes", "signature",
                                                 NULL};
static const char *const manager_keys[] = {
    "files", "lang", "flags", "unbuffered", "memory_limit", "compiler_time_limit", NULL};
static const char *const file_keys[] = {"input", "output", NULL};
static const char *const matching_keys[] = {"case_points", "input_format", "output_format", NULL};
// These turn on something that setjudge cannot judge as DMOJ does.
static const char *const features[] = {"custom_judge", "symlinks", NULL};

static bool refuse_key(const KeyCheck *check, const Node *item, const char *where) {
    return reader_refuse(check->tree, item,
                         arena_format(check->tree->arena, "`%s`%s", item->key.text, where));
}

// Checks one map, which may be null. Its known keys are those of both lists.
static bool check_map(const KeyCheck *check, const Node *map, Words known, Words also_known,
                      const char *place) {
    bool judged = !check->tree->tests_only;
    for (size_t i = 0; map && map->kind == NODE_MAP && i < map->count; i++) {
        const Node *item = &map->items[i];
        const char *key = item->key.text;
        // A key that ends in `+` holds Python code that computes its value.
        bool computed = *key && key[strlen(key) - 1] == '+';
        bool feature = text_is_among(key, features);
        if (computed || (feature && judged && !dmoj_is_off(item))) {
            return refuse_key(check, item, "");
        }
        if (judged && !feature && !text_is_among(key, known) && !text_is_among(key, also_known)) {
            unused_name_key(check->tree->arena, check->notes, _("`%s` %s is not used"), key, place);
        }
    }
    return true;
}

// Checks the checker and the generator of a case, a batch or the whole file.
static bool check_programs(const KeyCheck *check, const Node *owner) {
    const Node *checker = node_get(owner, "checker");
    return check->tree->tests_only ||
           (check_map(check, node_get(owner, "generator"), generator_keys, NULL,
                      _("of a generator")) &&
            check_map(check, checker, checker_keys, NULL, _("of a checker")) &&
            check_map(check, node_get(checker, "args"), checker_arguments, program_keys,
                      _("in a checker's `args`")));
}

// Checks a list of cases and batches, which may be null.
static bool check_cases(const KeyCheck *check, const Node *list) {
    for (size_t i = 0; list && list->kind == NODE_LIST && i < list->count; i++) {
        const Node *item = &list->items[i];
        const Node *batched = node_get(item, "batched");
        const Node *files = node_get(item, "file_io");
        if (files && !check->tree->tests_only) {
            return refuse_key(check, files, _(" for a single case or batch"));
        }
        if (!check_map(check, item, case_keys, batched ? batch_keys : NULL,
                       batched ? _("of a batch") : _("of a case")) ||
            !check_programs(check, item) || !check_cases(check, batched)) {
            return false;
        }
    }
    return true;
}

// Hints are for Java. `unicode` makes it print UTF-8, which it always does here.
static bool check_hints(const Tree *tree, const Node *root) {
    size_t count = 0;
    const Node *hints = node_items(dmoj_get(&(DmojScope){root, NULL}, "hints"), &count);
    for (size_t i = 0; i < count; i++) {
        if (strcmp(hints[i].phrase.text, "unicode") != 0) {
            return reader_refuse(
                tree, &hints[i],
                arena_format(tree->arena, _("the hint `%s`"), hints[i].phrase.text));
        }
    }
    return true;
}

// A map under `test_cases` says how to find the cases, and DMOJ lets it inherit from the top.
static bool check_matching(const KeyCheck *check, const Node *root) {
    const Node *matching = node_get(root, "test_cases");
    if (!matching || matching->kind != NODE_MAP || matching->count == 0) {
        return true;
    }
    for (Words key = matching_keys; *key; key++) {
        if (node_get(root, *key)) {
            return refuse_key(check, node_get(root, *key), _(" outside `test_cases`"));
        }
    }
    return check_map(check, matching, matching_keys, NULL, _("under `test_cases`"));
}

static bool check_grader(const KeyCheck *check, const Node *grader) {
    return check_map(check, grader, grader_keys, NULL, _("of a grader")) &&
           check_map(check, node_get(grader, "java"), java_keys, NULL, _("under `java`"));
}

static bool check_task(const KeyCheck *check, const Node *root) {
    const Node *communication = node_get(root, "communication");
    return check_map(check, node_get(root, "interactive"), program_keys, interactor_keys,
                     _("under `interactive`")) &&
           check_grader(check, node_get(root, "signature_grader")) &&
           check_map(check, communication, communication_keys, NULL, _("under `communication`")) &&
           check_map(check, node_get(communication, "manager"), manager_keys, NULL,
                     _("of a manager")) &&
           check_grader(check, node_get(communication, "signature"));
}

bool dmoj_check_keys(const Tree *tree, const Node *root, Notes *notes) {
    KeyCheck check = {.tree = tree, .notes = notes};
    if (!check_map(&check, root, case_keys, top_keys, _("in init.yml")) ||
        !check_matching(&check, root) || !check_cases(&check, node_get(root, "test_cases")) ||
        !check_cases(&check, node_get(root, "pretest_test_cases"))) {
        return false;
    }
    return tree->tests_only ||
           (check_programs(&check, root) && check_hints(tree, root) && check_task(&check, root) &&
            check_map(&check, node_get(root, "file_io"), file_keys, NULL, _("under `file_io`")));
}
