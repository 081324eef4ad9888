#include "run/build/precompiled_header.h"

#include "run/source/first_include.h"
#include "run/source/grader_files.h"

#include <string.h>

// The listed header that an operand such as `<bits/stdc++.h>` names, or null.
static const char *listed_name(const Language *language, Slice operand) {
    for (Words name = language->precompiled_headers; operand.size && *name; name++) {
        if (slice_equal(slice_part(operand, 1, operand.size - 1), slice_of(*name))) {
            return *name;
        }
    }
    return NULL;
}

// The grader's header that an operand such as `"fish.h"` names, or null.
static const char *grader_header(Arena *arena, const Sources *sources, Slice operand) {
    if (!slice_starts_with(operand, "\"")) {
        return NULL;
    }
    const char *name = arena_copy(arena, slice_part(operand, 1, operand.size - 1));
    return sources_is_grader_file(sources, name) ? name : NULL;
}

// The program's files, with only the #include lines left of its source.
static Sources cut_to_includes(Arena *arena, const BuildInputs *inputs, const char *includes,
                               bool is_local) {
    const Sources *sources = &inputs->sources;
    Sources cut = *sources;
    cut.files = ARENA_NEW(arena, RunFile, cut.file_count);
    memcpy(cut.files, sources->files, cut.file_count * sizeof *cut.files);
    cut.files[0].data = slice_of(includes);
    cut.file_count -= inputs->driver_file_count; // so a fast build shares the header
    Words compiled = sources->compiled;
    // A grader adds objects, and perhaps nothing that the header depends on.
    if (sources->grader_files) {
        compiled = words_join(arena, (const char *[]){sources->alias, NULL}, NULL);
        cut.grader_files = NULL;
        cut.main = sources->alias;
        cut.file_count = 1;
        for (size_t i = 1; is_local && i < sources->file_count; i++) {
            if (words_have_extension(sources->language->headers, sources->files[i].name)) {
                cut.files[cut.file_count++] = sources->files[i];
            }
        }
    }
    cut.compiled = words_join(arena, sources->language->precompile, compiled);
    return cut;
}

// Flags may name further sources to link in, which are no part of the header.
static Words without_sources(Arena *arena, const Sources *sources, Words flags) {
    const char **kept = ARENA_NEW(arena, const char *, words_count(flags) + 1);
    for (const char **next = kept; *flags; flags++) {
        if (!sources_find(sources, *flags) ||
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
    if (!sources->alias || inputs->sanitized || !sources->language->precompile[0] ||
        (sources->grader_files && !sources->language->c_family)) {
        return false;
    }
    Slice text = sources->files[0].data;
    Slice operand = first_include(text);
    // The compiler looks for a precompiled file under the name of the first header that it reads.
    const char *first = grader_header(arena, sources, operand);
    const char *includes = "";
    if (first) {
        includes = arena_format(arena, "#include %.*s\n", SLICE_ARGS(operand));
        size_t end = (size_t)(operand.data - text.data) + operand.size;
        operand = first_include(slice_part(text, end, text.size));
    }
    const char *name = listed_name(sources->language, operand);
    if (!name) {
        return false;
    }
    if (sources_is_grader_file(sources, GRADER_PRELUDE)) {
        first = GRADER_PRELUDE;
    } else if (!first) {
        first = name;
    }
    bool is_local = sources_find(sources, first);
    includes = arena_format(arena, "%s#include %.*s\n", includes, SLICE_ARGS(operand));
    BuildInputs own = *inputs;
    own.sources = cut_to_includes(arena, inputs, includes, is_local);
    own.flags = without_sources(arena, sources, inputs->flags);
    *header = (PrecompiledHeader){.key = build_key(builder, &own),
                                  .name = name,
                                  .file_name = arena_format(arena, "%s.gch", first),
                                  .is_local = is_local,
                                  .sources = own.sources,
                                  .flags = own.flags};
    return true;
}

// A message about a place in a header starts with the chain of includes that led there.
bool precompiled_header_shows_in(const PrecompiledHeader *header, const char *messages) {
    return strstr(messages, "included from") || strstr(messages, header->name);
}
