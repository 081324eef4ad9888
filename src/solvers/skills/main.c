// Sort the levels, and let cost[i] be the hours that lift the topics before i to level[i]. A budget
// k reaches the last i with cost[i] <= k, and what is left is shared among those i + 1 topics.
//
// Time O(N + Q log N), with a radix sort; memory O(N). Most of the work is text, so numbers are
// read and written eight digits at a time.
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { MAX_TOPICS = 400000, RADIX_BITS = 10, RADIX = 1 << RADIX_BITS, BATCH = 32 };
enum { CHUNK = 1 << 16, LONGEST_NUMBER = 32 };

typedef struct {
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
    reader->end = kept + fread(reader->bytes + kept, 1, CHUNK - kept, stdin);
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

typedef struct {
    size_t length;
    char bytes[CHUNK + LONGEST_NUMBER];
} Writer;

// The inverse of join_digits. Multiplying and shifting divides every lane by 100, then by 10.
static inline uint64_t split_digits(uint64_t value) {
    uint64_t fours = value / 10000 | (value % 10000) << 32;
    uint64_t high = (fours * 10486 >> 20) & 0x0000007F0000007F;
    uint64_t pairs = high | (fours - high * 100) << 16;
    high = (pairs * 103 >> 10) & 0x000F000F000F000F;
    return high | (pairs - high * 10) << 8;
}

static inline void write_digits(Writer *writer, uint64_t digits, unsigned count) {
    uint64_t text = digits | 0x3030303030303030;
    text = load_word((const char *)&text);
    memcpy(writer->bytes + writer->length, &text, sizeof text);
    writer->length += count;
}

static void writer_flush(Writer *writer) {
    fwrite(writer->bytes, 1, writer->length, stdout);
    writer->length = 0;
}

static inline void write_line(Writer *writer, uint64_t value) {
    uint64_t groups[2];
    int count = 0;
    for (; value >= 100000000; value /= 100000000) {
        groups[count++] = value % 100000000;
    }
    uint64_t digits = split_digits(value);
    // The added bit keeps the last digit, so that zero is written as 0.
    unsigned zeros = (unsigned)__builtin_ctzll(digits | 1ULL << 56) / 8;
    write_digits(writer, digits >> 8 * zeros, 8 - zeros);
    while (count > 0) {
        write_digits(writer, split_digits(groups[--count]), 8);
    }
    writer->bytes[writer->length++] = '\n';
    if (writer->length >= CHUNK) {
        writer_flush(writer);
    }
}

typedef struct {
    uint32_t count;
    uint32_t level[MAX_TOPICS];
    // The sort is over before the costs are needed, and fresh pages are slow.
    union {
        uint32_t unsorted[2][MAX_TOPICS];
        uint64_t cost[MAX_TOPICS];
    };
} Topics;

// One stable pass of the radix sort; tally counts the values by their digit at this shift.
static void distribute(const uint32_t *from, uint32_t *to, uint32_t count, const uint32_t *tally,
                       int shift) {
    uint32_t place[RADIX] = {0};
    for (int digit = 1; digit < RADIX; digit++) {
        place[digit] = place[digit - 1] + tally[digit - 1];
    }
    for (uint32_t i = 0; i < count; i++) {
        to[place[(from[i] >> shift) % RADIX]++] = from[i];
    }
}

static void read_topics(Reader *reader, Topics *topics) {
    uint32_t tally[3][RADIX] = {{0}};
    for (uint32_t i = 0; i < topics->count; i++) {
        uint32_t level = (uint32_t)read_number(reader);
        topics->unsorted[0][i] = level;
        tally[0][level % RADIX]++;
        tally[1][(level >> RADIX_BITS) % RADIX]++;
        tally[2][(level >> 2 * RADIX_BITS) % RADIX]++;
    }
    distribute(topics->unsorted[0], topics->unsorted[1], topics->count, tally[0], 0);
    distribute(topics->unsorted[1], topics->unsorted[0], topics->count, tally[1], RADIX_BITS);
    distribute(topics->unsorted[0], topics->level, topics->count, tally[2], 2 * RADIX_BITS);
    topics->cost[0] = 0;
    for (uint32_t i = 1; i < topics->count; i++) {
        uint64_t rise = topics->level[i] - topics->level[i - 1];
        topics->cost[i] = topics->cost[i - 1] + rise * i;
    }
}

// The binary searches of a batch advance in step and without branches, so their cache misses
// overlap.
static void answer_batch(const Topics *topics, Reader *reader, Writer *writer, uint32_t size) {
    uint64_t hours[BATCH];
    uint32_t last[BATCH] = {0};
    for (uint32_t i = 0; i < size; i++) {
        hours[i] = read_number(reader);
    }
    for (uint32_t span = topics->count; span > 1; span -= span / 2) {
        for (uint32_t i = 0; i < size; i++) {
            uint32_t middle = last[i] + span / 2;
            last[i] = topics->cost[middle] <= hours[i] ? middle : last[i];
        }
    }
    uint64_t answers[BATCH];
    for (uint32_t i = 0; i < size; i++) {
        answers[i] = topics->level[last[i]] + (hours[i] - topics->cost[last[i]]) / (last[i] + 1);
    }
    for (uint32_t i = 0; i < size; i++) {
        write_line(writer, answers[i]);
    }
}

int main(void) {
    static Reader reader;
    static Writer writer;
    static Topics topics;
    topics.count = (uint32_t)read_number(&reader);
    uint32_t queries = (uint32_t)read_number(&reader);
    read_topics(&reader, &topics);
    for (uint32_t done = 0; done < queries; done += BATCH) {
        answer_batch(&topics, &reader, &writer, queries - done < BATCH ? queries - done : BATCH);
    }
    writer_flush(&writer);
    return 0;
}
