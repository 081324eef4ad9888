// Decides which passes an expression ranges over. Its anchor is the term whose scope it is
// evaluated in. A term that repeats apart from the anchor is independent: in `a <= b` for two
// arrays, every a is compared with every b. Such a term is replaced by its minimum or maximum:
// max(a) <= b.
#include "grammar/parse/parser.h"

enum { INDEPENDENT_LIMIT = 3 };

// What an expression ranges over, apart from the insides of aggregates.
typedef struct {
    const Grammar *grammar;
    bool has_position;
    int indexed;        // the last variable that `i` indexes, or NONE
    Range offsets;      // of the indices of the form i + offset
    const Expr *anchor; // the part whose passes the whole ranges over
    // The independent terms.
    const Expr *independent_terms[INDEPENDENT_LIMIT + 1];
    size_t independent_count;
    bool has_remainder;
} Survey;

static bool uses_position(const Expr *expr) {
    return expr && !expr_is_aggregate(expr) &&
           ((expr->kind == EXPR_POSITION && expr->over == NONE) || uses_position(expr->left) ||
            uses_position(expr->right));
}

bool position_offset(const Expr *expr, Wide *offset) {
    *offset = 0;
    if ((expr->kind == EXPR_ADD || expr->kind == EXPR_SUBTRACT) &&
        expr->right->kind == EXPR_NUMBER && wide_is_narrow(expr->right->value)) {
        *offset = expr->kind == EXPR_ADD ? expr->right->value : -expr->right->value;
        expr = expr->left;
    }
    return expr->kind == EXPR_POSITION;
}

static void survey_positions(Survey *survey, const Expr *expr) {
    if (!expr || expr_is_aggregate(expr)) {
        return;
    }
    survey->has_position |= expr->kind == EXPR_POSITION && expr->over == NONE;
    survey->has_remainder |= expr->kind == EXPR_REMAINDER || expr->kind == EXPR_GCD;
    Wide offset = 0;
    if (expr->kind == EXPR_ELEMENT && uses_position(expr->left)) {
        survey->indexed = MAX(survey->indexed, expr->variable);
        if (position_offset(expr->left, &offset)) {
            survey->offsets.low = MIN(survey->offsets.low, offset);
            survey->offsets.high = MAX(survey->offsets.high, offset);
        }
    }
    survey_positions(survey, expr->left);
    survey_positions(survey, expr->right);
}

// Replaces `i` with the position in the scope, less `shift`.
static const Expr *tie(Maker maker, const Expr *expr, int scope, Wide shift) {
    if (!uses_position(expr)) {
        return expr;
    }
    Wide offset = 0;
    if (position_offset(expr, &offset) && !expr->decimals) {
        return expr_plus(maker, expr_new(maker, (Expr){EXPR_POSITION, .over = scope}),
                         offset - shift);
    }
    Expr fields = *expr;
    fields.left = tie(maker, expr->left, scope, shift);
    fields.right = tie(maker, expr->right, scope, shift);
    if (expr->kind == EXPR_ELEMENT && fields.left->kind == EXPR_POSITION &&
        maker.grammar->variables[expr->variable].scope == scope) {
        fields = (Expr){EXPR_VARIABLE, expr->variable, .indexed = true};
    }
    return expr_new(maker, fields);
}

static bool is_part(const Expr *expr) {
    return expr->kind == EXPR_VARIABLE || expr->kind == EXPR_POSITION || expr_is_aggregate(expr);
}

static bool is_tied(const Expr *expr) {
    return expr->indexed || expr->kind == EXPR_POSITION;
}

static bool is_better_anchor(const Grammar *grammar, const Expr *part, const Expr *anchor) {
    if (part->scope != anchor->scope) {
        if (scope_encloses(grammar, anchor->scope, part->scope)) {
            return true;
        }
        if (scope_encloses(grammar, part->scope, anchor->scope)) {
            return false;
        }
    }
    if (is_tied(part) != is_tied(anchor) && part->scope != anchor->scope) {
        return is_tied(part);
    }
    return part->kind != EXPR_POSITION &&
           (anchor->kind == EXPR_POSITION || part->indexed > anchor->indexed ||
            (part->indexed == anchor->indexed && part->variables > anchor->variables));
}

