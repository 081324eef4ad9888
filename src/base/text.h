// Text as people save and read it: encodings, line ends, letter case, width on a terminal.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

// Rewrites a file's bytes as Linux programs expect them: UTF-16 becomes UTF-8, a BOM goes, and
// CRLF becomes LF, as does CR in a file with no LF. Returns whether anything changed.
bool text_normalize(Buffer *text);
// Whether the bytes start with the byte-order mark of UTF-16. Nothing else is taken as a sign of
// it.
bool text_is_utf16(Slice text);
// Converts such bytes to UTF-8, without the mark. Returns false, and changes nothing, if they have
// no mark or are not well-formed.
bool text_from_utf16(Buffer *text);
// Converts bytes in an encoding that iconv knows, such as "CP1258", to UTF-8. Returns false, and
// changes nothing, if it does not know the encoding or the bytes are not in it.
bool text_decode(Buffer *text, const char *encoding);
// The other way, for an encoding that takes at most three bytes for each of UTF-8.
bool text_encode(Buffer *text, const char *encoding);
bool text_is_utf8(Slice text);
// A copy that is safe to print: valid UTF-8, with no control characters but tab and newline. If
// it has more than `limit` bytes it is cut, and ends in "...".
char *text_printable(Arena *arena, Slice text, size_t limit);
// The composed (NFC) form of a name, so that a letter and its accents are one character. A name
// that is not UTF-8 has its bytes escaped, as in "L%EA", so that different names stay different.
char *text_composed(Arena *arena, const char *name);
// A key under which names that differ only in letter case or composition are equal.
char *text_folded(Arena *arena, const char *name);
// Columns taken on a terminal.
size_t text_width(Slice text);
// The start of the character that holds the byte at `offset`, or the size if that is past the end.
size_t text_boundary(Slice text, size_t offset);
// Orders names as people do: test2 before test10, whatever the letter case.
int text_compare_natural(const char *a, const char *b);
// Whether `word` is one of the choices, in the same letter case. They end with a null, or are null.
bool text_is_among(const char *word, const char *const *choices);
// The choice that `word` is most likely a misspelling of, or null. `choices` ends with a null.
const char *text_nearest(const char *word, const char *const *choices);
// The choices as "a, b or c", in the reader's language. `choices` ends with a null.
char *text_list(Arena *arena, const char *const *choices);
// The same for a message that is not translated.
char *text_list_english(Arena *arena, const char *const *choices);
// "s" unless the count is 1, for a message that is not translated.
const char *text_plural(size_t count);
