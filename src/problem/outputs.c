#include "problem/outputs.h"

#include "base/buffer.h"
#include "base/path.h"
#include "base/text.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
#define SEPARATORS "._- "
#define CMS_PREFIX "output_"
enum { CMS_DIGITS = 3 };

// What a test is looked up by.
typedef enum {
    KEY_FILE,     // the whole name that its package asks for
    KEY_INPUT,    // the whole name of its input file
    KEY_NAME,     // its name
    KEY_STEM,     // the last part of its name, or the stem of its input file
    KEY_DIGITS,   // its number, as it is spelled
    KEY_NUMBER,   // the same without leading zeros
    KEY_POSITION, // among the tests that are not samples, from 0
} KeyKind;

typedef struct {
    KeyKind kind;
    const char *text; // folded
    size_t test;      // SIZE_MAX if several tests have this key
} Key;

struct OutputNames {
    Key *keys; // sorted
    size_t count;
    const char *problem_name; // folded
};

static const char *const output_extensions[] = {".out", ".output", ".ans", ".a",
                                                ".sol", ".txt",    NULL};
static const char *const input_extensions[] = {".in", ".inp", NULL};
// The words that may stand beside a test's name or number. The longer come first.
static const char *const filler_words[] = {"output", "out",  "answer", "ans", "result",
                                           "test",   "case", "sol",    "txt", NULL};

static int compare_keys(const void *left, const void *right) {
    const Key *a = left;
    const Key *b = right;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : strcmp(a->text, b->text);
}

static const char *without_zeros(const char *digits) {
    while (digits[0] == '0' && digits[1]) {
        digits++;
    }
    return digits;
}

// Or null.
static const char *last_number(Arena *arena, const char *text) {
    const char *found = NULL;
    for (const char *at = strpbrk(text, DIGITS); at; at = strpbrk(at, DIGITS)) {
        found = at;
        at += strspn(at, DIGITS);
    }
    return found ? arena_copy(arena, (Slice){found, strspn(found, DIGITS)}) : NULL;
}

static void add_key(Arena *arena, OutputNames *names, KeyKind kind, const char *text, size_t test) {
    if (text) {
        *ARENA_PUSH(arena, names->keys, names->count) = (Key){kind, text_folded(arena, text), test};
    }
}

// Sorts the keys, and merges equal ones. False if two tests have the same.
static bool settle_keys(OutputNames *names) {
    if (names->count > 0) {
        qsort(names->keys, names->count, sizeof(Key), compare_keys);
    }
    bool are_distinct = true;
    size_t count = 0;
    for (size_t i = 0; i < names->count; i++) {
        Key key = names->keys[i];
        if (count == 0 || compare_keys(&names->keys[count - 1], &key) != 0) {
            names->keys[count++] = key;
        } else if (names->keys[count - 1].test != key.test) {
            names->keys[count - 1].test = SIZE_MAX;
            are_distinct = false;
        }
    }
    names->count = count;
    return are_distinct;
}

static const char *input_stem(Arena *arena, const NamedTest *test) {
    return test->input_path ? path_stem(arena, test->input_path) : NULL;
}

// Numbers the tests by the last number in their names, or in those of their input files. False, and
// with no keys added, unless that gives each a number of its own.
static bool add_numbers(Arena *arena, OutputNames *names, const NamedTest *tests, size_t count,
                        bool by_input) {
    OutputNames numbers = {0};
    for (size_t t = 0; t < count; t++) {
        if (tests[t].sample) {
            continue;
        }
        const char *name = by_input ? input_stem(arena, &tests[t]) : tests[t].name;
        const char *number = name ? last_number(arena, name) : NULL;
        if (!number) {
            return false;
        }
        add_key(arena, &numbers, KEY_DIGITS, number, t);
        add_key(arena, &numbers, KEY_NUMBER, without_zeros(number), t);
    }
    if (!settle_keys(&numbers)) {
        return false;
    }
    for (size_t i = 0; i < numbers.count; i++) {
        *ARENA_PUSH(arena, names->keys, names->count) = numbers.keys[i];
    }
    return true;
}

const OutputNames *output_names_new(Arena *arena, const char *problem_name, const NamedTest *tests,
                                    size_t count) {
    OutputNames *names = ARENA_NEW(arena, OutputNames, 1);
    names->problem_name = text_folded(arena, problem_name);
    size_t position = 0;
    for (size_t t = 0; t < count; t++) {
        const NamedTest *test = &tests[t];
        add_key(arena, names, KEY_FILE, test->output_name, t);
        add_key(arena, names, KEY_NAME, test->name, t);
        add_key(arena, names, KEY_INPUT, test->input_path ? path_name(test->input_path) : NULL, t);
        if (!test->sample) {
            add_key(arena, names, KEY_STEM, path_name(test->name), t);
            add_key(arena, names, KEY_STEM, input_stem(arena, test), t);
            add_key(arena, names, KEY_POSITION, arena_format(arena, "%zu", position++), t);
        }
    }
    if (!add_numbers(arena, names, tests, count, true)) {
        add_numbers(arena, names, tests, count, false);
    }
    settle_keys(names);
    return names;
}

