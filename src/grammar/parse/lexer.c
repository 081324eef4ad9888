#include "grammar/parse/lexer.h"

#include <ctype.h>
#include <string.h>

enum { MOST_DECIMALS = 18 };

typedef struct {
    Arena *arena;
    Phrase phrase;
    size_t at;
    Token *tokens;
    size_t count;
    Error *error;
} Lexer;

// Each spelling and its meaning, longer ones first. An empty meaning is white space.
static const char *const symbols[][2] = {
    {"<=", "<="},    {"=<", "<="},     {">=", ">="},   {"!=", "!="},    {"<>", "!="},
    {"==", "="},     {"**", "^"},      {"..", ".."},   {"&&", ";"},     {"<", "<"},
    {">", ">"},      {"=", "="},       {"+", "+"},     {"-", "-"},      {"*", "*"},
    {"/", "/"},      {"%", "%"},       {"^", "^"},     {"(", "("},      {")", ")"},
    {"[", "["},      {"]", "]"},       {"{", "{"},     {"}", "}"},      {",", ","},
    {";", ";"},      {":", ":"},       {"|", "|"},     {"~", "~"},      {"\n", ";"},
    {"≤", "<="},     {"⩽", "<="},      {"≦", "<="},    {"≥", ">="},     {"⩾", ">="},
    {"≧", ">="},     {"≠", "!="},      {"−", "-"},     {"–", "-"},      {"‑", "-"},
    {"×", "*"},      {"·", "*"},       {"⋅", "*"},     {"∙", "*"},      {"∗", "*"},
    {"÷", "/"},      {"∈", "in"},      {"…", ".."},    {"∣", "|"},      {"\\leq", "<="},
    {"\\le", "<="},  {"\\geq", ">="},  {"\\ge", ">="}, {"\\neq", "!="}, {"\\ne", "!="},
    {"\\cdot", "*"}, {"\\times", "*"}, {" ", ""},      {"\t", ""},      {"\r", ""},
    {"\u00a0", ""},  {"\u2002", ""},   {"\u2003", ""}, {"\u2009", ""},  {"\u200a", ""},
    {"\u200b", ""},  {"\u202f", ""},   {"\u3000", ""}, {"\ufeff", ""},
};

// Each opening quote and the quotes that close it.
static const char *const quotes[][3] = {
    {"\"", "\"", "\""}, {"'", "'", "'"}, {"“", "”", "\""}, {"”", "”", "\""}, {"‘", "’", "'"},
};

static const char *const superscripts[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};

bool token_is(const Token *token, const char *text) {
    return (token->kind == TOKEN_SYMBOL || token->kind == TOKEN_NAME) &&
           strcmp(token->text, text) == 0;
}

static char peek(const Lexer *lexer, size_t ahead) {
    return lexer->phrase.text[lexer->at + ahead];
}

static bool skip(Lexer *lexer, const char *text) {
    size_t length = strlen(text);
    bool found = strncmp(lexer->phrase.text + lexer->at, text, length) == 0;
    lexer->at += found ? length : 0;
    return found;
}

static Token *add(Lexer *lexer, TokenKind kind, size_t start, const char *text) {
    Token *token = ARENA_PUSH(lexer->arena, lexer->tokens, lexer->count);
    Slice written = {lexer->phrase.text + start, lexer->at - start};
    *token = (Token){kind, text ? text : arena_copy(lexer->arena, written), 0, 0, start, lexer->at};
    return token;
}

static bool fail(const Lexer *lexer, size_t offset, const char *cause, const char *remedy) {
    error_at(lexer->error, phrase_place(lexer->phrase, offset), "%s", cause);
    return error_remedy(lexer->error, "%s", remedy);
}

// Appends digits to a value, and says how many there were.
static int take_digits(Lexer *lexer, Wide *value) {
    int count = 0;
    for (; char_is_digit(peek(lexer, 0)); count++) {
        *value = wide_add(wide_multiply(*value, 10), peek(lexer, 0) - '0');
        bool grouped = peek(lexer, 1) == '_' && char_is_digit(peek(lexer, 2));
        lexer->at += grouped ? 2 : 1;
    }
    return count;
}

