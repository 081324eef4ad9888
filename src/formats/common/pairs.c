#include "formats/common/pairs.h"

#include "base/path.h"
#include "base/text.h"
#include "base/translate.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

// What a file's name says that it is. The files of one test are sorted in this order, so 1.ans is
// preferred to 1.out.
typedef enum {
    ROLE_NONE,   // no part of a test, such as notes.pdf
    ROLE_INPUT,  // 1.in
    ROLE_BARE,   // 1.txt or 01: an input if it has an answer, or if its name is a number
    ROLE_ANSWER, // 1.ans
    ROLE_OUTPUT, // 1.out
} FileRole;

typedef struct {
    const char *key; // equal for an input and its answer; strcmp gives natural order
    const char *folder;
    const char *stem;
    const char *path;
    FileRole role;
    bool is_link;
} Candidate;

typedef struct {
    const Tree *tree;
    Arena *scratch;
    PairNames names; // case-folded; null to take any of the usual names
    Words markers;
    Pairs *pairs;
    Buffer found; // of Candidate
    Buffer key;
    const char *last_folder; // of the last file visited; the next three are worked out once for it
    const char *last_path;
    const char *pair_folder;
    FileRole folder_role;
} Search;

static bool is_word(Slice word, const char *text) {
    return word.size == strlen(text) && strncasecmp(word.data, text, word.size) == 0;
}

static FileRole role_of(Slice word) {
    static const struct {
        const char *word;
        FileRole role;
    } words[] = {{"in", ROLE_INPUT},       {"ans", ROLE_ANSWER},    {"out", ROLE_OUTPUT},
                 {"inp", ROLE_INPUT},      {"input", ROLE_INPUT},   {"inputs", ROLE_INPUT},
                 {"ok", ROLE_ANSWER},      {"answer", ROLE_ANSWER}, {"answers", ROLE_ANSWER},
                 {"outputs", ROLE_OUTPUT}, {"output", ROLE_OUTPUT}};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (is_word(word, words[i].word)) {
            return words[i].role;
        }
    }
    return ROLE_NONE;
}

static bool is_letter(char c) {
    return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || (c & 0x80);
}

static bool is_number(const char *text) {
    return *text && !text[strspn(text, "0123456789")];
}

// Whether the text numbers a test, as "7" and "7b" do.
static bool is_test_number(const char *text) {
    size_t digits = strspn(text, "0123456789");
    const char *rest = text + digits;
    while (is_letter(*rest)) {
        rest++;
    }
    return digits > 0 && !*rest;
}

// Finds a word such as "input" or "in" in the stem, and removes it with one separator: "input1"
// and "1_in" become "1", and "task.in.1" becomes "task.1".
static FileRole cut_role_word(char *stem) {
    for (char *word = stem; *word;) {
        size_t length = 0;
        while (is_letter(word[length])) {
            length++;
        }
        FileRole role = role_of((Slice){word, length});
        if (role != ROLE_NONE) {
            char *after = word + length;
            if (*after && strchr("._- ", *after)) {
                after++;
            }
            if (!*after && word > stem && strchr("._- ", word[-1])) {
                word--;
            }
            memmove(word, after, strlen(after) + 1);
            return role;
        }
        word += MAX(length, 1);
    }
    return ROLE_NONE;
}

// Takes the role from the extension, or else from a word in the name, or else from the folder.
static FileRole classify(const Search *search, const char *name, char **stem) {
    const char *dot = path_extension(name);
    Slice extension = slice_of(*dot ? dot + 1 : dot);
    FileRole role =
        is_word(extension, "a") || is_word(extension, "sol") ? ROLE_ANSWER : role_of(extension);
    if (role != ROLE_NONE) {
        *stem = path_stem(search->scratch, name);
        return role;
    }
    if (is_word(extension, "txt") || is_word(extension, "dat")) {
        *stem = path_stem(search->scratch, name);
    } else if (!*dot || is_test_number(dot + 1)) {
        *stem = arena_string(search->scratch, name);
    } else {
        return ROLE_NONE;
    }
    role = cut_role_word(*stem);
    if (role != ROLE_NONE) {
        return role;
    }
    return search->folder_role != ROLE_NONE ? search->folder_role : ROLE_BARE;
}

static FileRole classify_named(const Search *search, const char *name, char **stem) {
    const char *folded = text_folded(search->scratch, name);
    *stem = path_stem(search->scratch, search->names.input);
    if (strcmp(folded, search->names.input) == 0) {
        return ROLE_INPUT;
    }
    return strcmp(folded, search->names.answer) == 0 ? ROLE_ANSWER : ROLE_NONE;
}

static bool is_marker(const Search *search, const char *name) {
    for (Words marker = search->markers; marker && *marker; marker++) {
        if (strcasecmp(name, *marker) == 0) {
            return true;
        }
    }
    return false;
}

