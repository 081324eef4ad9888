// The walk is a series of laps from room 1. A room's first visit ends when its pointer reaches its
// parent, and leaves the pointer there, so every later visit goes round all its children. A child
// thus joins in its parent's first lap or in the next, and each lap is the final Euler tour less
// the rooms that have not joined yet. Find each query's lap and its place in that lap, then go
// through the laps in order, adding their moves to a set that can select its r-th member.
//
// Time O((n + q) log n); memory O(n + q). Nothing recurses, since the depth can reach n.
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { MAX_ROOMS = 100000, MAX_QUERIES = 100000, MAX_MOVES = 2 * MAX_ROOMS };
enum { CHUNK = 1 << 16, LONGEST_NUMBER = 32 };

typedef struct {
    FILE *file;
    size_t next, end;
    char bytes[CHUNK + 8];
} Reader;

// Eight bytes as a word with the first byte lowest, whatever the machine's byte order.
static inline uint64_t load_word(const char *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(word) : word;
}

// The value of eight digits, one to a byte: join neighbours into pairs, fours, then all eight.
static inline uint64_t join_digits(uint64_t digits) {
    digits = (digits * 10 + (digits >> 8)) & 0x00FF00FF00FF00FF;
    digits = (digits * 100 + (digits >> 16)) & 0x0000FFFF0000FFFF;
    return (digits * 10000 + (digits >> 32)) & 0xFFFFFFFF;
}

static void reader_refill(Reader *reader) {
    size_t kept = reader->end - reader->next;
    memmove(reader->bytes, reader->bytes + reader->next, kept);
    reader->next = 0;
    reader->end = kept + fread(reader->bytes + kept, 1, CHUNK - kept, reader->file);
    reader->bytes[reader->end] = '\0';
}

// Moves to the next number and makes sure that all of it is in the buffer.
static inline void reader_skip_blanks(Reader *reader) {
    for (;; reader->next++) {
        if (reader->end - reader->next < LONGEST_NUMBER) {
            reader_refill(reader);
        }
        if (reader->bytes[reader->next] >= '0' || reader->next == reader->end) {
            return;
        }
    }
}

static inline uint64_t read_number(Reader *reader) {
    static const uint32_t power[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000};
    reader_skip_blanks(reader);
    for (uint64_t value = 0;; reader->next += 8) {
        uint64_t digits = load_word(reader->bytes + reader->next) ^ 0x3030303030303030;
        uint64_t blanks = digits & 0xF0F0F0F0F0F0F0F0;
        if (blanks != 0) {
            unsigned length = (unsigned)__builtin_ctzll(blanks) / 8;
            reader->next += length + (reader->next + length < reader->end);
            // Two shifts, because one of 64 bits is undefined.
            return value * power[length] + join_digits(digits << 8 << (56 - 8 * length));
        }
        value = value * 100000000 + join_digits(digits);
    }
}

// Fills the text from its end, which is the order in which division yields digits.
static void write_lines(FILE *file, const uint32_t *values, uint32_t count) {
    enum { LINES = 4096 };
    char text[LINES * sizeof "100000"];
    for (uint32_t first = 0; first < count; first += LINES) {
        char *start = text + sizeof text;
        for (uint32_t i = first + LINES < count ? first + LINES : count; i-- > first;) {
            *--start = '\n';
            for (uint32_t value = values[i]; value > 0; value /= 10) {
                *--start = (char)('0' + value % 10);
            }
        }
        fwrite(start, 1, (size_t)(text + sizeof text - start), file);
    }
}

// A set of moves of the tour, as a tree in which each node has FAN children. For each child, a node
// holds the number of members under the children before it.
enum { FAN_BITS = 4, FAN = 1 << FAN_BITS, LEAF = 64, DEPTH = 3, NODES = 1 + FAN + FAN * FAN };

typedef struct {
    int32_t before[NODES][FAN];
    uint64_t leaves[FAN * FAN * FAN];
} MoveSet;

// The loops over a node have a fixed length and no branch, so they compile to vector instructions.
static void set_add(MoveSet *set, uint32_t move) {
    set->leaves[move / LEAF] |= 1ULL << move % LEAF;
    for (uint32_t node = NODES + move / LEAF; node > 0; node = (node - 1) / FAN) {
        int32_t *before = set->before[(node - 1) / FAN], child = (int32_t)((node - 1) % FAN);
        for (int32_t other = 0; other < FAN; other++) {
            before[other] += other > child;
        }
    }
}

// The place of the set bit that has `rank` set bits below it.
static uint32_t select_bit(uint64_t word, uint32_t rank) {
    const uint64_t each_byte = 0x0101010101010101, top_bits = each_byte << 7;
    uint64_t counts = word - (word >> 1 & 0x55 * each_byte);
    counts = (counts & 0x33 * each_byte) + (counts >> 2 & 0x33 * each_byte);
    // Byte i of totals counts the bits in bytes 0 to i; the first to exceed the rank holds the bit.
    uint64_t totals = ((counts + (counts >> 4)) & 0x0F * each_byte) * each_byte;
    uint64_t exceeds = ((totals | top_bits) - (rank + 1) * each_byte) & top_bits;
    uint32_t skipped = (uint32_t)__builtin_ctzll(exceeds) - 7;
    word >>= skipped;
    for (rank -= (uint8_t)(totals << 8 >> skipped); rank > 0; rank--) {
        word &= word - 1;
    }
    return skipped + (uint32_t)__builtin_ctzll(word);
}

// The member that has `rank` members before it.
static uint32_t set_select(const MoveSet *set, int32_t rank) {
    uint32_t node = 0;
    for (int level = 0; level < DEPTH; level++) {
        uint32_t reached = 0;
        for (int child = 0; child < FAN; child++) {
            reached += set->before[node][child] <= rank;
        }
        rank -= set->before[node][reached - 1];
        node = node * FAN + reached;
    }
    return (node - NODES) * LEAF + select_bit(set->leaves[node - NODES], (uint32_t)rank);
}

