// The translations of one language, as msgfmt compiles them into a .mo file.
//
// The C library's gettext is not used to read it, because it translates only under a locale that
// has been generated on the system. LANGUAGE=vi under C.UTF-8, which is always there, works in
// glibc 2.36, but is ignored from 2.39 on (glibc's bug 16621), and so in Debian 13.
#pragma once

#include "base/arena.h"

typedef struct {
    const char *context; // "" if it has none
    const char *english;
    const char *english_plural; // or null
    const char *translation;    // the first form, since Vietnamese has no plural
} CatalogueEntry;

typedef struct {
    CatalogueEntry *entries;
    size_t count;
} Catalogue;

// False if the bytes are not a .mo file in this machine's byte order, which is what msgfmt writes.
bool catalogue_parse(Arena *arena, Slice file, Catalogue *catalogue);
// A text's translation, or null.
const char *catalogue_find(const Catalogue *catalogue, const char *context, const char *english);
