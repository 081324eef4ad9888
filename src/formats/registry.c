#include "formats/registry.h"

#include "base/text.h"
#include "formats/cms/cms.h"
#include "formats/dmoj/dmoj.h"
#include "formats/kattis/kattis.h"
#include "formats/native/native.h"
#include "formats/plain/plain.h"
#include "formats/polygon/polygon.h"
#include "formats/themis/themis.h"
#include "formats/tps/tps.h"

#include <strings.h>

// Kattis is before setjudge's own format because both have a problem.yaml, and only Kattis looks
// inside to tell them apart. A plain folder is last because it is what no other format matches.
const Format *const registry_formats[] = {
    &kattis_format, &native_format, &dmoj_format,  &themis_format, &polygon_format,
    &cms_format,    &tps_format,    &plain_format, NULL,
};

const Format *registry_find_export(const char *name) {
    for (const Format *const *format = registry_formats; *format; format++) {
        for (Words known = (*format)->export_names; known && *known; known++) {
            if (strcasecmp(name, *known) == 0) {
                return *format;
            }
        }
    }
    return NULL;
}

// What `pick` gives for each format, without the nulls.
static Words collect(Arena *arena, const char *(*pick)(const Format *format)) {
    const char **words = ARENA_NEW(arena, const char *, COUNT_OF(registry_formats));
    size_t count = 0;
    for (const Format *const *format = registry_formats; *format; format++) {
        const char *word = pick(*format);
        if (word) {
            words[count++] = word;
        }
    }
    return words;
}

static const char *export_name(const Format *format) {
    return format->export_names ? format->export_names[0] : NULL;
}

static const char *name_if_marked(const Format *format) {
    return format->read_tests || format->generates_tests ? NULL : format->name;
}

static const char *marker_file(const Format *format) {
    return format->marker_file;
}

const char *registry_list_exports(Arena *arena) {
    return text_list(arena, collect(arena, export_name));
}

const char *registry_list_marked(Arena *arena) {
    return text_list(arena, collect(arena, name_if_marked));
}

Words registry_marker_files(Arena *arena) {
    return collect(arena, marker_file);
}
