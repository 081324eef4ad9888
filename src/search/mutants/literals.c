#include "search/mutants/idle.h"
#include "search/mutants/mutants.h"

#include <string.h>

// A table in a source gives only its first LITERAL_LIMIT entries.
enum { LITERAL_LIMIT = 1024, WORD_BYTES = 256 };

typedef struct {
    Arena *arena;
    int64_t *numbers;
    size_t number_count;
    const char **words;
    size_t word_count;
} Gathering;

static void add_number(Gathering *gathering, long double value) {
    if (!(value > -0x1p63L && value < 0x1p63L) || value != (int64_t)value) {
        return;
    }
    for (size_t i = 0; i < gathering->number_count; i++) {
        if (gathering->numbers[i] == (int64_t)value) {
            return;
        }
    }
    if (gathering->number_count < LITERAL_LIMIT) {
        *ARENA_PUSH(gathering->arena, gathering->numbers, gathering->number_count) = (int64_t)value;
    }
}

// Takes what lies between the quotes, unless it is blank, a format or has a control character.
static void add_word(Gathering *gathering, Slice quoted, bool escapes) {
    char word[WORD_BYTES] = {0};
    size_t size = 0;
    if (quoted.size > sizeof word || quoted.data[0] == 'R') {
        return;
    }
    for (size_t i = 1; i + 1 < quoted.size; i++) {
        if (escapes && quoted.data[i] == '\\' && !strchr("\\'\"", quoted.data[++i])) {
            return;
        }
        word[size++] = quoted.data[i];
    }
    if (!slice_trim(slice_of(word)).size || strchr(word, '\n') || (size > 1 && strchr(word, '%'))) {
        return;
    }
    for (size_t i = 0; i < gathering->word_count; i++) {
        if (strcmp(gathering->words[i], word) == 0) {
            return;
        }
    }
    if (gathering->word_count < LITERAL_LIMIT) {
        const char *copy = arena_string(gathering->arena, word);
        *ARENA_PUSH(gathering->arena, gathering->words, gathering->word_count) = copy;
    }
}

Literals literals_gather(Arena *arena, const Source *source, Slice callers) {
    const Dialect *dialect = dialect_for(source->path);
    if (!dialect) {
        return (Literals){0};
    }
    SCOPED_ARENA Arena scratch = {0};
    Tokens tokens = tokens_read(&scratch, dialect, slice_of(arena_copy(&scratch, source->text)));
    idle_mark(&tokens, callers);
    Gathering gathering = {.arena = arena};
    for (const Token *token = tokens.first; token < tokens.end; token++) {
        if (!token->idle && token->kind == TOKEN_STRING) {
            add_word(&gathering, token->text, dialect->syntax != SYNTAX_PASCAL);
        } else if (!token->idle && token->kind == TOKEN_NUMBER) {
            Constant constant = token_constant(&tokens, token);
            add_number(&gathering, constant.value);
            if (constant.last == token && token_among(&tokens, token - 1, "-") &&
                token_among(&tokens, token - 2, "= == != < > <= >= ( , { [ return")) {
                add_number(&gathering, -constant.value);
            }
            token = constant.last;
        }
    }
    return (Literals){gathering.numbers, gathering.number_count, gathering.words,
                      gathering.word_count};
}
