#include "language/language.h"

#include "base/buffer.h"
#include "base/clock.h"
#include "base/file.h"
#include "base/install.h"
#include "base/path.h"
#include "base/text.h"
#include "base/translate.h"
#include "base/yaml.h"

#include <string.h>
#include <strings.h>

typedef bool WordCheck(Phrase word, Error *error);

// A key whose value is a list. Where `splits`, a single value is cut at its spaces.
typedef struct {
    const char *key;
    size_t offset;
    bool splits;
    WordCheck *check;
} ListKey;

static const char *const no_words[] = {NULL};
enum { SOURCES, MAIN, FOLDER, HEAP, STACK };
static const char *const placeholders[] = {
    [SOURCES] = "{sources}", [MAIN] = "{main}",   [FOLDER] = "{folder}",
    [HEAP] = "{heap}",       [STACK] = "{stack}", NULL,
};

size_t words_count(Words words) {
    size_t count = 0;
    while (words && words[count]) {
        count++;
    }
    return count;
}

bool words_have_extension(Words extensions, const char *path) {
    const char *extension = path_extension(path);
    for (; *extensions; extensions++) {
        if (strcasecmp(*extensions, extension) == 0) {
            return true;
        }
    }
    return false;
}

Words words_join(Arena *arena, Words first, Words second) {
    size_t total = words_count(first) + words_count(second);
    const char **joined = ARENA_NEW(arena, const char *, total + 1);
    const char **next = joined;
    for (; first && *first; first++) {
        *next++ = *first;
    }
    for (; second && *second; second++) {
        *next++ = *second;
    }
    return joined;
}

// The index of the placeholder that the text starts with, or -1.
static int placeholder_at(const char *text) {
    for (int i = 0; text[0] == '{' && placeholders[i]; i++) {
        if (strncmp(text, placeholders[i], strlen(placeholders[i])) == 0) {
            return i;
        }
    }
    return -1;
}

static bool check_command(Phrase word, Error *error) {
    SCOPED_ARENA Arena scratch = {0};
    for (const char *at = strchr(word.text, '{'); at; at = strchr(at + 1, '{')) {
        size_t length = strspn(at + 1, "abcdefghijklmnopqrstuvwxyz_");
        int known = placeholder_at(at);
        if (length && at[length + 1] == '}' && known < 0) {
            error_at(error, word.place, _("unknown placeholder `%.*s`"), (int)length + 2, at);
            return error_remedy(error, _("use %s"), text_list(&scratch, placeholders));
        }
        if (known == SOURCES && strcmp(word.text, placeholders[SOURCES]) != 0) {
            error_at(error, word.place, _("`{sources}` is part of the word `%s`"), word.text);
            return error_remedy(error, _("make it a word of its own, or use {main}"));
        }
    }
    return true;
}

static bool check_extension(Phrase word, Error *error) {
    if (word.text[0] == '.' && word.text[1] && !strpbrk(word.text + 1, "./,")) {
        return true;
    }
    error_at(error, word.place, _("`%s` is not a file extension"), word.text);
    return error_remedy(error, _("write it with its dot, as in [.cpp, .cc]"));
}

static bool check_variable(Phrase word, Error *error) {
    if (word.text[0] != '=' && strchr(word.text, '=')) {
        return true;
    }
    error_at(error, word.place, _("`%s` does not set a variable"), word.text);
    return error_remedy(error, _("write NAME=value"));
}

static bool check_path(Phrase word, Error *error) {
    if (word.text[0] == '/' && word.text[strspn(word.text, "/.")]) {
        return true;
    }
    error_at(error, word.place, _("`%s` cannot be shown to programs"), word.text);
    return error_remedy(error, _("write the full path of a file or of a folder below /"));
}

static bool check_header(Phrase word, Error *error) {
    if (word.text[0] != '/' && !strstr(word.text, "..") && !strpbrk(word.text, "<>\"")) {
        return true;
    }
    error_at(error, word.place, _("`%s` cannot be precompiled"), word.text);
    return error_remedy(error, _("write a plain name, as in [bits/stdc++.h]"));
}

