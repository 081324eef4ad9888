#include "grammar/parse/parse_formula.h"

#include "base/text.h"
#include "grammar/recipe/apply.h"
#include "grammar/recipe/words.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// Reads words that are separated by blanks. Shapes have hyphens in their names, so the lexer of
// facts would not do.
typedef struct {
    Arena *arena;
    const Grammar *grammar;
    Phrase phrase;
    Error *error;
    const char *word; // the current one, with its quotes if it has any; empty at the end
    size_t start;
    size_t end;
} Words;

static void advance(Words *words) {
    const char *text = words->phrase.text;
    size_t at = words->end;
    while (char_is_space(text[at])) {
        at++;
    }
    words->start = at;
    for (bool quoted = false; text[at] && (quoted || !char_is_space(text[at])); at++) {
        quoted ^= text[at] == '"';
        at += quoted && text[at] == '\\' && text[at + 1];
    }
    words->end = at;
    words->word = arena_copy(words->arena, (Slice){text + words->start, at - words->start});
}

static Place here(const Words *words) {
    return phrase_place(words->phrase, words->start);
}

static bool accept(Words *words, const char *word) {
    bool matches = *word && strcasecmp(words->word, word) == 0;
    if (matches) {
        advance(words);
    }
    return matches;
}

// The index of the word that was taken, or NONE.
static int accept_any(Words *words, const char *const *choices) {
    for (int i = 0; choices[i]; i++) {
        if (accept(words, choices[i])) {
            return i;
        }
    }
    return NONE;
}

static bool read_number(Words *words, int64_t least, int64_t most, int64_t *value) {
    char *end = NULL;
    errno = 0;
    *value = strtoll(words->word, &end, 10);
    if (errno || *end || end == words->word || *value < least || *value > most) {
        error_at(words->error, here(words), "expected a whole number in the shape `%s`",
                 words->phrase.text);
        return error_remedy(words->error, "write one from %" PRId64 " to %" PRId64 ", in digits",
                            least, most);
    }
    advance(words);
    return true;
}

static bool read_text(Words *words, Slice *text) {
    const char *word = words->word;
    char *letters = arena_alloc(words->arena, strlen(word) + 1, 1);
    size_t size = 0;
    size_t at = word[0] == '"';
    for (; word[0] == '"' && word[at] && word[at] != '"'; at++) {
        at += word[at] == '\\' && word[at + 1];
        letters[size++] = word[at];
    }
    if (size == 0 || word[at] != '"' || word[at + 1]) {
        error_at(words->error, here(words), "expected some characters in double quotes");
        return error_remedy(words->error, "write it like {s: 'text \"ab\"'}");
    }
    *text = (Slice){letters, size};
    advance(words);
    return true;
}

static bool too_many(Words *words, int most, const char *things) {
    error_at(words->error, here(words), "a shape can have at most %d %s", most, things);
    return error_remedy(words->error, "use fewer, or make this test with a `run:` generator");
}

static bool read_given(Words *words, Segment *segment) {
    do {
        if (segment->given_count == GIVEN_LIMIT) {
            return too_many(words, GIVEN_LIMIT, "values");
        }
        if (!read_number(words, INT64_MIN, INT64_MAX, &segment->given[segment->given_count++])) {
            return false;
        }
    } while (char_is_digit(words->word[0]) || words->word[0] == '-');
    return true;
}

static bool read_original(Words *words, Segment *segment) {
    for (int variable = 0; variable < words->grammar->variable_count; variable++) {
        if (strcmp(words->word, words->grammar->variables[variable].name) == 0) {
            segment->original = variable;
            advance(words);
            return true;
        }
    }
    error_at(words->error, here(words), "`like` needs a variable of the input, not `%s`",
             words->word);
    return error_remedy(words->error, "write it like {b: like a}");
}

static bool read_named_shape(Words *words, Segment *segment) {
    segment->shape = shape_find(words->word);
    if (segment->shape != SHAPE_DEFAULT) {
        advance(words);
        return true;
    }
    const char *nearest = text_nearest(words->word, shape_names());
    nearest = nearest ? nearest : text_nearest(words->word, source_words + 1);
    error_at(words->error, here(words), "unknown shape `%s`", words->word);
    return nearest ? error_remedy(words->error, "did you mean `%s`?", nearest)
                   : error_remedy(words->error, "use %s",
                                  text_list_english(words->arena, shape_names()));
}

static bool read_source(Words *words, Segment *segment) {
    int source = accept_any(words, source_words);
    segment->source = source == NONE ? SOURCE_SHAPE : (SourceKind)source;
    switch (segment->source) {
    case SOURCE_SHAPE:
        return read_named_shape(words, segment);
    case SOURCE_VALUES:
    case SOURCE_PICK:
        return read_given(words, segment);
    case SOURCE_TEXT:
        return read_text(words, &segment->text);
    case SOURCE_COPY:
        return read_original(words, segment);
    case SOURCE_INDEX:
        break;
    }
    return true;
}

static bool read_map(Words *words, MapKind kind, Segment *segment) {
    int64_t by = 0;
    if (segment->map_count == MAP_LIMIT) {
        return too_many(words, MAP_LIMIT, "maps of the index");
    }
    if (kind >= MAP_DIVIDE && !accept(words, "root") && !read_number(words, 1, VALUE_LIMIT, &by)) {
        return false;
    }
    segment->maps[segment->map_count++] = (IndexMap){kind, (size_t)by};
    return true;
}

