// Writes one JSON document piece by piece, so that a million runs never stand in memory as a tree.
// Jansson encodes every value. Functions that take a json_t take over its reference.
//
// Each piece is written whole under the stream's lock, so that whoever takes the lock can end the
// document properly.
#pragma once

#include "problem/note.h"
#include "problem/subtask_set.h"

#include <jansson.h>
#include <stdio.h>

typedef struct {
    FILE *stream;
    char closers[16]; // a } or ] for each container that is open
    size_t depth;
    bool empty; // the innermost open container has nothing in it yet
} JsonWriter;

// Open a container: within an object under a key, else with a null key. The key is written as is.
void writer_object(JsonWriter *writer, const char *key);
void writer_array(JsonWriter *writer, const char *key);
void writer_close(JsonWriter *writer);
// Closes every container but the outermost, without allocating.
void writer_close_inner(JsonWriter *writer);
// Adds members that are JSON text already to the open object, without allocating.
void writer_raw_members(JsonWriter *writer, const char *text);
// Adds all of an object's members to the open object.
void writer_members(JsonWriter *writer, json_t *object);
// Adds a value to the open array.
void writer_item(JsonWriter *writer, json_t *value);

// A string, mended if it is not UTF-8; null for a null pointer.
json_t *value_text(const char *text);
// A whole number if it is one, else a fraction; null unless `known`.
json_t *value_points(double points, bool known);
// Microseconds as fractional milliseconds; null unless `known`.
json_t *value_ms(int64_t us, bool known);
// The subtasks' numbers, from 1.
json_t *value_subtasks(const SubtaskSet *set, size_t count);
// The notes of the kinds from `first` to `last`, as [{code, message}].
json_t *value_notes(const Notes *notes, NoteKind first, NoteKind last);
// An error as {message, remedy, file, line, column}; null for a null pointer.
json_t *value_error(const Error *error);