static const ListKey list_keys[] = {
    {"extensions", offsetof(Language, extensions), true, check_extension},
    {"headers", offsetof(Language, headers), true, check_extension},
    {"compile", offsetof(Language, compile), true, check_command},
    {"sanitize", offsetof(Language, sanitize), true, check_command},
    {"precompiled_headers", offsetof(Language, precompiled_headers), true, check_header},
    {"precompile", offsetof(Language, precompile), true, NULL},
    {"linkers", offsetof(Language, linkers), true, NULL},
    {"run", offsetof(Language, run), true, check_command},
    {"fast_driver", offsetof(Language, fast_driver), true, check_command},
    {"fast", offsetof(Language, fast), true, NULL},
    {"fast_script", offsetof(Language, fast_script), true, NULL},
    {"coverage", offsetof(Language, coverage), true, NULL},
    {"keep", offsetof(Language, keep), true, check_extension},
    {"environment", offsetof(Language, environment), false, check_variable},
    {"reads", offsetof(Language, reads), false, check_path},
    {"libraries", offsetof(Language, libraries), false, NULL},
    {"locate", offsetof(Language, locate), true, NULL},
    {"version", offsetof(Language, version), true, NULL},
    {"out_of_memory", offsetof(Language, out_of_memory), false, NULL},
};

static Words *list_of(Language *language, const ListKey *key) {
    return (Words *)((char *)language + key->offset);
}

static bool read_list(Arena *arena, const Node *node, const ListKey *key, Words *list,
                      Error *error) {
    const char **words = NULL;
    size_t word_count = 0;
    size_t count = 0;
    const Node *items = node_items(node, &count);
    bool splits = key->splits && node->kind == NODE_TEXT;
    for (size_t i = 0; i < count; i++) {
        if (!node_expect(&items[i], NODE_TEXT, "[gcc, -o, program, \"{sources}\"]", error)) {
            return false;
        }
        for (const char *at = items[i].phrase.text; *at;) {
            size_t length = splits ? strcspn(at, " \t\n") : strlen(at);
            Phrase word = {arena_copy(arena, (Slice){at, length}),
                           phrase_place(items[i].phrase, (size_t)(at - items[i].phrase.text))};
            if (key->check && !key->check(word, error)) {
                return false;
            }
            *ARENA_PUSH(arena, words, word_count) = word.text;
            at += length + strspn(at + length, " \t\n");
        }
    }
    *ARENA_PUSH(arena, words, word_count) = NULL;
    *list = words;
    return true;
}

// Reads a number from `low` to `high`, in units such as MIB. A null node leaves `amount` alone.
static bool read_amount(const Node *node, double low, double high, int64_t unit, int64_t *amount,
                        Error *error) {
    double value = 0;
    if (!node) {
        return true;
    }
    if (!node_real(node, low, high, &value, error)) {
        return false;
    }
    *amount = (int64_t)(value * (double)unit);
    return true;
}

static bool read_values(const Node *node, Language *language, Error *error) {
    static const char *const mains[] = {"file", "class", NULL};
    const Node *package = node_get(node, "package");
    const Node *main_kind = node_get(node, "main");
    int kind = (int)language->main;
    if ((package && !node_expect(package, NODE_TEXT, "package: g++", error)) ||
        (main_kind && !node_choice(main_kind, mains, &kind, error))) {
        return false;
    }
    if (package) {
        language->package = package->phrase.text;
    }
    language->main = (MainKind)kind;
    const Node *c_family = node_get(node, "c_family");
    const Node *needs_utf8 = node_get(node, "needs_utf8");
    if ((c_family && !node_flag(c_family, &language->c_family, error)) ||
        (needs_utf8 && !node_flag(needs_utf8, &language->needs_utf8, error))) {
        return false;
    }
    const Node *reserved = node_get(node, "reserved_memory");
    const Node *time = node_get(node, "compile_time");
    const Node *memory = node_get(node, "compile_memory");
    return read_amount(reserved, 0, 4096, MIB, &language->reserved_bytes, error) &&
           read_amount(time, 0.01, 3600, SECOND, &language->compile_us, error) &&
           read_amount(memory, 1, 1 << 20, MIB, &language->compile_bytes, error);
}

// `text` is left alone if the key is missing.
static bool read_text(const Node *map, const char *key, const char *example, const char **text,
                      Error *error) {
    const Node *node = node_get(map, key);
    if (node) {
        *text = node->phrase.text;
    }
    return !node || node_expect(node, NODE_TEXT, example, error);
}

