// Usage: laps N Q TREE ORDER MOVES MAX_K SEED
//
// A tree with shuffled room numbers, and values of k that depend on its laps.
//
//   TREE   path, deep (a parent among the last four rooms), caterpillar, or random
//   ORDER  second: every inner room lists its parent second, so it delays all its children by a
//          lap; any: the parent is anywhere
//   MOVES  every: 1, 2, 3 and so on
//          early: uniform, before the walk settles
//          late:  uniform, in the last lap that misses a room
//          ends:  within a move of the end of a lap, before and after the walk settles
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ROOMS = 100000 };

typedef enum { TREE_PATH, TREE_DEEP, TREE_CATERPILLAR, TREE_RANDOM } TreeKind;
typedef enum { ORDER_SECOND, ORDER_ANY } Order;
typedef enum { MOVES_EVERY, MOVES_EARLY, MOVES_LATE, MOVES_ENDS } MovesKind;

// Nodes count from 0, the root, and a parent comes before its children.
typedef struct {
    int count, parent[MAX_ROOMS], degree[MAX_ROOMS], first[MAX_ROOMS], neighbours[2 * MAX_ROOMS];
    // The laps up to the first one that visits every room, and the moves made before each.
    int laps;
    uint64_t lap_start[MAX_ROOMS + 1];
} Tree;

// SplitMix64, reduced to 0..bound-1.
static uint64_t random_below(uint64_t *state, uint64_t bound) {
    uint64_t bits = *state += 0x9E3779B97F4A7C15;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bound > 1 ? (bits ^ (bits >> 31)) % bound : 0;
}

static void shuffle(uint64_t *state, int *values, int count) {
    for (int i = count - 1; i > 0; i--) {
        uint64_t other = random_below(state, (uint64_t)i + 1);
        int value = values[i];
        values[i] = values[other];
        values[other] = value;
    }
}

static int pick_parent(uint64_t *state, TreeKind kind, int node) {
    switch (kind) {
    case TREE_PATH:
        return node - 1;
    case TREE_DEEP:
        return node - 1 - (int)random_below(state, node < 4 ? (uint64_t)node : 4);
    case TREE_CATERPILLAR:
        return (node - 1) / 2 * 2;
    default:
        return (int)random_below(state, (uint64_t)node);
    }
}

// Each list starts with the parent, because a node is linked to it before any child.
static void grow(uint64_t *state, Tree *tree, TreeKind kind) {
    static int filled[MAX_ROOMS];
    for (int node = 1; node < tree->count; node++) {
        tree->parent[node] = pick_parent(state, kind, node);
        tree->degree[node]++;
        tree->degree[tree->parent[node]]++;
    }
    for (int node = 1; node < tree->count; node++) {
        int parent = tree->parent[node];
        tree->first[node] = tree->first[node - 1] + tree->degree[node - 1];
        tree->neighbours[tree->first[node] + filled[node]++] = parent;
        tree->neighbours[tree->first[parent] + filled[parent]++] = node;
    }
}

// Orders a node's list and returns the parent's place in it; 0 for the root.
static int arrange(uint64_t *state, Tree *tree, int node, Order order) {
    int *list = tree->neighbours + tree->first[node], degree = tree->degree[node];
    if (node == 0) {
        shuffle(state, list, degree);
        return 0;
    }
    shuffle(state, list + 1, degree - 1);
    int place = order == ORDER_SECOND ? degree > 1 : (int)random_below(state, (uint64_t)degree);
    list[0] = list[place];
    list[place] = tree->parent[node];
    return place;
}

static void arrange_laps(uint64_t *state, Tree *tree, Order order) {
    static int lap[MAX_ROOMS], joining[MAX_ROOMS];
    for (int node = 0; node < tree->count; node++) {
        int back = arrange(state, tree, node, order);
        for (int place = 0; place < tree->degree[node]; place++) {
            int child = tree->neighbours[tree->first[node] + place];
            if (child > node) {
                lap[child] = lap[node] + (back != 0 && (place == 0 || place > back));
                joining[lap[child]]++;
            }
        }
    }
    for (uint64_t length = 0; joining[tree->laps] > 0; tree->laps++) {
        length += 2 * (uint64_t)joining[tree->laps];
        tree->lap_start[tree->laps + 1] = tree->lap_start[tree->laps] + length;
    }
}

