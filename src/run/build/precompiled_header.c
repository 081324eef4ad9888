#include "run/build/precompiled_header.h"

#include "run/source/first_include.h"

#include <string.h>

static bool has_file(const Sources *sources, const char *name) {
    for (size_t i = 0; i < sources->file_count; i++) {
        if (strcmp(sources->files[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

// The listed header that an operand such as `<bits/stdc++.h>` names, or null.
static const char *listed_name(const Language *language, Slice operand) {
    for (Words name = language->precompiled_headers; operand.size && *name; name++) {
        if (slice_equal(slice_part(operand, 1, operand.size - 1), slice_of(*name))) {
            return *name;
        }
    }
    return NULL;
}

// The program's files, with only the #include left of its source.
static Sources cut_to_include(Arena *arena, const Sources *sources, Slice operand) {
    Sources cut = *sources;
    cut.files = ARENA_NEW(arena, RunFile, cut.file_count);
    memcpy(cut.files, sources->files, cut.file_count * sizeof *cut.files);
    cut.files[0].data = slice_of(arena_format(arena, "#include %.*s\n", SLICE_ARGS(operand)));
    cut.compiled = words_join(arena, sources->language->precompile, sources->compiled);
    return cut;
}

// Flags may name further sources to link in, which are no part of the header.
static Words without_sources(Arena *arena, const Sources *sources, Words flags) {
    const char **kept = ARENA_NEW(arena, const char *, words_count(flags) + 1);
    for (const char **next = kept; *flags; flags++) {
        if (!has_file(sources, *flags) ||
            words_have_extension(sources->language->headers, *flags)) {
            *next++ = *flags;
        }
    }
    return kept;
}

bool precompiled_header_for(Arena *arena, const ProgramBuilder *builder, const BuildInputs *inputs,
                            PrecompiledHeader *header) {
    const Sources *sources = &inputs->sources;
    // A sanitised program holds debugging information, which a precompiled header would change.
    if (!sources->alias || inputs->sanitized || !sources->language->precompile[0]) {
        return false;
    }
    Slice operand = first_include(sources->files[0].data);
    const char *name = listed_name(sources->language, operand);
    if (!name) {
        return false;
    }
    BuildInputs own = *inputs;
    own.sources = cut_to_include(arena, sources, operand);
    own.sources.file_count -= inputs->driver_file_count; // so a fast build shares the header
    own.flags = without_sources(arena, sources, inputs->flags);
    *header = (PrecompiledHeader){.key = build_key(builder, &own),
                                  .name = name,
                                  .file_name = arena_format(arena, "%s.gch", name),
                                  .is_local = has_file(sources, name),
                                  .sources = own.sources,
                                  .flags = own.flags};
    return true;
}

// A message about a place in a header starts with the chain of includes that led there.
bool precompiled_header_shows_in(const PrecompiledHeader *header, const char *messages) {
    return strstr(messages, "included from") || strstr(messages, header->name);
}