static const Key *find_key(const OutputNames *names, KeyKind kind, const char *text) {
    Key wanted = {.kind = kind, .text = text};
    return names->count ? bsearch(&wanted, names->keys, names->count, sizeof(Key), compare_keys)
                        : NULL;
}

// Sets `match` if exactly one test has the key.
static bool find(const OutputNames *names, KeyKind kind, const char *text, OutputMatchKind how,
                 OutputMatch *match) {
    const Key *key = find_key(names, kind, text);
    if (!key || key->test == SIZE_MAX) {
        return false;
    }
    *match = (OutputMatch){how, key->test};
    return true;
}

// Takes one of the extensions off a folded name. False if it has none of them.
static bool cut_extension(char *name, const char *const *extensions) {
    size_t start = (size_t)(path_extension(name) - name);
    for (; *extensions; extensions++) {
        if (strcmp(name + start, *extensions) == 0) {
            name[start] = '\0';
            return true;
        }
    }
    return false;
}

// The text after the word or the problem's name that it starts with, and after any separators. Null
// if it starts with neither.
static const char *after_filler(const OutputNames *names, const char *text) {
    size_t length = strspn(text, SEPARATORS);
    if (!length && slice_starts_with(slice_of(text), names->problem_name)) {
        length = strlen(names->problem_name);
        // In a problem named "bai1", that is not the start of "bai12".
        bool cuts_number = length && char_is_digit(text[length - 1]) && char_is_digit(text[length]);
        length = cuts_number ? 0 : length;
    }
    for (const char *const *word = filler_words; !length && *word; word++) {
        length = slice_starts_with(slice_of(text), *word) ? strlen(*word) : 0;
    }
    return length ? text + length + strspn(text + length, SEPARATORS) : NULL;
}

static const char *after_fillers(const OutputNames *names, const char *text) {
    for (const char *next = text; next; next = after_filler(names, next)) {
        text = next;
    }
    return text;
}

static bool find_by_name(const OutputNames *names, const char *stem, OutputMatch *match) {
    for (const char *rest = stem; rest; rest = after_filler(names, rest)) {
        if (find(names, KEY_NAME, rest, MATCH_NAME, match) ||
            find(names, KEY_STEM, rest, MATCH_NAME, match)) {
            return true;
        }
    }
    return false;
}

// For a name that is one number among filler words.
static bool find_by_number(Arena *arena, const OutputNames *names, const char *stem,
                           OutputMatch *match) {
    const char *start = after_fillers(names, stem);
    size_t length = strspn(start, DIGITS);
    if (!length || *after_fillers(names, start + length)) {
        return false;
    }
    const char *digits = arena_copy(arena, (Slice){start, length});
    if (find(names, KEY_DIGITS, digits, MATCH_NUMBER, match)) {
        return true;
    }
    bool is_from_cms =
        length >= CMS_DIGITS && strcmp(stem, arena_format(arena, CMS_PREFIX "%s", digits)) == 0;
    return is_from_cms ? find(names, KEY_POSITION, without_zeros(digits), MATCH_POSITION, match)
                       : find(names, KEY_NUMBER, without_zeros(digits), MATCH_NUMBER, match);
}

OutputMatch output_names_match(const OutputNames *names, const char *file) {
    SCOPED_ARENA Arena arena = {0};
    OutputMatch match = {.kind = MATCH_NONE};
    char *path = text_folded(&arena, file);
    const char *name = path_name(path);
    if (find(names, KEY_FILE, path, MATCH_NAME, &match) ||
        find(names, KEY_FILE, name, MATCH_NAME, &match) || find_key(names, KEY_INPUT, name)) {
        return match;
    }
    // Notepad saves 1.out as 1.out.txt, and a script may write 1.in.out. But 1.in.txt is an input.
    bool has_txt = cut_extension(path, (const char *[]){".txt", NULL});
    bool has_extension = cut_extension(path, output_extensions);
    if (cut_extension(path, input_extensions) && !has_extension) {
        return match;
    }
    if (find(names, KEY_NAME, path, MATCH_NAME, &match) || find_by_name(names, name, &match) ||
        find_by_number(&arena, names, name, &match)) {
        return match;
    }
    // As in Themis's Test01/SUM.OUT.
    if ((has_extension || has_txt) && !*after_fillers(names, name)) {
        find_by_name(names, path_name(path_parent(&arena, path)), &match);
    }
    return match;
}

bool output_name_is_likely(const char *file) {
    SCOPED_ARENA Arena arena = {0};
    char *name = text_folded(&arena, path_name(file));
    if (strcmp(name, "a.out") == 0 || strcmp(path_extension(name), ".a") == 0) {
        return false;
    }
    bool has_txt = cut_extension(name, (const char *[]){".txt", NULL});
    return cut_extension(name, output_extensions) ||
           ((has_txt || strstr(name, "out")) && strpbrk(name, DIGITS) && !strchr(name, '.')) ||
           strstr(name, ".out.");
}
