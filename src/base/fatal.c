#include "base/fatal.h"

#include "base/error.h"

#include <stdio.h>
#include <unistd.h>

// Both are guarded by the lock of standard output.
static FatalHook *last_word;
static void *last_word_context;

void fatal_set_hook(FatalHook *hook, void *context) {
    flockfile(stdout);
    last_word = hook;
    last_word_context = context;
    funlockfile(stdout);
}

void fatal_exit(const char *cause, const char *remedy) {
    // Never released, so that no other thread can print after this one.
    flockfile(stdout);
    if (last_word) {
        last_word(last_word_context, cause, remedy);
    }
    fflush(stdout);
    fprintf(stderr, "setjudge: %s; %s\n", cause, remedy);
    _exit(FAULT_JUDGE);
}
