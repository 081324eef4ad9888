// The expression is parsed into a tree, compiled into a nondeterministic automaton by Thompson's
// construction, and made deterministic by the subset construction.
#include "grammar/facts/strings/regex.h"

#include <stdlib.h>
#include <string.h>

enum { NESTING_LIMIT = 32, INSTRUCTION_LIMIT = 200000, ENDLESS = -1, MATCH = 0 };

typedef enum { NODE_LETTERS, NODE_SEQUENCE, NODE_CHOICE, NODE_REPEAT } NodeKind;

typedef struct Node Node;
struct Node {
    NodeKind kind;
    Letters *letters;
    const Node **parts;
    size_t count;
    int least;
    int most;
};

// Takes one of `letters` and goes to `next` or, without letters, goes to both `next` and `other`.
typedef struct {
    const Letters *letters;
    int32_t next;
    int32_t other;
} Instruction;

typedef struct {
    Arena *arena;
    Regex *regex;
    const char *text;
    const char *at;
    LetterClasses classes;
    Instruction *program;
    size_t size;
    size_t work;
    size_t *visited; // for each instruction, the last round in which it was reached
    size_t round;
    int32_t *stack;
} Compiler;

static void *refuse(Compiler *compiler, const char *at, const char *cause, const char *remedy) {
    compiler->regex->cause = cause;
    compiler->regex->remedy = remedy;
    compiler->regex->offset = (size_t)(at - compiler->text);
    return NULL;
}

static bool take(Compiler *compiler, char letter) {
    bool found = *compiler->at == letter;
    compiler->at += found;
    return found;
}

static Node *node_new(Compiler *compiler, NodeKind kind) {
    Node *node = ARENA_NEW(compiler->arena, Node, 1);
    node->kind = kind;
    return node;
}

static void add_range(Letters *letters, int first, int last) {
    memset(letters->has + first, true, (size_t)(last - first) + 1);
}

// Takes a character or an escape, and adds it to the set. Returns the character, or 0 for an escape
// that stands for several, or NONE.
static int parse_letter(Compiler *compiler, Letters *letters) {
    const char *start = compiler->at;
    bool escaped = take(compiler, '\\');
    int letter = (unsigned char)*compiler->at;
    if (letter < ' ' || letter > '~') {
        refuse(compiler, start,
               letter ? "this pattern has a character that a test cannot hold"
                      : "this pattern ends in a backslash",
               "write printable ASCII characters, and \\\\ for a backslash");
        return NONE;
    }
    compiler->at++;
    if (escaped && (letter == 'd' || letter == 'w')) {
        add_range(letters, '0', '9');
        if (letter == 'w') {
            add_range(letters, 'a', 'z');
            add_range(letters, 'A', 'Z');
            add_range(letters, '_', '_');
        }
        return 0;
    }
    letter = escaped && letter == 's' ? ' ' : letter;
    if (escaped &&
        (char_is_digit((char)letter) || ((letter | ' ') >= 'a' && (letter | ' ') <= 'z'))) {
        refuse(compiler, start, "patterns do not have this escape",
               "use \\d, \\w, \\s, a class like [^0-9], or a backslash before punctuation");
        return NONE;
    }
    letters->has[letter] = true;
    return letter;
}

// After the `[`.
static bool parse_class(Compiler *compiler, Letters *letters) {
    const char *open = compiler->at - 1;
    bool negated = take(compiler, '^');
    do {
        const char *start = compiler->at;
        if (!*start) {
            return refuse(compiler, open, "this `[` is never closed", "close it, or write \\[");
        }
        int first = parse_letter(compiler, letters);
        int last = first;
        if (first > 0 && compiler->at[0] == '-' && compiler->at[1] && compiler->at[1] != ']') {
            compiler->at++;
            last = parse_letter(compiler, letters);
        }
        if (last == NONE) {
            return false;
        }
        if (last < first) {
            return refuse(compiler, start, "this range of characters is empty",
                          "put a `-` that stands for itself first or last");
        }
        if (first) {
            add_range(letters, first, last);
        }
    } while (!take(compiler, ']'));
    compiler->regex->names_space |= !negated && letters->has[' '];
    for (int letter = ' '; negated && letter <= '~'; letter++) {
        letters->has[letter] = !letters->has[letter];
    }
    return true;
}

