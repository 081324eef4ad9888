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
    // The solution and the test that it is about, as their places in the results, from 1; or 0.
    size_t solution;
    size_t test;
} Note;

typedef struct {
    Note *items;
    size_t count;
    Note *silenced; // warnings that notes_silence has taken out of `items`
    size_t silenced_count;
} Notes;

// The message is made printable.
void notes_add(Arena *arena, Notes *notes, NoteKind kind, const char *code, const char *format, ...)
    ERROR_FORMAT(5);
void notes_append(Arena *arena, Notes *notes, const Notes *more);
bool notes_have(const Notes *notes, const char *code);
// How many are of that kind.
size_t notes_count(const Notes *notes, NoteKind kind);
// Removes the notes that have the code, since they have stopped being true.
void notes_withdraw(Notes *notes, const char *code);
// Sets aside the warnings that have one of the codes.
void notes_silence(Arena *arena, Notes *notes, const char *const *codes);
// The exit code that the notes call for.
Fault notes_fault(const Notes *notes);
