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
static const uint64_t EACH_BYTE = 0x0101010101010101;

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
enum { FAN = 16, LEAF = 64, DEPTH = 3, NODES = 1 + FAN + FAN * FAN };

typedef struct {
    int32_t before[NODES][FAN];
    uint64_t leaves[FAN * FAN * FAN];
} MoveSet;

// The loop over a node has a fixed length and no branch, so it compiles to vector instructions.
static void set_add(MoveSet *set, uint32_t move) {
    set->leaves[move / LEAF] |= 1ULL << move % LEAF;
    uint32_t node = NODES + move / LEAF;
#pragma GCC unroll 3
    for (int level = 0; level < DEPTH; level++, node = (node - 1) / FAN) {
        int32_t *before = set->before[(node - 1) / FAN], child = (int32_t)((node - 1) % FAN);
#pragma GCC unroll 4
        for (int32_t other = 0; other < FAN; other++) {
            before[other] += other > child;
        }
    }
}

// Byte i of the result counts the set bits in bytes 0 to i of the word.
static inline uint64_t running_counts(uint64_t word) {
    word -= word >> 1 & 0x55 * EACH_BYTE;
    word = (word & 0x33 * EACH_BYTE) + (word >> 2 & 0x33 * EACH_BYTE);
    return ((word + (word >> 4)) & 0x0F * EACH_BYTE) * EACH_BYTE;
}

// The first of eight small counts, one to a byte, that exceeds `rank`.
static inline uint32_t first_above(uint64_t counts, uint32_t rank) {
    uint64_t above = (counts + (0x7F - rank) * EACH_BYTE) & 0x80 * EACH_BYTE;
    return (uint32_t)__builtin_ctzll(above) / 8;
}

// The place of the set bit that has `rank` set bits below it: first its byte, then the bit.
static inline uint32_t select_bit(uint64_t word, uint32_t rank) {
    uint64_t counts = running_counts(word);
    uint32_t skipped = 8 * first_above(counts, rank);
    uint64_t bit_per_byte = (uint8_t)(word >> skipped) * EACH_BYTE & 0x8040201008040201;
    rank -= (uint8_t)(counts << 8 >> skipped);
    return skipped + first_above(running_counts(bit_per_byte), rank);
}

// The member that has `rank` members before it.
static uint32_t set_select(const MoveSet *set, int32_t rank) {
    uint32_t node = 0;
    for (int level = 0; level < DEPTH; level++) {
        const int32_t *before = set->before[node];
        uint32_t child = 0;
#pragma GCC unroll 4
        for (uint32_t step = FAN / 2; step > 0; step /= 2) {
            child += before[child + step] <= rank ? step : 0;
        }
        rank -= before[child];
        node = node * FAN + child + 1;
    }
    return (node - NODES) * LEAF + select_bit(set->leaves[node - NODES], (uint32_t)rank);
}

// All the rooms' lists lie end to end in slots. A door leads straight to the first slot of the room
// behind it, which halves the cache misses of the tour.
typedef struct {
    uint32_t target : 31, is_last : 1;
} Door;

// A room on the way down from room 1: three of its slots, and the first lap that enters it.
typedef struct {
    uint32_t first, pointer, way_back, lap;
} Visit;

// The moves and the queries are numbered together as events, the moves first.
typedef struct {
    uint32_t tour_length, query_count, last_lap;
    uint32_t neighbours[MAX_MOVES], tour[MAX_MOVES], event_lap[MAX_MOVES + MAX_QUERIES];
    uint64_t lap_start[MAX_ROOMS + 1];
    // Fresh pages are slow, so the later steps reuse the memory of the earlier ones.
    union {
        struct {
            Door doors[MAX_MOVES];
            union {
                uint32_t first_slot[MAX_ROOMS + 2];
                Visit path[MAX_ROOMS];
            };
        };
        struct {
            // A query's place in its lap, then its move of the tour, and at last its room.
            uint32_t answers[MAX_QUERIES];
            uint32_t order[MAX_MOVES + MAX_QUERIES], place[MAX_ROOMS + 1];
        };
    };
} Maze;

