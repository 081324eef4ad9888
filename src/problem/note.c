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
        (Note){.kind = kind, .code = code, .message = text_printable(arena, message, 8 * KIB)};
}

void notes_append(Arena *arena, Notes *notes, const Notes *more) {
    for (size_t i = 0; i < more->count; i++) {
        *ARENA_PUSH(arena, notes->items, notes->count) = more->items[i];
    }
    for (size_t i = 0; i < more->silenced_count; i++) {
        *ARENA_PUSH(arena, notes->silenced, notes->silenced_count) = more->silenced[i];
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

size_t notes_count(const Notes *notes, NoteKind kind) {
    size_t count = 0;
    for (size_t i = 0; i < notes->count; i++) {
        count += notes->items[i].kind == kind;
    }
    return count;
}

void notes_withdraw(Notes *notes, const char *code) {
    size_t kept = 0;
    for (size_t i = 0; i < notes->count; i++) {
        if (strcmp(notes->items[i].code, code) != 0) {
            notes->items[kept++] = notes->items[i];
        }
    }
    notes->count = kept;
}

void notes_silence(Arena *arena, Notes *notes, const char *const *codes) {
    Notes all = *notes;
    notes->items = NULL;
    notes->count = 0;
    for (size_t i = 0; i < all.count; i++) {
        if (all.items[i].kind == NOTE_WARNING && text_is_among(all.items[i].code, codes)) {
            *ARENA_PUSH(arena, notes->silenced, notes->silenced_count) = all.items[i];
        } else {
            *ARENA_PUSH(arena, notes->items, notes->count) = all.items[i];
        }
    }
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
