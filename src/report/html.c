#include "report/html.h"

#include "base/file.h"
#include "base/install.h"
#include "base/text.h"
#include "base/translate.h"

#include <stdint.h>
#include <string.h>

enum { WIDEST_UNBROKEN_CELL = 60 }; // in characters

void html_text(Buffer *page, const char *text) {
    SCOPED_ARENA Arena arena = {0};
    for (const char *c = text_printable(&arena, slice_of(text), SIZE_MAX); *c; c++) {
        if (strchr("&<>\"'", *c)) {
            buffer_format(page, "&#%d;", *c);
        } else {
            buffer_add_char(page, *c);
        }
    }
}

void html_element(Buffer *page, const char *tag, const char *format, ...) {
    SCOPED_BUFFER Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&text, format, arguments);
    va_end(arguments);
    buffer_format(page, "<%s>", tag);
    html_text(page, buffer_string(&text));
    buffer_format(page, "</%.*s>", (int)strcspn(tag, " "), tag);
}

static bool read_style_sheet(Buffer *css, Error *error) {
    SCOPED_ARENA Arena arena = {0};
    if (!file_read(install_data_path(&arena, "data/pages/report.css"), MIB, css, error)) {
        error->fault = FAULT_JUDGE;
        return error_remedy(error, _("install setjudge again, or leave out --html"));
    }
    return true;
}

static const char *page_language(void) {
    IN_READERS_LANGUAGE;
    return translate_language();
}

bool html_write(const char *path, const char *title, Slice body, Error *error) {
    SCOPED_BUFFER Buffer css = {0};
    if (!read_style_sheet(&css, error)) {
        return false;
    }
    SCOPED_BUFFER Buffer page = {0};
    buffer_format(&page,
                  "<!DOCTYPE html>\n<html lang=%s>\n<head>\n<meta charset=utf-8>\n"
                  "<meta name=viewport content=\"width=device-width,initial-scale=1\">\n",
                  page_language());
    html_element(&page, "title", "%s", title);
    buffer_format(&page, "\n<style>\n%s</style>\n</head>\n<body>\n", buffer_string(&css));
    html_element(&page, "h1", "%s", title);
    buffer_add(&page, body);
    buffer_add_text(&page, "\n</body>\n</html>\n");
    return file_write(path, buffer_slice(&page), 0666, error);
}

void html_styled(Buffer *page, const char *tag, TextStyle style, const char *format, ...) {
    SCOPED_BUFFER Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&text, format, arguments);
    va_end(arguments);
    buffer_format(page, "<%s class=%s>", tag, html_class(style));
    html_text(page, buffer_string(&text));
    buffer_format(page, "</%s>", tag);
}

const char *html_class(TextStyle style) {
    static const char *const classes[] = {
        [STYLE_PLAIN] = "plain", [STYLE_BOLD] = "bold", [STYLE_DIM] = "dim",
        [STYLE_GOOD] = "good",   [STYLE_WARN] = "warn", [STYLE_BAD] = "bad",
    };
    _Static_assert(COUNT_OF(classes) == STYLE_COUNT, "every style needs a class");
    return classes[style];
}

void html_conclusion(Buffer *page, StyledText conclusion) {
    buffer_format(page, "\n<p class=\"conclusion %s\">", html_class(conclusion.style));
    html_text(page, conclusion.text);
    buffer_add_text(page, "</p>");
}

void html_table(Buffer *page, const Table *table) {
    html_linked_table(page, table, "", 0);
}

void html_linked_table(Buffer *page, const Table *table, const char *prefix, size_t count) {
    buffer_add_text(page, "\n<div class=scroll><table>");
    for (size_t r = 0; r < table->count; r++) {
        buffer_add_text(page, "\n<tr>");
        for (size_t c = 0; c < table->rows[r].count; c++) {
            const StyledText *cell = &table->rows[r].cells[c];
            if (r == 0) {
                html_element(page, "th", "%s", cell->text);
            } else if (c == 0 && r <= count) {
                buffer_format(page, "<td class=%s><a href=#%s%zu>", html_class(cell->style), prefix,
                              r);
                html_text(page, cell->text);
                buffer_add_text(page, "</a></td>");
            } else if (text_width(slice_of(cell->text)) > WIDEST_UNBROKEN_CELL) {
                buffer_format(page, "<td class=\"wide %s\">", html_class(cell->style));
                html_text(page, cell->text);
                buffer_add_text(page, "</td>");
            } else {
                html_styled(page, "td", cell->style, "%s", cell->text);
            }
        }
        buffer_add_text(page, "</tr>");
    }
    buffer_add_text(page, "</table></div>\n");
}

// The tag, which may be empty, follows the first line.
static void add_message(Buffer *page, const Note *note, const char *tag) {
    SCOPED_ARENA Arena arena = {0};
    Slice rest = slice_of(translate_message(&arena, note->message));
    Slice first = slice_cut(&rest, '\n');
    html_element(page, "span", "%.*s", SLICE_ARGS(first));
    if (*tag) {
        html_element(page, "code class=dim", " %s", tag);
    }
    if (rest.size) {
        html_element(page, "pre", "%.*s", SLICE_ARGS(rest));
    }
}

// Leaves the <div> open.
static void begin_note(Buffer *page, const Note *note, const char *tag) {
    StyledText label = style_note_label(note->kind);
    buffer_format(page, "\n<div class=\"note %s\">", html_class(label.style));
    html_element(page, "b", "%s: ", label.text);
    add_message(page, note, tag);
}

void html_note(Buffer *page, const Note *note) {
    begin_note(page, note, "");
    buffer_add_text(page, "</div>");
}

static void add_group(Buffer *page, const NoteGroup *group) {
    SCOPED_ARENA Arena arena = {0};
    begin_note(page, group->notes, note_group_tag(&arena, group));
    if (group->count > 1) {
        buffer_add_text(page, "<details>");
        html_element(page, "summary class=dim", _("and %zu more like it"), group->count - 1);
        for (size_t i = 1; i < group->count; i++) {
            buffer_add_text(page, "<div>");
            add_message(page, &group->notes[i], "");
            buffer_add_text(page, "</div>");
        }
        buffer_add_text(page, "</details>");
    }
    buffer_add_text(page, "</div>");
}

void html_notes_up_to(Buffer *page, const Notes *notes, NoteKind last) {
    SCOPED_ARENA Arena arena = {0};
    for (int kind = (int)last; kind >= NOTE_ASSUMED; kind--) {
        NoteGroups groups = note_groups(&arena, notes, (NoteKind)kind, (NoteKind)kind);
        for (size_t i = 0; i < groups.count; i++) {
            add_group(page, &groups.items[i]);
        }
    }
    const char *silenced = notes_describe_silenced(&arena, notes);
    if (silenced) {
        html_element(page, "p class=dim", "%s", silenced);
    }
}

void html_notes(Buffer *page, const Notes *notes) {
    html_notes_up_to(page, notes, NOTE_FAILURE);
}