// Whether the name is that of a statement, a picture, a program or the like.
static bool is_known_kind(const Tree *tree, const char *name) {
    static const char *const extensions[] = {".pdf",   ".doc", ".docx", ".md",  ".tex", ".html",
                                             ".png",   ".jpg", ".jpeg", ".svg", ".exe", ".dll",
                                             ".class", ".h",   ".hpp",  ".sh",  ".bat", ".yaml",
                                             ".yml",   ".xls", ".xlsx", NULL};
    return words_have_extension(extensions, name) ||
           languages_for_file(tree->context.languages, name);
}

// Tests are numbered, so a file with a digit in its name or folder may be one under a naming that
// is not known, such as SUM.I01 and SUM.O01. `path` is from the tree's folder.
static void note_lookalike(const Tree *tree, const char *path, Pairs *pairs) {
    if (!strpbrk(path, "0123456789") || is_known_kind(tree, path)) {
        return;
    }
    pairs->lookalike_count++;
    if (!pairs->lookalike || strcmp(path, pairs->lookalike) < 0) {
        pairs->lookalike = arena_string(tree->arena, path);
    }
}

// Records a file that is no test, if it is a marker or is named like a checker.
static void note_other_file(const Search *search, const char *name) {
    Pairs *pairs = search->pairs;
    if (is_marker(search, name)) {
        *ARENA_PUSH(search->scratch, pairs->marked_folders, pairs->marked_count) =
            search->last_folder;
    } else if (strcasestr(name, "check") && (!pairs->checker || strcmp(name, pairs->checker) < 0)) {
        pairs->checker = arena_string(search->scratch, name);
    } else {
        note_lookalike(search->tree, path_join(search->scratch, search->last_folder, name), pairs);
    }
}

// Appends a form of the text that strcmp puts in natural order. Each number is preceded by its
// length, so that 2 sorts before 10, and a slash sorts before every other character.
static void add_sortable(Buffer *key, const char *text) {
    char *out = buffer_reserve(key, 3 * strlen(text) + 1);
    char *start = out;
    while (*text) {
        if (!char_is_digit(*text)) {
            *out++ = (char)(*text == '/' ? '\2' : *text);
            text++;
            continue;
        }
        while (*text == '0') {
            text++;
        }
        *out++ = '0';
        size_t digits = strspn(text, "0123456789");
        *out++ = (char)MIN(digits + 1, 255); // never 0, which would end the key
        memcpy(out, text, digits);
        out += digits;
        text += digits;
    }
    *out++ = '\1';
    key->size += (size_t)(out - start);
}

static void enter_folder(Search *search, const char *folder) {
    Arena *scratch = search->scratch;
    search->last_folder = arena_string(scratch, folder);
    search->pair_folder = search->last_folder;
    search->last_path =
        *folder ? path_join(scratch, search->tree->folder, folder) : search->tree->folder;
    search->folder_role = role_of(slice_of(path_name(folder)));
    if (search->folder_role != ROLE_NONE) {
        search->pair_folder = strchr(folder, '/') ? path_parent(scratch, folder) : "";
    }
}

static bool consider(void *context, const Visit *visit) {
    Search *search = context;
    if (!search->last_folder || strcmp(search->last_folder, visit->folder) != 0) {
        enter_folder(search, visit->folder);
    }
    char *stem = NULL;
    Candidate file = {.folder = search->pair_folder,
                      .role = search->names.input ? classify_named(search, visit->name, &stem)
                                                  : classify(search, visit->name, &stem),
                      .is_link = visit->is_link};
    if (file.role == ROLE_NONE) {
        note_other_file(search, visit->name);
        return true;
    }
    const char *folded = text_folded(
        search->scratch, *file.folder ? path_join(search->scratch, file.folder, stem) : stem);
    search->key.size = 0;
    add_sortable(&search->key, folded);
    buffer_add_text(&search->key, folded);
    file.key = arena_copy(search->scratch, buffer_slice(&search->key));
    file.stem = stem;
    file.path = path_join(search->tree->arena, search->last_path, visit->name);
    buffer_add(&search->found, (Slice){(const char *)&file, sizeof file});
    return true;
}

static int compare_candidates(const void *left, const void *right) {
    const Candidate *a = left;
    const Candidate *b = right;
    int order = strcmp(a->key, b->key);
    if (order == 0) {
        order = (int)a->role - (int)b->role;
    }
    return order ? order : strcmp(a->path, b->path);
}

static bool same_spelling(const Candidate *a, const Candidate *b) {
    return strcmp(a->stem, b->stem) == 0 && strcmp(a->folder, b->folder) == 0;
}

