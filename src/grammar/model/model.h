// What a parsed description consists of. Only src/grammar includes this.
//
// A scope is something that repeats: a `repeat`, an array, or the whole input. A pass is one
// repetition of a scope, and a variable has one value in each pass of its scope. Passes are
// numbered through the whole input. The passes that lie within one pass of the parent form a group.
//
// For example, take `repeat T: n a[n]` with T = 2 and n = 3 and 4. The root scope has 1 pass, the
// `repeat` has 2, and the array has 7 passes in two groups, of 3 and of 4.
#pragma once

#include "generators/formula/formula.h"
#include "generators/graphs.h"
#include "generators/shape.h"
#include "grammar/grammar.h"
#include "grammar/model/range.h"

enum {
    VARIABLE_LIMIT = 64,
    SCOPE_LIMIT = 32,
    DEPTH_LIMIT = 6,       // of scopes within scopes
    BRANCH_LIMIT = 32,     // alternatives on a line
    FACT_LIMIT = 1000,     // in one `where`, once chains and lists are spelled out
    AGGREGATE_LIMIT = 32,  // different sums, counts, minima and maxima that hold together
    VALUE_LIMIT = 50000000 // numbers and characters in one input
};

enum { NONE = -1, ROOT = 0 };

// A bit for each variable, or for each scope.
typedef uint64_t Set;

