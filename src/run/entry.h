// A built program as one file of the cache: its executable if it has one, then its description,
// then a checksum of both. The executable comes first so that the file itself can be run.
#pragma once

#include "base/buffer.h"
#include "run/runner.h"

typedef struct {
    Digest key;
    const char *language;
    bool compiled;
    bool sanitized;
    bool dynamic; // the executable needs shared libraries
    const char *main;
    const char *messages;
    const char *windows_hint;
    const char *spellings; // from spellings_gather
    RunFile *files;        // what an interpreter is given
    size_t file_count;
    size_t executable_size; // 0 if there is none
    int executable;         // open, unless there is an image
    const char *image;      // the executable, mapped
} Entry;

// Replaces the buffer's contents, which are the entry's executable or nothing, with the whole file.
void entry_encode(const Entry *entry, Buffer *bytes);
// Reads the cache's entry for a key and marks it as used. False if it is missing or damaged.
bool entry_load(Arena *arena, const char *folder, Digest key, Entry *entry);
// Puts encoded bytes into the cache as they are. entry_load checks them.
bool entry_store(const char *folder, Digest key, Slice bytes, Error *error);
// Reads an entry from encoded bytes. With a `folder` it is kept in the cache, else in memory only.
bool entry_adopt(Arena *arena, const char *folder, Slice bytes, Entry *entry, Error *error);
// Replaces the buffer's contents with the entry's encoded bytes.
bool entry_export(const Entry *entry, Buffer *bytes, Error *error);
// Holds the executable by a mapping from now on, which takes no descriptor.
void entry_spare_descriptor(Entry *entry);
// For an entry with an image: a new descriptor of a copy that can be run, or -1 with errno set.
int entry_copy_image(const Entry *entry);
void entry_close(Entry *entry);