static const Node *parse_choice(Compiler *compiler, int depth);

static const Node *parse_atom(Compiler *compiler, int depth) {
    const char *start = compiler->at;
    if (take(compiler, '(')) {
        compiler->at += strncmp(compiler->at, "?:", 2) == 0 ? 2 : 0;
        const Node *group = parse_choice(compiler, depth + 1);
        return !group || take(compiler, ')')
                   ? group
                   : refuse(compiler, start, "this `(` is never closed", "close it, or write \\(");
    }
    if (strchr("?*+{", *start)) {
        return refuse(compiler, start, "there is nothing here to repeat",
                      "put a backslash before a character that stands for itself");
    }
    if (strchr("^$", *start)) {
        return refuse(compiler, start, "a pattern always matches the whole string",
                      "leave this anchor out, or put a backslash before it");
    }
    Node *node = node_new(compiler, NODE_LETTERS);
    node->letters = ARENA_NEW(compiler->arena, Letters, 1);
    if (take(compiler, '.')) {
        add_range(node->letters, ' ', '~');
    } else if (take(compiler, '[')) {
        if (!parse_class(compiler, node->letters)) {
            return NULL;
        }
    } else if (parse_letter(compiler, node->letters) == NONE) {
        return NULL;
    } else {
        compiler->regex->names_space |= node->letters->has[' '];
    }
    letter_classes_split(&compiler->classes, node->letters);
    for (int letter = ' '; letter <= '~'; letter++) {
        compiler->regex->letters.has[letter] |= node->letters->has[letter];
    }
    return node;
}

static int parse_count(Compiler *compiler, int absent) {
    int count = char_is_digit(*compiler->at) ? 0 : absent;
    for (; char_is_digit(*compiler->at); compiler->at++) {
        count = MIN(10 * count + (*compiler->at - '0'), INSTRUCTION_LIMIT);
    }
    return count;
}

static const Node *parse_repeat(Compiler *compiler, int depth) {
    const Node *atom = parse_atom(compiler, depth);
    const char *sign = compiler->at;
    if (!atom || !*sign || !strchr("?*+{", *sign)) {
        return atom;
    }
    compiler->at++;
    Node *node = node_new(compiler, NODE_REPEAT);
    *ARENA_PUSH(compiler->arena, node->parts, node->count) = atom;
    node->least = *sign == '+';
    node->most = *sign == '?' ? 1 : ENDLESS;
    if (*sign == '{') {
        node->least = parse_count(compiler, 0);
        node->most = take(compiler, ',') ? parse_count(compiler, ENDLESS) : node->least;
        if (compiler->at == sign + 1 || !take(compiler, '}') ||
            (node->most != ENDLESS && node->most < node->least)) {
            return refuse(compiler, sign, "this is not a number of repetitions",
                          "write it like {3}, {1,5} or {2,}");
        }
    }
    return node;
}

static const Node *parse_choice(Compiler *compiler, int depth) {
    if (depth > NESTING_LIMIT) {
        return refuse(compiler, compiler->at, "this pattern is nested more than 32 deep",
                      "write it with fewer brackets");
    }
    Node *choice = node_new(compiler, NODE_CHOICE);
    do {
        Node *sequence = node_new(compiler, NODE_SEQUENCE);
        compiler->at += depth == 0 && *compiler->at == '^';
        while (*compiler->at && !strchr("|)", *compiler->at)) {
            if (depth == 0 && *compiler->at == '$' && strchr("|", compiler->at[1])) {
                compiler->at++;
                break;
            }
            const Node *part = parse_repeat(compiler, depth);
            if (!part) {
                return NULL;
            }
            *ARENA_PUSH(compiler->arena, sequence->parts, sequence->count) = part;
        }
        *ARENA_PUSH(compiler->arena, choice->parts, choice->count) = sequence;
    } while (take(compiler, '|'));
    return choice;
}

static int32_t emit(Compiler *compiler, const Letters *letters, int32_t next, int32_t other) {
    *ARENA_PUSH(compiler->arena, compiler->program, compiler->size) =
        (Instruction){letters, next, other};
    return (int32_t)compiler->size - 1;
}

