#include "search/mutants/sites.h"

#include "base/buffer.h"

#include <inttypes.h>
#include <string.h>

// Constants from LEAST_SIZE may be the sizes of arrays, and those from LEAST_INFINITY infinities.
enum { LEAST_SIZE = 20, LEAST_INFINITY = 100000000 };
#define LARGEST_EPSILON 1e-4L

static const Respelling COMPARISONS[] = {{"<", "<="}, {"<=", "<"}, {">", ">="}, {">=", ">"}, {0}};
static const Respelling OPPOSITES[] = {{"min", "max"},
                                       {"max", "min"},
                                       {"lower_bound", "upper_bound"},
                                       {"upper_bound", "lower_bound"},
                                       {"bisect_left", "bisect_right"},
                                       {"bisect_right", "bisect_left"},
                                       {"floor", "ceil"},
                                       {"ceil round", "floor"},
                                       {"abs llabs fabs", ""},
                                       {0}};

static const char CONTAINERS[] =
    "vector deque queue stack priority_queue set multiset map unordered_set unordered_map";

typedef struct {
    Arena *arena;
    const Tokens *tokens;
    Site *sites;
    size_t count;
} Finder;

static bool is(const Finder *finder, const Token *token, const char *words) {
    return token_among(finder->tokens, token, words);
}

static Syntax syntax_of(const Finder *finder) {
    return finder->tokens->dialect->syntax;
}

static void add(Finder *finder, Mistake mistake, const Token *first, const Token *last,
                const char *text) {
    if (first <= last && first->line == last->line && last->kind != TOKEN_END) {
        *ARENA_PUSH(finder->arena, finder->sites, finder->count) =
            (Site){mistake, first, last, text};
    }
}

static void respell(Finder *finder, Mistake mistake, const Token *token, const Respelling *list) {
    for (; list->from; list++) {
        if (is(finder, token, list->from)) {
            add(finder, mistake, token, token, list->to);
        }
    }
}

// The narrower type for the one that starts at `*token`, which is moved to its last word; or null.
static const char *narrower_type(const Finder *finder, const Token **token) {
    for (const Respelling *type = finder->tokens->dialect->types; type->from; type++) {
        if (is(finder, *token, type->from)) {
            bool long_double = is(finder, *token, "long") && is(finder, *token + 1, "double");
            while (is(finder, *token, "long") && is(finder, *token + 1, "long int double")) {
                ++*token;
            }
            return long_double ? "float" : type->to;
        }
    }
    return NULL;
}

// Narrows all the types of a line together, since they mostly have to agree. Returns the last.
static const Token *narrow_line(Finder *finder, const Token *first) {
    SCOPED_BUFFER Buffer text = {0};
    const Token *last = first;
    const char *copied = first->text.data;
    for (const Token *token = first; token->line == first->line; token++) {
        const char *start = token->text.data;
        const char *narrower = token->idle ? NULL : narrower_type(finder, &token);
        if (narrower) {
            buffer_add(&text, (Slice){copied, (size_t)(start - copied)});
            buffer_add_text(&text, narrower);
            copied = token->text.data + token->text.size;
            last = token;
        }
    }
    add(finder, MISTAKE_TYPE, first, last, arena_copy(finder->arena, buffer_slice(&text)));
    return last;
}

// Whether the constant stands in square brackets, or is given a name that does.
static bool is_size(const Finder *finder, const Token *first, const Token *last) {
    if (is(finder, first - 1, "[ ..") || is(finder, last + 1, "]") ||
        (is(finder, first - 1, "*") && is(finder, first - 2, "]"))) {
        return true;
    }
    const Token *name = first - 1;
    while (is(finder, name, "= (")) {
        name--;
    }
    for (const Token *use = last; name->kind == TOKEN_WORD && use < finder->tokens->end; use++) {
        if (slice_equal(use->text, name->text) &&
            (is(finder, use - 1, "[ ..") || is(finder, use + 1, "]"))) {
            return true;
        }
    }
    return false;
}

static void add_number(Finder *finder, Mistake mistake, const Token *first, const Token *last,
                       int64_t value) {
    // A smaller value keeps the type of the old one, so that calls such as min() still compile.
    Slice text = first->text;
    const char *suffix = text.data + text.size;
    while (strchr("lLuU", suffix[-1])) {
        suffix--;
    }
    bool is_real =
        !slice_starts_with(text, "0x") && (slice_contains(text, "e") || slice_contains(text, "."));
    Slice ending =
        is_real ? slice_of(".0") : slice_part(text, (size_t)(suffix - text.data), text.size);
    ending = is_real && mistake == MISTAKE_ARRAY ? slice_of("") : ending;
    add(finder, mistake, first, last,
        arena_format(finder->arena, "%" PRId64 "%.*s", value, SLICE_ARGS(ending)));
}

