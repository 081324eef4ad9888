#include "trial/testlib_report.h"

#include "base/memory.h"

#include <string.h>

typedef struct {
    const char *name;
    ReportKind kind;
    const char *score_attribute; // or null
    const char *heading;         // what testlib prints before the message
} ReportOutcome;

static const ReportOutcome outcomes[] = {
    {"accepted", REPORT_ACCEPTED, NULL, "ok"},
    {"wrong-answer", REPORT_WRONG, NULL, "wrong answer"},
    {"presentation-error", REPORT_WRONG, NULL, "wrong output format"},
    {"unexpected-eof", REPORT_WRONG, NULL, "unexpected eof"},
    {"points", REPORT_POINTS, "points", "points"},
    {"relative-scoring", REPORT_POINTS, "points", "points"},
    {"partially-correct", REPORT_PERCENT, "pctype", "partially correct"},
    {"fail", REPORT_FAILED, NULL, "FAIL"},
};

// The value of `name = "value"` among a tag's attributes; empty if it is not there.
static Slice attribute(Slice attributes, const char *name) {
    while (attributes.size) {
        Slice key = slice_trim(slice_cut(&attributes, '='));
        slice_cut(&attributes, '"');
        Slice value = slice_cut(&attributes, '"');
        if (slice_equal(key, slice_of(name))) {
            return value;
        }
    }
    return (Slice){0};
}

// Undoes the four escapes that testlib writes. Its text is in no particular encoding, whatever the
// first line says, so an XML parser would garble or refuse it.
static const char *unescaped(Arena *arena, Slice text) {
    static const struct {
        const char *escape;
        char character;
    } escapes[] = {{"&amp;", '&'}, {"&lt;", '<'}, {"&gt;", '>'}, {"&quot;", '"'}};
    char *plain = ARENA_NEW(arena, char, text.size + 1);
    for (char *next = plain; text.size; next++) {
        size_t taken = 1;
        *next = text.data[0];
        for (size_t i = 0; i < COUNT_OF(escapes); i++) {
            if (slice_starts_with(text, escapes[i].escape)) {
                taken = strlen(escapes[i].escape);
                *next = escapes[i].character;
            }
        }
        text = slice_part(text, taken, text.size);
    }
    return plain;
}

static const ReportOutcome *find_outcome(Slice name) {
    for (size_t i = 0; i < COUNT_OF(outcomes); i++) {
        if (slice_equal(name, slice_of(outcomes[i].name))) {
            return &outcomes[i];
        }
    }
    return NULL;
}

bool testlib_report_read(Arena *arena, Slice text, TestlibReport *report) {
    static const char opening[] = "<result ";
    if (slice_starts_with(text, "<?xml")) {
        slice_cut(&text, '>');
    }
    Slice tag = slice_trim(slice_cut(&text, '>'));
    Slice attributes = slice_part(tag, strlen(opening), tag.size);
    const ReportOutcome *outcome = find_outcome(attribute(attributes, "outcome"));
    if (!slice_starts_with(tag, opening) || !outcome) {
        return false;
    }
    const char *message = unescaped(arena, slice_cut(&text, '<'));
    const char *heading = outcome->heading;
    *report = (TestlibReport){.kind = outcome->kind};
    if (outcome->score_attribute) {
        report->score = attribute(attributes, outcome->score_attribute);
    }
    if (outcome->kind == REPORT_PERCENT) {
        heading = arena_format(arena, "%s (%.*s)", heading, SLICE_ARGS(report->score));
    }
    if (outcome->kind == REPORT_FAILED &&
        slice_starts_with(slice_of(message), "Expected points, but infinity found")) {
        report->kind = REPORT_UNWRITABLE;
    }
    report->message = slice_of(arena_format(arena, "%s %s", heading, message));
    return true;
}
