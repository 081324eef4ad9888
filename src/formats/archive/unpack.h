// Zip and tar archives, through libarchive.
#pragma once

#include "base/arena.h"
#include "base/error.h"
#include "problem/note.h"

#include <locale.h>

#define UNPACK_SIZE_LIMIT (4 * GIB)
enum { UNPACK_FILE_LIMIT = 250000, UNPACK_DEPTH_LIMIT = 32 };

// Gives a new empty folder to unpack an archive into, which lasts as long as the command; or null.
typedef struct {
    char *(*create)(void *context, Error *error);
    void *context;
} ScratchSource;

// Whether the name ends as an archive's does.
bool unpack_accepts(const char *path);
// The name without that ending.
const char *unpack_stem(Arena *arena, const char *path);
// Unpacks into a new scratch folder and gives its path, or null. Nothing is written outside it.
// Names that are not UTF-8 are taken to be in `code_page`. If that is null they keep their bytes,
// and `notes` gets a warning.
const char *unpack_archive(Arena *arena, const char *path, const char *code_page,
                           ScratchSource scratch, Notes *notes, Error *error);

// libarchive converts names to the encoding of the thread's locale, and drops those that do not fit
// it. The first function switches the thread to UTF-8, and the second switches it back.
locale_t unpack_enter_utf8(void);
void unpack_leave_utf8(locale_t before);
