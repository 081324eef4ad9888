// The parts that every page is made of. A report writes its body into a buffer, and html_write puts
// the head around it. A page is one file, with no script and nothing to fetch, and follows the
// reader's choice of light or dark.
#pragma once

#include "base/buffer.h"
#include "report/table.h"

// Writes the page: the title as its heading, then the body. The style sheet, data/pages/report.css,
// is copied into it.
bool html_write(const char *path, const char *title, Slice body, Error *error);

// Text, escaped for an element or a quoted attribute. Null is nothing.
void html_text(Buffer *page, const char *text);
// An element that holds only text. The tag may carry attributes, as in "p class=dim".
void html_element(Buffer *page, const char *tag, const char *format, ...) ERROR_FORMAT(3);
// The same, for an element with the class of a style.
void html_styled(Buffer *page, const char *tag, TextStyle style, const char *format, ...)
    ERROR_FORMAT(4);
// The class that gives a style its colour: "good", "warn", "bad", "dim", "bold" or "plain".
const char *html_class(TextStyle style);
// A table whose first row is its header.
void html_table(Buffer *page, const Table *table);
// The same, where the first `count` rows below the header start with a link. Its anchor is the
// prefix and the row's number.
void html_linked_table(Buffer *page, const Table *table, const char *prefix, size_t count);
// The sentence that a page opens with.
void html_conclusion(Buffer *page, StyledText conclusion);

// The notes, the gravest first, with repeated warnings folded into one.
void html_notes(Buffer *page, const Notes *notes);
// The same, without those that are graver than `last`.
void html_notes_up_to(Buffer *page, const Notes *notes, NoteKind last);
void html_note(Buffer *page, const Note *note);