static bool has_room(const Compiler *compiler) {
    return compiler->work < INSTRUCTION_LIMIT;
}

// Returns the instruction that matches the node and then goes on to `next`.
static int32_t compile(Compiler *compiler, const Node *node, int32_t next) {
    int32_t entry = next;
    compiler->work++;
    switch (node->kind) {
    case NODE_LETTERS:
        return emit(compiler, node->letters, next, NONE);
    case NODE_SEQUENCE:
        for (size_t i = node->count; i > 0 && has_room(compiler); i--) {
            entry = compile(compiler, node->parts[i - 1], entry);
        }
        break;
    case NODE_CHOICE:
        for (size_t i = 0; i < node->count && has_room(compiler); i++) {
            int32_t branch = compile(compiler, node->parts[i], next);
            entry = i ? emit(compiler, NULL, branch, entry) : branch;
        }
        break;
    case NODE_REPEAT:
        if (node->most == ENDLESS) {
            entry = emit(compiler, NULL, next, next);
            int32_t body = compile(compiler, node->parts[0], entry);
            compiler->program[entry].next = body;
        }
        for (int i = node->least; i < node->most && has_room(compiler); i++) {
            entry = emit(compiler, NULL, compile(compiler, node->parts[0], entry), next);
        }
        for (int i = 0; i < node->least && has_room(compiler); i++) {
            entry = compile(compiler, node->parts[0], entry);
        }
        break;
    }
    return entry;
}

// Adds the instructions that take a character, or match, and that `from` leads to without one.
static size_t add_reached(Compiler *compiler, int32_t from, int32_t *state, size_t size) {
    size_t depth = 0;
    compiler->stack[depth++] = from;
    while (depth) {
        int32_t at = compiler->stack[--depth];
        const Instruction *instruction = &compiler->program[at];
        if (compiler->visited[at] == compiler->round) {
            continue;
        }
        compiler->visited[at] = compiler->round;
        if (at == MATCH || instruction->letters) {
            state[size++] = at;
        } else {
            compiler->stack[depth++] = instruction->next;
            compiler->stack[depth++] = instruction->other;
        }
    }
    return size;
}

static int compare_instructions(const void *a, const void *b) {
    return *(const int32_t *)a - *(const int32_t *)b;
}

static size_t step(void *context, const int32_t *state, size_t size, char letter, int32_t *next) {
    Compiler *compiler = context;
    size_t count = 0;
    compiler->round++;
    for (size_t i = 0; i < size; i++) {
        const Instruction *instruction = &compiler->program[state[i]];
        if (state[i] != MATCH && instruction->letters->has[(uint8_t)letter]) {
            count = add_reached(compiler, instruction->next, next, count);
        }
    }
    qsort(next, count, sizeof *next, compare_instructions);
    return count;
}

static bool accepts(void *context, const int32_t *state, size_t size) {
    (void)context;
    return size && state[0] == MATCH;
}

Regex regex_compile(Arena *arena, const char *text) {
    SCOPED_ARENA Arena scratch = {0};
    Regex regex = {0};
    Compiler compiler = {&scratch, &regex, text, text, .round = 1};
    const Node *tree = parse_choice(&compiler, 0);
    if (tree && *compiler.at) {
        tree = refuse(&compiler, compiler.at, "this `)` closes nothing", "remove it, or write \\)");
    }
    if (!tree) {
        return regex;
    }
    int32_t entry = compile(&compiler, tree, emit(&compiler, NULL, NONE, NONE));
    if (has_room(&compiler)) {
        compiler.visited = ARENA_NEW(&scratch, size_t, compiler.size);
        compiler.stack = ARENA_NEW(&scratch, int32_t, compiler.size + 2);
        int32_t *start = ARENA_NEW(&scratch, int32_t, compiler.size);
        size_t size = add_reached(&compiler, entry, start, 0);
        qsort(start, size, sizeof *start, compare_instructions);
        regex.automaton =
            automaton_build(arena, &(AutomatonPlan){&compiler, compiler.classes, start, size,
                                                    compiler.size, step, accepts});
    }
    if (!regex.automaton) {
        refuse(&compiler, text, "this pattern needs too large an automaton",
               "write `*` or `+` for a long run and bound it with len(s), or use a `validator:`");
    }
    return regex;
}
