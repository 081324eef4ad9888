// `tree(name, a, b)` and `graph(name, a, b, ...)`: a list of edges whose ends are entries of an
// earlier list, such as the names of cities. The vertices are the places in that list.
#include "grammar/facts/graphs/property.h"
#include "grammar/facts/strings/listed.h"
#include "grammar/model/edge_bounds.h"
#include "grammar/shrink/shrinker.h"
#include "grammar/validate/explain.h"

#include <stdlib.h>

// The fact's details are the list.
static int list_of(const Fact *fact) {
    return *(const int *)(const void *)fact->details.data;
}

// The passes of the list that belongs to the cursor's graph.
static Group list_at(const Cursor *cursor, const Fact *fact) {
    const Grammar *grammar = cursor->input->grammar;
    int scope = grammar->variables[list_of(fact)].scope;
    return input_group(cursor->input, scope, cursor->pass[grammar->scopes[scope].parent]);
}

// A number, or a string and its length, and its place in the list.
typedef struct {
    int64_t value;
    const char *text;
    int64_t vertex;
} Name;

static Name name_at(const Column *column, size_t pass) {
    return (Name){column->values[pass], .text = column->texts ? column->texts[pass] : NULL};
}

static int compare_names(const void *a, const void *b) {
    const Name *first = a;
    const Name *second = b;
    int64_t values[] = {first->value, second->value};
    const char *texts[] = {first->text, second->text};
    return column_compare(&(Column){.values = values, .texts = first->text ? texts : NULL}, 0, 1);
}

// Every end is in the list, since the facts that say so come first.
static Graph read_edges(Arena *arena, Cursor *cursor, const Fact *fact, Group rows) {
    const Column *columns = cursor->input->columns;
    Group list = list_at(cursor, fact);
    int around = cursor->input->grammar->scopes[fact->scope].parent;
    Graph graph = {.count = rows.end - rows.start,
                   .vertex_count = list.end - list.start,
                   .whole = {around, cursor->pass[around], 0},
                   .first = {fact->scope, rows.start, 0}};
    Name *names = ARENA_NEW(arena, Name, graph.vertex_count + 1);
    for (size_t vertex = 0; vertex < graph.vertex_count; vertex++) {
        names[vertex] = name_at(&columns[list_of(fact)], list.start + vertex);
        names[vertex].vertex = (int64_t)vertex;
    }
    qsort(names, graph.vertex_count, sizeof *names, compare_names);
    graph.edges = arena_alloc_raw(arena, graph.count, sizeof *graph.edges);
    for (size_t i = 0; i < graph.count; i++) {
        int64_t ends[2];
        for (size_t end = 0; end < 2; end++) {
            Name name = name_at(&columns[fact->subjects[end]], rows.start + i);
            const Name *found =
                bsearch(&name, names, graph.vertex_count, sizeof name, compare_names);
            ends[end] = found ? found->vertex : 0;
        }
        graph.edges[i] = (Edge){ends[0], ends[1]};
    }
    return graph;
}

static bool check_group(Arena *scratch, Cursor *cursor, const Fact *fact, Group rows,
                        Violation *violation) {
    return graph_check(scratch, read_edges(scratch, cursor, fact, rows), fact->graph, violation);
}

static bool check(Cursor *cursor, const Fact *fact, Violation *violation) {
    return check_each_group(cursor, fact, violation, check_group);
}

static void copy_name(const Column *list, size_t entry, Column *end, size_t pass) {
    end->values[pass] = list->values[entry];
    if (end->texts) {
        end->texts[pass] = list->texts[entry];
    }
}

// What the problem's and a subtask's facts ask of the graph together.
static GraphDemands gather_demands(Generator *generator, const Fact *fact) {
    GraphDemands demands = graph_gather_demands(generator, fact);
    FactList facts = generator->rules->all;
    for (size_t i = 0; i < facts.count; i++) {
        const Fact *other = facts.items[i];
        bool of_both = (other->direct & fact->constrains) == fact->constrains;
        if (of_both && other->kind == fact->kind) {
            demands.kind = graph_kind_meet(demands.kind, other->graph);
        } else if (of_both && !other->kind->graph) {
            // As `a != b` and `distinct(a, b)` do.
            demands.no_loops = true;
            demands.kind.simple |= other->no_repeats || other->kind->filter;
        }
    }
    return demands;
}

