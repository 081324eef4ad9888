#include "formats/plain/plain.h"
#include "base/path.h"
#include "base/text.h"
#include "base/translate.h"
#include "formats/common/reader.h"

#include <string.h>
#include <strings.h>

static bool is_printable_ascii(const char *name) {
    const char *c = name;
    while (*c >= ' ' && *c <= '~' && *c != '\\') {
        c++;
    }
    return c > name && !*c;
}

// A test is named by its stem, or by its folder too if the stems are empty or not unique.
static void name_tests(const Tree *tree, const Pairs *pairs, Problem *problem) {
    bool by_folder = reader_has_duplicate_names(problem);
    for (size_t i = 0; i < pairs->count; i++) {
        const Pair *pair = &pairs->items[i];
        TestEntry *entry = &problem->entries[i];
        if (*pair->folder && (by_folder || !*pair->stem)) {
            entry->name = reader_test_name(
                tree->arena,
                *pair->stem ? path_join(tree->arena, pair->folder, pair->stem) : pair->folder);
        } else if (!is_printable_ascii(entry->name)) {
            entry->name = reader_test_name(tree->arena, entry->name);
        }
    }
}

// As in sample-1.in, or COCI's sum.dummy.in.1.
static bool is_sample(const char *stem) {
    return strncasecmp(stem, "sample-", 7) == 0 || strcasestr(stem, ".dummy.");
}

// Tests that are named as samples are samples, unless there are no others.
static void mark_samples(const Pairs *pairs, Problem *problem) {
    bool has_others = false;
    for (size_t i = 0; i < pairs->count; i++) {
        problem->entries[i].sample = is_sample(pairs->items[i].stem);
        has_others |= !problem->entries[i].sample;
    }
    for (size_t i = 0; i < pairs->count && !has_others; i++) {
        problem->entries[i].sample = false;
    }
}

static Problem *plain_read(const Tree *tree, const Pairs *pairs) {
    Problem *problem = reader_new_problem(tree);
    problem_add_subtask(tree->arena, problem, DEFAULT_POINTS, SCORING_TEST);
    problem->scoring = SCORING_TEST;
    pairs_add_entries(tree, pairs, problem);
    name_tests(tree, pairs, problem);
    mark_samples(pairs, problem);
    pairs_warn_of_unused(tree, pairs, problem);
    notes_add(tree->arena, &problem->notes, NOTE_ASSUMED, "plain_defaults",
              _("read as a plain folder of tests, with the defaults: %d points shared equally, "
                "outputs compared word by word, and 1 s and 256 MiB unless an option sets them"),
              DEFAULT_POINTS);
    return problem;
}

const Format plain_format = {
    .name = "plain",
    .read_tests = plain_read,
};