static void find_anchor(Survey *survey, const Expr *expr) {
    if (expr && is_part(expr)) {
        if (!survey->anchor || is_better_anchor(survey->grammar, expr, survey->anchor)) {
            survey->anchor = expr;
        }
    } else if (expr) {
        find_anchor(survey, expr->left);
        find_anchor(survey, expr->right);
    }
}

// Whether a term is independent of the anchor. Two arrays of one length are, unless they are
// written in one tuple or with indices, or `side_by_side` says to pair their elements, as in
// sum(a*b).
static bool is_independent(const Survey *survey, const Expr *part, bool side_by_side) {
    const Expr *anchor = survey->anchor;
    if (!scope_encloses(survey->grammar, part->scope, anchor->scope)) {
        return true;
    }
    return !side_by_side && part->kind == EXPR_VARIABLE && anchor->kind == EXPR_VARIABLE &&
           !part->indexed && part->variable != anchor->variable && part->scope == anchor->scope &&
           survey->grammar->scopes[part->scope].is_array &&
           !set_has(survey->grammar->variables[anchor->variable].tuple, part->variable);
}

static int independent_index(const Survey *survey, const Expr *expr) {
    for (size_t i = 0; i < survey->independent_count; i++) {
        if (survey->independent_terms[i]->key == expr->key && !expr->indexed) {
            return (int)i;
        }
    }
    return NONE;
}

// Collects the independent terms. False for an element, such as c[1], of an array that the anchor
// does not single out.
static bool find_independent(Survey *survey, const Expr *expr, bool side_by_side) {
    if (!expr) {
        return true;
    }
    if (is_part(expr)) {
        if (is_independent(survey, expr, side_by_side) && independent_index(survey, expr) == NONE &&
            survey->independent_count <= INDEPENDENT_LIMIT) {
            survey->independent_terms[survey->independent_count++] = expr;
        }
        return true;
    }
    const Grammar *grammar = survey->grammar;
    if (expr->kind == EXPR_ELEMENT) {
        int holder = grammar->scopes[grammar->variables[expr->variable].scope].parent;
        int anchor = survey->anchor ? survey->anchor->scope : holder;
        if (!scope_encloses(grammar, holder, anchor) && !scope_encloses(grammar, anchor, holder)) {
            return false;
        }
    }
    return find_independent(survey, expr->left, side_by_side) &&
           find_independent(survey, expr->right, side_by_side);
}

// Ties the `i` of two expressions, of which the second may be null, and finds their anchor.
static bool bind(Parser *parser, const Token *at, const Expr **sides, int scope, Survey *survey) {
    const Grammar *grammar = parser->maker.grammar;
    *survey = (Survey){.grammar = grammar, .indexed = NONE, .offsets = {WIDE_LIMIT, -WIDE_LIMIT}};
    survey_positions(survey, sides[0]);
    survey_positions(survey, sides[1]);
    if (survey->has_position && scope == NONE) {
        find_anchor(survey, sides[0]);
        find_anchor(survey, sides[1]);
        if (survey->indexed != NONE) {
            scope = grammar->variables[survey->indexed].scope;
        } else {
            scope = survey->anchor ? survey->anchor->scope : ROOT;
        }
    }
    if (survey->has_position && scope == ROOT) {
        return parser_fail(parser, at, "use it with an array or within a `repeat`, like p[i] < i",
                           "`i` counts nothing here");
    }
    // a[i] < a[i+1] is shifted to a[i-1] < a[i], which can be met while a[i] is drawn.
    Wide shift = sides[1] && survey->offsets.low <= 0 ? MAX(survey->offsets.high, 0) : 0;
    shift = sides[1] && parser->row ? parser->row->shift : shift;
    survey->anchor = NULL;
    for (int side = 0; side < 2; side++) {
        sides[side] = tie(parser->maker, sides[side], scope, shift);
        find_anchor(survey, sides[side]);
    }
    return true;
}

