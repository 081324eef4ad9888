// `reaches(g, "S", "G", wall="#")`: from each start, steps up, down, left and right lead to a goal
// without entering a wall.
#include "grammar/facts/strings/shared.h"
#include "grammar/generate/text_draft.h"

#include <string.h>

// The fact's details.
typedef struct {
    Letters starts;
    Letters goals;
    Letters walls;
} Route;

static const Route *route_of(const Fact *fact) {
    return (const Route *)fact->details.data;
}

enum { UNSEEN = -1, SIDES = 4 };

// A copy of a grid, with its squares numbered row by row.
typedef struct {
    Arena *arena;
    const Route *route;
    char *text;
    int32_t size;
    int32_t *starts; // of each row, and then `size`
    int32_t *row_of; // each square
    int32_t height;
} Grid;

static Grid grid_new(Arena *arena, const Route *route, const Column *column, Group rows) {
    Grid grid = {arena, route, .height = (int32_t)(rows.end - rows.start)};
    grid.starts = ARENA_NEW(arena, int32_t, (size_t)grid.height + 1);
    for (int32_t row = 0; row < grid.height; row++) {
        grid.size += (int32_t)column->values[rows.start + (size_t)row];
        grid.starts[row + 1] = grid.size;
    }
    grid.text = ARENA_NEW(arena, char, (size_t)grid.size + 1);
    grid.row_of = ARENA_NEW(arena, int32_t, (size_t)grid.size + 1);
    for (int32_t row = 0; row < grid.height; row++) {
        for (int32_t at = grid.starts[row]; at < grid.starts[row + 1]; at++) {
            grid.text[at] = column->texts[rows.start + (size_t)row][at - grid.starts[row]];
            grid.row_of[at] = row;
        }
    }
    return grid;
}

static bool is_among(const Grid *grid, const Letters *letters, int32_t at) {
    return letters->has[(uint8_t)grid->text[at]];
}

// The square that is `steps` away on one side, or NONE.
static int32_t neighbour(const Grid *grid, int32_t at, int side, int steps) {
    int32_t row = grid->row_of[at];
    int32_t column = at - grid->starts[row] + steps * ((side == 0) - (side == 1));
    row += steps * ((side == 2) - (side == 3));
    bool inside = row >= 0 && row < grid->height && column >= 0 &&
                  column < grid->starts[row + 1] - grid->starts[row];
    return inside ? grid->starts[row] + column : NONE;
}

// Searches breadth first from the goals. Gives each square the next one on its way to a goal, or
// UNSEEN. With `locked`, the ways break through walls that are not locked, as few as they can.
// `last` is the square that was found last.
static int32_t *find_ways(const Grid *grid, const bool *locked, int32_t *last) {
    size_t size = (size_t)grid->size + 1;
    int32_t *ways = memset(ARENA_NEW(grid->arena, int32_t, size), UNSEEN, size * sizeof *ways);
    int32_t *open = ARENA_NEW(grid->arena, int32_t, size);
    int32_t *walls = ARENA_NEW(grid->arena, int32_t, size);
    size_t open_count = 0;
    size_t wall_count = 0;
    for (int32_t at = 0; at < grid->size; at++) {
        if (is_among(grid, &grid->route->goals, at)) {
            ways[at] = open[open_count++] = at;
        }
    }
    for (size_t done = 0, broken = 0; done < open_count; done++) {
        *last = open[done];
        for (int side = 0; side < SIDES; side++) {
            int32_t to = neighbour(grid, *last, side, 1);
            if (to == NONE || ways[to] != UNSEEN) {
                continue;
            }
            if (!is_among(grid, &grid->route->walls, to)) {
                ways[to] = *last;
                open[open_count++] = to;
            } else if (locked && !locked[to]) {
                ways[to] = *last;
                walls[wall_count++] = to;
            }
        }
        for (bool stuck = done + 1 == open_count; stuck && broken < wall_count; broken++) {
            open[open_count++] = walls[broken];
        }
    }
    return ways;
}