#define SET_OF(member) ((Set)1 << (member))
// Loops over the members of a set, smallest first.
#define FOR_EACH(name, set)                                                                        \
    for (Set name##_rest = (set), name##_once = 1; name##_once; name##_once = 0)                   \
        for (int(name) = 0; name##_rest && ((name) = __builtin_ctzll(name##_rest), true);          \
             name##_rest &= name##_rest - 1)

static inline bool set_has(Set set, int member) {
    return set >> member & 1;
}

static inline int set_first(Set set) {
    return set ? __builtin_ctzll(set) : NONE;
}

static inline int set_last(Set set) {
    return set ? 63 - __builtin_clzll(set) : NONE;
}

typedef struct {
    bool has[256];
} Letters;

// The characters of the alphabet that are in the set. They are written to `room`, which holds 256.
static inline Slice letters_select(const Letters *letters, Slice alphabet, char *room) {
    size_t size = 0;
    for (size_t i = 0; i < alphabet.size; i++) {
        if (letters->has[(unsigned char)alphabet.data[i]]) {
            room[size++] = alphabet.data[i];
        }
    }
    return (Slice){room, size};
}

// When a variable exists. On the line `op=1 p | op=2 l r`, p exists only where the tag op picks the
// first alternative. `branches` has a bit for each alternative that has it; 0 means always.
typedef struct {
    int tag;
    uint32_t branches;
} Guard;

typedef enum {
    EXPR_NUMBER,
    EXPR_VARIABLE, // the value of a number, the length of a string
    EXPR_POSITION, // `i` in the scope `over`
    EXPR_ELEMENT,  // variable[left]
    EXPR_ADD,
    EXPR_SUBTRACT,
    EXPR_MULTIPLY,
    EXPR_DIVIDE,
    EXPR_REMAINDER,
    EXPR_POWER,
    EXPR_LESSER,
    EXPR_GREATER,
    EXPR_ABS,
    EXPR_GCD,
    EXPR_EQUALS, // 1 or 0. count(a, 5) is the sum of these
    // The aggregates: `left` over one group of the scope `over`.
    EXPR_SUM,
    EXPR_MIN,
    EXPR_MAX,
    EXPR_COUNT, // of letters in `variable`: in one string if `over` is NONE
} ExprKind;

typedef struct Expr Expr;
struct Expr {
    ExprKind kind;
    int variable;
    int over;
    int decimals; // the value is scaled by 10^decimals
    Wide value;
    const Expr *left;
    const Expr *right;
    const Letters *letters;
    bool indexed; // a variable written as `a[i]`
    // Worked out from the above by expr_new.
    int scope; // it has one value for each pass of this scope
    int size;  // nodes in the tree
    Guard guard;
    Set variables; // all that it depends on
    Set direct;    // those outside aggregates and elements
    Set positions; // the scopes whose `i` or elements it uses
    uint64_t key;  // equal for equal expressions
};

typedef enum { VARIABLE_NUMBER, VARIABLE_STRING, VARIABLE_TAG } VariableKind;

typedef struct {
    const char *name;
    Place place;
    VariableKind kind;
    int scope;
    Guard guard;
    bool is_array;
    bool ends_line; // wherever it occurs, nothing follows it
    int decimals;
    bool all_decimals; // written with exactly that many
    bool is_big;       // a whole number past 64 bits, held as the string that it is written as
    bool has_spaces;   // a string that takes the rest of its line, or all up to glued text
    bool is_glued;     // something follows it without a space
    int width;         // the digits before the point are padded with zeros to this many
    Set tuple;         // the variables written in one tuple with it, as in (x y)[n]
    Set reveals;       // the hidden counts that equal this string's length
    const Expr *expr;
    Range stated; // what its comparisons with numbers allow
    // For a tag, each alternative's value, and its word unless all are numbers.
    int64_t *tags;
    const char **words;
    size_t tag_count;
} Variable;

typedef struct {
    int parent;
    int depth;
    Set chain; // itself and every scope that encloses it
    const Expr *count;
    const char *count_text;
    int64_t first; // the index of its first pass
    Guard guard;
    bool is_array; // arrays of one length side by side share a scope
    Set variables;
    Place place;
} Scope;

// Fixed text that ends a list or a `repeat` whose count is hidden.
typedef struct {
    const char *text; // null if there is no marker
    bool is_glued;    // a value follows it without a space
    bool ends_line;
} Marker;

typedef enum {
    PIECE_VALUE,
    PIECE_TEXT,
    PIECE_LIST,   // an array, or a repeated tuple
    PIECE_HIDDEN, // where a hidden count would be printed
} PieceKind;

typedef struct Piece Piece;

typedef struct {
    Piece *items;
    size_t count;
} Pieces;

// One part of a line. `n (x ~ ":" ~ y)[n]` has a value and a list, whose tuple has three pieces.
struct Piece {
    PieceKind kind;
    bool glued; // no space comes before it
    Place place;
    int variable;
    // Fixed text, a tag's value in this alternative, or a list's separator if that is not a space.
    const char *text;

    // Of a list.
    int scope;
    Pieces tuple;
    int measured; // the hidden count that its length gives, or NONE

    // How the reader finds its end; see load/delimit.c.
    const Letters *stops; // the characters that may follow without a space, or null if none may
    size_t size;          // of a value that only its fixed number of characters delimits, else 0
    bool may_be_empty;    // of a list
    Marker marker;        // of a measured list
    size_t tuple_words;   // of a measured list that is found by counting its line's words, else 0
    size_t later_words;   // those of the rest of that line
};

// One alternative, or a line that has none.
typedef struct {
    int *fields; // its variables, in order
    size_t count;
    Pieces pieces;
} Branch;

// A line, or a repeated block.
typedef struct Step Step;
struct Step {
    int scope; // of a block, else NONE
    Step *steps;
    size_t step_count;
    bool is_table; // the block is one line of single whole numbers
    int tag;       // of a line with alternatives, else NONE; it is the first field of each
    Branch *branches;
    size_t branch_count;
    Set variables;
    bool is_plain;  // the line is only variables and arrays between spaces, so `fields` say it all
    bool is_silent; // the line has only hidden counts, and is not printed

    // Of a block whose count is hidden.
    int measured;      // the count that its passes give, or NONE
    Marker marker;     // the line that ends it; without one, the end of the file does
    bool starts_empty; // a pass may start with an empty line
};

// A line that starts a pass of a block, and so must not look like the block's marker.
typedef struct {
    const Step *block;
    const Branch *branch;
    int scope; // of the line
} Opening;

typedef enum { NO_RELATION, LESS_OR_EQUAL, LESS, EQUAL, UNEQUAL } Relation;

typedef enum { UNORDERED, ASCENDING, DESCENDING } Direction;

typedef struct FactKind FactKind;
typedef struct Automaton Automaton; // automaton.h
typedef struct Fact Fact;

typedef struct {
    const Fact **items;
    size_t count;
} FactList;

// One thing that must be true of an input, such as `a <= n` or `distinct(x, y)`. A chain such as
// `1 <= a <= n` is two facts. Code outside facts/ never asks which kind a fact is: it calls the
// kind's operations, or reads the promises below, which mean the same for every kind.
struct Fact {
    const FactKind *kind;

    // What it is about.
    const Expr *left;
    const Expr *right;
    const int *subjects; // the variables named in it, as x and y in `distinct(x, y)`
    size_t subject_count;
    const struct Fact *of_graph; // the tree or graph that it says more of, as `reaches` does
    Slice details;               // plain bytes, without pointers, that only its kind reads
    FactList parts;              // the facts that it joins with `and` or `or`

    // What it promises. Zero promises nothing.
    Relation relation;          // `left relation right` holds. Such a fact is called a comparison
    Direction direction;        // the subject's values are sorted in each group
    const Letters *alphabet;    // the subject is a string of these characters only
    const Automaton *automaton; // the first subject is a string that this accepts
    GraphKind graph;            // of a structure: the subjects form such a graph on `left` vertices
    bool is_tree;
    bool names_vertices; // the subjects are the ends of edges, as entries of a list
    bool no_repeats;     // the subjects' tuple of values occurs once in each group
    int64_t first_vertex;
    // Facts for the generator to pick from in each pass. Each is enough to meet this one. A null
    // among them stands for leaving it to chance.
    FactList choices;

    // Where it comes from.
    const char *text;     // as written
    const char *names[2]; // of `left` and `right`, as written
    Place place;
    bool implied; // it was not written, but follows from the fact whose text it has

    // Worked out by fact_new. A kind may set `scope` itself, and add to `constrains`.
    bool gapless; // every value in the ranges that it narrows to can meet it; not so `a % 2 = 0`
    int scope;    // the fact holds in each pass, or in each group, of this scope
    Guard guard;
    Set constrains; // the variables that have it in their list of constraints: its subjects
    Set variables;  // all that it depends on, the counts of its scopes included
    Set direct;     // the variables used as they stand, outside aggregates and elements
    Set positions;  // the scopes whose `i` or elements it uses
};

// A comparison of the answer with a word or a number; see grammar/promise.h.
typedef struct {
    Relation relation;
    bool answer_is_left;
    const char *word; // or null, for `number`
    long double number;
    const char *text; // as written
} Promise;

typedef struct {
    Promise *items;
    size_t count;
} Promises;

typedef struct Rules Rules;

struct Facts {
    FactList list;
    Promises promises;
    const Facts *within;
    Fact opposite;      // only the text and the place, for an input that should not meet these
    const Rules *rules; // of the grammar, `within` and these together
    Digest digest;
};

struct Grammar {
    Variable *variables;
    int variable_count;
    Scope *scopes;
    int scope_count;
    Step body;
    Set strings;
    Set tags;
    Set hidden;        // counts that are not printed
    Opening *openings; // those that only a check of their text keeps from the marker
    size_t opening_count;
    Facts facts;
    const FactKind *comparison; // the kind of the comparisons that other facts imply
    FactList unstated; // all facts but the bounds by numbers, which the reader checks as it goes
};

struct Shapes {
    Shape all_values;
    Shape all_structures;          // trees, graphs and ranges
    Shape values[VARIABLE_LIMIT];  // of a string, its letters
    Shape lengths[VARIABLE_LIMIT]; // of strings
    // Where more than a name was written; null elsewhere. See shapes_assign.
    const Formula *formulas[VARIABLE_LIMIT];
    const Formula *length_formulas[VARIABLE_LIMIT];
    // For the default plan: an expression that the test should bring to one of its bounds.
    const Expr *aim;
    int64_t aim_value;
    bool aim_is_high;
    bool lenient;    // give up the shapes, and then the size, rather than fail
    size_t size_cap; // of the default plan's smaller tests, or 0
};

static inline Set grammar_variables(const Grammar *grammar) {
    return grammar->variable_count ? ~(Set)0 >> (VARIABLE_LIMIT - grammar->variable_count) : 0;
}

static inline bool scope_encloses(const Grammar *grammar, int outer, int inner) {
    return set_has(grammar->scopes[inner].chain, outer);
}

// The variables of a scope and of all the scopes within it.
static inline Set variables_within(const Grammar *grammar, int outer) {
    Set variables = 0;
    for (int scope = outer; scope < grammar->scope_count; scope++) {
        variables |= scope_encloses(grammar, outer, scope) ? grammar->scopes[scope].variables : 0;
    }
    return variables;
}

// Of two scopes, one within the other, the inner one.
static inline int scope_deeper(const Grammar *grammar, int a, int b) {
    return grammar->scopes[b].depth > grammar->scopes[a].depth ? b : a;
}

// The alternative that a tag's value picks, or NONE.
static inline int tag_branch(const Variable *tag, int64_t value) {
    for (size_t branch = 0; branch < tag->tag_count; branch++) {
        if (tag->tags[branch] == value) {
            return (int)branch;
        }
    }
    return NONE;
}

// Whether this value of the guard's tag picks one of the guard's alternatives.
static inline bool guard_allows(Guard guard, const Variable *tag, int64_t value) {
    int branch = tag_branch(tag, value);
    return branch != NONE && guard.branches >> branch & 1;
}
