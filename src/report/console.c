#include "report/console.h"

#include "base/text.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { FILE_WIDTH = 160 };

Console console_open(FILE *stream) {
    const char *no_colour = getenv("NO_COLOR");
    const char *term = getenv("TERM");
    bool dumb = term && strcmp(term, "dumb") == 0;
    Console console = {
        .stream = stream, .terminal = isatty(fileno(stream)) && !dumb, .width = FILE_WIDTH};
    console.colour = console.terminal && !(no_colour && *no_colour);
    struct winsize size;
    if (console.terminal && ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col >= 20) {
        console.width = size.ws_col;
    }
    return console;
}

void console_print(const Console *console, TextStyle style, const char *format, ...) {
    static const char *const codes[] = {
        [STYLE_PLAIN] = "",  [STYLE_BOLD] = "1",  [STYLE_DIM] = "2",
        [STYLE_GOOD] = "32", [STYLE_WARN] = "33", [STYLE_BAD] = "1;31",
    };
    _Static_assert(COUNT_OF(codes) == STYLE_COUNT, "every style needs its escape code");
    SCOPED_ARENA Arena arena = {0};
    va_list arguments;
    va_start(arguments, format);
    const char *text =
        text_printable(&arena, slice_of(arena_vformat(&arena, format, arguments)), SIZE_MAX);
    va_end(arguments);
    if (console->colour && style != STYLE_PLAIN) {
        fprintf(console->stream, "\033[%sm%s\033[0m", codes[style], text);
    } else {
        fputs(text, console->stream);
    }
}

// Only a terminal's lines are wrapped, so that a log keeps each message whole for grep.
static void print_wrapped(const Console *console, Slice line, size_t column) {
    for (bool first = true; line.size; first = false) {
        Slice word = slice_cut(&line, ' ');
        size_t width = text_width(word);
        if (!first && console->terminal && column + 1 + width >= console->width) {
            fputs("\n  ", console->stream);
            column = 2;
        } else if (!first) {
            fputc(' ', console->stream);
            column++;
        }
        console_print(console, STYLE_PLAIN, "%.*s", SLICE_ARGS(word));
        column += width;
    }
    fputc('\n', console->stream);
}

void console_message(const Console *console, TextStyle style, const char *label,
                     const char *message) {
    Slice rest = slice_of(message);
    console_print(console, style, "%s: ", label);
    print_wrapped(console, slice_cut(&rest, '\n'), text_width(slice_of(label)) + 2);
    while (rest.size) {
        Slice line = slice_cut(&rest, '\n');
        console_print(console, STYLE_PLAIN, "  %.*s\n", SLICE_ARGS(line));
    }
}

void console_notes(const Console *console, const Notes *notes) {
    for (NoteKind kind = NOTE_ASSUMED; kind <= NOTE_FAILURE; kind++) {
        for (size_t i = 0; i < notes->count; i++) {
            if (notes->items[i].kind == kind) {
                StyledText label = style_note_label(kind);
                console_message(console, label.style, label.text, notes->items[i].message);
            }
        }
    }
}
