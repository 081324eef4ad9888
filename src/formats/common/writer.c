#include "formats/common/writer.h"

#include "base/text.h"
#include "base/translate.h"

#include <string.h>

bool writer_add_test(const Writer *writer, size_t test, bool answer, const char *path) {
    Slice bytes;
    return writer->export->load(writer->export->context, test, answer, &bytes, writer->error) &&
           staging_add(writer->staging, path, bytes);
}

bool writer_add_text(const Writer *writer, const char *path, Buffer text) {
    bool added = staging_add(writer->staging, path, buffer_slice(&text));
    buffer_free(&text);
    return added;
}

const char *writer_safe_name(Arena *arena, const char *name) {
    char *safe = arena_copy(arena, slice_part(slice_of(name), 0, 100));
    for (char *c = safe; *c; c++) {
        bool letter = (*c | 0x20) >= 'a' && (*c | 0x20) <= 'z';
        bool inner_mark = c > safe && strchr("-.", *c);
        if (!letter && !char_is_digit(*c) && !inner_mark) {
            *c = '_';
        }
    }
    return safe;
}

const char *writer_test_stem(const Writer *writer, size_t test) {
    int width = 2;
    for (size_t count = writer->export->test_count; count >= 100; count /= 10) {
        width++;
    }
    return arena_format(writer->arena, "%0*zu-%s", width, test + 1,
                        writer_safe_name(writer->arena, writer->export->tests[test].name));
}

double writer_weight(const Writer *writer, size_t subtask, size_t *count) {
    long double weight = 0;
    *count = 0;
    for (size_t t = 0; t < writer->export->test_count; t++) {
        if (subtasks_have(&writer->export->tests[t].counted_in, subtask)) {
            weight += writer->export->tests[t].entry->weight;
            ++*count;
        }
    }
    return (double)weight;
}

void writer_warn_of_test_limits(const Writer *writer) {
    const Limits *usual = &writer->problem->limits;
    for (size_t t = 0; t < writer->export->test_count; t++) {
        Limits own = problem_limits(writer->problem, writer->export->tests[t].entry);
        if (own.time_us != usual->time_us || own.memory_bytes != usual->memory_bytes ||
            own.output_bytes != usual->output_bytes) {
            writer_warn(
                writer, "test_limits",
                _("the %s package gets no limits for single tests, so %s and the like get the "
                  "problem's"),
                writer->export->format->name, writer->export->tests[t].name);
            return;
        }
    }
}
