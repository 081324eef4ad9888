// Walk one move at a time, stopping at each k in rising order. Time O(n + q log q + largest k).
#include <stdio.h>
#include <stdlib.h>

enum { MAX_ROOMS = 100000, MAX_QUERIES = 100000 };

static long long read_number(void) {
    long long value;
    return scanf("%lld", &value) == 1 ? value : 0;
}

typedef struct {
    int *neighbours;
    int degree, pointer;
} Room;

static void read_rooms(Room *rooms, int count) {
    static int lists[2 * MAX_ROOMS];
    int *unused = lists;
    for (int room = 1; room <= count; room++) {
        rooms[room] = (Room){.neighbours = unused, .degree = (int)read_number()};
        for (int i = 0; i < rooms[room].degree; i++) {
            *unused++ = (int)read_number();
        }
    }
}

static int leave(Room *room) {
    room->pointer = room->pointer + 1 == room->degree ? 0 : room->pointer + 1;
    return room->neighbours[room->pointer];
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

int main(void) {
    static Room rooms[MAX_ROOMS + 1];
    static Query queries[MAX_QUERIES];
    static int answers[MAX_QUERIES];
    if (!freopen("MAZE.INP", "r", stdin) || !freopen("MAZE.OUT", "w", stdout)) {
        return 1;
    }
    int room_count = (int)read_number(), query_count = (int)read_number(), here = 1;
    read_rooms(rooms, room_count);
    read_sorted_queries(queries, query_count);
    long long moves = 0;
    for (int i = 0; i < query_count; i++) {
        for (; moves < queries[i].moves; moves++) {
            here = leave(&rooms[here]);
        }
        answers[queries[i].index] = here;
    }
    for (int i = 0; i < query_count; i++) {
        printf("%d\n", answers[i]);
    }
    return 0;
}
