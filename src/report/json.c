#include "report/json.h"

#include "base/text.h"

#include <math.h>

enum { FORMAT = JSON_ENCODE_ANY | JSON_REAL_PRECISION(15) };

static void write_separator(JsonWriter *writer) {
    if (writer->depth > 0) {
        fputs(writer->empty ? "\n" : ",\n", writer->stream);
    }
    writer->empty = false;
}

static void open_container(JsonWriter *writer, const char *key, const char *brackets) {
    flockfile(writer->stream);
    write_separator(writer);
    if (key) {
        fprintf(writer->stream, "\"%s\": ", key);
    }
    fputc(brackets[0], writer->stream);
    writer->closers[writer->depth++] = brackets[1];
    writer->empty = true;
    funlockfile(writer->stream);
}

void writer_object(JsonWriter *writer, const char *key) {
    open_container(writer, key, "{}");
}

void writer_array(JsonWriter *writer, const char *key) {
    open_container(writer, key, "[]");
}

void writer_close(JsonWriter *writer) {
    flockfile(writer->stream);
    fputc(writer->closers[--writer->depth], writer->stream);
    if (writer->depth == 0) {
        fputc('\n', writer->stream);
    }
    writer->empty = false;
    funlockfile(writer->stream);
}

void writer_close_inner(JsonWriter *writer) {
    while (writer->depth > 1) {
        writer_close(writer);
    }
}

static void write_piece(JsonWriter *writer, Slice text) {
    flockfile(writer->stream);
    write_separator(writer);
    fwrite(text.data, 1, text.size, writer->stream);
    funlockfile(writer->stream);
}

void writer_raw_members(JsonWriter *writer, const char *text) {
    write_piece(writer, slice_of(text));
}

// Encoding may run out of memory, so nothing is written until it is done.
static void dump(JsonWriter *writer, json_t *value, size_t flags) {
    char small[1024];
    SCOPED_BUFFER Buffer large = {0};
    char *text = small;
    size_t size = json_dumpb(value, small, sizeof small, flags);
    if (size > sizeof small) {
        text = buffer_reserve(&large, size);
        json_dumpb(value, text, size, flags);
    }
    write_piece(writer, (Slice){text, size});
    json_decref(value);
}

void writer_members(JsonWriter *writer, json_t *object) {
    dump(writer, object, FORMAT | JSON_EMBED);
}

void writer_item(JsonWriter *writer, json_t *value) {
    dump(writer, value, FORMAT);
}

json_t *value_text(const char *text) {
    json_t *value = text ? json_string(text) : json_null();
    if (value) {
        return value;
    }
    SCOPED_ARENA Arena arena = {0};
    return json_string(text_printable(&arena, slice_of(text), SIZE_MAX));
}

json_t *value_points(double points, bool known) {
    if (!known || !isfinite(points)) {
        return json_null();
    }
    bool whole = points == floor(points) && fabs(points) < 1e15;
    return whole ? json_integer((json_int_t)points) : json_real(points);
}

json_t *value_ms(int64_t us, bool known) {
    return known ? json_real((double)us / 1000) : json_null();
}

json_t *value_subtasks(const SubtaskSet *set, size_t count) {
    json_t *list = json_array();
    for (size_t s = 0; s < count; s++) {
        if (subtasks_have(set, s)) {
            json_array_append_new(list, json_integer((json_int_t)s + 1));
        }
    }
    return list;
}

json_t *value_notes(const Notes *notes, NoteKind first, NoteKind last) {
    json_t *list = json_array();
    for (size_t i = 0; i < notes->count; i++) {
        const Note *note = &notes->items[i];
        if (note->kind >= first && note->kind <= last) {
            json_array_append_new(list, json_pack("{ss so}", "code", note->code, "message",
                                                  value_text(note->message)));
        }
    }
    return list;
}

json_t *value_error(const Error *error) {
    if (!error) {
        return json_null();
    }
    return json_pack("{so so so so so}", "message", value_text(error->cause), "remedy",
                     value_text(error->remedy[0] ? error->remedy : NULL), "file",
                     value_text(error->file[0] ? error->file : NULL), "line",
                     value_points((double)error->line, error->line), "column",
                     value_points((double)error->column, error->line));
}
