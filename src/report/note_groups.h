// Notes as reports show them: warnings with the same code are folded into one.
#pragma once

#include "problem/note.h"

typedef struct {
    NoteKind kind;
    const char *code;
    Note *notes;
    size_t count; // always 1 for a finding or an error
} NoteGroup;

typedef struct {
    NoteGroup *items;
    size_t count;
} NoteGroups;

// The groups of the kinds from `first` to `last`, the gravest last.
NoteGroups note_groups(Arena *arena, const Notes *notes, NoteKind first, NoteKind last);
// What follows a group's first line: "[bound_not_reached, 3 times]". It has the code if that can be
// silenced, and is empty if there is nothing to say.
const char *note_group_tag(Arena *arena, const NoteGroup *group);
// How many warnings were silenced, and their codes, in a sentence; null if none was.
const char *notes_describe_silenced(Arena *arena, const Notes *notes);
