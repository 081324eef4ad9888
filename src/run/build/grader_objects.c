#include "run/build/grader_objects.h"

#include "base/translate.h"
#include "run/source/grader_files.h"

static bool compiles_apart(const Sources *sources) {
    return sources->grader_files && sources->language->c_family;
}

static bool is_grader_source(const Sources *sources, const char *word) {
    return sources_is_grader_file(sources, sources_file_name(word)) &&
           words_have_extension(sources->language->extensions, word);
}

BuildInputs grader_objects_left_out(Arena *arena, const BuildInputs *inputs) {
    const Sources *all = &inputs->sources;
    BuildInputs left = *inputs;
    if (!compiles_apart(all)) {
        return left;
    }
    Sources *sources = &left.sources;
    sources->files = NULL;
    sources->file_count = 0;
    sources->compiled = words_join(arena, NULL, NULL);
    for (size_t i = 0; i < all->file_count; i++) {
        if (!is_grader_source(all, all->files[i].name)) {
            *ARENA_PUSH(arena, sources->files, sources->file_count) = all->files[i];
        }
    }
    for (Words word = all->compiled; *word; word++) {
        if (!is_grader_source(all, *word)) {
            sources->compiled = words_join(arena, sources->compiled, (const char *[]){*word, NULL});
        }
    }
    if (sources_is_grader_file(all, GRADER_PRELUDE)) {
        left.flags =
            words_join(arena, left.flags, (const char *[]){"-include", GRADER_PRELUDE, NULL});
    }
    return left;
}

// One source of the grader, beside the grader's other files and no others. It has no coverage, so
// the plain and the fast builds share it.
static BuildInputs object_inputs(Arena *arena, const ProgramBuilder *builder,
                                 const BuildInputs *program, const char *word) {
    const Sources *all = &program->sources;
    BuildInputs inputs = {
        .sources = {.language = all->language,
                    .main = word,
                    .compiled = words_join(arena, (const char *[]){word, NULL}, NULL)},
        .installed = program->installed,
        .flags = words_join(arena, program->plain_flags, (const char *[]){"-c", NULL}),
        .sanitized = program->sanitized,
        .makes_object = true};
    for (size_t i = 0; i < all->file_count; i++) {
        if (sources_is_grader_file(all, all->files[i].name)) {
            *ARENA_PUSH(arena, inputs.sources.files, inputs.sources.file_count) = all->files[i];
        }
    }
    inputs.key = build_key(builder, &inputs);
    return inputs;
}

bool compile_with_grader(Arena *arena, ProgramBuilder *builder, const BuildInputs *inputs,
                         Compilation *compilation, Error *error) {
    const Sources *all = &inputs->sources;
    BuildInputs linked = grader_objects_left_out(arena, inputs);
    Words objects = NULL;
    *compilation = (Compilation){0};
    for (Words word = all->compiled; compiles_apart(all) && *word; word++) {
        if (!is_grader_source(all, *word)) {
            continue;
        }
        BuildInputs own = object_inputs(arena, builder, inputs, *word);
        CachedProgram object;
        if (!compile_or_recall(arena, builder, &own, &object, error)) {
            return false;
        }
        if (!object.compiled) {
            return error_set(error, FAULT_JUDGE, _("the problem's grader %s does not compile:\n%s"),
                             sources_file_name(*word), object.messages);
        }
        const char *name = arena_format(arena, "setjudge-grader-%zu.o", words_count(objects) + 1);
        *ARENA_PUSH(arena, linked.sources.files, linked.sources.file_count) =
            (RunFile){name, object.files[0].data};
        objects = words_join(arena, objects, (const char *[]){name, NULL});
        linked.quoted_names = arena_format(
            arena, "%s%s", linked.quoted_names ? linked.quoted_names : "", object.quoted_names);
    }
    linked.sources.compiled = words_join(arena, objects, linked.sources.compiled);
    return compile_sources(arena, builder, &linked, compilation, error);
}