// Writes an edge in the cursor's row, and says whether it meets the facts about single rows.
static bool put_edge(Generator *generator, const Fact *fact, Group list, Edge edge) {
    Column *columns = generator->input->columns;
    size_t pass = generator->cursor.pass[fact->scope];
    const int64_t ends[] = {edge.from, edge.to};
    for (size_t end = 0; end < 2; end++) {
        copy_name(&columns[list_of(fact)], list.start + (size_t)ends[end],
                  &columns[fact->subjects[end]], pass);
    }
    return graph_values_fit(generator, fact, fact->subjects[0], (Group){pass, pass + 1});
}

static bool fill_group(Generator *generator, Random *random, const Fact *fact, Group rows) {
    static const Shape skeletons[] = {SHAPE_RANDOM, SHAPE_RANDOM, SHAPE_DEEP,        SHAPE_PATH,
                                      SHAPE_PATH,   SHAPE_STAR,   SHAPE_CATERPILLAR, SHAPE_BINARY};
    SCOPED_ARENA Arena scratch = {0};
    Group list = list_at(&generator->cursor, fact);
    GraphOrder order = {gather_demands(generator, fact),
                        skeletons[random_below(random, COUNT_OF(skeletons))], LABELS_SHUFFLED,
                        (int64_t)(list.end - list.start), rows.end - rows.start};
    const Edge *edges = order.vertex_count ? graph_build_to_order(&scratch, random, order) : NULL;
    for (size_t i = 0; edges && i < order.edge_count; i++) {
        generator->cursor.pass[fact->scope] = rows.start + i;
        if (!put_edge(generator, fact, list, edges[i]) &&
            !put_edge(generator, fact, list, (Edge){edges[i].to, edges[i].from})) {
            return false;
        }
    }
    return edges != NULL;
}

static bool fill(Generator *generator, const Fact *fact) {
    Input *input = generator->input;
    Random random = generator_stream(generator->design->seed, STREAM_CONTENT + fact->subjects[0]);
    if (!generator_fill(generator, SET_OF(list_of(fact)))) {
        return false;
    }
    generator->solver.blamed = fact;
    FOR_EACH(variable, fact->constrains) {
        input_add_column(generator->arena, input, variable);
    }
    for (size_t index = 0; index < input_group_count(input, fact->scope); index++) {
        Group rows = cursor_enter(&generator->cursor, fact->scope, index);
        if (rows.start < rows.end && !fill_group(generator, &random, fact, rows)) {
            return false;
        }
    }
    FOR_EACH(variable, fact->constrains & generator->grammar->strings) {
        size_t passes = input->extents[fact->scope].passes;
        if (!generator_spend(generator, variable,
                             numbers_total(input->columns[variable].values, passes))) {
            return false;
        }
    }
    return true;
}

static Set variables(const Grammar *grammar, const Fact *fact) {
    (void)grammar;
    return fact->constrains;
}

static void imply(Arena *arena, const Rules *rules, const Fact *fact, FactList *list) {
    graph_imply_properties((Maker){arena, rules->grammar}, rules, fact,
                           rules->grammar->scopes[fact->scope].count, list);
}

// For each vertex, the one outside `gone` that it merges into along edges, or NONE.
static const int64_t *find_heirs(Arena *arena, Graph graph, Group gone) {
    // One more vertex, which is joined to all that stay, lets one search start from them all.
    int64_t source = (int64_t)graph.vertex_count;
    Graph joined = {.edges = ARENA_NEW(arena, Edge, graph.count + graph.vertex_count),
                    .vertex_count = graph.vertex_count + 1};
    for (; joined.count < graph.count; joined.count++) {
        joined.edges[joined.count] = graph.edges[joined.count];
    }
    int64_t *heirs = ARENA_NEW(arena, int64_t, graph.vertex_count);
    for (size_t vertex = 0; vertex < graph.vertex_count; vertex++) {
        heirs[vertex] = vertex < gone.start || vertex >= gone.end ? (int64_t)vertex : NONE;
        if (heirs[vertex] != NONE) {
            joined.edges[joined.count++] = (Edge){source, (int64_t)vertex};
        }
    }
    size_t *last_edges = ARENA_NEW(arena, size_t, joined.vertex_count);
    const int32_t *distances = graph_distances(arena, &joined, source, false, last_edges);
    int64_t *trail = ARENA_NEW(arena, int64_t, graph.vertex_count);
    for (size_t vertex = gone.start; vertex < gone.end; vertex++) {
        size_t length = 0;
        int64_t at = (int64_t)vertex;
        while (distances[at] >= 0 && heirs[at] == NONE) {
            trail[length++] = at;
            at = joined.edges[last_edges[at]].from + joined.edges[last_edges[at]].to - at;
        }
        while (length) {
            heirs[trail[--length]] = heirs[at];
        }
    }
    return heirs;
}

