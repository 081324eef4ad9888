// Wrong: counts the moves of the finished laps in 32 bits, which only a tree deeper than 65,000
// rooms overflows. Otherwise as subtask4.c. Time O((n + q) log n + q log q).
#include <stdio.h>
#include <stdlib.h>

enum { MAX_ROOMS = 100000, MAX_QUERIES = 100000, TREE_SIZE = 1 << 18 };

static long long read_number(void) {
    long long value;
    return scanf("%lld", &value) == 1 ? value : 0;
}

// The moves of the final lap: where each leads, and the first lap that makes it.
typedef struct {
    int start[MAX_ROOMS + 2], neighbours[2 * MAX_ROOMS];
    int length, room[2 * MAX_ROOMS], lap[2 * MAX_ROOMS];
} Tour;

static void read_rooms(Tour *tour, int count) {
    for (int room = 1; room <= count; room++) {
        tour->start[room + 1] = tour->start[room] + (int)read_number();
        for (int i = tour->start[room]; i < tour->start[room + 1]; i++) {
            tour->neighbours[i] = (int)read_number();
        }
    }
}

static void explore(Tour *tour, int room, int parent, int lap) {
    const int *list = tour->neighbours + tour->start[room];
    int degree = tour->start[room + 1] - tour->start[room], back = 0;
    while (parent != 0 && list[back] != parent) {
        back++;
    }
    for (int turn = 1; turn <= degree - (parent != 0); turn++) {
        int slot = (back + turn) % degree;
        int child_lap = lap + (back != 0 && (slot == 0 || slot > back));
        tour->room[tour->length] = list[slot];
        tour->lap[tour->length++] = child_lap;
        explore(tour, list[slot], room, child_lap);
        tour->room[tour->length] = room;
        tour->lap[tour->length++] = child_lap;
    }
}

typedef struct {
    long long moves;
    int index;
} Query;

static int by_moves(const void *left, const void *right) {
    const Query *a = left, *b = right;
    return (a->moves > b->moves) - (a->moves < b->moves);
}

static void read_sorted_queries(Query *queries, int count) {
    for (int i = 0; i < count; i++) {
        queries[i] = (Query){read_number(), i};
    }
    qsort(queries, (size_t)count, sizeof *queries, by_moves);
}

// The current lap. The places that each lap adds are chained, counting from 1.
typedef struct {
    int head[MAX_ROOMS], next[2 * MAX_ROOMS], tree[TREE_SIZE];
    int number, length;
} Lap;

static void start_next_lap(Lap *lap) {
    for (int place = lap->head[lap->number++]; place != 0; place = lap->next[place]) {
        lap->length++;
        for (int node = place; node < TREE_SIZE; node += node & -node) {
            lap->tree[node]++;
        }
    }
}

static int find_place(const Lap *lap, long long earlier) {
    int place = 0;
    for (int step = TREE_SIZE / 2; step > 0; step /= 2) {
        if (lap->tree[place + step] <= earlier) {
            place += step;
            earlier -= lap->tree[place];
        }
    }
    return place;
}

int main(void) {
    static Tour tour;
    static Lap lap;
    static Query queries[MAX_QUERIES];
    static int answers[MAX_QUERIES];
    if (!freopen("MAZE.INP", "r", stdin) || !freopen("MAZE.OUT", "w", stdout)) {
        return 1;
    }
    int room_count = (int)read_number(), query_count = (int)read_number();
    read_rooms(&tour, room_count);
    read_sorted_queries(queries, query_count);
    explore(&tour, 1, 0, 0);
    for (int place = 1; place <= tour.length; place++) {
        lap.next[place] = lap.head[tour.lap[place - 1]];
        lap.head[tour.lap[place - 1]] = place;
    }
    unsigned made = 0;
    for (const Query *query = queries; query < queries + query_count; query++) {
        while (lap.length < tour.length && query->moves > made + (unsigned)lap.length) {
            made += (unsigned)lap.length;
            start_next_lap(&lap);
        }
        answers[query->index] = tour.room[find_place(&lap, (query->moves - made - 1) % lap.length)];
    }
    for (int i = 0; i < query_count; i++) {
        printf("%d\n", answers[i]);
    }
    return 0;
}
