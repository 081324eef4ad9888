#include "base/file.h"
#include "base/text.h"
#include "generators/random.h"
#include "run/source/sources.h"
#include "search/mutants/idle.h"
#include "search/mutants/mutants.h"
#include "search/mutants/sites.h"

enum { CONTEXT_TOKENS = 6, SIDE_BYTES = 80 };

// Lower for a site whose line and kind have been taken less often.
static size_t crowding(const Site *site, const size_t *by_line, const size_t *by_kind) {
    size_t on_line = by_line[site->first->line];
    if (site->mistake == MISTAKE_TYPE || site->mistake == MISTAKE_ARRAY) {
        return 0;
    }
    return 1 + by_kind[site->mistake] + 4 * on_line;
}

static bool *choose(Arena *arena, const Tokens *tokens, const Site *sites, size_t count,
                    size_t wanted, uint64_t seed) {
    bool *chosen = ARENA_NEW(arena, bool, count);
    size_t *by_line = ARENA_NEW(arena, size_t, tokens->end[-1].line + 1);
    size_t by_kind[MISTAKE_COUNT] = {0};
    for (size_t taken = 0; taken < wanted; taken++) {
        size_t best = 0;
        uint64_t best_rank = UINT64_MAX;
        for (size_t i = 0; i < count; i++) {
            // The seed decides among equally crowded sites.
            uint64_t rank = (uint64_t)crowding(&sites[i], by_line, by_kind) << 32 |
                            random_new(seed, i).state >> 32;
            if (!chosen[i] && rank < best_rank) {
                best = i;
                best_rank = rank;
            }
        }
        chosen[best] = true;
        by_line[sites[best].first->line]++;
        by_kind[sites[best].mistake]++;
    }
    return chosen;
}

// The farthest token on one side, -1 or 1, that still belongs to the same short expression.
static const Token *context_edge(const Tokens *tokens, const Token *start, int side) {
    const Token *edge = start;
    while ((edge - start) * side < CONTEXT_TOKENS) {
        const Token *next = edge + side;
        if (token_among(tokens, next, "; , { } && || and or ? : if elif while then do")) {
            break;
        }
        const Token *far = next->mate ? next->mate : next;
        bool is_heading = far < next && token_among(tokens, far - 1, "if for while");
        if (is_heading || far->line != start->line || (far - edge) * side <= 0) {
            break;
        }
        edge = far;
    }
    return edge;
}

// The opening of the innermost call or index around a token, if all of it is on the token's line.
static const Token *enclosing_call(const Token *inner) {
    for (const Token *token = inner - 1; token->line == inner->line; token--) {
        if (token->mate > inner) {
            return token->mate->line == inner->line && token[-1].line == inner->line ? token : NULL;
        }
    }
    return NULL;
}

static const char *end_of(const Token *token) {
    return token->text.data + token->text.size;
}

static Slice between(const char *start, const char *end) {
    return (Slice){start, (size_t)(end - start)};
}

// The text from `start` to `end`, with the site's change made.
static Slice changed_text(Arena *arena, const Site *site, const char *start, const char *end) {
    Slice before = between(start, site->first->text.data);
    Slice after = between(end_of(site->last), end);
    // A word must not join the one before it, as in `if(a)` becoming `if False`.
    bool joins = site->mistake == MISTAKE_CASE && site->first[-1].kind == TOKEN_WORD &&
                 end_of(site->first - 1) == site->first->text.data;
    bool joined = site->mistake == MISTAKE_CASE && site->last[1].kind == TOKEN_WORD &&
                  end_of(site->last) == site->last[1].text.data;
    while (!site->text[0] && site->mistake != MISTAKE_OPPOSITE && before.size &&
           before.data[before.size - 1] == ' ') {
        before.size--;
    }
    return slice_of(arena_format(arena, "%.*s%s%s%s%.*s", SLICE_ARGS(before), joins ? " " : "",
                                 site->text, joined ? " " : "", SLICE_ARGS(after)));
}

static const char *describe(Arena *arena, const Tokens *tokens, const Site *site) {
    const Token *first = site->first;
    const Token *last = site->last;
    if (site->mistake == MISTAKE_CASE) {
        bool bracketed = first[-1].mate == last + 1;
        first -= bracketed ? 2 : 1;
        last += bracketed;
    } else if (site->mistake != MISTAKE_STATEMENT) {
        first = context_edge(tokens, first, -1);
        last = context_edge(tokens, last, 1);
        // A lone argument says too little.
        const Token *opening = first == last ? enclosing_call(first) : NULL;
        if (opening) {
            first = opening - 1;
            last = opening->mate;
        }
    }
    Slice old = between(first->text.data, end_of(last));
    Slice changed = changed_text(arena, site, old.data, old.data + old.size);
    return arena_format(arena, "%s → %s", text_printable(arena, slice_cut(&old, '\n'), SIDE_BYTES),
                        site->mistake == MISTAKE_STATEMENT
                            ? "(removed)"
                            : text_printable(arena, slice_cut(&changed, '\n'), SIDE_BYTES));
}

Slice mutants_callers(Arena *arena, const Problem *problem) {
    SCOPED_BUFFER Buffer all = {0};
    SCOPED_BUFFER Buffer text = {0};
    for (size_t i = 0; i < problem->grader_count; i++) {
        for (Words path = problem->graders[i].files; *path; path++) {
            if (file_read(*path, MIB, &text, &(Error){0})) {
                buffer_add(&all, buffer_slice(&text));
                buffer_add_char(&all, '\n');
            }
        }
    }
    return (Slice){arena_copy(arena, buffer_slice(&all)), all.size};
}

Mutant *mutants_make(Arena *arena, const Languages *languages, const char *path, Slice callers,
                     size_t most, uint64_t seed, size_t *count) {
    SCOPED_ARENA Arena scratch = {0};
    Sources sources;
    *count = 0;
    if (!sources_gather(&scratch, languages, NULL, path, &sources, &(Error){0})) {
        return NULL;
    }
    const RunFile *file = sources_principal(&sources);
    const Dialect *dialect = dialect_for(file->name);
    if (!dialect) {
        return NULL;
    }
    Slice source = slice_of(arena_copy(&scratch, file->data));
    Tokens tokens = tokens_read(&scratch, dialect, source);
    idle_mark(&tokens, callers);
    size_t site_count = 0;
    const Site *sites = sites_find(&scratch, &tokens, &site_count);
    size_t wanted = MIN(most, site_count);
    const bool *chosen = choose(&scratch, &tokens, sites, site_count, wanted, seed);
    Mutant *mutants = ARENA_NEW(arena, Mutant, wanted);
    for (size_t i = 0; i < site_count; i++) {
        if (chosen[i]) {
            mutants[(*count)++] = (Mutant){
                .line = sites[i].first->line,
                .change = describe(arena, &tokens, &sites[i]),
                .source = changed_text(arena, &sites[i], source.data, source.data + source.size)};
        }
    }
    return mutants;
}
