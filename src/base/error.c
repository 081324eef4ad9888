#include "base/error.h"

#include "base/memory.h"
#include "base/text.h"
#include "base/translate.h"

#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { EXCERPT_BEFORE = 90, EXCERPT_AFTER = 70 };

#define FORMAT_INTO(array, format)                                                                 \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        vsnprintf(array, sizeof(array), format, arguments);                                        \
        va_end(arguments);                                                                         \
    } while (0)

static void start(Error *error, Fault fault) {
    error->fault = fault;
    error->file[0] = error->excerpt[0] = error->remedy[0] = '\0';
    error->line = error->column = error->caret = 0;
}

static void append(char *text, size_t capacity, const char *more) {
    size_t length = strlen(text);
    size_t added = MIN(strlen(more), capacity - 1 - length);
    memcpy(text + length, more, added);
    text[length + added] = '\0';
}

static void take_excerpt(Error *error, Slice line, size_t offset) {
    size_t from = text_boundary(line, offset > EXCERPT_BEFORE ? offset - EXCERPT_BEFORE : 0);
    size_t to = text_boundary(line, offset + EXCERPT_AFTER);
    const char *lead = from > 0 ? "..." : "";
    char *out = stpcpy(error->excerpt, lead);
    for (size_t i = from; i < to; i++) {
        char c = line.data[i];
        if (char_is_space(c)) {
            c = ' ';
        } else if ((unsigned char)c < ' ' || c == 0x7f) {
            c = '?';
        }
        *out++ = c;
    }
    stpcpy(out, to < line.size ? "..." : "");
    error->caret = text_width((Slice){error->excerpt, strlen(lead) + MIN(offset, to) - from});
}

void error_move_to(Error *error, Place place) {
    if (!place.source) {
        return;
    }
    Slice text = place.source->text;
    size_t offset = MIN(place.offset, text.size);
    size_t line_start = 0;
    error->line = error->column = 1;
    for (size_t i = 0; i < offset; i++) {
        if (text.data[i] == '\n') {
            error->line++;
            error->column = 1;
            line_start = i + 1;
        } else if ((text.data[i] & 0xc0) != 0x80) {
            error->column++;
        }
    }
    snprintf(error->file, sizeof error->file, "%s", place.source->path);
    Slice rest = slice_part(text, line_start, text.size);
    take_excerpt(error, slice_cut(&rest, '\n'), offset - line_start);
}

void error_fill(Error *error, Fault fault, const char *format, ...) {
    FORMAT_INTO(error->cause, format);
    start(error, fault);
}

void error_fill_at(Error *error, Place place, const char *format, ...) {
    FORMAT_INTO(error->cause, format);
    start(error, FAULT_INPUT);
    error_move_to(error, place);
}

void error_fill_in(Error *error, const char *path, const char *format, ...) {
    FORMAT_INTO(error->cause, format);
    start(error, FAULT_INPUT);
    append(error->file, sizeof error->file, path);
}

// The C library's texts are English here, so the usual ones are in the catalogue.
static const char *describe_errno(int code) {
    static const char *const texts[] = {
        [EPERM] = N_("Operation not permitted"), [ENOENT] = N_("No such file or directory"),
        [EIO] = N_("Input/output error"),        [ENOMEM] = N_("Cannot allocate memory"),
        [EACCES] = N_("Permission denied"),      [EEXIST] = N_("File exists"),
        [ENOTDIR] = N_("Not a directory"),       [EISDIR] = N_("Is a directory"),
        [EFBIG] = N_("File too large"),          [ENOSPC] = N_("No space left on device"),
        [EROFS] = N_("Read-only file system"),   [ENAMETOOLONG] = N_("File name too long"),
        [EDQUOT] = N_("Disk quota exceeded"),
    };
    return (size_t)code < COUNT_OF(texts) && texts[code] ? _(texts[code]) : strerror(code);
}

void error_fill_system(Error *error, Fault fault, const char *format, ...) {
    int code = errno;
    bool full = code == ENOSPC || code == EDQUOT || code == EFBIG;
    FORMAT_INTO(error->cause, format);
    start(error, full ? FAULT_JUDGE : fault);
    append(error->cause, sizeof error->cause, ": ");
    append(error->cause, sizeof error->cause, describe_errno(code));
    if (full) {
        error_fill_remedy(error, _("free some disk space and run the command again"));
    }
    errno = code;
}

void error_fill_remedy(Error *error, const char *format, ...) {
    FORMAT_INTO(error->remedy, format);
}

void error_fill_prefix(Error *error, const char *format, ...) {
    char whole[sizeof error->cause];
    FORMAT_INTO(whole, format);
    append(whole, sizeof whole, error->cause);
    memcpy(error->cause, whole, strlen(whole) + 1);
}

Place phrase_place(Phrase phrase, size_t offset) {
    if (!phrase.place.source) {
        return phrase.place;
    }
    // The source also has quotes, escapes and indentation that the phrase lacks, so look for each
    // of the phrase's characters in turn.
    Slice source = phrase.place.source->text;
    size_t at = phrase.place.offset;
    for (size_t i = 0; i <= offset && phrase.text[i]; i++) {
        char wanted = phrase.text[i];
        while (at < source.size && source.data[at] != wanted &&
               !(char_is_space(wanted) && char_is_space(source.data[at]))) {
            at++;
        }
        if (at >= source.size) {
            return phrase.place;
        }
        if (i < offset) {
            at++;
        }
    }
    return (Place){phrase.place.source, at};
}

char *error_render(Arena *arena, const Error *error) {
    SCOPED_BUFFER Buffer out = {0};
    if (error->line) {
        buffer_format(&out, "%s:%zu:%zu: ", error->file, error->line, error->column);
    } else if (error->file[0]) {
        buffer_format(&out, "%s: ", error->file);
    }
    buffer_add_text(&out, error->cause);
    if (error->line) {
        buffer_format(&out, "\n    %s\n    %*s^", error->excerpt, (int)error->caret, "");
    }
    if (error->remedy[0]) {
        buffer_format(&out, "\n  %s: %s", _("remedy"), error->remedy);
    }
    return text_printable(arena, buffer_slice(&out), SIZE_MAX);
}
