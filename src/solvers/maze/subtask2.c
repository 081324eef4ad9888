// For n <= 2000: every lap adds a room, so after n (n - 1) moves the walk has the period 2 (n - 1).
// Bring each k down to the first period after that, and walk. Time O(n^2 + q log q).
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

int main(void) {
    static Room rooms[MAX_ROOMS + 1];
    static Query queries[MAX_QUERIES];
    static int answers[MAX_QUERIES];
    if (!freopen("MAZE.INP", "r", stdin) || !freopen("MAZE.OUT", "w", stdout)) {
        return 1;
    }
    int room_count = (int)read_number(), query_count = (int)read_number(), here = 1;
    if (room_count < 2) {
        return 1;
    }
    read_rooms(rooms, room_count);
    long long period = 2LL * (room_count - 1), settled = room_count * period / 2, made = 0;
    for (int i = 0; i < query_count; i++) {
        long long moves = read_number();
        queries[i] = (Query){moves > settled ? settled + (moves - settled) % period : moves, i};
    }
    qsort(queries, (size_t)query_count, sizeof *queries, by_moves);
    for (int i = 0; i < query_count; i++) {
        for (; made < queries[i].moves; made++) {
            here = leave(&rooms[here]);
        }
        answers[queries[i].index] = here;
    }
    for (int i = 0; i < query_count; i++) {
        printf("%d\n", answers[i]);
    }
    return 0;
}
