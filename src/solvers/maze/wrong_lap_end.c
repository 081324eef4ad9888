// Wrong: takes the last move of an early lap for the first of the next, with >= where > is
// right. Otherwise as subtask3.c. Time O(q n).
#include <stdio.h>

enum { MAX_ROOMS = 100000 };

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

static int room_after(const Tour *tour, const int *added, long long moves) {
    int lap = 0, length = added[0], place = 0;
    while (length < tour->length && moves >= length) {
        moves -= length;
        length += added[++lap];
    }
    for (long long left = (moves - 1) % length + 1; place < tour->length; place++) {
        left -= tour->lap[place] <= lap;
        if (left <= 0) {
            break;
        }
    }
    return tour->room[place];
}

int main(void) {
    static Tour tour;
    static int added[MAX_ROOMS];
    if (!freopen("MAZE.INP", "r", stdin) || !freopen("MAZE.OUT", "w", stdout)) {
        return 1;
    }
    int room_count = (int)read_number(), queries = (int)read_number();
    read_rooms(&tour, room_count);
    explore(&tour, 1, 0, 0);
    for (int place = 0; place < tour.length; place++) {
        added[tour.lap[place]]++;
    }
    while (queries-- > 0) {
        printf("%d\n", room_after(&tour, added, read_number()));
    }
    return 0;
}