static bool unrelated(Parser *parser, const Token *at) {
    return parser_fail(parser, at, "to relate them one by one, index each, like a[i] != b[i]",
                       "these values repeat apart from each other, and cannot be related this way");
}

const Expr *bind_expr(Parser *parser, const Token *at, const Expr *expr, int scope) {
    const Expr *sides[] = {expr, NULL};
    Survey survey;
    if (!bind(parser, at, sides, scope, &survey)) {
        return NULL;
    }
    if (!find_independent(&survey, sides[0], true) || survey.independent_count) {
        unrelated(parser, at);
        return NULL;
    }
    return sides[0];
}

// Replaces each independent term with its minimum or its maximum, as the bits of `corner` say.
static const Expr *at_corner(Maker maker, const Survey *survey, const Expr *expr, unsigned corner) {
    if (!expr || expr->kind == EXPR_NUMBER) {
        return expr;
    }
    if (is_part(expr)) {
        int index = independent_index(survey, expr);
        if (index == NONE) {
            return expr;
        }
        int scope = survey->anchor->scope;
        scope = expr->scope == scope ? maker.grammar->scopes[scope].parent : scope;
        return expr_gathered(maker, corner >> index & 1 ? EXPR_MAX : EXPR_MIN, expr, scope);
    }
    Expr fields = *expr;
    fields.left = at_corner(maker, survey, expr->left, corner);
    fields.right = at_corner(maker, survey, expr->right, corner);
    return expr_new(maker, fields);
}

// Whether this corner follows from another: for `a <= b`, min(a) <= b adds nothing to max(a) <= b.
static bool is_redundant(const Survey *survey, const Fact *fact, unsigned corner) {
    int left = independent_index(survey, fact->left);
    int right = independent_index(survey, fact->right);
    bool apart = !(fact->left->variables & fact->right->variables);
    return relation_is_less(fact->relation) && apart &&
           ((left != NONE && !(corner >> left & 1)) || (right != NONE && corner >> right & 1));
}

bool bind_comparison(Parser *parser, const Token *at, Fact comparison) {
    const Expr *sides[] = {comparison.left, comparison.right};
    Survey survey;
    if (!bind(parser, at, sides, parser->row ? parser->row->scope : NONE, &survey)) {
        return false;
    }
    if (!find_independent(&survey, sides[0], false) ||
        !find_independent(&survey, sides[1], false)) {
        return unrelated(parser, at);
    }
    comparison.left = sides[0];
    comparison.right = sides[1];
    for (const FactSyntax *const *syntax = parser->syntaxes; *syntax; syntax++) {
        if (!parser->row && (*syntax)->adopt &&
            (*syntax)->adopt(parser, &comparison, survey.independent_count > 0)) {
            return true;
        }
    }
    if (survey.independent_count > INDEPENDENT_LIMIT ||
        (survey.independent_count && (comparison.relation == UNEQUAL || survey.has_remainder))) {
        return unrelated(parser, at);
    }
    // What holds at the extremes of each independent term holds for all of its values.
    for (unsigned corner = 0; corner < 1U << survey.independent_count; corner++) {
        Fact fact = comparison;
        fact.left = at_corner(parser->maker, &survey, sides[0], corner);
        fact.right = at_corner(parser->maker, &survey, sides[1], corner);
        if (!guard_meet(fact.left->guard, fact.right->guard, &fact.guard)) {
            return parser_fail(parser, at, "give each alternative a fact of its own",
                               "these variables are in different alternatives");
        }
        if (!is_redundant(&survey, &comparison, corner)) {
            parser_add(parser, fact);
        }
    }
    return true;
}
