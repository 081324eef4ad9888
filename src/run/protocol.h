// What the judge and a supervisor say to each other, over a socket that keeps message boundaries.
// The judge sends one Setup and gets a Greeting; after that, each Order gets one Outcome. Closing
// the socket ends the supervisor and everything that it started.
#pragma once

#include "run/runner.h"
#include "run/trusted.h"

#include <limits.h>
#include <sys/types.h>

enum {
    SUPERVISOR_SOCKET = 3, // the descriptor on which a supervisor finds its socket
    MESSAGE_FD_LIMIT = 4,
    STRINGS_LIMIT = 64 << 10, // bytes of strings after a Setup or an Order
    WORD_LIMIT = 1024,        // arguments, and variables
    VIEW_LIMIT = 64,
    ERRORS_HEAD = 16 << 10, // how much of standard error is kept, from each end
    ERRORS_TAIL = 1 << 10,
};

// Why the supervisor could not do its work. Without a step, it could.
typedef struct {
    int number;   // an errno, or 0
    bool on_disk; // the cache's disk is to blame, and not the kernel
    char step[123];
} Failure;

// The strings are the folder for scratch folders, then the paths that programs may read.
typedef struct {
    Isolation isolation;
    bool builds;      // for compilers, which start processes and make folders
    int landlock_abi; // the newest version to use
    int view_count;
    char strings[STRINGS_LIMIT];
} Setup;

// The descriptors that come with a Greeting.
enum { GREETING_INPUT, GREETING_OUTPUT, GREETING_WORK, GREETING_PROGRAM, GREETING_FDS };

typedef struct {
    Failure failure;
    bool listens;        // it hears which names a program opens
    char home[PATH_MAX]; // holds the folders "work" and "program", as programs see them
} Greeting;

// The first descriptors that come with a `piped` Order. The last is a Duet.
enum { PIPED_INPUT, PIPED_OUTPUT, PIPED_DUET, PIPED_FDS };

// Shared by the two supervisors of an interaction. A program that waits for a starved partner is
// not idle by its own fault.
typedef struct {
    _Atomic int64_t starved_us[2]; // by RunRole
} Duet;

// The strings are the input file's name or "", the arguments, then the variables.
typedef struct {
    int64_t cpu_us;
    int64_t wall_us;
    int64_t memory_bytes;
    int64_t output_bytes;
    int64_t input_bytes;
    int64_t laid_bytes; // what the judge put into the work folder
    RunRole role;
    bool only_room; // run nothing: make room in the work folder for `laid_bytes`
    bool piped;
    bool empty_input;    // standard input is empty, whatever the input file holds
    bool uses_names;     // there are files to find in any letter case
    bool by_descriptor;  // run the last executable sent, not the first argument
    bool new_executable; // the last descriptor is an executable
    int argument_count;
    int variable_count;
    char strings[STRINGS_LIMIT];
} Order;

typedef struct {
    Failure failure;
    RunEnd end;
    int code;
    int64_t cpu_us;
    int64_t wall_us;
    int64_t memory_kib;
    int64_t ended_at;
    int64_t output_bytes;
    bool touched; // the work folder may have changed
    size_t head_size;
    size_t tail_size; // follows the head, if there was more than fits it
    char errors[ERRORS_HEAD + ERRORS_TAIL];
} Outcome;

typedef struct {
    int fds[MESSAGE_FD_LIMIT];
    size_t count;
} Descriptors;

// Sends one message, with descriptors unless `passed` is null. Sets errno on failure.
bool message_send(Pass pass, int socket, const void *data, size_t size, const Descriptors *passed);
// Waits for one message and returns its size: 0 once the other side is gone, -1 with errno set.
ssize_t message_receive(Pass pass, int socket, void *data, size_t capacity, Descriptors *passed);
// Closes them all.
void descriptors_close(Descriptors *descriptors);
