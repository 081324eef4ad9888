#include "run/source/resources.h"

#include "base/path.h"
#include "run/source/sources.h"

#include <string.h>

// C and C++ name a file whole. Other languages leave out the extension, and Pascal has no case.
static bool is_named(const SourceSearch *search, const char *name) {
    const Sources *sources = search->sources;
    const char *word = sources->language->c_family ? name : path_stem(search->arena, name);
    for (size_t i = 0; i < sources->file_count; i++) {
        if (strcasestr(sources->files[i].data.data, word)) {
            return true;
        }
    }
    return false;
}

bool resources_gather(SourceSearch *search, Words paths) {
    const Sources *sources = search->sources;
    const Language *language = sources->language;
    for (size_t known = 0; known < sources->file_count;) {
        known = sources->file_count;
        for (Words path = paths; path && *path; path++) {
            const char *name = path_name(*path);
            bool fits = words_have_extension(language->headers, name) ||
                        words_have_extension(language->extensions, name);
            if (fits && !sources_find(sources, name) && is_named(search, name) &&
                !source_search_add(search, *path, name, true)) {
                return false;
            }
        }
    }
    return true;
}