// Takes away the spare cells, as in 200005, and then half of the array.
static void shrink_array(Finder *finder, const Token *first, const Token *last, int64_t size) {
    int64_t unit = 10;
    while (size / unit >= 100) {
        unit *= 10;
    }
    add_number(finder, MISTAKE_ARRAY, first, last, size % unit ? size - size % unit : size - 1);
    add_number(finder, MISTAKE_ARRAY, first, last, size / 2);
}

// A modulus such as 1e9+7 is odd, and is no infinity. 0x3f3f3f3f and 2147483647 are both.
static bool is_infinity(const Token *first, long double value) {
    return value >= LEAST_INFINITY &&
           (value >= INT32_MAX || (int64_t)value % 2 == 0 || slice_starts_with(first->text, "0x"));
}

static const Token *change_constant(Finder *finder, const Token *first) {
    Constant constant = token_constant(finder->tokens, first);
    long double value = constant.value;
    const Token *last = constant.last;
    bool is_long = strchr("lL", first->text.data[first->text.size - 1]);
    if (value == 1 && first == last && is_long) {
        add(finder, MISTAKE_TYPE, first, last, "1");
    } else if (is_infinity(first, value)) {
        add_number(finder, MISTAKE_LIMIT, first, last,
                   value > INT32_MAX ? 1000000000 : (int64_t)value / 1000);
    } else if (value > 0 && value <= LARGEST_EPSILON) {
        add(finder, MISTAKE_LIMIT, first, last, value < LARGEST_EPSILON / 100 ? "1e-4" : "1e-2");
    } else if (value >= LEAST_SIZE && value < LEAST_INFINITY && is_size(finder, first, last)) {
        shrink_array(finder, first, last, (int64_t)value);
    } else if (value == 1 && first == last && is(finder, first - 1, "+ -") &&
               !is(finder, last + 1, "* / // << %") &&
               (first[-2].mate ? first[-2].mate < first : first[-2].kind == TOKEN_WORD) &&
               !is(finder, first - 2, "return else")) {
        add(finder, MISTAKE_OFFSET, first - 1, last, "");
    } else if (value >= 0 && value < LEAST_INFINITY && value == (int64_t)value && !is_long) {
        add_number(finder, MISTAKE_CONSTANT, first, last, (int64_t)value + 1);
        if (value > 0) {
            add_number(finder, MISTAKE_CONSTANT, first, last, (int64_t)value - 1);
        }
    }
    return last;
}

// The last token of an operand such as `n`, `(a + b)` or `v[i].size()`.
static const Token *operand_end(const Finder *finder, const Token *token) {
    token = token->mate > token ? token->mate : token;
    while (!token[1].starts_line) {
        if (is(finder, token + 1, "( [") && token[1].mate) {
            token = token[1].mate;
        } else if (is(finder, token + 1, ". -> ::") && token[2].kind == TOKEN_WORD) {
            token += 2;
        } else {
            break;
        }
    }
    return token;
}

static void add_offset(Finder *finder, const Token *last, char sign) {
    if (last->kind != TOKEN_NUMBER && last[-1].kind != TOKEN_NUMBER) {
        add(finder, MISTAKE_OFFSET, last, last,
            arena_format(finder->arena, "%.*s %c 1", SLICE_ARGS(last->text), sign));
    }
}

// Ends a loop one step early, where turning its comparison would only make it longer.
static void change_bound(Finder *finder, const Token *token) {
    if (is(finder, token, "range") && token[1].mate > token) {
        add_offset(finder, token[1].mate - 1, '-');
        add_offset(finder, token[1].mate - 1, '+');
    } else if (syntax_of(finder) == SYNTAX_PASCAL && is(finder, token, "to downto")) {
        add_offset(finder, operand_end(finder, token + 1), '-');
        add_offset(finder, operand_end(finder, token + 1), '+');
    } else if (is(finder, token, "<") && !token->angle && token > finder->tokens->first &&
               is(finder, token - 2, ";")) {
        add_offset(finder, operand_end(finder, token + 1), '-');
    }
}

static void remove_case(Finder *finder, const Token *token) {
    const char *never = finder->tokens->dialect->never;
    if (syntax_of(finder) == SYNTAX_C || syntax_of(finder) == SYNTAX_JAVA) {
        if (token[1].mate > token) {
            add(finder, MISTAKE_CASE, token + 2, token[1].mate - 1, never);
        }
        return;
    }
    const Token *end = token + 1;
    while (end->line == token->line && !is(finder, end, ": then else ) ] }")) {
        end = (end->mate > end ? end->mate : end) + 1;
    }
    add(finder, MISTAKE_CASE, token + 1, end - 1, never);
}

static bool starts_statement(const Finder *finder, const Token *token) {
    switch (syntax_of(finder)) {
    case SYNTAX_PYTHON:
        return token->starts_line;
    case SYNTAX_PASCAL:
        return is(finder, token - 1, "; begin then else do repeat");
    case SYNTAX_C:
    case SYNTAX_JAVA:
        break;
    }
    return is(finder, token - 1, "; { } ) else");
}

