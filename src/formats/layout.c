#include "formats/layout.h"

#include "base/path.h"
#include "base/text.h"
#include "base/translate.h"
#include "formats/common/reader.h"
#include "formats/plain/plain.h"
#include "formats/registry.h"

#include <stdlib.h>
#include <string.h>

// A file or folder that gives a package's format away.
typedef struct {
    const Format *format; // null if there is no marker
    const char *path;
    bool is_folder;
} Marker;

// The path of `name` in the tree's folder, or null if the name is null or nothing has it.
static const char *find_path(const Tree *tree, const char *name, bool any_case) {
    if (!name) {
        return NULL;
    }
    if (any_case) {
        return tree_look_up(tree, tree->folder, name);
    }
    const char *path = path_join(tree->arena, tree->folder, name);
    return file_kind(path) == FILE_MISSING ? NULL : path;
}

// `any_case` costs a listing of the folder, which may hold a million tests, so callers try the
// exact names first. Fails only if there is a marker file that cannot be read.
static bool find_marker(const Tree *tree, bool any_case, Marker *marker) {
    for (const Format *const *format = registry_formats; *format; format++) {
        const char *path = find_path(tree, (*format)->marker_file, any_case);
        bool owned = path != NULL;
        if (path && (*format)->owns_marker && !(*format)->owns_marker(tree, path, &owned)) {
            return false;
        }
        if (owned) {
            *marker = (Marker){.format = *format, .path = path};
            return true;
        }
    }
    for (const Format *const *format = registry_formats; *format; format++) {
        const char *path = find_path(tree, (*format)->marker_folder, any_case);
        if (path) {
            *marker = (Marker){.format = *format, .path = path, .is_folder = true};
            return true;
        }
    }
    *marker = (Marker){0};
    return true;
}

// The format that names its tests as these are named, or null.
static const Format *match_tests(const Pair *pairs, size_t count) {
    for (const Format *const *format = registry_formats; *format; format++) {
        if ((*format)->matches_tests && (*format)->matches_tests(pairs, count)) {
            return *format;
        }
    }
    return NULL;
}

// The file in the folder that has a marker's name but is no marker, or null.
static const char *find_false_marker(const Tree *tree) {
    Marker marker;
    if (!find_marker(tree, true, &marker) || marker.format) {
        return NULL;
    }
    for (const Format *const *format = registry_formats; *format; format++) {
        const char *path = find_path(tree, (*format)->marker_file, true);
        if (path && file_kind(path) != FILE_MISSING) {
            return path;
        }
    }
    return NULL;
}

bool layout_find_pairs(const Tree *tree, Arena *scratch, Pairs *pairs) {
    if (!pairs_find(tree, scratch, registry_marker_files(scratch), pairs)) {
        return false;
    }
    size_t kept = 0;
    for (size_t i = 0; i < pairs->marked_count; i++) {
        const char *folder = pairs->marked_folders[i];
        Error ignored = {0};
        Tree inner = *folder ? tree_enter(tree, folder) : *tree;
        inner.error = &ignored;
        const char *path = find_false_marker(&inner);
        if (path) {
            pairs->false_marker = path;
        } else {
            pairs->marked_folders[kept++] = folder;
        }
    }
    pairs->marked_count = kept;
    return true;
}

static bool refuse_several(const Tree *tree, const char *first, const char *second) {
    error_in(tree->error, tree->folder, _("it holds more than one problem, in %s and %s"), first,
             second);
    return error_remedy(
        tree->error,
        _("name the folder of one; check, gen, harden, export and grade take them all"));
}

// Both paths are relative to the tree's folder, which is itself "".
static bool is_below(const char *folder, const char *ancestor) {
    return !*ancestor || tree_is_within(folder, ancestor);
}

// Sets `inner` to the outermost folder with a marker file, or to null if there is none. Fails if a
// marker or a test lies outside that folder.
static bool find_marked_folder(const Tree *tree, const Pairs *pairs, const char **inner) {
    *inner = NULL;
    for (size_t i = 0; i < pairs->marked_count; i++) {
        const char *folder = pairs->marked_folders[i];
        if (!*inner || strlen(folder) < strlen(*inner)) {
            *inner = folder;
        }
    }
    if (!*inner) {
        return true;
    }
    for (size_t i = 0; i < pairs->marked_count; i++) {
        if (!is_below(pairs->marked_folders[i], *inner)) {
            return refuse_several(tree, *inner, pairs->marked_folders[i]);
        }
    }
    for (size_t i = 0; i < pairs->count; i++) {
        const Pair *pair = &pairs->items[i];
        if (pair->answer && !is_below(pair->folder, *inner)) {
            return refuse_several(tree, *inner,
                                  *pair->folder ? pair->folder : _("the folder itself"));
        }
    }
    return true;
}

