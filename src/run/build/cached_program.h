// A built program as one file of the cache: its executable if it has one, then its description,
// then a checksum of both. The executable comes first so that the file itself can be run. The same
// bytes carry a program to another machine.
#pragma once

#include "base/buffer.h"
#include "base/digest.h"
#include "base/error.h"
#include "run/protocol/run_types.h"

#include <time.h>

typedef struct {
    Digest key; // see build_key.h
    const char *language;
    bool compiled; // false for a compile error
    bool sanitized;
    bool fast;                // it has a driver, and takes a batch as its input
    bool dynamic;             // the executable needs shared libraries
    const char *main;         // what "{main}" stands for
    const char *messages;     // the compiler's
    const char *windows_hint; // from windows_hint_for
    const char *quoted_names; // from quoted_names_gather
    RunFile *files;           // what an interpreter is given: sources or class files
    size_t file_count;
    // The executable is held in one of two ways: by a descriptor, or by a mapping.
    size_t executable_size; // 0 if there is none
    int executable;         // open unless `image` is set
    const char *image;
    // The whole file, for noticing damage to it later.
    size_t file_size;
    Digest checksum;
    struct timespec checked_at; // the file's time of change when it was found whole
} CachedProgram;

// `bytes` holds the program's executable, or nothing. Appends the rest of the cache file.
void cached_program_encode(const CachedProgram *cached, Buffer *bytes);
// Writes encoded bytes to the cache as they are. They are checked when they are loaded.
bool cached_program_store(const char *folder, Digest key, Slice bytes, Error *error);
// Whether the cache has a file for the key, whole or not.
bool cached_program_exists(const char *folder, Digest key);
// Reads the program with that key, and marks it as used. False if it is missing or damaged.
bool cached_program_load(Arena *arena, const char *folder, Digest key, CachedProgram *cached);
// Reads encoded bytes, and stores them too unless `folder` is null.
bool cached_program_from_bytes(Arena *arena, const char *folder, Slice bytes, CachedProgram *cached,
                               Error *error);
// Replaces the buffer's contents with the encoded program.
bool cached_program_to_bytes(const CachedProgram *cached, Buffer *bytes, Error *error);
// Holds the executable by a mapping from now on, which frees a descriptor.
void cached_program_map_executable(CachedProgram *cached);
// For a mapped executable: a new descriptor of a copy that can be run, or -1 with errno set.
// EFAULT means that the file has been damaged.
int cached_program_copy_image(const CachedProgram *cached);
// Whether the executable's file still holds what was loaded. It is read again only if it has
// changed since `*checked_at`, which starts as the program's own and is kept up to date.
bool cached_program_is_intact(const CachedProgram *cached, struct timespec *checked_at);
void cached_program_close(CachedProgram *cached);