// Reads the keys that only packages need. They are no part of the digest.
static bool read_package_keys(Arena *arena, const Node *node, Language *language, Error *error) {
    static const ListKey extensions_key = {.splits = true, .check = check_extension};
    static const ListKey names_key = {.splits = true};
    const Node *extensions = node_get(node, "kattis_extensions");
    const Node *names = node_get(node, "kattis_main");
    const Node *launcher = node_get(node, "kattis_launcher");
    if (launcher && !strstr(launcher->phrase.text, placeholders[MAIN])) {
        error_at(error, launcher->phrase.place, _("this does not start `{main}`"));
        return error_remedy(error, _("write `{main}` in place of the grader's module or class"));
    }
    language->kattis_launcher = launcher ? launcher->phrase.text : language->kattis_launcher;
    return read_text(node, "dmoj_name", "dmoj_name: CPP17", &language->dmoj_name, error) &&
           read_text(node, "kattis_name", "kattis_name: python3", &language->kattis_name, error) &&
           (!names || read_list(arena, names, &names_key, &language->kattis_main, error)) &&
           (!extensions ||
            read_list(arena, extensions, &extensions_key, &language->kattis_extensions, error));
}

static FlagSet *flag_set_named(const Language *language, const char *name) {
    for (size_t i = 0; i < language->flag_set_count; i++) {
        if (strcmp(language->flag_sets[i].name, name) == 0) {
            return &language->flag_sets[i];
        }
    }
    return NULL;
}

// Adds or replaces the sets that `node` names, if there is one. The others stay.
static bool read_flag_sets(Arena *arena, const Node *node, Language *language, Error *error) {
    static const ListKey flags_key = {.splits = true};
    if (node && !node_expect(node, NODE_MAP, "flag_sets: {dmoj: -DONLINE_JUDGE}", error)) {
        return false;
    }
    for (size_t i = 0; node && i < node->count; i++) {
        const Node *item = &node->items[i];
        FlagSet *set = flag_set_named(language, item->key.text);
        if (!set) {
            set = ARENA_PUSH(arena, language->flag_sets, language->flag_set_count);
            set->name = item->key.text;
        }
        if (!read_list(arena, item, &flags_key, &set->flags, error)) {
            return false;
        }
    }
    return true;
}

Words language_flags(Arena *arena, const Language *language, Words set_names) {
    Words flags = no_words;
    for (; set_names && *set_names; set_names++) {
        const FlagSet *set = flag_set_named(language, *set_names);
        if (set) {
            flags = words_join(arena, flags, set->flags);
        }
    }
    return flags;
}

static bool check_complete(const Node *node, const Language *language, Error *error) {
    if (!language->extensions[0]) {
        error_at(error, node->key.place, _("the language `%s` has no extensions"), language->name);
        return error_remedy(error,
                            _("add a line such as `extensions: [.rs]`, or correct the name"));
    }
    if (!language->compile[0] && !language->run[0]) {
        error_at(error, node->key.place, _("the language `%s` has no command"), language->name);
        return error_remedy(error, _("add `compile`, `run` or both"));
    }
    return true;
}

static void compute_digest(Language *language) {
    Digest digest = digest_of(slice_of(language->name));
    for (size_t i = 0; i < COUNT_OF(list_keys); i++) {
        Words words = *list_of(language, &list_keys[i]);
        digest_add_number(&digest, (int64_t)words_count(words));
        for (; *words; words++) {
            digest_add_text(&digest, *words);
        }
    }
    digest_add_number(&digest, language->main);
    digest_add_number(&digest, language->c_family);
    digest_add_number(&digest, language->needs_utf8);
    digest_add_number(&digest, language->reserved_bytes);
    digest_add_number(&digest, language->compile_bytes);
    language->digest = digest;
}

static bool read_language(Arena *arena, const Node *node, Language *language, Error *error) {
    static const char *const other_keys[] = {"package",           "main",
                                             "flag_sets",         "reserved_memory",
                                             "compile_time",      "compile_memory",
                                             "c_family",          "dmoj_name",
                                             "kattis_extensions", "kattis_name",
                                             "kattis_main",       "kattis_launcher",
                                             "needs_utf8",        NULL};
    const char *keys[COUNT_OF(list_keys) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(list_keys); i++) {
        keys[i] = list_keys[i].key;
    }
    if (!node_expect_keys(node, words_join(arena, other_keys, keys), error)) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(list_keys); i++) {
        const Node *value = node_get(node, list_keys[i].key);
        Words *list = list_of(language, &list_keys[i]);
        if (!*list) {
            *list = no_words;
        }
        if (value && !read_list(arena, value, &list_keys[i], list, error)) {
            return false;
        }
    }
    if (!read_values(node, language, error) || !read_package_keys(arena, node, language, error)) {
        return false;
    }
    if (!read_flag_sets(arena, node_get(node, "flag_sets"), language, error) ||
        !check_complete(node, language, error)) {
        return false;
    }
    compute_digest(language);
    return true;
}

