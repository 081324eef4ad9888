#include "problem/note.h"

#include "base/text.h"

#include <string.h>

void notes_add(Arena *arena, Notes *notes, NoteKind kind, const char *code, const char *format,
               ...) {
    va_list arguments;
    va_start(arguments, format);
    Slice message = slice_of(arena_vformat(arena, format, arguments));
    va_end(arguments);
    *ARENA_PUSH(arena, notes->items, notes->count) =
        (Note){kind, code, text_printable(arena, message, 8 * KIB)};
}

void notes_append(Arena *arena, Notes *notes, const Notes *more) {
    for (size_t i = 0; i < more->count; i++) {
        *ARENA_PUSH(arena, notes->items, notes->count) = more->items[i];
    }
}

bool notes_have(const Notes *notes, const char *code) {
    for (size_t i = 0; i < notes->count; i++) {
        if (strcmp(notes->items[i].code, code) == 0) {
            return true;
        }
    }
    return false;
}

Fault notes_fault(const Notes *notes) {
    Fault fault = FAULT_NONE;
    for (size_t i = 0; i < notes->count; i++) {
        if (notes->items[i].kind == NOTE_FAILURE) {
            return FAULT_JUDGE;
        }
        if (notes->items[i].kind == NOTE_FINDING) {
            fault = FAULT_FINDING;
        }
    }
    return fault;
}
