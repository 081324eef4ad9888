// What a caller of program.h asks to have built, and what it is told about the result.
#pragma once

#include "base/digest.h"
#include "problem/grader.h"

typedef struct Program Program;

typedef struct {
    const char *path;     // a source file, or a folder that holds the sources of one program
    const char *language; // a key of languages.yaml, or null to go by the extension
    bool sanitize;        // with ASan and UBSan, where the language has them
    bool rerun;           // compile again if the cache holds a compile error
    bool fast;            // the variant for fast/batch.h, where the language has one
    bool coverage;        // a fast build that also counts its blocks and edges
    bool precompile;      // make the precompiled header that would serve it; builds_run sets this
    Slice replacement;    // unless empty, is compiled in place of the principal source's text
    // These three may be null. The lists end with a null.
    const char *const *flag_sets; // keys of the language's `flag_sets`; others are passed over
    const char *const *flags;     // further arguments for the compiler
    const char *entry_point;      // the file or class to start in, in place of a guess
    const char *const *resources; // see run/source/resources.h; ends with a null, or is null
    GraderSet graders;            // the one for its language is built with it
} BuildRequest;

typedef struct {
    Digest digest; // changes whenever the program's behaviour may
    bool compiled; // false for a compile error
    bool fast;     // it has a driver, and so runs only through fast/batch.h
    const char *language;
    const char *messages;     // the compiler's, printable and bounded; or ""
    const char *windows_hint; // a note on code that works only on Windows, or null
} ProgramInfo;