bool languages_read(Arena *arena, const char *path, Languages *languages, Error *error) {
    const Node *root = yaml_read(arena, path, error);
    if (!root || !node_expect(root, NODE_MAP, "cpp: {compile: ...}", error)) {
        return false;
    }
    bool overrides = languages->count > 0;
    for (size_t i = 0; i < root->count; i++) {
        const Node *node = &root->items[i];
        Language *language = (Language *)languages_named(languages, node->key.text);
        if (!language) {
            language = ARENA_PUSH(arena, languages->items, languages->count);
            *language = (Language){.name = node->key.text,
                                   .kattis_extensions = no_words,
                                   .kattis_main = no_words,
                                   .compile_us = 30 * SECOND,
                                   .compile_bytes = 2 * GIB};
        }
        language->claims_first = overrides && node_get(node, "extensions");
        if (!read_language(arena, node, language, error)) {
            return false;
        }
    }
    return true;
}

bool languages_load(Arena *arena, Languages *languages, Error *error) {
    const char *bundled = install_data_path(arena, "configs/languages.yaml");
    if (!languages_read(arena, bundled, languages, error)) {
        error->fault = FAULT_JUDGE;
        return false;
    }
    const char *folder = install_user_path(arena, "XDG_CONFIG_HOME", ".config");
    languages->shared_headers = folder ? path_join(arena, folder, "include") : NULL;
    const char *own = folder ? path_join(arena, folder, "languages.yaml") : NULL;
    return !own || file_kind(own) == FILE_MISSING || languages_read(arena, own, languages, error);
}

const Language *languages_named(const Languages *languages, const char *name) {
    for (size_t i = 0; i < languages->count; i++) {
        if (strcasecmp(languages->items[i].name, name) == 0) {
            return &languages->items[i];
        }
    }
    return NULL;
}

Words languages_names(Arena *arena, const Languages *languages) {
    const char **names = ARENA_NEW(arena, const char *, languages->count + 1);
    for (size_t i = 0; i < languages->count; i++) {
        names[i] = languages->items[i].name;
    }
    return names;
}

const Language *languages_for_file(const Languages *languages, const char *path) {
    const Language *found = NULL;
    for (size_t i = 0; i < languages->count; i++) {
        const Language *language = &languages->items[i];
        if ((!found || (language->claims_first && !found->claims_first)) &&
            words_have_extension(language->extensions, path)) {
            found = language;
        }
    }
    return found;
}

bool languages_is_header(const Languages *languages, const char *path) {
    for (size_t i = 0; i < languages->count; i++) {
        if (words_have_extension(languages->items[i].headers, path)) {
            return true;
        }
    }
    return false;
}

static const char *expand_word(Arena *arena, const Language *language, const char *word,
                               const Placeholders *values) {
    SCOPED_BUFFER Buffer text = {0};
    int64_t memory = values->memory_bytes;
    int64_t heap = MAX(memory - language->reserved_bytes, memory / 4);
    while (*word) {
        int placeholder = placeholder_at(word);
        if (placeholder == MAIN || placeholder == FOLDER) {
            buffer_add_text(&text, placeholder == MAIN ? values->main : values->folder);
        } else if (placeholder == HEAP || placeholder == STACK) {
            int64_t bytes = placeholder == HEAP ? heap : MIN(memory, GIB);
            buffer_format(&text, "%lld", MAX(bytes / MIB, 4));
        } else {
            buffer_add_char(&text, *word++);
            continue;
        }
        word += strlen(placeholders[placeholder]);
    }
    return arena_copy(arena, buffer_slice(&text));
}

Words language_expand(Arena *arena, const Language *language, const char *first, Words command,
                      const Placeholders *values) {
    const char **words = NULL;
    size_t count = 0;
    *ARENA_PUSH(arena, words, count) = first;
    for (command++; *command; command++) {
        if (placeholder_at(*command) != SOURCES) {
            const char *word = expand_word(arena, language, *command, values);
            *ARENA_PUSH(arena, words, count) = word;
            continue;
        }
        for (Words source = values->sources; source && *source; source++) {
            *ARENA_PUSH(arena, words, count) = *source;
        }
    }
    *ARENA_PUSH(arena, words, count) = NULL;
    return words;
}