// Lowers the variable in a scope's count, such as n in `n-1`, as it was at the cursor.
static void lower_count(InputEdit *edit, const Cursor *cursor, int scope, size_t amount) {
    const Grammar *grammar = edit->rules->grammar;
    int variable = set_first(grammar->scopes[scope].count->direct);
    if (variable != NONE && !set_has(grammar->strings, variable)) {
        edit_column(edit, variable)->values[cursor->pass[grammar->variables[variable].scope]] =
            cursor_value(cursor, variable) - (int64_t)amount;
    }
}

// Drops some entries of the list, each of which merges into a vertex that it has a path to.
static bool try_contracting(Shrinker *shrinker, const Fact *fact, size_t index, Group gone) {
    InputEdit edit = shrink_new_edit(shrinker);
    Cursor cursor;
    cursor_start(&cursor, shrinker->best);
    Group rows = cursor_enter(&cursor, fact->scope, index);
    Group list = list_at(&cursor, fact);
    Graph graph = read_edges(edit.arena, &cursor, fact, rows);
    const int64_t *heirs = find_heirs(edit.arena, graph, gone);
    EdgeSet seen = edge_set_new(edit.arena, graph.count, fact->graph.directed);
    size_t dropped = 0;
    for (size_t i = 0; i < graph.count; i++) {
        Edge old = graph.edges[i];
        const int64_t ends[] = {heirs[old.from], heirs[old.to]};
        if (ends[0] == NONE || (ends[0] == ends[1] && old.from != old.to) ||
            (fact->graph.simple && !edge_set_add(&seen, (Edge){ends[0], ends[1]}))) {
            edit_mark(&edit, fact->scope, rows.start + i);
            dropped++;
            continue;
        }
        for (size_t end = 0; end < 2; end++) {
            copy_name(&shrinker->best->columns[list_of(fact)], list.start + (size_t)ends[end],
                      edit_column(&edit, fact->subjects[end]), rows.start + i);
        }
    }
    int list_scope = edit.rules->grammar->variables[list_of(fact)].scope;
    for (size_t vertex = gone.start; vertex < gone.end; vertex++) {
        edit_mark(&edit, list_scope, list.start + vertex);
    }
    lower_count(&edit, &cursor, fact->scope, dropped);
    lower_count(&edit, &cursor, list_scope, gone.end - gone.start);
    return shrink_offer(shrinker, &edit);
}

static size_t count_vertices(const Shrinker *shrinker, const Fact *fact, size_t index) {
    Cursor cursor;
    cursor_start(&cursor, shrinker->best);
    cursor_enter(&cursor, fact->scope, index);
    Group list = list_at(&cursor, fact);
    return list.end - list.start;
}

// Tries to drop each run of vertices, from the end: halves first, and then shorter ones.
static void shrink(Shrinker *shrinker, const Fact *fact) {
    size_t groups = input_group_count(shrinker->best, fact->scope);
    for (size_t index = 0; index < groups && shrink_allows(shrinker, groups, 1); index++) {
        size_t count = count_vertices(shrinker, fact, index);
        for (size_t size = count / 2; size && shrink_allows(shrinker, count, size); size /= 2) {
            for (size_t end = count; end > 0 && shrink_goes_on(shrinker); end -= MIN(size, end)) {
                try_contracting(shrinker, fact, index, (Group){end - MIN(size, end), end});
                count = count_vertices(shrinker, fact, index);
                end = MIN(end, count + size);
            }
        }
    }
}

static const ConstructionOps construction =
    CONSTRUCTION_OPS(variables, fill, .imply = imply, .overrules = true);

static const GraphOps graph_ops = {.read = read_edges, .degree_of = graph_degree_of_end};

