// Remarks on a problem, gathered along the way and printed with its report.
#pragma once

#include "base/arena.h"
#include "base/error.h"

typedef enum {
    NOTE_ASSUMED, // what was taken for granted because the files do not say
    NOTE_WARNING, // never changes the exit code
    NOTE_FINDING, // exit code 1
    NOTE_FAILURE, // the judging itself failed: exit code 3
} NoteKind;

typedef struct {
    NoteKind kind;
    const char *code; // for scripts, such as "bound_not_reached"
    const char *message;
} Note;

typedef struct {
    Note *items;
    size_t count;
} Notes;

// The message is made printable.
void notes_add(Arena *arena, Notes *notes, NoteKind kind, const char *code, const char *format, ...)
    ERROR_FORMAT(5);
void notes_append(Arena *arena, Notes *notes, const Notes *more);
bool notes_have(const Notes *notes, const char *code);
// The exit code that the notes call for.
Fault notes_fault(const Notes *notes);
