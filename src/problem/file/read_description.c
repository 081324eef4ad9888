// The keys that describe the input: `input`, `hidden`, `where`, `scoring` and `subtasks`.
#include "base/buffer.h"
#include "base/translate.h"
#include "problem/file/reader.h"

#include <ctype.h>
#include <string.h>

static bool read_items(ProblemReader *reader, const Node *node, Item **items, size_t *count);

// Whether it is written as `""`, rather than left out.
static bool is_empty_quotes(const Node *node) {
    Slice file = node->phrase.place.source->text;
    Slice written = slice_part(file, node->phrase.place.offset, file.size);
    return node->kind == NODE_TEXT && !*node->phrase.text &&
           (slice_starts_with(written, "\"\"") || slice_starts_with(written, "''"));
}

// Makes an item of each line that is not blank, for `input: |` followed by several lines.
static void read_lines(ProblemReader *reader, Phrase phrase, Item **items, size_t *count) {
    Phrase rest = phrase;
    while (*rest.text) {
        Slice remaining = {rest.text, strcspn(rest.text, "\n")};
        size_t length = remaining.size + (rest.text[remaining.size] == '\n');
        if (slice_trim(remaining).size) {
            ARENA_PUSH(reader->arena, *items, *count)->line =
                (Phrase){arena_copy(reader->arena, remaining), rest.place};
        }
        rest = (Phrase){rest.text + length, phrase_place(rest, length)};
    }
}

static bool read_repeat(ProblemReader *reader, const Node *map, Item *item) {
    if (map->count != 1) {
        Place place = map->count ? map->items[1].key.place : map->phrase.place;
        error_at(reader->error, place, _("an item of `input` holds one line or one `repeat`"));
        return error_remedy(reader->error, _("start each item with its own `- `"));
    }
    Item *children = NULL;
    item->line = map->items[0].key;
    if (!read_items(reader, &map->items[0], &children, &item->child_count)) {
        return false;
    }
    item->children = children;
    return true;
}

static bool read_items(ProblemReader *reader, const Node *node, Item **items, size_t *count) {
    size_t length = 1;
    const Node *list = is_empty_quotes(node) ? node : node_items(node, &length);
    for (size_t i = 0; i < length; i++) {
        if (is_empty_quotes(&list[i])) {
            ARENA_PUSH(reader->arena, *items, *count)->line = list[i].phrase;
        } else if (list[i].kind == NODE_MAP) {
            if (!read_repeat(reader, &list[i], ARENA_PUSH(reader->arena, *items, *count))) {
                return false;
            }
        } else if (node_expect(&list[i], NODE_TEXT, "- n m", reader->error)) {
            read_lines(reader, list[i].phrase, items, count);
        } else {
            return false;
        }
    }
    if (*count == 0) {
        error_at(reader->error, node->key.place, _("`%s` has no lines"), node->key.text);
        return error_remedy(reader->error, _("list them below it, indented, each after `- `"));
    }
    return true;
}

