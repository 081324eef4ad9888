#include "report/style.h"

#include "base/translate.h"

#include <stdlib.h>

TextStyle style_of_verdict(Verdict verdict) {
    switch (verdict) {
    case VERDICT_AC:
        return STYLE_GOOD;
    case VERDICT_SK:
        return STYLE_DIM;
    case VERDICT_PC:
    case VERDICT_TLE:
    case VERDICT_MLE:
        return STYLE_WARN;
    case VERDICT_WA:
    case VERDICT_OLE:
    case VERDICT_RE:
    case VERDICT_CE:
    case VERDICT_JE:
        return STYLE_BAD;
    case VERDICT_COUNT:
        break;
    }
    abort();
}

StyledText style_note_label(NoteKind kind) {
    switch (kind) {
    case NOTE_ASSUMED:
        return (StyledText){_("assumed"), STYLE_DIM};
    case NOTE_WARNING:
        return (StyledText){_("warning"), STYLE_WARN};
    case NOTE_FINDING:
        return (StyledText){_("finding"), STYLE_BAD};
    case NOTE_FAILURE:
        return (StyledText){_("error"), STYLE_BAD};
    }
    abort();
}
