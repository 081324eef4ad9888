// Everything that a build depends on, and the digest of it all, under which the result is cached.
#pragma once

#include "run/build/build_request.h"
#include "run/build/builder.h"
#include "run/source/sources.h"

typedef struct {
    Sources sources;
    const InstalledLanguage *installed;
    Words flags;       // added to the end of the compiler's command
    Words plain_flags; // the same, without those of a fast build
    bool sanitized;    // sanitisers were asked for, and the language has them
    bool precompile;   // as in BuildRequest
    bool rerun;        // the same
    Digest key;
    bool fast;                // `sources` holds a driver; see fast_build.h
    size_t driver_file_count; // how many of their last files are the driver's
    // Why it is a compile error whatever its text: its language has no grader. Else null.
    const char *refusal;
    // See grader_objects.h.
    bool makes_object; // the compiler's "program" is an object file, to be kept as its one file
    const char *quoted_names; // in the sources of the objects that it links; or null
} BuildInputs;

// The digest of complete inputs.
Digest build_key(const ProgramBuilder *builder, const BuildInputs *inputs);
// Reads a request's sources from disk, then does build_inputs_complete unless there is a `refusal`.
bool build_inputs_read(Arena *arena, ProgramBuilder *builder, const BuildRequest *request,
                       BuildInputs *inputs, Error *error);
// For inputs whose `sources` and `flags` are set: finds their compiler, and computes the key.
bool build_inputs_complete(ProgramBuilder *builder, bool sanitize, BuildInputs *inputs,
                           Error *error);
