// The inside of a Toolchain, for the files beside this one. Nothing else includes it.
#pragma once

#include "run/build/builder.h"
#include "run/build/built_program.h"
#include "run/toolchain.h"

#include <stdatomic.h>

struct Toolchain {
    Arena arena; // holds the paths; not used once the toolchain is open
    SandboxFactory sandboxes;
    ProgramBuilder builder;
    atomic_bool found_damage; // see toolchain_take_damage

    pthread_mutex_t lock;    // guards all that follows
    Program *programs;       // every program built so far, to be freed with the toolchain
    size_t executable_count; // how many of them have an executable
};
