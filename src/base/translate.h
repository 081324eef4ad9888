// Texts in the reader's language. They are marked as for gettext, and translated in po/vi.po.
//
//     _("cannot read %s")                      the text in the reader's language
//     ngettext_("%zu test", "%zu tests", n)    the same, by a count; pass n to printf as well
//     C_("column", "Time")                     a word with two meanings, told apart by a context
//     N_("accepted")                           marks it in a table; show it with _(table[i])
//
// - Mark a whole sentence, never pieces that are glued together: no text_plural, and no
//   "too %s arguments". Keep markup, padding and a last "\n" outside where that is easy.
// - Mark an Error's or a Note's text where it is made. Under --json, _() gives English.
// - Mark nothing that a program reads: codes, keys, verdicts' letters, exported packages' files.
// - Bytes are not columns: pad with text_width, not "%-10s", and leave a fixed array room for three
//   times the English.
// - Never search or compare a text that may be translated.
//
// An Outcome's message and a compiler's hints are stored in the cache and sent between machines, so
// they are always made in English. Their formats are marked with NC_("stored", "..."), a line each,
// and whoever shows one, or quotes it in a Note or an Error, calls translate_message.
//
// The C library's locale is never set, so numbers are read and printed alike in every language.
#pragma once

#include "base/translation/catalogue.h"

#define _(text) translate_text(NULL, text) // NOLINT(bugprone-reserved-identifier): gettext's name
#define C_(context, text) translate_text(context, text)
#define N_(text) text
#define NC_(context, text) text
#define ngettext_(one, many, count) translate_count(one, many, count)

const char *translate_text(const char *context, const char *text) __attribute__((format_arg(2)));
const char *translate_count(const char *one, const char *many, size_t count)
    __attribute__((format_arg(1), format_arg(2)));

// A finished message in the reader's language: an Outcome's, a compiler's, or a Note's on a page or
// a sheet. What is not setjudge's own wording, such as a checker's, stays as it is. Null gives
// null.
const char *translate_message(Arena *arena, const char *message);

// A message of libyaml, expat or libarchive in the reader's language, if it is one of the usual
// ones.
const char *translate_library_text(const char *text);

// The code of the language that _() gives here and now: "en" or "vi".
const char *translate_language(void);

// Until the end of the block, this thread's texts are in English: for what is stored or exported.
#define IN_ENGLISH TRANSLATE_SCOPE(WORDING_ENGLISH)
// Until the end of the block, they are in the reader's language even under --json: for the text of
// a page or a sheet. End the block before an Error can be made.
#define IN_READERS_LANGUAGE TRANSLATE_SCOPE(WORDING_READERS)

// For reader_language.c: sets the reader's language, before any thread starts. A null catalogue is
// English. With `files_only`, the language holds only under IN_READERS_LANGUAGE.
void translate_use(const char *code, const Catalogue *catalogue, bool files_only);

// The work behind the two scopes.
typedef enum { WORDING_USUAL, WORDING_ENGLISH, WORDING_READERS } Wording;
Wording translate_enter(Wording wording);
void translate_leave(const Wording *outer);
#define TRANSLATE_SCOPE(wording)                                                                   \
    __attribute__((cleanup(translate_leave), unused)) const Wording outer_wording =                \
        translate_enter(wording)
