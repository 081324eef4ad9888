// The messages between the judge and a supervisor, sent over a socket that keeps message
// boundaries:
//
//     judge             supervisor
//     SetupRequest  ->                 once: build the sandbox
//                   <-  SetupReply
//     LaunchRequest ->                 for each run: start a program and measure it
//                   <-  LaunchReply
//
// Closing the socket ends the supervisor and everything that it started. A message is sent only as
// far as its last array is filled.
#pragma once

#include "base/memory.h"
#include "run/protocol/run_types.h"
#include "run/protocol/trusted.h"

#include <limits.h>
#include <sys/types.h>

enum {
    SUPERVISOR_SOCKET = 3,              // the descriptor on which a supervisor finds its socket
    FIFO_LIMIT = 2 * RUN_PROCESS_LIMIT, // that one program is given
    MESSAGE_FD_LIMIT = FIFO_LIMIT + 2,  // descriptors sent with one message
    STRINGS_LIMIT = 64 << 10,           // bytes of strings in one request
    WORD_LIMIT = 1024,      // a program's arguments, and likewise its environment variables
    READABLE_LIMIT = 64,    // paths that a sandbox's programs may read
    ERRORS_HEAD = 16 << 10, // bytes kept from the start of standard error
    ERRORS_TAIL = 1 << 10,  // and from its end
};

// What the supervisor failed to do. This is always the judge's fault, never the program's.
typedef struct {
    int number;          // an errno, or 0
    bool on_disk;        // the cache's disk is to blame, and not the isolation mode
    bool blames_machine; // `step` is a whole sentence on how the machine spoilt the run
    char step[122];      // completes "the supervisor cannot ..."; empty if nothing failed
} SupervisorFailure;

static inline bool failure_is_set(const SupervisorFailure *failure) {
    return failure->step[0] != '\0';
}

typedef struct {
    Isolation isolation;
    bool for_compiler; // its programs may start processes and make folders
    int landlock_abi;  // the newest version to use
    int readable_count;
    // Each ends with a NUL: the folder in which to make a scratch folder, then the paths that
    // programs may read.
    char strings[STRINGS_LIMIT];
} SetupRequest;

// The descriptors that come with a SetupReply.
enum {
    SANDBOX_FD_INPUT,   // the file behind standard input
    SANDBOX_FD_OUTPUT,  // the file behind standard output
    SANDBOX_FD_WORK,    // the work folder, in which programs start
    SANDBOX_FD_PROGRAM, // the folder for an interpreted program's files
    SANDBOX_FD_COUNT,
};

typedef struct {
    SupervisorFailure failure;
    bool has_listener;   // seccomp tells the supervisor which file names a program uses
    char home[PATH_MAX]; // holds the folders "work" and "program", as programs see them
} SetupReply;

// In an interaction, the first descriptor that comes with a LaunchRequest is a file that holds a
// SharedParties. Then come either the two of a `piped` run, in this order, or the writing ends of
// its FIFOs.
enum { PIPED_INPUT, PIPED_OUTPUT, PIPED_FD_COUNT };

// What the supervisor of one party of an interaction tells the others.
typedef struct {
    // How long it has waited for a core. A solution is not called idle while its interactor cannot
    // get a core to answer.
    _Atomic int64_t starved_us;
    _Atomic int64_t times_asleep;   // samples that found it asleep
    _Atomic int64_t idle_streak;    // the latest samples in a row since which it has hardly run
    _Atomic uint32_t written_fifos; // bit i: it has FIFO i open for writing alone
    _Atomic bool ended;
} PartyState;

typedef struct {
    PartyState parties[PARTY_LIMIT];
} SharedParties;

typedef struct {
    int64_t cpu_us;
    int64_t wall_us;
    int64_t memory_bytes;
    int64_t output_bytes;
    int64_t input_bytes; // the size of the input
    int64_t files_bytes; // the room taken by the files that the judge puts into the work folder
    RunRole role;
    // In an interaction: the number of its parties, else 0; and which this program is. The
    // solution's processes come first, and the tool last.
    int party_count;
    int party;
    int fifo_count;          // FIFOs that the program opens by name
    int first_fifo_argument; // the supervisor puts their names into the arguments from here on
    bool has_manager;        // the tool is a manager, and not an interactor
    bool resize_only;        // run nothing, and only make room in the work folder for `files_bytes`
    bool piped;              // standard input and output are the pipes of an interaction
    bool empty_input;        // standard input is empty, whatever the input file holds
    bool uses_names;         // the program may open files by name, in any letter case
    bool may_fork;           // it is a batch's driver: it may have one child at a time
    bool errors_to_file;     // standard error is RUN_ERRORS_FILE
    bool by_descriptor;      // run the last executable sent, not the path in the first argument
    bool new_executable;     // the last descriptor of this message is an executable
    int argument_count;
    int variable_count;
    // Each ends with a NUL: the input file's name or "", the arguments, then the environment.
    char strings[STRINGS_LIMIT];
} LaunchRequest;

typedef struct {
    SupervisorFailure failure;
    RunEnd end;
    int code;
    int64_t cpu_us;
    int64_t wall_us;
    int64_t memory_kib;
    int64_t ended_at;     // on clock_now's scale
    int64_t output_bytes; // the size of standard output
    bool folder_touched;  // the work folder may have changed
    size_t head_size;     // `errors` starts with this much of the start of standard error
    size_t tail_size;     // then has this much of its end, if the head could not hold it all
    char errors[ERRORS_HEAD + ERRORS_TAIL];
} LaunchReply;

typedef struct {
    int fds[MESSAGE_FD_LIMIT];
    size_t count;
} Descriptors;

// Sends one message, with descriptors unless `passed` is null. Sets errno on failure.
bool message_send(SyscallToken token, int socket, const void *data, size_t size,
                  const Descriptors *passed);
// Waits for one message and returns its size: 0 once the other side is gone, -1 with errno set.
ssize_t message_receive(SyscallToken token, int socket, void *data, size_t capacity,
                        Descriptors *passed);
// Closes every descriptor, and empties the list.
void descriptors_close(Descriptors *descriptors);