static bool read_modifier(Words *words, Formula *formula, Segment *segment) {
    int map = accept_any(words, map_words);
    if (map != NONE) {
        return read_map(words, (MapKind)map, segment);
    }
    int placement = segment->placement ? NONE : accept_any(words, placement_words);
    if (placement != NONE) {
        segment->placement = (Placement)placement;
        return placement != PLACEMENT_AROUND ||
               read_number(words, INT64_MIN, INT64_MAX, &segment->centre);
    }
    const struct {
        const char *word;
        int64_t least;
        int64_t most;
        int64_t *value;
    } settings[] = {{"width", 1, INT64_MAX, &segment->width},
                    {"step", 1, INT64_MAX, &segment->step},
                    {"plus", INT64_MIN, INT64_MAX, &segment->plus},
                    {"noise", 0, 100, &segment->noise}};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        if (!*settings[i].value && accept(words, settings[i].word)) {
            return read_number(words, settings[i].least, settings[i].most, settings[i].value);
        }
    }
    if (!segment->letters.size && accept(words, "letters")) {
        return read_text(words, &segment->letters);
    }
    if (accept(words, "unshuffled")) {
        formula->unshuffled = true;
        return true;
    }
    error_at(words->error, here(words), "unexpected `%s` in the shape `%s`", words->word,
             words->phrase.text);
    return error_remedy(words->error,
                        "use reverse, fold, zigzag, divide or modulo; one of low, high, middle, "
                        "zero, around and spread; width, step, plus, noise, letters or unshuffled");
}

static bool start_segment(Words *words, Formula *formula, Join join) {
    if (formula->count == SEGMENT_LIMIT) {
        return too_many(words, SEGMENT_LIMIT, "segments");
    }
    if (formula->count > 1 && join != formula->join) {
        error_at(words->error, here(words), "`%s` and `%s` do not go together",
                 join_words[formula->join], join_words[join]);
        return error_remedy(words->error, "join all the segments with the same word");
    }
    formula->join = join;
    return read_source(words, &formula->segments[formula->count++]);
}

const Formula *formula_parse(Arena *arena, const Grammar *grammar, Phrase phrase, Error *error) {
    Formula *formula = ARENA_NEW(arena, Formula, 1);
    Words words = {arena, grammar, phrase, .error = error};
    advance(&words);
    bool read = start_segment(&words, formula, JOIN_THEN);
    while (read && words.word[0]) {
        int join = accept_any(&words, join_words);
        read = join == NONE ? read_modifier(&words, formula, &formula->segments[formula->count - 1])
                            : start_segment(&words, formula, (Join)join);
    }
    return read ? formula : NULL;
}

// What is wrong with a segment for numbers or for text, or null.
static const char *find_misfit(const Segment *segment, bool is_text) {
    if (segment->source == SOURCE_SHAPE && !shape_is_for_values(segment->shape)) {
        return "a shape of trees, graphs or ranges takes nothing but `unshuffled`";
    }
    if (segment->source > SOURCE_INDEX && (segment->placement || segment->width || segment->step)) {
        return "given or copied values take no placement, `width` or `step`";
    }
    if (is_text && (segment->given_count || segment->step || segment->plus ||
                    segment->placement > PLACEMENT_MIDDLE)) {
        return "`values`, `pick`, `step`, `plus`, `zero`, `around` and `spread` are for numbers";
    }
    if (!is_text && (segment->text.size || segment->letters.size)) {
        return "`text` and `letters` are for strings";
    }
    return NULL;
}

static const char *find_fault(const Grammar *grammar, const Formula *formula, int variable,
                              bool is_length) {
    bool is_text = !is_length && set_has(grammar->strings, variable);
    if (formula->unshuffled) {
        Formula rest = *formula;
        rest.unshuffled = false;
        return formula_is_name(&rest) && shape_is_for_trees(rest.segments[0].shape)
                   ? NULL
                   : "`unshuffled` follows a shape of trees or graphs, and nothing else";
    }
    if (grammar->variables[variable].is_big) {
        return "numbers past 64 bits take only named shapes";
    }
    for (size_t i = 0; i < formula->count; i++) {
        const Segment *segment = &formula->segments[i];
        const char *misfit = find_misfit(segment, is_text);
        if (misfit) {
            return misfit;
        }
        if (segment->source == SOURCE_COPY &&
            !formula_can_copy(grammar, variable, is_length, segment->original)) {
            return "`like` needs an earlier variable of the same type, beside it or outside it";
        }
    }
    return set_has(grammar->facts.rules->structured, variable)
               ? "the vertices of a tree or graph take a shape such as `path` or `path unshuffled`"
               : NULL;
}

bool formula_check(const Grammar *grammar, const Formula *formula, int variable, bool is_length,
                   Place place, Error *error) {
    const char *fault =
        formula_is_name(formula) ? NULL : find_fault(grammar, formula, variable, is_length);
    if (!fault) {
        return true;
    }
    error_at(error, place, "this shape does not suit `%s`", grammar->variables[variable].name);
    return error_remedy(error, "%s", fault);
}
