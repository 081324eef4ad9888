#include "grammar/parse/parse_formula.h"
#include "grammar/parse/parser.h"
#include "grammar/recipe/apply.h"
#include "grammar/recipe/words.h"
#include "grammar/solve/rules.h"

// A subtask may make a tree of any numbers that repeat, so those take the shapes of trees too.
static bool check_suits(const Grammar *grammar, int index, Shape shape, Place place, Error *error) {
    const Variable *variable = &grammar->variables[index];
    bool structured = set_has(grammar->facts.rules->structured, index);
    bool repeated_number = variable->kind == VARIABLE_NUMBER && variable->scope != ROOT;
    bool suits = shape == SHAPE_RANDOM || shape == SHAPE_UNIFORM ||
                 (shape_is_for_values(shape) ? !structured : repeated_number);
    if (suits) {
        return true;
    }
    error_at(error, place, "the shape `%s` does not suit `%s`", shape_name(shape), variable->name);
    return error_remedy(
        error, structured ? "use random, deep, path, star, caterpillar, binary or broom"
                          : "use uniform, log, min, max, extremes, equal, few, sorted or reversed");
}

// Takes `a`, `a, b` or `len(s)`.
static bool parse_choice(Parser *parser, Shapes *shapes, ShapeChoice choice,
                         const Formula *formula) {
    Shape shape = formula_is_name(formula) || formula->unshuffled ? formula->segments[0].shape
                                                                  : SHAPE_UNIFORM;
    const Grammar *grammar = parser->maker.grammar;
    if (!parser_start(parser, choice.variable)) {
        return false;
    }
    do {
        bool length = token_is(parser->token, "len") && token_is(parser->token + 1, "(");
        parser->token += length ? 2 : 0;
        const Token *name = parser->token;
        int variable = parser_variable(parser);
        if (variable == NONE || (length && !parser_expect(parser, ")", "close the bracket")) ||
            !formula_check(grammar, formula, variable, length, choice.shape.place, parser->error) ||
            !check_suits(grammar, variable, shape, choice.shape.place, parser->error)) {
            return false;
        }
        if (length && !set_has(grammar->strings, variable)) {
            return parser_fail(parser, name, "give the shape to the variable that is its count",
                               "`%s` is not a string", name->text);
        }
        shapes_assign(shapes, variable, length, formula);
    } while (parser_accept(parser, ","));
    return parser->token->kind == TOKEN_END ||
           parser_unexpected(parser, "a colon", "write shapes like {a: sorted, len(s): min}");
}

const Shapes *shapes_parse(Arena *arena, const Grammar *grammar, const ShapeChoice *choices,
                           size_t count, Error *error) {
    Shapes *shapes = ARENA_NEW(arena, Shapes, 1);
    Parser parser = {.maker = {arena, grammar}, .error = error};
    for (size_t i = 0; i < count; i++) {
        const Formula *formula = formula_parse(arena, grammar, choices[i].shape, error);
        if (!formula) {
            return NULL;
        }
        Shape shape = formula->segments[0].shape;
        if (choices[i].variable.text && choices[i].variable.text[0]) {
            if (!parse_choice(&parser, shapes, choices[i], formula)) {
                return NULL;
            }
        } else if (!formula_is_name(formula)) {
            error_at(error, choices[i].shape.place, "only a named shape can be for every variable");
            error_remedy(error, "name the variable, as in {a: %s}", choices[i].shape.text);
            return NULL;
        } else if (shape_is_for_values(shape)) {
            shapes->all_values = shape;
        } else {
            shapes->all_structures = shape;
        }
    }
    return shapes;
}

static void digest_add_formula(Digest *digest, const Formula *formula) {
    if (formula) {
        SCOPED_BUFFER Buffer text = {0};
        formula_print(NULL, formula, &text);
        digest_add_bytes(digest, buffer_slice(&text));
    }
}

Digest shapes_digest(const Shapes *shapes) {
    Digest digest = {0};
    if (!shapes) {
        return digest;
    }
    digest_add_text(&digest, shape_name(shapes->all_values));
    digest_add_text(&digest, shape_name(shapes->all_structures));
    for (size_t i = 0; i < VARIABLE_LIMIT; i++) {
        digest_add_text(&digest, shape_name(shapes->values[i]));
        digest_add_formula(&digest, shapes->formulas[i]);
        digest_add_text(&digest, shape_name(shapes->lengths[i]));
        digest_add_formula(&digest, shapes->length_formulas[i]);
    }
    digest_add_number(&digest, shapes->aim ? (int64_t)shapes->aim->key + shapes->aim_is_high : 0);
    digest_add_number(&digest, shapes->aim_value);
    digest_add_number(&digest, 2 * (int64_t)shapes->size_cap + shapes->lenient);
    return digest;
}