// Fails for tasks side by side, such as A/Test01/A.INP and B/Test01/B.INP, which would otherwise be
// read as one plain folder.
static bool expect_one_task(const Tree *tree, const Pairs *pairs) {
    const Pair *first = &pairs->items[0];
    const char *task = path_parent(tree->arena, first->folder);
    size_t count = 1;
    while (count < pairs->count && is_below(first[count].folder, task)) {
        count++;
    }
    bool has_others = strchr(first->folder, '/') && count < pairs->count;
    if (has_others && match_tests(first, count) && !match_tests(first, count + 1)) {
        return refuse_several(tree, task, path_parent(tree->arena, first[count].folder));
    }
    return true;
}

static int compare_paths(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static bool may_hold_tests(const Format *format, const char *folder) {
    SCOPED_ARENA Arena scratch = {0};
    const char *folded = text_folded(&scratch, folder);
    for (Words other = format->folders_without_tests; other && *other; other++) {
        if (is_below(folded, *other)) {
            return false;
        }
    }
    return true;
}

// Warns of the inputs that have an answer, and so look like tests, but that the reader left out.
static void warn_of_unread_tests(const Tree *tree, const Format *format, Problem *problem) {
    SCOPED_ARENA Arena scratch = {0};
    Error ignored = {0};
    Tree quiet = *tree;
    quiet.arena = &scratch;
    quiet.error = &ignored;
    Pairs pairs;
    if (!pairs_find(&quiet, &scratch, NULL, &pairs)) {
        return;
    }
    const char **used = ARENA_NEW(&scratch, const char *, problem->entry_count + 1);
    for (size_t i = 0; i < problem->entry_count; i++) {
        const char *path = problem->entries[i].input_path;
        used[i] = path ? path : "";
    }
    qsort(used, problem->entry_count, sizeof *used, compare_paths);
    const char *example = NULL;
    size_t count = 0;
    for (const Pair *pair = pairs.items; pair < pairs.items + pairs.count; pair++) {
        if (pair->answer && may_hold_tests(format, pair->folder) &&
            !bsearch(&pair->input, used, problem->entry_count, sizeof *used, compare_paths)) {
            example = example ? example : pair->input;
            count++;
        }
    }
    if (example) {
        notes_add(
            tree->arena, &problem->notes, NOTE_WARNING, "unread_tests",
            ngettext_("left out by the package's own rules: %zu input with an answer, such as %s",
                      "left out by the package's own rules: %zu inputs with an answer, such as %s",
                      count),
            count, tree_shown(tree, example));
    }
}

static Problem *read_pairs(const Tree *tree, const Pairs *pairs) {
    if (pairs->count == 0) {
        error_in(tree->error, tree->folder,
                 pairs->stray_count ? _("there are no tests here, only answers")
                                    : _("there are no tests here"));
        error_remedy(tree->error,
                     _("name the files like 1.in and 1.ans, or Test01/SUM.INP and "
                       "Test01/SUM.OUT; or give a %s package"),
                     registry_list_marked(tree->arena));
        return NULL;
    }
    const Format *format = match_tests(pairs->items, pairs->count);
    if (format) {
        Problem *problem = format->read_tests(tree, pairs);
        if (problem) {
            warn_of_unread_tests(tree, format, problem);
        }
        return problem;
    }
    return expect_one_task(tree, pairs) ? plain_format.read_tests(tree, pairs) : NULL;
}

static Problem *read_marked(const Tree *tree, const Marker *marker) {
    if (tree->tests_only && marker->format->generates_tests) {
        SCOPED_ARENA Arena scratch = {0};
        Pairs pairs;
        return layout_find_pairs(tree, &scratch, &pairs) ? read_pairs(tree, &pairs) : NULL;
    }
    Problem *problem = marker->format->read(tree, marker->path);
    if (problem && !problem->source) {
        warn_of_unread_tests(tree, marker->format, problem);
    }
    return problem;
}

// Walks the whole tree, for tests and for a marker that is further down or in another letter case.
static Problem *read_unmarked(Tree *tree) {
    SCOPED_ARENA Arena scratch = {0};
    Pairs pairs;
    const char *inner = NULL;
    if (!layout_find_pairs(tree, &scratch, &pairs) || !find_marked_folder(tree, &pairs, &inner)) {
        return NULL;
    }
    if (!inner) {
        Problem *problem = read_pairs(tree, &pairs);
        if (problem && pairs.false_marker && !tree->tests_only) {
            notes_add(tree->arena, &problem->notes, NOTE_WARNING, "unread_files",
                      _("%s is not read, since the rest of a package is not beside it"),
                      tree_shown(tree, pairs.false_marker));
        }
        return problem;
    }
    if (*inner) {
        *tree = tree_enter(tree, inner);
    }
    Marker marker;
    if (!find_marker(tree, true, &marker)) {
        return NULL;
    }
    if (!marker.format) {
        error_in(tree->error, tree->folder, _("the file that describes it is a link to nowhere"));
        error_remedy(tree->error, _("put the file itself in its place"));
        return NULL;
    }
    return read_marked(tree, &marker);
}

static Problem *detect_and_read(Tree *tree) {
    Marker marker;
    if (!find_marker(tree, false, &marker)) {
        return NULL;
    }
    // A marker file in another letter case, such as Problem.yaml, still wins over a marker folder.
    if (marker.is_folder && !find_marker(tree, true, &marker)) {
        return NULL;
    }
    return marker.format ? read_marked(tree, &marker) : read_unmarked(tree);
}

Problem *layout_read(Tree *tree) {
    Problem *problem = detect_and_read(tree);
    if (!problem) {
        tree_locate_error(tree);
        return NULL;
    }
    notes_append(tree->arena, &problem->notes, &tree->notes);
    if (!problem->source) {
        reader_order_entries(tree->arena, problem);
    }
    return problem;
}

bool layout_is_one_problem(const Tree *tree) {
    Marker marker;
    // A marker that cannot be read marks a problem too, and reading that reports the error.
    if (!find_marker(tree, true, &marker) || marker.format) {
        return true;
    }
    SCOPED_ARENA Arena scratch = {0};
    Pairs pairs;
    if (!layout_find_pairs(tree, &scratch, &pairs) || pairs.count == 0 || pairs.marked_count) {
        return false;
    }
    bool all_at_top = true;
    bool all_within_one_level = true;
    for (size_t i = 0; i < pairs.count; i++) {
        all_at_top &= !*pairs.items[i].folder;
        all_within_one_level &= !strchr(pairs.items[i].folder, '/');
    }
    return all_at_top || (all_within_one_level && match_tests(pairs.items, pairs.count));
}

bool layout_has_marker_file(const Tree *tree) {
    Marker marker;
    return !find_marker(tree, false, &marker) || (marker.format && !marker.is_folder);
}

bool layout_has_any_marker(const Tree *tree) {
    SCOPED_ARENA Arena scratch = {0};
    Tree quiet = *tree;
    quiet.error = &(Error){0};
    Marker marker;
    Pairs pairs;
    return !find_marker(&quiet, true, &marker) || marker.format ||
           (layout_find_pairs(&quiet, &scratch, &pairs) && pairs.marked_count > 0);
}

bool layout_holds_several(const Tree *tree) {
    SCOPED_ARENA Arena scratch = {0};
    Error ignored = {0};
    Tree quiet = *tree;
    quiet.error = &ignored;
    Marker marker;
    Pairs pairs;
    const char *inner = NULL;
    if (!find_marker(&quiet, true, &marker) || marker.format ||
        !layout_find_pairs(&quiet, &scratch, &pairs)) {
        return false;
    }
    if (!find_marked_folder(&quiet, &pairs, &inner)) {
        return true;
    }
    return !inner && pairs.count > 0 && !match_tests(pairs.items, pairs.count) &&
           !expect_one_task(&quiet, &pairs);
}

bool layout_is_package_of(const Tree *tree, const Format *format) {
    Tree inner = *tree;
    Listing listing;
    // An archive may wrap its package in one folder.
    if (tree_is_archive(tree) && tree_list(tree, tree->folder, &listing) && listing.count == 1 &&
        listing.entries[0].kind == FILE_FOLDER) {
        inner = tree_enter(tree, listing.entries[0].name);
    }
    SCOPED_ARENA Arena scratch = {0};
    Marker marker;
    Pairs pairs;
    if (!find_marker(&inner, true, &marker) || marker.format != format || marker.is_folder ||
        !layout_find_pairs(&inner, &scratch, &pairs)) {
        return false;
    }
    for (size_t i = 0; i < pairs.marked_count; i++) {
        if (*pairs.marked_folders[i]) {
            return false;
        }
    }
    return true;
}
