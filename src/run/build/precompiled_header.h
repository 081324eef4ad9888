// Decides whether a precompiled header can serve a program, and how that header is made.
//
// It serves a lone source that starts by including one of its language's `precompiled_headers`. It
// is made by compiling that #include alone, under the source's name, with the same flags and beside
// the same files. The compiler is then in the state that it would have reached in the source.
// A header of the grader may come before that #include. The two are then precompiled as one.
#pragma once

#include "run/build/build_key.h"

typedef struct {
    Digest key;
    const char *name;      // such as "bits/stdc++.h"
    const char *file_name; // such as "bits/stdc++.h.gch"
    bool is_local;         // it stands for one of the program's own files, as testlib.h is
    // What to compile in order to make it.
    Sources sources;
    Words flags;
} PrecompiledHeader;

// False if none can serve the program.
bool precompiled_header_for(Arena *arena, const ProgramBuilder *builder, const BuildInputs *inputs,
                            PrecompiledHeader *header);
// Whether a compiler that used the header might have worded these messages otherwise without it.
bool precompiled_header_shows_in(const PrecompiledHeader *header, const char *messages);