static bool check_grid(Arena *scratch, Cursor *cursor, const Fact *fact, Group rows,
                       Violation *violation) {
    Grid grid = grid_new(scratch, route_of(fact), &cursor->input->columns[fact->subjects[0]], rows);
    const int32_t *ways = find_ways(&grid, NULL, &(int32_t){0});
    for (int32_t at = 0; at < grid.size; at++) {
        if (is_among(&grid, &grid.route->starts, at) && ways[at] == UNSEEN) {
            violation->in_string = true;
            violation->letter = (size_t)(at - grid.starts[grid.row_of[at]]);
            return violation_at(violation, rows.start + (size_t)grid.row_of[at],
                                "has no path to a goal");
        }
    }
    return true;
}

static bool check(Cursor *cursor, const Fact *fact, Violation *violation) {
    return check_each_group(cursor, fact, violation, check_grid);
}

// The corridors of a maze, which is one tree through every other square of every other row. A
// depth-first search makes them long and winding.
static void dig_maze(const Grid *grid, Random *random, bool *open) {
    int32_t *stack = ARENA_NEW(grid->arena, int32_t, (size_t)grid->size + 1);
    open[0] = true;
    for (size_t depth = 1; depth > 0;) {
        int32_t at = stack[depth - 1];
        int sides[SIDES];
        size_t count = 0;
        for (int side = 0; side < SIDES; side++) {
            int32_t to = neighbour(grid, at, side, 2);
            sides[count] = side;
            count += to != NONE && !open[to] && neighbour(grid, at, side, 1) != NONE;
        }
        if (count == 0) {
            depth--;
            continue;
        }
        int side = sides[random_below(random, count)];
        stack[depth] = neighbour(grid, at, side, 2);
        open[neighbour(grid, at, side, 1)] = open[stack[depth++]] = true;
    }
}

// One corridor that runs to and fro, along the rows or along the columns.
static void dig_snake(const Grid *grid, bool upright, bool *open) {
    for (int32_t at = 0; at < grid->size; at++) {
        int32_t row = grid->row_of[at];
        int32_t lane = upright ? at - grid->starts[row] : row;
        int end = (upright ? 2 : 0) + (lane % 4 == 3);
        open[at] = lane % 2 == 0 || neighbour(grid, at, end, 1) == NONE;
    }
}

// Moves the only square with one of these characters to `to`, if both squares are free to change.
static void move_only(Grid *grid, const bool *locked, const Letters *letters, int32_t to) {
    int32_t from = NONE;
    size_t count = 0;
    for (int32_t at = 0; at < grid->size; at++) {
        from = is_among(grid, letters, at) ? at : from;
        count += is_among(grid, letters, at);
    }
    if (count == 1 && !locked[from] && !locked[to]) {
        char letter = grid->text[from];
        grid->text[from] = grid->text[to];
        grid->text[to] = letter;
    }
}

typedef enum { NOISE, FIELD, SNAKE, MAZE } Terrain;

static Terrain choose_terrain(TextDraft *draft) {
    static const Terrain terrains[] = {NOISE, FIELD, SNAKE, MAZE, MAZE};
    if (draft->shape == SHAPE_UNIFORM) {
        return terrains[random_below(draft->random, COUNT_OF(terrains))];
    }
    return draft->shape == SHAPE_PERIODIC ? SNAKE : draft->shape == SHAPE_EXTREMES ? MAZE : NOISE;
}

// Lays the walls anew, and puts a single start as far from a single goal as it can be.
static void lay_out(Grid *grid, TextDraft *draft, Terrain terrain, const Letters *floors) {
    const Route *route = grid->route;
    bool *open = ARENA_NEW(grid->arena, bool, (size_t)grid->size + 1);
    if (terrain == MAZE) {
        dig_maze(grid, draft->random, open);
    } else if (terrain == SNAKE) {
        dig_snake(grid, random_below(draft->random, 2), open);
    }
    size_t percent = (size_t)random_between(draft->random, 5, 40);
    move_only(grid, draft->locked, &route->goals, 0);
    for (int32_t at = 0; at < grid->size; at++) {
        bool is_open = terrain == FIELD ? random_below(draft->random, 100) >= percent : open[at];
        if (!draft->locked[at] && is_among(grid, is_open ? &route->walls : floors, at)) {
            grid->text[at] = draft_pick(draft, is_open ? floors : &route->walls);
        }
    }
    int32_t farthest = NONE;
    find_ways(grid, NULL, &farthest);
    if (farthest != NONE && is_among(grid, floors, farthest)) {
        move_only(grid, draft->locked, &route->starts, farthest);
    }
}

