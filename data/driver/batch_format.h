// The two files of a batch, which is one ordinary run of a program's fast build. The judge and the
// C driver include this header, and a driver in another language follows it. Numbers are in the
// machine's byte order, and nothing is padded.
//
//     standard input    a BatchHeader; then for each input a uint64_t size and that many bytes
//     standard output   for each input done: a BatchRecord, its output, and its edges
//
// Both are seekable files, and the work folder starts empty. A driver writes each record as soon as
// the input is done. If the process dies, the first input without a whole record counts as not
// finished, and the judge starts a new process for the rest.
#pragma once

#include <stdint.h>

enum { BATCH_MAGIC = 0x31424A53, BATCH_NAME_SIZE = 256 };

// BatchHeader.way
enum { BATCH_BY_RESET, BATCH_BY_FORK };

// BatchHeader.io
enum {
    BATCH_IO_STREAMS, // standard input and output only
    BATCH_IO_FILES,   // the named files, in any letter case; standard input is empty
    BATCH_IO_EITHER,  // both are offered; the output file counts unless it is missing or empty
};

// In Python's struct: "=4I6Q256s256s".
typedef struct {
    uint32_t magic;
    uint32_t way;
    uint32_t io;
    uint32_t stop_early; // if 1, leave after the first input that does not finish
    uint64_t count;
    uint64_t cpu_us; // these five limits are for each input
    uint64_t wall_us;
    uint64_t output_bytes;
    uint64_t memory_bytes;
    uint64_t block_limit;              // 0 for none
    char input_name[BATCH_NAME_SIZE];  // ends with a NUL; empty under BATCH_IO_STREAMS
    char output_name[BATCH_NAME_SIZE]; // the same
} BatchHeader;

// BatchRecord.flags
enum {
    // The program exited by itself within its limits, and wrote the output file if it had to.
    BATCH_FINISHED = 1,
    // This is the process's last record, by choice: the next input is not to blame.
    BATCH_LEAVING = 2,
    // This way cannot serve the program. The record stands for no input, and is the last.
    BATCH_REFUSED = 4,
};

// In Python's struct: "=Ii4Q".
typedef struct {
    uint32_t flags;
    int32_t code; // the exit status
    uint64_t cpu_us;
    uint64_t blocks;
    uint64_t output_size;
    uint64_t edge_count; // each edge is a uint32_t: its hash << BATCH_BUCKET_BITS | its bucket
} BatchRecord;

// The buckets 0 to 7 stand for 1, 2, 3, 4-7, 8-15, 16-31, 32-127, and 128 or more hits.
enum { BATCH_EDGE_BITS = 16, BATCH_BUCKET_BITS = 3 };