static bool is_first_mention(const Finder *finder, const Token *name) {
    const Token *token = finder->tokens->first;
    while (!slice_equal(token->text, name->text)) {
        token++;
    }
    return token == name;
}

// Removes an assignment, a call or a jump, unless it reads, writes or introduces a name.
static void remove_statement(Finder *finder, const Token *first) {
    bool python = syntax_of(finder) == SYNTAX_PYTHON;
    bool acts = is(finder, first + 1, "[ . -> ( ++ -- += -= *= /= //= %= &= |= ^= :=") ||
                (is(finder, first + 1, "=") && !is_first_mention(finder, first));
    if (!(acts || is(finder, first, "break continue")) ||
        is(finder, first, "if elif else for while switch return until main end")) {
        return;
    }
    const Token *last = token_statement_end(finder->tokens, first);
    for (const Token *token = first; token <= last; token++) {
        if (token->idle || is(finder, token, "{") ||
            is(finder, token, finder->tokens->dialect->outputs)) {
            return;
        }
    }
    if (!is(finder, last + 1, ") ]")) {
        add(finder, MISTAKE_STATEMENT, first, last, python ? "pass" : "");
    }
}

// Whether the token lies in the body of a loop, or of a function other than main.
static bool may_run_again(const Finder *finder, const Token *inner) {
    for (const Token *token = inner - 1; token > finder->tokens->first; token--) {
        if (is(finder, token, "{") && token->mate > inner && is(finder, token - 1, ")") &&
            token[-1].mate && !is(finder, token[-1].mate - 1, "if switch main")) {
            return true;
        }
    }
    return false;
}

// Whether the statement declares a container, or a variable that starts at a constant.
static bool declares_fresh_state(const Finder *finder, const Token *first) {
    const Token *type = is(finder, first + 1, "::") ? first + 2 : first;
    if (is(finder, type, CONTAINERS)) {
        return type[1].angle;
    }
    const Token *name = first;
    while (name[1].kind == TOKEN_WORD) {
        name++;
    }
    return name > first && !is(finder, first, "static const constexpr else return") &&
           is(finder, name + 1, "=") &&
           (name[2].kind == TOKEN_NUMBER || is(finder, name + 2, "true false")) &&
           is(finder, name + 3, "; ,");
}

// In C and C++ a `static` variable is set only once, as if its reset had been forgotten.
static void forget_reset(Finder *finder, const Token *first) {
    if (syntax_of(finder) == SYNTAX_C && is(finder, first - 1, "; { }") &&
        declares_fresh_state(finder, first) && may_run_again(finder, first)) {
        add(finder, MISTAKE_RESET, first, first,
            arena_format(finder->arena, "static %.*s", SLICE_ARGS(first->text)));
    }
}

static void change_operation(Finder *finder, const Token *token) {
    const Dialect *dialect = finder->tokens->dialect;
    if (!token->angle) {
        respell(finder, MISTAKE_COMPARISON, token, COMPARISONS);
    }
    respell(finder, MISTAKE_LOGIC, token, dialect->logic);
    if (is(finder, token + 1, "(")) {
        respell(finder, MISTAKE_OPPOSITE, token, OPPOSITES);
    }
    change_bound(finder, token);
    if (is(finder, token, "if elif")) {
        remove_case(finder, token);
    }
    if (is(finder, token, dialect->remainder) && token[-1].kind != TOKEN_STRING) {
        add(finder, MISTAKE_REMAINDER, token, operand_end(finder, token + 1), "");
    }
    if (token->kind == TOKEN_WORD && starts_statement(finder, token)) {
        remove_statement(finder, token);
        forget_reset(finder, token);
    }
}

Site *sites_find(Arena *arena, const Tokens *tokens, size_t *count) {
    Finder finder = {.arena = arena, .tokens = tokens};
    const Token *narrowed = tokens->first - 1;
    for (const Token *token = tokens->first; token < tokens->end; token++) {
        const Token *type = token;
        if (token->idle || token->kind == TOKEN_STRING || is(&finder, token - 1, "operator")) {
            continue;
        }
        if (token->kind == TOKEN_NUMBER) {
            bool is_exit_code = is(&finder, token - 1, "return") && is(&finder, token, "0") &&
                                token + 3 == tokens->end;
            token = is_exit_code ? token : change_constant(&finder, token);
            continue;
        }
        if (token > narrowed && narrower_type(&finder, &type)) {
            narrowed = narrow_line(&finder, token);
        }
        respell(&finder, MISTAKE_LIMIT, token, tokens->dialect->infinities);
        if (!token->directive) {
            change_operation(&finder, token);
        }
    }
    *count = finder.count;
    return finder.sites;
}