static void write_rooms(uint64_t *state, const Tree *tree) {
    static int node_of[MAX_ROOMS], room_of[MAX_ROOMS];
    for (int i = 0; i < tree->count; i++) {
        node_of[i] = i;
    }
    shuffle(state, node_of + 1, tree->count - 1);
    for (int i = 0; i < tree->count; i++) {
        room_of[node_of[i]] = i + 1;
    }
    for (int i = 0; i < tree->count; i++) {
        int node = node_of[i];
        printf("%d", tree->degree[node]);
        for (int place = 0; place < tree->degree[node]; place++) {
            printf(" %d", room_of[tree->neighbours[tree->first[node] + place]]);
        }
        putchar('\n');
    }
}

// The ends of the last early lap and of the first full one come first, then one in eight is later.
static uint64_t pick_lap_end(uint64_t *state, const Tree *tree, uint64_t index, uint64_t most) {
    uint64_t settled = tree->lap_start[tree->laps], period = 2 * (uint64_t)(tree->count - 1);
    if (index < 6) {
        return (index < 3 ? settled - period : settled) + (index + 1) % 3 - 1;
    }
    uint64_t end = tree->lap_start[1 + random_below(state, (uint64_t)tree->laps)];
    if (index % 8 == 0 && most > settled) {
        end = settled + period * random_below(state, (most - settled) / period + 1);
    }
    return end + random_below(state, 3) - 1;
}

static uint64_t pick_moves(uint64_t *state, const Tree *tree, MovesKind kind, uint64_t index,
                           uint64_t most) {
    const uint64_t *start = tree->lap_start + (tree->laps > 1 ? tree->laps - 2 : 0);
    switch (kind) {
    case MOVES_EVERY:
        return index + 1;
    case MOVES_EARLY:
        return 1 + random_below(state, start[1] < most ? start[1] : most);
    case MOVES_LATE:
        return 1 + start[0] + random_below(state, start[1] - start[0]);
    default:
        return pick_lap_end(state, tree, index, most);
    }
}

// The place of a word in a list that ends with NULL, or -1.
static int find_word(const char *word, const char *const *words) {
    for (int i = 0; words[i] != NULL; i++) {
        if (strcmp(word, words[i]) == 0) {
            return i;
        }
    }
    return -1;
}

static int usage(void) {
    fputs("usage: laps N Q path|deep|caterpillar|random second|any every|early|late|ends MAX_K "
          "SEED\n",
          stderr);
    return 2;
}

int main(int argc, char **argv) {
    static Tree tree;
    if (argc != 8) {
        return usage();
    }
    uint64_t rooms = strtoull(argv[1], NULL, 10), queries = strtoull(argv[2], NULL, 10);
    int kind = find_word(argv[3], (const char *[]){"path", "deep", "caterpillar", "random", NULL});
    int order = find_word(argv[4], (const char *[]){"second", "any", NULL});
    int moves = find_word(argv[5], (const char *[]){"every", "early", "late", "ends", NULL});
    uint64_t most = strtoull(argv[6], NULL, 10), state = strtoull(argv[7], NULL, 10);
    if (rooms < 2 || rooms > MAX_ROOMS || kind < 0 || order < 0 || moves < 0) {
        return usage();
    }
    tree.count = (int)rooms;
    grow(&state, &tree, (TreeKind)kind);
    arrange_laps(&state, &tree, (Order)order);
    printf("%" PRIu64 " %" PRIu64 "\n", rooms, queries);
    write_rooms(&state, &tree);
    for (uint64_t i = 0; i < queries; i++) {
        uint64_t k = pick_moves(&state, &tree, (MovesKind)moves, i, most);
        printf("%" PRIu64 "\n", k >= 1 && k <= most ? k : most);
    }
    return 0;
}
