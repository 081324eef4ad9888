#include "run/build/grader_objects.h"

#include "base/translate.h"
#include "run/source/grader_errors.h"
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

// One source of the grader, beside the grader's other files and none of the solution's. It has no
// coverage, so the plain and the fast builds share it.
static BuildInputs source_inputs(Arena *arena, const ProgramBuilder *builder,
                                 const BuildInputs *program, const char *word) {
    bool makes_object = compiles_apart(&program->sources);
    const Sources *all = &program->sources;
    BuildInputs inputs = {
        .sources = {.language = all->language,
                    .main = word,
                    .compiled = words_join(arena, (const char *[]){word, NULL}, NULL)},
        .installed = program->installed,
        .flags = words_join(arena, program->plain_flags,
                            (const char *[]){makes_object ? "-c" : NULL, NULL}),
        .sanitized = program->sanitized,
        .rerun = program->rerun,
        .makes_object = makes_object};
    for (size_t i = 0; i < all->file_count; i++) {
        if (sources_is_grader_file(all, all->files[i].name)) {
            *ARENA_PUSH(arena, inputs.sources.files, inputs.sources.file_count) = all->files[i];
        }
    }
    grader_errors_add_stand_ins(arena, all, &inputs.sources);
    inputs.key = build_key(builder, &inputs);
    return inputs;
}

static bool compile_alone(Arena *arena, ProgramBuilder *builder, const BuildInputs *program,
                          const char *word, CachedProgram *result, Error *error) {
    BuildInputs inputs = source_inputs(arena, builder, program, word);
    return compile_or_recall(arena, builder, &inputs, result, error);
}

static bool blame_grader(const char *word, const char *messages, Error *error) {
    return error_set(error, FAULT_JUDGE, _("the problem's grader %s does not compile:\n%s"),
                     sources_file_name(word), messages);
}

static bool add_objects(Arena *arena, ProgramBuilder *builder, const BuildInputs *inputs,
                        BuildInputs *linked, Error *error) {
    Words objects = NULL;
    linked->quoted_names = "";
    for (Words word = inputs->sources.compiled; *word; word++) {
        CachedProgram object;
        if (!is_grader_source(&inputs->sources, *word)) {
            continue;
        }
        if (!compile_alone(arena, builder, inputs, *word, &object, error)) {
            return false;
        }
        if (!object.compiled) {
            return blame_grader(*word, object.messages, error);
        }
        const char *name = arena_format(arena, "setjudge-grader-%zu.o", words_count(objects) + 1);
        *ARENA_PUSH(arena, linked->sources.files, linked->sources.file_count) =
            (RunFile){name, object.files[0].data};
        objects = words_join(arena, objects, (const char *[]){name, NULL});
        linked->quoted_names =
            arena_format(arena, "%s%s", linked->quoted_names, object.quoted_names);
    }
    linked->sources.compiled = words_join(arena, objects, linked->sources.compiled);
    return true;
}

// After a compile error with these messages: fails if it is the grader's own. A script's compiler
// checks each file by itself, so there every error of the grader alone counts. For Java and Pascal,
// see grader_errors.h.
static bool clear_grader(Arena *arena, ProgramBuilder *builder, const BuildInputs *inputs,
                         const char *messages, Error *error) {
    const Language *language = inputs->sources.language;
    bool is_script = language->run[0] && !language->keep[0];
    const char *suspect = grader_errors_suspect(arena, &inputs->sources, messages);
    for (Words word = inputs->sources.compiled; (is_script || suspect) && *word; word++) {
        CachedProgram alone;
        if (!is_grader_source(&inputs->sources, *word)) {
            continue;
        }
        if (!compile_alone(arena, builder, inputs, *word, &alone, error)) {
            return false;
        }
        if (!alone.compiled && (is_script || grader_errors_confirm(suspect, alone.messages))) {
            return blame_grader(*word, is_script ? alone.messages : suspect, error);
        }
    }
    return true;
}

bool compile_with_grader(Arena *arena, ProgramBuilder *builder, const BuildInputs *inputs,
                         Compilation *compilation, Error *error) {
    BuildInputs linked = grader_objects_left_out(arena, inputs);
    *compilation = (Compilation){0};
    if (compiles_apart(&inputs->sources) && !add_objects(arena, builder, inputs, &linked, error)) {
        return false;
    }
    return compile_sources(arena, builder, &linked, compilation, error) &&
           (compilation->cached.compiled ||
            clear_grader(arena, builder, inputs, compilation->cached.messages, error));
}