static void take_exponent(Lexer *lexer, Wide *value, Wide *decimals) {
    if (tolower((unsigned char)peek(lexer, 0)) != 'e') {
        return;
    }
    char sign = peek(lexer, 1);
    size_t length = sign == '-' || sign == '+' ? 2 : 1;
    if (!char_is_digit(peek(lexer, length))) {
        return;
    }
    lexer->at += length;
    Wide exponent = 0;
    take_digits(lexer, &exponent);
    *decimals = wide_add(*decimals, sign == '-' ? exponent : -exponent);
    if (*decimals < 0) {
        *value = wide_multiply(*value, wide_power(10, -*decimals));
        *decimals = 0;
    }
}

static bool take_number(Lexer *lexer) {
    size_t start = lexer->at;
    Wide value = 0;
    Wide decimals = 0;
    bool padded = peek(lexer, 0) == '0' && char_is_digit(peek(lexer, 1));
    take_digits(lexer, &value);
    if (peek(lexer, 0) == '.' && char_is_digit(peek(lexer, 1))) {
        lexer->at++;
        decimals = take_digits(lexer, &value);
    }
    take_exponent(lexer, &value, &decimals);
    if (padded || (peek(lexer, 0) == '.' && char_is_digit(peek(lexer, 1)))) {
        return fail(lexer, start, "a number cannot have separators or leading zeros",
                    "write it like 100000, 100_000 or 1e5");
    }
    if ((value == WIDE_LIMIT && decimals) || decimals > MOST_DECIMALS) {
        return fail(lexer, start, "this number has too many digits",
                    "values have 64 bits, up to about 9.2e18, and at most 18 decimals");
    }
    Token *token = add(lexer, TOKEN_NUMBER, start, NULL);
    token->value = value;
    token->decimals = (int)decimals;
    return true;
}

static bool take_superscript(Lexer *lexer) {
    size_t start = lexer->at;
    bool negative = skip(lexer, "⁻");
    Wide value = 0;
    size_t digits = lexer->at;
    for (size_t digit = 0; digit < COUNT_OF(superscripts);) {
        if (skip(lexer, superscripts[digit])) {
            value = wide_add(wide_multiply(value, 10), (Wide)digit);
            digit = 0;
        } else {
            digit++;
        }
    }
    if (lexer->at == digits) {
        lexer->at = start;
        return false;
    }
    add(lexer, TOKEN_SYMBOL, start, "^");
    add(lexer, TOKEN_NUMBER, start, NULL)->value = negative ? -value : value;
    return true;
}

static bool take_string(Lexer *lexer, size_t start, const char *const *quote) {
    size_t first = lexer->at;
    for (size_t end = first; peek(lexer, 0) && peek(lexer, 0) != '\n'; end = ++lexer->at) {
        if (skip(lexer, quote[1]) || skip(lexer, quote[2])) {
            Slice text = {lexer->phrase.text + first, end - first};
            add(lexer, TOKEN_STRING, start, arena_copy(lexer->arena, text));
            return true;
        }
    }
    return fail(lexer, start, "this quote is never closed",
                "close it; as YAML drops everything from ` #` on, put `#` first among the letters");
}

static bool is_name_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || char_is_digit(c);
}

static bool take_token(Lexer *lexer) {
    size_t start = lexer->at;
    if (char_is_digit(peek(lexer, 0))) {
        return take_number(lexer);
    }
    while (is_name_letter(peek(lexer, 0))) {
        lexer->at++;
    }
    if (lexer->at > start) {
        return add(lexer, TOKEN_NAME, start, NULL) != NULL;
    }
    for (size_t i = 0; i < COUNT_OF(symbols); i++) {
        if (skip(lexer, symbols[i][0])) {
            return !symbols[i][1][0] || add(lexer, TOKEN_SYMBOL, start, symbols[i][1]);
        }
    }
    for (size_t i = 0; i < COUNT_OF(quotes); i++) {
        if (skip(lexer, quotes[i][0])) {
            return take_string(lexer, start, quotes[i]);
        }
    }
    return take_superscript(lexer) ||
           fail(lexer, start, "this character has no meaning here",
                "names consist of ASCII letters, digits and `_`; the operators are + - * / % ^");
}

const Token *lexer_split(Arena *arena, Phrase phrase, Error *error) {
    Lexer lexer = {.arena = arena, .phrase = phrase, .error = error};
    if (strlen(phrase.text) > PHRASE_LIMIT) {
        fail(&lexer, 0, "this is longer than 65536 bytes", "split it into a list");
        return NULL;
    }
    while (peek(&lexer, 0)) {
        if (!take_token(&lexer)) {
            return NULL;
        }
    }
    add(&lexer, TOKEN_END, lexer.at, "");
    return lexer.tokens;
}
