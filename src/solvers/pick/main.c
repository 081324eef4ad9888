// A rank counts the earlier players with a higher score. Read a score as four digits in base 32: a
// higher one shares some leading digits with it and then has a higher digit. So for each prefix,
// count the scores posted so far whose next digit is above each value. A rank is then four
// look-ups.
//
// Time O(N log S + M) for scores up to S. The last digit needs only a bit per score, which keeps
// the tables near 200 KB: on an input of this size a fresh page costs more than the work in it.
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { MAX_PLAYERS = 32676, BASE = 32 };
enum { CHUNK = 1 << 14, LONGEST_NUMBER = 16 };

typedef struct {
    size_t next, end;
    char bytes[CHUNK + 8];
} Reader;

typedef struct {
    size_t length;
    char bytes[CHUNK + LONGEST_NUMBER];
} Writer;

// Converts between eight bytes in memory and a word with the first byte lowest.
static inline uint64_t little_endian(uint64_t word) {
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(word) : word;
}

static void reader_refill(Reader *reader) {
    size_t kept = reader->end - reader->next;
    memmove(reader->bytes, reader->bytes + reader->next, kept);
    reader->next = 0;
    reader->end = kept + fread(reader->bytes + kept, 1, CHUNK - kept, stdin);
    reader->bytes[reader->end] = '\0';
}

// Reads a number of up to seven digits as one word, joining them into pairs, fours, then all.
static inline uint32_t read_number(Reader *reader) {
    for (;; reader->next++) {
        if (reader->end - reader->next < LONGEST_NUMBER) {
            reader_refill(reader);
        }
        if (reader->next == reader->end) {
            return 0;
        }
        if (reader->bytes[reader->next] >= '0') {
            break;
        }
    }
    uint64_t digits;
    memcpy(&digits, reader->bytes + reader->next, sizeof digits);
    digits = little_endian(digits) ^ 0x3030303030303030;
    unsigned length = (unsigned)__builtin_ctzll(digits & 0xF0F0F0F0F0F0F0F0) / 8;
    reader->next += length + (reader->next + length < reader->end);
    digits <<= 64 - 8 * length;
    digits = (digits * 10 + (digits >> 8)) & 0x00FF00FF00FF00FF;
    digits = (digits * 100 + (digits >> 16)) & 0x0000FFFF0000FFFF;
    return (uint32_t)(digits * 10000 + (digits >> 32));
}

static void writer_flush(Writer *writer) {
    fwrite(writer->bytes, 1, writer->length, stdout);
    writer->length = 0;
}

// Writes a number from 1 to 99,999 as one word, less its leading zeros.
static inline void write_line(Writer *writer, uint32_t value) {
    uint64_t digits = value / 10000 | (value / 1000 % 10) << 8 | (value / 100 % 10) << 16 |
                      (value / 10 % 10) << 24 | (uint64_t)(value % 10) << 32;
    unsigned zeros = (unsigned)__builtin_ctzll(digits) / 8;
    uint64_t text = little_endian((digits | 0x0A3030303030) >> 8 * zeros);
    memcpy(writer->bytes + writer->length, &text, sizeof text);
    writer->length += 6 - zeros;
    if (writer->length >= CHUNK) {
        writer_flush(writer);
    }
}

typedef struct {
    uint16_t first[BASE], second[BASE][BASE], third[BASE * BASE][BASE];
    uint32_t fourth[BASE * BASE * BASE];
} Board;

// Returns how many scores had a higher digit here, and counts this one for every lower digit. The
// loop has a fixed length and no branch, so it compiles to a few vector instructions.
static inline unsigned post_digit(uint16_t *higher, uint16_t digit) {
    unsigned count = higher[digit];
    for (uint16_t other = 0; other < (uint16_t)BASE; other++) {
        higher[other] = (uint16_t)(higher[other] + (other < digit));
    }
    return count;
}

static unsigned post_score(Board *board, uint32_t score) {
    uint32_t three = score / BASE, two = three / BASE, one = two / BASE;
    unsigned higher = post_digit(board->first, one % BASE) +
                      post_digit(board->second[one], two % BASE) +
                      post_digit(board->third[two], three % BASE) +
                      (unsigned)__builtin_popcount(board->fourth[three] >> score % BASE);
    board->fourth[three] |= 1U << score % BASE;
    return higher + 1;
}

int main(void) {
    static Reader reader;
    static Writer writer;
    static Board board;
    static uint16_t ranks[MAX_PLAYERS + 1];
    // Both sides have their own buffer.
    setvbuf(stdin, NULL, _IONBF, 0);
    setvbuf(stdout, NULL, _IONBF, 0);
    uint32_t players = read_number(&reader), queries = read_number(&reader);
    for (uint32_t player = 1; player <= players; player++) {
        ranks[player] = (uint16_t)post_score(&board, read_number(&reader));
    }
    while (queries-- > 0) {
        write_line(&writer, ranks[read_number(&reader)]);
    }
    writer_flush(&writer);
    return 0;
}
