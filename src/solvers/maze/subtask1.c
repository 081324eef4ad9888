// For k <= 10^6: write down the first 10^6 moves. Gives up on a larger k. Time O(n + q + 10^6).
#include <stdio.h>

enum { MAX_ROOMS = 100000, MAX_MOVES = 1000000 };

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
    trail[0] = 1;
    while (queries-- > 0) {
        long long moves = read_number();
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
