// The emphasis of a piece of text, which a terminal shows as a colour and a page as a CSS class.
#pragma once

#include "problem/note.h"
#include "problem/verdict.h"

typedef enum {
    STYLE_PLAIN,
    STYLE_BOLD,
    STYLE_DIM,
    STYLE_GOOD,
    STYLE_WARN,
    STYLE_BAD,
    STYLE_COUNT
} TextStyle;

typedef struct {
    const char *text;
    TextStyle style;
} StyledText;

TextStyle style_of_verdict(Verdict verdict);
// The word that goes before a note, such as "warning".
StyledText style_note_label(NoteKind kind);
