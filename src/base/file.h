// Whole files and folders. A file that cannot be read is a FAULT_INPUT, and one that cannot be
// written is a FAULT_JUDGE.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"
#include "base/error.h"

#include <sys/types.h>

// Closes a descriptor at the end of its scope, unless it is negative.
#define SCOPED_FD __attribute__((cleanup(file_close)))

typedef enum { FILE_MISSING, FILE_REGULAR, FILE_FOLDER, FILE_OTHER } FileKind;

typedef struct {
    const char *name;
    FileKind kind; // of what a link points to
    bool is_link;
} FolderEntry;

typedef struct {
    FolderEntry *entries;
    size_t count;
} Listing;

// Closes the descriptor, if any, and sets it to -1.
void file_close(int *fd);
// What is at the path, following links.
FileKind file_kind(const char *path);
// Whether both paths lead to one file.
bool file_is_same(const char *a, const char *b);
// Replaces the buffer's contents with the file's. More than `limit` bytes is an error.
bool file_read(const char *path, size_t limit, Buffer *contents, Error *error);
// Maps a regular file of at least `least` bytes, which saves copying it. Empty if that cannot be
// done.
Slice file_map(const char *path, size_t least, size_t limit);
void file_unmap(Slice *mapping);
// Reads a file through text_normalize. The text has a NUL after it.
const Source *file_read_source(Arena *arena, const char *path, size_t limit, Error *error);
// Writes everything, or returns false with errno set.
bool file_write_all(int fd, Slice bytes);
// Call it first of all. It plugs a standard stream that is closed, so that no file takes its number
// and writing to it still fails, and notes which streams are shared.
void file_prepare_streams(void);
// Whether the path, such as /dev/stdout, is a stream that goes to a file which already had content
// when the program began, as after `>> log`. file_write adds to such a file.
bool file_is_shared_stream(const char *path);
// Creates or replaces a file, with its missing parents, so that no one ever sees part of it.
bool file_write(const char *path, Slice contents, mode_t mode, Error *error);
// The absolute path without links, or null if nothing is there.
char *file_real_path(Arena *arena, const char *path);
// The path as it is spelled on disk, matching each part in any letter case; or null.
const char *file_find_any_case(Arena *arena, const char *path);

// Creates a folder and its missing parents.
bool folder_create(const char *path, Error *error);
// A folder's entries in natural order, without `.` and `..`.
bool folder_list(Arena *arena, const char *path, Listing *listing, Error *error);
// Removes a file or a whole folder, never following links. True if it is gone.
bool folder_remove(const char *path);
