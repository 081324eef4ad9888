// The languages, as languages.yaml describes them. Every list of words here ends with a null.
#pragma once

#include "base/arena.h"
#include "base/digest.h"
#include "base/error.h"

typedef const char *const *Words;

// How the program's entry point is found, and so what "{main}" stands for.
typedef enum { MAIN_FILE, MAIN_CLASS } MainKind;

// Compiler arguments that a package can ask for by name, such as "dmoj" or "c++20".
typedef struct {
    const char *name;
    Words flags;
} FlagSet;

// A flag set that C and C++ have without an entry in languages.yaml: `stdout` gets no buffer.
#define FLAG_SET_UNBUFFERED "unbuffered"

typedef struct {
    const char *name;
    const char *package; // what to install when its tool is missing
    Words extensions;
    Words fast_driver; // compiles the driver of fast builds; may be empty
    Words fast;        // added to `compile` to link that driver in
    Words fast_script; // the file of data/driver that an interpreter runs for a batch; may be empty
    Words coverage;    // added too, for a fast build that counts its blocks
    Words headers;     // extensions of the files beside a source that it may include
    Words compile;     // may be empty
    Words sanitize;    // replaces `compile` under --sanitize; may be empty
    Words run;         // empty if `compile` makes an executable named "program"
    Words keep;        // extensions of the compiler's files that `run` needs
    Words environment; // NAME=value
    Words reads;       // more paths that its tools and programs may read
    Words libraries;   // folders within an installation, such as /usr, that libraries go into
    Words locate;      // arguments that make a shim print the path of the real tool
    Words version;     // arguments that make the tool print its version
    Words out_of_memory;       // texts on standard error that make a failed run an MLE
    Words precompiled_headers; // the headers worth precompiling, such as "bits/stdc++.h"
    Words precompile;          // arguments before a source that make `compile` precompile it
    Words linkers;      // names for -fuse-ld, of which `compile` uses the first one installed
    FlagSet *flag_sets; // not in `digest`: a build's key has the flags that it uses
    size_t flag_set_count;
    MainKind main;
    bool c_family;          // it is C or C++, so C code can be put before a source
    bool needs_utf8;        // its tools refuse a source in any other encoding
    int64_t reserved_bytes; // what the runtime needs besides its heap
    int64_t compile_us;
    int64_t compile_bytes;
    bool claims_first; // the user gave its extensions, so it wins them from a bundled language
    Digest digest;     // of what affects a build or a run

    // What reading and writing other judges' packages needs. A built program depends on none of it.
    const char *dmoj_name; // DMOJ's name for it, such as "CPP17"; or null
    Words
        kattis_extensions; // in this exact letter case, they mean this language in a Kattis package
    const char *kattis_name; // its code there, such as "python3"; or null
    Words kattis_main;       // the names of the included file that Kattis starts in; may be empty
    // The text of such a file that starts the one whose stem "{main}" stands for. If this is null,
    // that one is renamed.
    const char *kattis_launcher;
} Language;

typedef struct {
    Language *items;
    size_t count;
    const char *shared_headers; // the user's folder of headers for every program, or null
} Languages;

// What the placeholders of a command stand for.
typedef struct {
    Words sources;
    const char *main;
    const char *folder;
    int64_t memory_bytes;
} Placeholders;

// Reads the bundled languages.yaml, then the user's own if there is one.
bool languages_load(Arena *arena, Languages *languages, Error *error);
// Adds a file's languages. A language that is there already keeps the keys that the file leaves
// out.
bool languages_read(Arena *arena, const char *path, Languages *languages, Error *error);
const Language *languages_named(const Languages *languages, const char *name);
Words languages_names(Arena *arena, const Languages *languages);
// The language that claims a file's extension, or null.
const Language *languages_for_file(const Languages *languages, const char *path);
// Whether the file's extension is among the `headers` of any language.
bool languages_is_header(const Languages *languages, const char *path);
// The flags of the named sets, in that order. A name that the language lacks adds nothing.
Words language_flags(Arena *arena, const Language *language, Words set_names);
// A command with its placeholders filled in, and `first` in place of its first word.
Words language_expand(Arena *arena, const Language *language, const char *first, Words command,
                      const Placeholders *values);

size_t words_count(Words words);
// Whether the path ends in one of the extensions, in any letter case.
bool words_have_extension(Words extensions, const char *path);
// One list after the other. Either may be null.
Words words_join(Arena *arena, Words first, Words second);