// Pairs the files that share a key, which come sorted by role. Letter case matters only where it
// tells two inputs apart, as with a.in and A.in.
static bool pair_group(const Tree *tree, const Candidate *files, size_t count, Pairs *pairs) {
    size_t inputs = 0;
    size_t answers = 0;
    for (size_t i = 0; i < count; i++) {
        inputs += files[i].role == ROLE_INPUT;
        answers += files[i].role >= ROLE_ANSWER;
    }
    if (inputs == 0 && files[0].role == ROLE_BARE &&
        (answers > 0 || is_number(path_name(files[0].path)))) {
        inputs = 1;
    }
    if (inputs == 0 && answers > 0) {
        if (pairs->stray_count == 0) {
            pairs->stray_answer = files[0].path;
        }
        pairs->stray_count++;
    }
    for (size_t i = inputs; i < count - answers; i++) {
        SCOPED_ARENA Arena scratch = {0};
        note_lookalike(tree, path_join(&scratch, files[i].folder, path_name(files[i].path)), pairs);
    }
    for (const Candidate *input = files; input < files + inputs; input++) {
        const Candidate *answer = NULL;
        for (size_t i = count - answers; i < count; i++) {
            if (inputs > 1 && !same_spelling(input, &files[i])) {
                continue;
            }
            if (answer) {
                pairs->second_answer = files[i].path;
            } else {
                answer = &files[i];
            }
        }
        if ((input->is_link && !tree_holds(tree, input->path)) ||
            (answer && answer->is_link && !tree_holds(tree, answer->path))) {
            return false;
        }
        pairs->items[pairs->count++] =
            (Pair){input->folder, input->stem, input->path, answer ? answer->path : NULL};
    }
    return true;
}

static bool run_search(Search search) {
    const Tree *tree = search.tree;
    Arena *scratch = search.scratch;
    Pairs *pairs = search.pairs;
    *pairs = (Pairs){0};
    bool found = tree_walk(tree, tree->folder, consider, &search);
    Candidate *files = (Candidate *)search.found.data;
    size_t count = found ? search.found.size / sizeof *files : 0;
    pairs->items = arena_alloc_raw(scratch, count, sizeof(Pair));
    if (count > 1) {
        qsort(files, count, sizeof *files, compare_candidates);
    }
    for (size_t start = 0, end = 0; start < count && found; start = end) {
        while (end < count && strcmp(files[end].key, files[start].key) == 0) {
            end++;
        }
        found = pair_group(tree, files + start, end - start, pairs);
    }
    buffer_free(&search.found);
    buffer_free(&search.key);
    if (found && pairs->count > TEST_COUNT_LIMIT) {
        error_in(tree->error, tree->folder, _("it has more than %d tests"), TEST_COUNT_LIMIT);
        return error_remedy(tree->error, _("judge them in parts"));
    }
    return found;
}

bool pairs_find(const Tree *tree, Arena *scratch, Words markers, Pairs *pairs) {
    return run_search(
        (Search){.tree = tree, .scratch = scratch, .markers = markers, .pairs = pairs});
}

bool pairs_find_named(const Tree *tree, Arena *scratch, PairNames names, Pairs *pairs) {
    PairNames folded = {text_folded(scratch, names.input), text_folded(scratch, names.answer)};
    return run_search((Search){.tree = tree, .scratch = scratch, .names = folded, .pairs = pairs});
}

void pairs_warn_of_unused(const Tree *tree, const Pairs *pairs, Problem *problem) {
    if (pairs->stray_count > 0) {
        notes_add(tree->arena, &problem->notes, NOTE_WARNING, "no_input",
                  ngettext_("%zu answer without an input, such as %s",
                            "%zu answers without an input, such as %s", pairs->stray_count),
                  pairs->stray_count, tree_shown(tree, pairs->stray_answer));
    }
    if (pairs->lookalike) {
        notes_add(tree->arena, &problem->notes, NOTE_WARNING, "unread_files",
                  ngettext_("not read: %zu numbered file, such as %s; if they are tests, name them "
                            "like the others",
                            "not read: %zu numbered files, such as %s; if they are tests, name "
                            "them like the others",
                            pairs->lookalike_count),
                  pairs->lookalike_count, pairs->lookalike);
    }
    if (pairs->second_answer) {
        notes_add(tree->arena, &problem->notes, NOTE_WARNING, "two_answers",
                  _("where an input has two answers, .ans is taken before .out: %s is not used"),
                  tree_shown(tree, pairs->second_answer));
    }
    if (pairs->checker && !problem->checker.program.path && !tree->tests_only) {
        notes_add(tree->arena, &problem->notes, NOTE_WARNING, "checker_not_used",
                  _("%s looks like a checker, but no settings name it, so it is not used"),
                  pairs->checker);
    }
}

TestEntry *pairs_add_entries(const Tree *tree, const Pairs *pairs, Problem *problem) {
    // ARENA_PUSH expects an array's room to be a power of two. Allocating that at once avoids the
    // copies that growing would leave in the arena.
    size_t room = 4;
    while (room < pairs->count) {
        room *= 2;
    }
    problem->entries = arena_alloc_raw(tree->arena, room, sizeof(TestEntry));
    problem->entry_count = pairs->count;
    for (size_t i = 0; i < pairs->count; i++) {
        const Pair *pair = &pairs->items[i];
        problem->entries[i] = (TestEntry){.kind = ENTRY_FILE,
                                          .name = text_composed(tree->arena, pair->stem),
                                          .input_path = pair->input,
                                          .answer_path = pair->answer,
                                          .weight = 1};
        subtasks_add(&problem->entries[i].subtasks, 0);
    }
    return problem->entries;
}
