// Errors that carry a place, a cause and a remedy. The macros that fill one all yield false:
//
//     error_at(error, place, "unknown key `%s`", key);
//     return error_remedy(error, "did you mean `%s`?", nearest);
#pragma once

#include "base/arena.h"

// Whose fault it is. The values are the exit codes.
typedef enum { FAULT_NONE, FAULT_FINDING, FAULT_INPUT, FAULT_JUDGE } Fault;

// A file as it was read, in UTF-8.
typedef struct {
    const char *path;
    Slice text;
} Source;

// A byte in a source. `source` is null for text that came from no file, such as an argument.
typedef struct {
    const Source *source;
    size_t offset;
} Place;

// Text taken from a source, such as a YAML scalar, and where it starts.
typedef struct {
    const char *text;
    Place place;
} Phrase;

typedef struct {
    Fault fault;
    char file[1024];   // empty if the error has no place
    size_t line;       // from 1, or 0 for a whole file
    size_t column;     // from 1, in characters
    char excerpt[256]; // the line, or the part of a long one around the place
    size_t caret;      // display columns before the place within the excerpt
    char cause[2048];
    char remedy[1024];
} Error;

// An error without a place.
#define error_set(...) (error_fill(__VA_ARGS__), error_false())
// A FAULT_INPUT at a place.
#define error_at(...) (error_fill_at(__VA_ARGS__), error_false())
// A FAULT_INPUT about a whole file.
#define error_in(...) (error_fill_in(__VA_ARGS__), error_false())
// An error whose cause ends with the text of errno. A full disk is always a FAULT_JUDGE.
#define error_system(...) (error_fill_system(__VA_ARGS__), error_false())
// Adds what to do about it.
#define error_remedy(...) (error_fill_remedy(__VA_ARGS__), error_false())
// Puts context before the cause.
#define error_prefix(...) (error_fill_prefix(__VA_ARGS__), error_false())

#define ERROR_FORMAT(index) __attribute__((format(printf, index, (index) + 1)))
void error_fill(Error *error, Fault fault, const char *format, ...) ERROR_FORMAT(3);
void error_fill_at(Error *error, Place place, const char *format, ...) ERROR_FORMAT(3);
void error_fill_in(Error *error, const char *path, const char *format, ...) ERROR_FORMAT(3);
void error_fill_system(Error *error, Fault fault, const char *format, ...) ERROR_FORMAT(3);
void error_fill_remedy(Error *error, const char *format, ...) ERROR_FORMAT(2);
void error_fill_prefix(Error *error, const char *format, ...) ERROR_FORMAT(2);

// Lets the static analyser see that the macros fail, which a variadic function would hide.
static inline bool error_false(void) {
    return false;
}

// Gives an error a place, keeping its fault, cause and remedy.
void error_move_to(Error *error, Place place);
// The place of a byte within a phrase, allowing for quotes and folded lines in the source.
Place phrase_place(Phrase phrase, size_t offset);
// The error as people read it: "file:line:column: cause", the line with a caret, and the remedy.
char *error_render(Arena *arena, const Error *error);
