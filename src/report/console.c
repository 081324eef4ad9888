#include "report/console.h"

#include "base/text.h"
#include "base/translate.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { FILE_WIDTH = 160, LEAST_WIDTH = 20, INDENT = 2 };

Console console_open(FILE *stream) {
    const char *no_colour = getenv("NO_COLOR");
    const char *term = getenv("TERM");
    bool dumb = term && strcmp(term, "dumb") == 0;
    Console console = {
        .stream = stream, .terminal = isatty(fileno(stream)) && !dumb, .width = FILE_WIDTH};
    console.colour = console.terminal && !(no_colour && *no_colour);
    const char *columns = getenv("COLUMNS");
    long width = columns ? strtol(columns, NULL, 10) : 0;
    struct winsize size;
    if (console.terminal && ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col) {
        width = size.ws_col;
    }
    if (width >= LEAST_WIDTH && width <= UINT16_MAX) {
        console.width = (size_t)width;
        console.knows_width = true;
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
static void print_wrapped(const Console *console, Slice line, size_t column, size_t indent) {
    for (bool first = true; line.size; first = false) {
        Slice word = slice_cut(&line, ' ');
        size_t width = text_width(word);
        if (!first && console->terminal && column + 1 + width >= console->width) {
            fprintf(console->stream, "\n%*s", (int)indent, "");
            column = indent;
        } else if (!first) {
            fputc(' ', console->stream);
            column++;
        }
        console_print(console, STYLE_PLAIN, "%.*s", SLICE_ARGS(word));
        column += width;
    }
    fputc('\n', console->stream);
}

static void print_indented(const Console *console, Slice lines) {
    while (lines.size) {
        fprintf(console->stream, "%*s", INDENT, "");
        print_wrapped(console, slice_cut(&lines, '\n'), INDENT, (size_t)3 * INDENT);
    }
}

void console_message(const Console *console, TextStyle style, const char *label,
                     const char *message) {
    Slice rest = slice_of(message);
    console_print(console, style, "%s: ", label);
    print_wrapped(console, slice_cut(&rest, '\n'), text_width(slice_of(label)) + 2, INDENT);
    print_indented(console, rest);
}

void console_paragraph(const Console *console, const char *text) {
    print_wrapped(console, slice_of(text), 0, INDENT);
}

void console_note_group(const Console *console, const NoteGroup *group, size_t most) {
    SCOPED_ARENA Arena arena = {0};
    StyledText label = style_note_label(group->kind);
    const char *tag = note_group_tag(&arena, group);
    Slice rest = slice_of(group->notes[0].message);
    Slice first = slice_cut(&rest, '\n');
    console_message(console, label.style, label.text,
                    arena_format(&arena, "%.*s%s%s\n%.*s", SLICE_ARGS(first), *tag ? " " : "", tag,
                                 SLICE_ARGS(rest)));
    // The line that counts the rest takes the place of a note.
    size_t shown = group->count <= most ? group->count : most - 1;
    for (size_t i = 1; i < shown; i++) {
        console_message(console, label.style, arena_format(&arena, "  %s", _("also")),
                        group->notes[i].message);
    }
    if (shown < group->count) {
        console_print(console, STYLE_DIM, "  %s\n",
                      arena_format(&arena, _("and %zu more like it; --verbose lists them"),
                                   group->count - shown));
    }
}

void console_silenced(const Console *console, const Notes *notes) {
    SCOPED_ARENA Arena arena = {0};
    const char *silenced = notes_describe_silenced(&arena, notes);
    if (silenced) {
        console_paragraph(console, silenced);
    }
}

void console_notes(const Console *console, const Notes *notes) {
    SCOPED_ARENA Arena arena = {0};
    NoteGroups groups = note_groups(&arena, notes, NOTE_ASSUMED, NOTE_FAILURE);
    console_silenced(console, notes);
    for (size_t i = 0; i < groups.count; i++) {
        console_note_group(console, &groups.items[i], SIZE_MAX);
    }
}