static void plant(TextDraft *draft, const Fact *fact) {
    SCOPED_ARENA Arena scratch = {0};
    const Route *route = route_of(fact);
    Grid grid = grid_new(&scratch, route, draft->column, draft->rows);
    Letters floors;
    for (size_t letter = 0; letter < COUNT_OF(floors.has); letter++) {
        floors.has[letter] =
            !route->walls.has[letter] && !route->starts.has[letter] && !route->goals.has[letter];
    }
    bool has_floor = draft_pick(draft, &floors);
    Terrain terrain = choose_terrain(draft);
    if (terrain != NOISE && grid.size && grid.starts[1] && has_floor &&
        draft_pick(draft, &route->walls)) {
        lay_out(&grid, draft, terrain, &floors);
    }
    int32_t *ways = find_ways(&grid, draft->locked, &(int32_t){0});
    for (int32_t start = 0; start < grid.size; start++) {
        // A way is followed once: it is marked UNSEEN behind the walk.
        for (int32_t at = start; is_among(&grid, &route->starts, start) && ways[at] != UNSEEN;) {
            if (is_among(&grid, &route->walls, at)) {
                grid.text[at] = draft_pick(draft, has_floor ? &floors : &route->goals);
            }
            draft->locked[at] = true;
            int32_t next = ways[at];
            ways[at] = UNSEEN;
            at = next;
        }
    }
    memcpy(draft->text, grid.text, (size_t)grid.size);
}

static const PlantOps planting = {plant, PLANT_PATHS};

static const FactKind kind = FACT_KIND("grid path", check, explain_letter, .planting = &planting);

static const char remedy[] = "write it like reaches(g, \"S\", \"G\", wall=\"#\")";

// Takes `, "abc"` or `, key="abc"`.
static bool parse_set(Parser *parser, const char *key, Letters *into) {
    if (!parser_expect(parser, ",", remedy) ||
        (key && !(parser_expect(parser, key, remedy) && parser_expect(parser, "=", remedy)))) {
        return false;
    }
    const Letters *letters = parser_letters(parser);
    if (letters) {
        *into = *letters;
    }
    return letters != NULL;
}

static void imply_present(Parser *parser, const Variable *grid, const Letters *letters,
                          const Token *set) {
    const Expr *count = expr_new(
        parser->maker, (Expr){EXPR_COUNT, grid->expr->variable, grid->scope, .letters = letters});
    Fact fact =
        fact_comparison(parser->maker.grammar, expr_number(parser->maker, 1), LESS_OR_EQUAL, count);
    fact.names[1] = arena_format(parser->maker.arena, "count(%s, \"%s\")", grid->name, set->text);
    fact.implied = true;
    parser_add(parser, fact);
}

static bool parse(Parser *parser) {
    const Token *first = parser->token;
    parser->token += 2;
    Route *route = ARENA_NEW(parser->maker.arena, Route, 1);
    const Variable *grid = parse_grid(parser, remedy);
    if (!grid || !parse_set(parser, NULL, &route->starts) ||
        !parse_set(parser, NULL, &route->goals) || !parse_set(parser, "wall", &route->walls) ||
        !parser_expect(parser, ")", remedy)) {
        return false;
    }
    for (size_t letter = 0; letter < COUNT_OF(route->walls.has); letter++) {
        if (route->starts.has[letter] + route->goals.has[letter] + route->walls.has[letter] > 1) {
            return parser_fail(parser, first, "give starts, goals and walls different characters",
                               "`%c` has two roles here", (char)letter);
        }
    }
    imply_present(parser, grid, &route->starts, first + 4);
    imply_present(parser, grid, &route->goals, first + 6);
    parser_add(parser, (Fact){.kind = &kind,
                              .subjects = &grid->expr->variable,
                              .subject_count = 1,
                              .details = {(const char *)route, sizeof *route}});
    return true;
}

// On a graph, `reaches` has numbers for its arguments.
static size_t recognise(const Parser *parser) {
    const Token *token = parser->token;
    return token_is(token, "reaches") && token_is(token + 1, "(") &&
                   parser_at_string(parser, token + 2)
               ? 3
               : 0;
}

const FactSyntax grid_path_syntax = {.recognise = recognise, .parse = parse};