// A room's neighbours are in the slots from its `first` up to the next room's.
typedef struct {
    uint32_t first, pointer, parent_slot, lap;
} Room;

// Lists of moves and of queries are chained through arrays; both count from 1, and 0 ends a list.
typedef struct {
    uint32_t new_moves, queries;
} Lap;

typedef struct {
    Room rooms[MAX_ROOMS + 2];
    uint32_t neighbours[MAX_MOVES];
    uint32_t tour_length, tour[MAX_MOVES], next_move[MAX_MOVES];
    uint32_t last_lap;
    Lap laps[MAX_ROOMS];
    uint64_t lap_start[MAX_ROOMS + 1];
    uint32_t query_count, next_query[MAX_QUERIES + 1];
    // A query's place in its lap, until its room is known.
    uint32_t answers[MAX_QUERIES + 1];
} Maze;

static void read_rooms(Maze *maze, Reader *reader, uint32_t count) {
    uint32_t slot = 0;
    for (uint32_t room = 1; room <= count; room++) {
        for (uint64_t degree = read_number(reader); degree > 0; degree--) {
            maze->neighbours[slot++] = (uint32_t)read_number(reader);
        }
        maze->rooms[room + 1].first = slot;
    }
    maze->tour_length = slot;
}

// Enters a child for the first time, through its parent's current slot.
static void enter_child(Maze *maze, uint32_t parent, Room *child) {
    const Room *from = &maze->rooms[parent];
    uint32_t slot = child->first;
    while (maze->neighbours[slot] != parent) {
        slot++;
    }
    child->pointer = child->parent_slot = slot;
    // A first visit covers the slots after the first one, up to the way back. It misses no child
    // if the way back is the first slot, as it is taken to be in room 1.
    int missed = (from->parent_slot != from->first) &
                 ((from->pointer == from->first) | (from->pointer > from->parent_slot));
    child->lap = from->lap + (uint32_t)missed;
}

// Walks the final lap, and files each move under the first lap that makes it.
static void trace_tour(Maze *maze) {
    uint32_t here = 1;
    for (uint32_t move = 1; move <= maze->tour_length; move++) {
        Room *room = &maze->rooms[here];
        room->pointer = room->pointer + 1 == room[1].first ? room->first : room->pointer + 1;
        uint32_t there = maze->neighbours[room->pointer], lap = room->lap;
        if (here == 1 || room->pointer != room->parent_slot) {
            enter_child(maze, here, &maze->rooms[there]);
            lap = maze->rooms[there].lap;
        }
        maze->tour[move] = here = there;
        maze->next_move[move] = maze->laps[lap].new_moves;
        maze->laps[lap].new_moves = move;
        maze->lap_start[lap + 1]++;
        maze->last_lap = lap > maze->last_lap ? lap : maze->last_lap;
    }
    // So far lap_start holds how many moves each lap adds; summing twice gives where it starts.
    uint64_t length = 0;
    for (uint32_t lap = 0; lap < maze->last_lap; lap++) {
        length += maze->lap_start[lap + 1];
        maze->lap_start[lap + 1] = maze->lap_start[lap] + length;
    }
}

// The binary searches of a batch advance in step and without branches, so their cache misses
// overlap.
static void read_queries(Maze *maze, Reader *reader) {
    enum { BATCH = 32 };
    for (uint32_t first = 1; first <= maze->query_count; first += BATCH) {
        uint32_t left = maze->query_count - first + 1, size = left < BATCH ? left : BATCH;
        uint64_t before[BATCH];
        uint32_t lap[BATCH] = {0};
        for (uint32_t i = 0; i < size; i++) {
            before[i] = read_number(reader) - 1;
        }
        for (uint32_t span = maze->last_lap + 1; span > 1; span -= span / 2) {
            for (uint32_t i = 0; i < size; i++) {
                uint32_t middle = lap[i] + span / 2;
                lap[i] = maze->lap_start[middle] <= before[i] ? middle : lap[i];
            }
        }
        for (uint32_t i = 0; i < size; i++) {
            uint64_t place = (before[i] - maze->lap_start[lap[i]]) % maze->tour_length;
            maze->answers[first + i] = (uint32_t)place;
            maze->next_query[first + i] = maze->laps[lap[i]].queries;
            maze->laps[lap[i]].queries = first + i;
        }
    }
}

static void answer_queries(Maze *maze) {
    static MoveSet made;
    for (const Lap *lap = maze->laps; lap <= maze->laps + maze->last_lap; lap++) {
        for (uint32_t move = lap->new_moves; move != 0; move = maze->next_move[move]) {
            set_add(&made, move);
        }
        for (uint32_t query = lap->queries; query != 0; query = maze->next_query[query]) {
            maze->answers[query] = maze->tour[set_select(&made, (int32_t)maze->answers[query])];
        }
    }
}

int main(void) {
    static Reader reader;
    static Maze maze;
    reader.file = fopen("MAZE.INP", "rb");
    if (reader.file == NULL) {
        return 1;
    }
    uint32_t room_count = (uint32_t)read_number(&reader);
    maze.query_count = (uint32_t)read_number(&reader);
    read_rooms(&maze, &reader, room_count);
    trace_tour(&maze);
    read_queries(&maze, &reader);
    fclose(reader.file);
    answer_queries(&maze);
    FILE *output = fopen("MAZE.OUT", "w");
    if (output == NULL) {
        return 1;
    }
    write_lines(output, maze.answers + 1, maze.query_count);
    return fclose(output) != 0;
}