static void read_rooms(Maze *maze, Reader *reader, uint32_t count) {
    uint32_t slot = 0;
    for (uint32_t room = 1; room <= count; room++) {
        for (uint64_t degree = read_number(reader); degree > 0; degree--) {
            maze->neighbours[slot++] = (uint32_t)read_number(reader);
        }
        maze->first_slot[room + 1] = slot;
    }
    maze->tour_length = slot;
    for (slot = 0; slot < maze->tour_length; slot++) {
        maze->doors[slot] = (Door){.target = maze->first_slot[maze->neighbours[slot]] & INT32_MAX};
    }
    for (uint32_t room = 1; room <= count; room++) {
        maze->doors[maze->first_slot[room + 1] - 1].is_last = 1;
    }
}

static Visit enter_child(const Door *doors, const Visit *parent) {
    uint32_t first = doors[parent->pointer].target;
    uint32_t back = first + (doors[first].target != parent->first);
    while (doors[back].target != parent->first) {
        back++;
    }
    // A first visit covers the slots after the first one, up to the way back. It misses no child
    // if the way back is the first slot, as it is taken to be in room 1.
    int missed = (parent->way_back != parent->first) &
                 ((parent->pointer == parent->first) | (parent->pointer > parent->way_back));
    return (Visit){first, back, back, parent->lap + (uint32_t)missed};
}

// Walks the final lap, noting each move's slot and the first lap that makes it.
static void trace_tour(Maze *maze) {
    Visit here = {0}, *path = maze->path;
    for (uint32_t move = 0; move < maze->tour_length; move++) {
        here.pointer = maze->doors[here.pointer].is_last ? here.first : here.pointer + 1;
        maze->tour[move] = here.pointer;
        uint32_t lap = here.lap;
        if (path > maze->path && here.pointer == here.way_back) {
            here = *--path;
        } else {
            *path++ = here;
            here = enter_child(maze->doors, &here);
            lap = here.lap;
        }
        maze->event_lap[move] = lap;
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
    for (uint32_t first = 0; first < maze->query_count; first += BATCH) {
        uint32_t left = maze->query_count - first, size = left < BATCH ? left : BATCH;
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
            maze->event_lap[maze->tour_length + first + i] = lap[i];
        }
    }
}

// A stable counting sort by lap, so each lap's moves stay before its queries.
static void sort_events(Maze *maze, uint32_t count) {
    memset(maze->place, 0, (maze->last_lap + 2) * sizeof *maze->place);
    for (uint32_t event = 0; event < count; event++) {
        maze->place[maze->event_lap[event] + 1]++;
    }
    for (uint32_t lap = 1; lap <= maze->last_lap; lap++) {
        maze->place[lap] += maze->place[lap - 1];
    }
    for (uint32_t event = 0; event < count; event++) {
        maze->order[maze->place[maze->event_lap[event]]++] = event;
    }
}

static void answer_queries(Maze *maze) {
    static MoveSet made;
    sort_events(maze, maze->tour_length + maze->query_count);
    // The last lap is the whole tour, so there a place already is a move.
    uint32_t early = maze->last_lap > 0 ? maze->place[maze->last_lap - 1] : 0;
    for (const uint32_t *event = maze->order; event < maze->order + early; event++) {
        if (*event < maze->tour_length) {
            set_add(&made, *event);
        } else {
            uint32_t *answer = &maze->answers[*event - maze->tour_length];
            *answer = set_select(&made, (int32_t)*answer);
        }
    }
    for (uint32_t query = 0; query < maze->query_count; query++) {
        maze->answers[query] = maze->neighbours[maze->tour[maze->answers[query]]];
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
    write_lines(output, maze.answers, maze.query_count);
    return fclose(output) != 0;
}