static bool is_name_char(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

static bool is_unclosed(const char *text) {
    int depth = 0;
    for (; *text; text++) {
        depth += (*text == '(') - (*text == ')');
    }
    return depth > 0;
}

// Whether it ends in a variable that is compared to nothing after it, as `1 <= N` does.
static bool ends_in_name(const char *text) {
    size_t start = strlen(text);
    while (start > 0 && is_name_char(text[start - 1])) {
        start--;
    }
    return isalpha((unsigned char)text[start]);
}

static bool starts_with_name(const char *text) {
    const char *end = text;
    while (is_name_char(*end)) {
        end++;
    }
    return isalpha((unsigned char)text[0]) && *end != '(';
}

static bool is_bare_names(const char *text) {
    while (is_name_char(*text) || *text == ',' || *text == ' ') {
        text++;
    }
    return !*text;
}

// Between brackets YAML splits a fact at its commas. Where the pieces make no sense apart, as in
// `[N, Q <= 9]`, they are joined again; where they do, as in `[1 <= N, Q <= 9]`, only the writer
// knows what was meant.
static bool add_piece(ProblemReader *reader, const Node *piece, Phrase **phrases, size_t *count) {
    bool follows_comma = *count > 0 && piece->in_flow && piece[-1].in_flow;
    Phrase *last = follows_comma ? &(*phrases)[*count - 1] : NULL;
    if (last && strlen(last->text) < 4 * KIB &&
        (is_unclosed(last->text) || is_bare_names(last->text))) {
        last->text = arena_format(reader->arena, "%s, %s", last->text, piece->phrase.text);
        return true;
    }
    if (last && ends_in_name(last->text) && starts_with_name(piece->phrase.text)) {
        error_at(reader->error, piece->phrase.place, _("`%s, %s` could be one fact or two"),
                 last->text, piece->phrase.text);
        return error_remedy(reader->error, _("drop the brackets, and write `;` between facts"));
    }
    *ARENA_PUSH(reader->arena, *phrases, *count) = piece->phrase;
    return true;
}

static bool read_where(ProblemReader *reader, const Node *node, Where *where) {
    size_t length = 0;
    const Node *list = node_items(node, &length);
    Phrase *phrases = NULL;
    for (size_t i = 0; i < length; i++) {
        if (!node_expect(&list[i], NODE_TEXT, "- 1 <= n <= 1e5", reader->error) ||
            !add_piece(reader, &list[i], &phrases, &where->count)) {
            return false;
        }
    }
    where->phrases = phrases;
    return true;
}

static bool needs_input(ProblemReader *reader, const Node *where) {
    error_at(reader->error, where->key.place,
             _("there are facts but no `input` for them to be about"));
    return error_remedy(reader->error, _("describe the input's lines under `input:`"));
}

bool reader_facts(ProblemReader *reader, const Node *node, const Facts *within,
                  const Facts **facts) {
    Where where = {0};
    if (!read_where(reader, node, &where)) {
        return false;
    }
    if (where.count == 0) {
        return true;
    }
    if (!reader->problem->grammar) {
        return needs_input(reader, node);
    }
    *facts = facts_parse(reader->arena, reader->problem->grammar, within, where, reader->error);
    return *facts != NULL;
}

static bool read_hidden(ProblemReader *reader, const Node *node, Hidden *hidden) {
    const Node *list = node_items(node, &hidden->count);
    Phrase *phrases = ARENA_NEW(reader->arena, Phrase, hidden->count);
    for (size_t i = 0; i < hidden->count; i++) {
        if (!node_expect(&list[i], NODE_TEXT, "T", reader->error)) {
            return false;
        }
        phrases[i] = list[i].phrase;
    }
    hidden->phrases = phrases;
    return true;
}

static bool read_grammar(ProblemReader *reader) {
    const Node *input = node_get(reader->root, "input");
    const Node *facts = node_get(reader->root, "where");
    const Node *names = node_get(reader->root, "hidden");
    if (!input && names) {
        error_at(reader->error, names->key.place, _("there are hidden counts but no `input`"));
        return error_remedy(reader->error, _("describe the input's lines under `input:`"));
    }
    if (!input) {
        return !facts || needs_input(reader, facts);
    }
    Item *items = NULL;
    size_t count = 0;
    Where where = {0};
    Hidden hidden = {0};
    if (!read_items(reader, input, &items, &count) || !read_hidden(reader, names, &hidden) ||
        !read_where(reader, facts, &where)) {
        return false;
    }
    reader->problem->grammar =
        grammar_parse(reader->arena, items, count, hidden, where, reader->error);
    return reader->problem->grammar != NULL;
}

static bool read_needs(ProblemReader *reader, const Node *node, Subtask *subtask) {
    size_t count = 0;
    const Node *list = node_items(node, &count);
    for (size_t i = 0; i < count; i++) {
        size_t number = 0;
        if (!reader_subtask_number(reader, list[i].phrase, reader->problem->subtask_count - 1,
                                   &number)) {
            return false;
        }
        subtasks_add(&subtask->needs, number - 1);
    }
    return true;
}

// Under `scoring: test`, a subtask without facts or a validator takes every test that is left.
// `node` is an item of `subtasks`.
static bool check_reachable(ProblemReader *reader, const Node *node) {
    const Problem *problem = reader->problem;
    size_t count = problem->subtask_count;
    if (problem->scoring == SCORING_TEST && problem->grammar && count > 0 &&
        !problem->subtasks[count - 1].facts && !node_get(node - 1, "validator")) {
        error_at(reader->error, node->phrase.place,
                 _("no test can count here: under `scoring: test`, subtask %zu takes them all"),
                 count);
        return error_remedy(reader->error,
                            _("give subtask %zu a `where` or a `validator`, or list it last"),
                            count);
    }
    return true;
}

static bool read_subtask_name(ProblemReader *reader, const Node *node, Subtask *subtask) {
    if (!node) {
        return true;
    }
    if (!node_expect(node, NODE_TEXT, "name: small", reader->error)) {
        return false;
    }
    for (const Subtask *other = reader->problem->subtasks; other < subtask; other++) {
        if (other->name && strcmp(other->name, node->phrase.text) == 0) {
            error_at(reader->error, node->phrase.place, _("an earlier subtask is named `%s` too"),
                     other->name);
            return error_remedy(reader->error, _("give each subtask its own name"));
        }
    }
    subtask->name = node->phrase.text;
    return true;
}

// Keeps a subtask's facts as one line of text, for reports.
static bool read_subtask_where(ProblemReader *reader, const Node *node, Subtask *subtask) {
    Where where = {0};
    if (!read_where(reader, node, &where)) {
        return false;
    }
    SCOPED_BUFFER Buffer text = {0};
    for (size_t i = 0; i < where.count; i++) {
        for (Slice rest = slice_of(where.phrases[i].text); rest.size;) {
            Slice line = slice_trim(slice_cut(&rest, '\n'));
            buffer_format(&text, "%s%.*s", text.size && line.size ? "; " : "", SLICE_ARGS(line));
        }
    }
    subtask->where = text.size ? arena_copy(reader->arena, buffer_slice(&text)) : NULL;
    return reader_facts(reader, node, NULL, &subtask->facts);
}

static bool read_subtask(ProblemReader *reader, const Node *node) {
    static const char *const keys[] = {"points",    "where",  "needs", "name",
                                       "validator", "repair", NULL};
    Problem *problem = reader->problem;
    if (!node_expect_keys(node, keys, reader->error) || !check_reachable(reader, node)) {
        return false;
    }
    const Node *points = reader_require(reader, node, "points", "40");
    double value = 0;
    if (!points || !node_real(points, 0, 1e6, &value, reader->error)) {
        return false;
    }
    Subtask *subtask = problem_add_subtask(reader->arena, problem, value, problem->scoring);
    if (!subtask) {
        error_at(reader->error, node->phrase.place, _("more than %d subtasks"), SUBTASK_LIMIT);
        return error_remedy(reader->error, _("for points per test, use `scoring: test`"));
    }
    return read_subtask_name(reader, node_get(node, "name"), subtask) &&
           read_subtask_where(reader, node_get(node, "where"), subtask) &&
           read_needs(reader, node_get(node, "needs"), subtask);
}

bool reader_description(ProblemReader *reader) {
    static const char *const modes[] = {
        [SCORING_SUBTASK] = "subtask", [SCORING_TEST] = "test", NULL};
    Problem *problem = reader->problem;
    const Node *scoring = node_get(reader->root, "scoring");
    int mode = SCORING_SUBTASK;
    if (!read_grammar(reader) || (scoring && !node_choice(scoring, modes, &mode, reader->error))) {
        return false;
    }
    problem->scoring = (Scoring)mode;
    size_t count = 0;
    const Node *list = node_items(node_get(reader->root, "subtasks"), &count);
    for (size_t i = 0; i < count; i++) {
        if (!read_subtask(reader, &list[i])) {
            return false;
        }
    }
    if (count == 0) {
        problem_add_subtask(reader->arena, problem, 100, problem->scoring);
    }
    return true;
}