static const FactKind kind =
    FACT_KIND("named edges", check, explain_subjects, .construction = &construction,
              .graph = &graph_ops, .shrink = shrink);

// Whether the facts so far say that the list has no repeats, and holds every end.
static bool names_vertices(const Parser *parser, const Fact *fact) {
    const FactList lists[] = {parser->maker.grammar->facts.list, parser->facts};
    bool distinct = false;
    Set listed = 0;
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (size_t k = 0; k < lists[i].count; k++) {
            const Fact *other = lists[i].items[k];
            distinct |= other->no_repeats && other->constrains == SET_OF(list_of(fact));
            for (size_t end = 0; end < 2; end++) {
                listed |= listed_says(other, fact->subjects[end], list_of(fact)) ? SET_OF(end) : 0;
            }
        }
    }
    return distinct && listed == (SET_OF(0) | SET_OF(1));
}

static bool parse_ends(Parser *parser, Fact *fact) {
    const Grammar *grammar = parser->maker.grammar;
    const Variable *list = &grammar->variables[list_of(fact)];
    const Token *first = parser->token;
    if (!parse_subject(parser, fact) || !parser_require_repeats(parser, first, fact) ||
        !parser_expect(parser, ",", "write it like tree(name, a, b)") ||
        !parse_subject(parser, fact)) {
        return false;
    }
    const Variable *end = parser_subject(parser, fact, 0);
    if (fact->guard.branches || list->guard.branches ||
        !scope_encloses(grammar, grammar->scopes[list->scope].parent, end->scope)) {
        return parser_fail(parser, first, "give each graph one list, and use no `|` alternatives",
                           "`%s` cannot name the vertices of these edges", list->name);
    }
    return names_vertices(parser, fact) ||
           parser_fail(parser, first,
                       arena_format(parser->maker.arena,
                                    "put distinct(%s); %s, %s in %s before it, or give the number "
                                    "of vertices, like tree(n, u, v)",
                                    list->name, end->name, parser_subject(parser, fact, 1)->name,
                                    list->name),
                       "`%s` is not one whole number, nor a list of the vertices", list->name);
}

static bool parse(Parser *parser) {
    const Grammar *grammar = parser->maker.grammar;
    const Token *start = parser->token;
    const Variable *list = &grammar->variables[grammar_find(grammar, start[2].text)];
    Fact fact = {.kind = &kind,
                 .names_vertices = true,
                 .left = grammar->scopes[list->scope].count,
                 .details = {(const char *)&list->expr->variable, sizeof(int)}};
    if (!parse_structure(parser, &fact, parse_ends)) {
        return false;
    }
    if (fact.graph.transitive || fact.graph.unicyclic) {
        return parser_fail(parser, start, "say it with a `validator:` program",
                           "`transitive` and `unicyclic` need vertices that are numbered");
    }
    parser_imply(parser, expr_number(parser->maker, 1), LESS_OR_EQUAL, fact.left);
    fact_bound_edges(parser->maker, &fact, &parser->origin, &parser->facts);
    if (!fact.is_tree && (fact.graph.acyclic || fact.graph.bipartite)) {
        // Without loops, an edge needs a second vertex.
        const Expr *edges = grammar->scopes[parser_subject(parser, &fact, 0)->scope].count;
        parser_imply(parser,
                     expr_binary(parser->maker, EXPR_LESSER, edges, expr_number(parser->maker, 1)),
                     LESS, fact.left);
    }
    return parse_graph_end(parser, start, fact);
}

// The first argument repeats apart from the edges, which a number of vertices cannot.
static size_t recognise(const Parser *parser) {
    const Grammar *grammar = parser->maker.grammar;
    const Token *token = parser->token;
    if (!(token_is(token, "tree") || token_is(token, "graph")) || !token_is(token + 1, "(") ||
        token[2].kind != TOKEN_NAME || !token_is(token + 3, ",") || token[4].kind != TOKEN_NAME) {
        return 0;
    }
    int list = grammar_find(grammar, token[2].text);
    int end = grammar_find(grammar, token[4].text);
    bool apart =
        list != NONE && end != NONE &&
        !scope_encloses(grammar, grammar->variables[list].scope, grammar->variables[end].scope);
    return apart ? 5 : 0;
}

const FactSyntax named_syntax = {.recognise = recognise, .parse = parse};
