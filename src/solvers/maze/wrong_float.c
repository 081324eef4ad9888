// Wrong: after n (n - 1) moves the walk repeats, but the remainder is taken with fmodf, and a float
// holds only 24 bits of k. Gives up on a walk too long to store. Time O(n^2 + q).
#include <math.h>
#include <stdio.h>

enum { MAX_ROOMS = 100000, MAX_MOVES = 5000000 };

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

int main(void) {
    static Room rooms[MAX_ROOMS + 1];
    static int trail[MAX_MOVES + 1];
    if (!freopen("MAZE.INP", "r", stdin) || !freopen("MAZE.OUT", "w", stdout)) {
        return 1;
    }
    int room_count = (int)read_number(), queries = (int)read_number(), made = 0;
    read_rooms(rooms, room_count);
    long long period = 2LL * (room_count - 1), settled = room_count * period / 2;
    trail[0] = 1;
    while (queries-- > 0) {
        long long moves = read_number();
        if (moves > settled) {
            moves = settled + (long long)fmodf((float)(moves - settled), (float)period);
        }
        if (moves > MAX_MOVES) {
            return 1;
        }
        for (; made < moves; made++) {
            trail[made + 1] = leave(&rooms[trail[made]]);
        }
        printf("%d\n", trail[moves]);
    }
    return 0;
}
