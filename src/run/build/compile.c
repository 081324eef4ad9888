#include "run/build/compile.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "base/translate.h"
#include "run/build/machine_trouble.h"
#include "run/build/precompiled_header.h"
#include "run/sandbox/files.h"
#include "run/source/code_page.h"
#include "run/source/quoted_names.h"
#include "run/source/windows_hints.h"
#include "run/source/windows_mends.h"

#include <elf.h>
#include <string.h>
#include <unistd.h>

#define OUTPUT_LIMIT (256 * MIB)
// A failed build is blamed on the disk if less than this is free. A disk that stopped a compiler is
// not quite full afterwards, since the compiler deletes its files when a write fails.
#define ROOM_NEEDED (16 * MIB)
enum { MESSAGE_LIMIT = 8 << 10, DEPTH_LIMIT = 16 };
// gcc stops at the first header that it misses, so each one takes a round of mending.
enum { MEND_ROUNDS = 8 };

typedef struct {
    Arena *arena;
    Sources *sources;
    const InstalledLanguage *installed;
    Words flags;
    const char *linker;              // null for the compiler's own choice
    const PrecompiledHeader *header; // null for a plain compile
    const char *header_folder;       // where the cache has it
    bool makes_object;
    int64_t wall_us;
    Compilation *compilation;
    Sandbox sandbox;
    LaunchReply reply;
    Error *error;
} CompilerRun;

// Adds the linker and the precompiled header. They come first, so a user's own flags win.
static Words with_shortcuts(const CompilerRun *build, Words command) {
    const char *start[5] = {command[0]};
    size_t count = 1;
    if (build->linker) {
        start[count++] = arena_format(build->arena, "-fuse-ld=%s", build->linker);
    }
    if (build->header && !build->header->is_local) {
        start[count++] = "-I";
        start[count] = build->header_folder;
    }
    return words_join(build->arena, start, command + 1);
}

// A header beside the source is found before any -I, so its precompiled file must be there too.
static bool link_local_header(CompilerRun *build) {
    const PrecompiledHeader *header = build->header;
    if (!header || !header->is_local ||
        symlinkat(path_join(build->arena, build->header_folder, header->file_name),
                  build->sandbox.held.fds[SANDBOX_FD_WORK], header->file_name) == 0) {
        return true;
    }
    return error_system(build->error, FAULT_JUDGE, _("cannot link to %s"), header->file_name);
}

static bool run_compiler(CompilerRun *build) {
    Arena *arena = build->arena;
    const Sources *sources = build->sources;
    const Language *language = sources->language;
    bool sanitized = build->compilation->cached.sanitized;
    const char *work = path_join(arena, build->sandbox.home, "work");
    Placeholders values = {.sources = sources->compiled,
                           .main = build->compilation->cached.main,
                           .folder = work,
                           .memory_bytes = language->compile_bytes};
    const char *compiler = sanitized ? build->installed->sanitizer : build->installed->compiler;
    Words pattern = sanitized ? language->sanitize : language->compile;
    Words command = words_join(arena, language_expand(arena, language, compiler, pattern, &values),
                               build->flags);
    command = with_shortcuts(build, command);
    const char *const own[] = {arena_format(arena, "TMPDIR=%s", work),
                               arena_format(arena, "HOME=%s", work), NULL};
    LaunchRequest *launch = ARENA_NEW(arena, LaunchRequest, 1);
    launch->cpu_us = language->compile_us;
    launch->wall_us = build->wall_us;
    launch->memory_bytes = language->compile_bytes;
    launch->output_bytes = OUTPUT_LIMIT;
    launch->files_bytes = sandbox_room_for(sources->files, sources->file_count);
    Words environment = words_join(arena, build->installed->environment, own);
    size_t size = launch_request_finish(launch, NULL, command, environment, build->error);
    if (!size) {
        return false;
    }
    if (!sandbox_write_files(&build->sandbox, SANDBOX_FD_WORK, sources->files, sources->file_count,
                             build->error)) {
        return false;
    }
    if (!link_local_header(build) ||
        !sandbox_send(&build->sandbox, launch, size, NULL, build->error)) {
        return false;
    }
    return sandbox_receive(&build->sandbox, &build->reply, build->error);
}

static const char *reason_for_stop(const CompilerRun *build) {
    const Language *language = build->sources->language;
    switch (build->reply.end) {
    case RUN_CPU_LIMIT:
        return arena_format(build->arena,
                            NC_("stored", "the compiler ran past its time limit of %g s") "\n",
                            (double)language->compile_us / SECOND);
    case RUN_MEMORY_LIMIT:
        return arena_format(build->arena,
                            NC_("stored", "the compiler passed its memory limit of %lld MiB") "\n",
                            language->compile_bytes / MIB);
    case RUN_OUTPUT_LIMIT:
        return arena_format(build->arena,
                            NC_("stored", "the compiler passed its output limit of %lld MiB") "\n",
                            OUTPUT_LIMIT / MIB);
    case RUN_SIGNALLED:
        return arena_format(build->arena, NC_("stored", "the compiler was ended by signal %d") "\n",
                            build->reply.code);
    case RUN_WALL_LIMIT: // the machine is blamed for this
    case RUN_EXITED:
        break;
    }
    return "";
}

// Keeps what the compiler printed, and decides whether its result may be cached. Fails if the
// machine spoilt the build.
static bool gather_messages(CompilerRun *build) {
    SCOPED_CAPTURE Capture output = {0};
    SCOPED_BUFFER Buffer printed = {0};
    const LaunchReply *reply = &build->reply;
    if (!sandbox_read_output(&build->sandbox, MIN((size_t)reply->output_bytes, MESSAGE_LIMIT),
                             &output, build->error)) {
        return false;
    }
    buffer_add(&printed, output.bytes);
    buffer_add(&printed, (Slice){reply->errors, reply->head_size});
    Slice text = slice_trim(buffer_slice(&printed));
    const char *all = arena_format(build->arena, "%s%s", reason_for_stop(build),
                                   text_printable(build->arena, text, MESSAGE_LIMIT));
    build->compilation->cached.messages = arena_copy(build->arena, slice_trim(slice_of(all)));
    build->compilation->repeatable = reply->end != RUN_CPU_LIMIT && reply->end != RUN_SIGNALLED;
    if (reply->end == RUN_EXITED && reply->code == 0) {
        return true;
    }
    buffer_add_char(&printed, '\n');
    buffer_add(&printed, (Slice){reply->errors + reply->head_size, reply->tail_size});
    const char *trouble = machine_trouble(reply, buffer_slice(&printed), OUTPUT_LIMIT);
    if (trouble) {
        error_set(build->error, FAULT_JUDGE, "%s", _(trouble));
        return error_remedy(build->error, _("judge again once that is over; nothing was stored"));
    }
    return true;
}

// Makes it a compile error after all, with the reason before what the compiler said.
static void refuse(Arena *arena, CachedProgram *cached, const char *reason) {
    cached->compiled = false;
    cached->messages =
        arena_format(arena, "%s%s%s", reason, cached->messages[0] ? "\n" : "", cached->messages);
}

// Whether the bytes are an ELF executable. Sets `dynamic` if it needs shared libraries.
static bool inspect_executable(Slice bytes, bool *dynamic) {
    Elf64_Ehdr header;
    if (bytes.size < sizeof header || !slice_starts_with(bytes, ELFMAG)) {
        return false;
    }
    memcpy(&header, bytes.data, sizeof header);
    for (size_t i = 0; i < header.e_phnum; i++) {
        Elf64_Phdr segment;
        size_t at = header.e_phoff + i * sizeof segment;
        if (at > bytes.size - sizeof segment) {
            return false;
        }
        memcpy(&segment, bytes.data + at, sizeof segment);
        *dynamic = *dynamic || segment.p_type == PT_INTERP;
    }
    return header.e_type == ET_EXEC || header.e_type == ET_DYN;
}

// Reads the file "program" that the compiler made.
static bool collect_executable(CompilerRun *build) {
    SCOPED_CAPTURE Capture made = {0};
    int64_t size = 0;
    if (!sandbox_read_file(&build->sandbox, "program", OUTPUT_LIMIT, &made, &size, build->error)) {
        return false;
    }
    if (build->makes_object) {
        CachedProgram *cached = &build->compilation->cached;
        *ARENA_PUSH(build->arena, cached->files, cached->file_count) =
            (RunFile){"program", {arena_copy(build->arena, made.bytes), made.bytes.size}};
    } else if (inspect_executable(made.bytes, &build->compilation->cached.dynamic)) {
        buffer_add(&build->compilation->executable, made.bytes);
    } else {
        refuse(build->arena, &build->compilation->cached,
               NC_("stored", "the compiler made no executable named `program`"));
    }
    return true;
}

// Reads the files that the language says to `keep`, such as Java's classes, from below `prefix`,
// which is "" or a subfolder such as "pkg/".
static bool collect_files(CompilerRun *build, const char *prefix, int depth) {
    Arena *arena = build->arena;
    CachedProgram *cached = &build->compilation->cached;
    const char *folder = arena_format(arena, "/proc/self/fd/%d/%s",
                                      build->sandbox.held.fds[SANDBOX_FD_WORK], prefix);
    SCOPED_BUFFER Buffer bytes = {0};
    Listing listing;
    bool collected = folder_list(arena, folder, &listing, build->error);
    for (size_t i = 0; collected && i < listing.count; i++) {
        FolderEntry found = listing.entries[i];
        const char *name = arena_format(arena, "%s%s", prefix, found.name);
        if (found.is_link) {
            continue;
        }
        if (found.kind == FILE_FOLDER && depth < DEPTH_LIMIT) {
            collected = collect_files(build, arena_format(arena, "%s/", name), depth + 1);
        } else if (found.kind == FILE_REGULAR &&
                   words_have_extension(build->sources->language->keep, name)) {
            collected =
                file_read(path_join(arena, folder, found.name), OUTPUT_LIMIT, &bytes, build->error);
            *ARENA_PUSH(arena, cached->files, cached->file_count) =
                (RunFile){name, {arena_copy(arena, buffer_slice(&bytes)), bytes.size}};
        }
    }
    if (!collected) {
        build->error->fault = FAULT_JUDGE;
    }
    return collected;
}

static bool build_in_sandbox(CompilerRun *build) {
    const Language *language = build->sources->language;
    CachedProgram *cached = &build->compilation->cached;
    if (!run_compiler(build) || !gather_messages(build)) {
        return false;
    }
    cached->compiled = build->reply.end == RUN_EXITED && build->reply.code == 0;
    if (!cached->compiled) {
        return sandbox_check_disk(&build->sandbox, ROOM_NEEDED, build->error);
    }
    if (!language->run[0]) {
        return collect_executable(build);
    }
    if (language->keep[0]) {
        return collect_files(build, "", 0);
    }
    return true;
}

static ReadablePaths readable_paths(const CompilerRun *build) {
    ReadablePaths system = build->installed->readable;
    if (!build->header) {
        return system;
    }
    ReadablePaths all = {ARENA_NEW(build->arena, const char *, system.count + 1), system.count + 1};
    for (size_t i = 0; i < system.count; i++) {
        all.paths[i] = system.paths[i];
    }
    all.paths[system.count] = build->header_folder;
    return all;
}

static bool build_once(ProgramBuilder *builder, CompilerRun *build) {
    build->compilation->executable.size = 0;
    build->compilation->cached.files = NULL;
    build->compilation->cached.file_count = 0;
    ReadablePaths readable = readable_paths(build);
    if (!sandbox_factory_start(builder->sandboxes, &readable, true, &build->sandbox,
                               build->error)) {
        return false;
    }
    bool built = build_in_sandbox(build);
    bool lost_folder = sandbox_lost_folder(&build->sandbox);
    sandbox_stop(&build->sandbox);
    if (lost_folder) {
        return error_set(build->error, FAULT_JUDGE,
                         _("the cache keeps being deleted during a build"));
    }
    return built;
}

// Tries a second time, with more patience, if the machine spoilt the first.
static bool build_with_retry(ProgramBuilder *builder, CompilerRun *build) {
    int64_t cpu_us = build->sources->language->compile_us;
    build->wall_us = 2 * cpu_us;
    if (build_once(builder, build)) {
        return true;
    }
    build->wall_us = 5 * cpu_us + 2 * SECOND;
    return build->error->fault == FAULT_JUDGE && build_once(builder, build);
}

// Makes a header that this thread has claimed. One that the compiler has anything to say about is
// not kept, since programs that used it would lack those messages.
static bool precompile(ProgramBuilder *builder, const CompilerRun *build,
                       PrecompiledHeader *header) {
    CompilerRun *making = ARENA_NEW(build->arena, CompilerRun, 1);
    Error ignored;
    *making = *build;
    making->sources = &header->sources;
    making->flags = header->flags;
    making->linker = NULL;
    making->error = &ignored;
    const LaunchReply *reply = &making->reply;
    SCOPED_CAPTURE Capture made = {0};
    int64_t size = 0;
    bool whole =
        sandbox_factory_start(builder->sandboxes, &build->installed->readable, true,
                              &making->sandbox, &ignored) &&
        run_compiler(making) && reply->end == RUN_EXITED && reply->code == 0 &&
        reply->head_size == 0 && reply->output_bytes == 0 &&
        sandbox_read_file(&making->sandbox, "program", OUTPUT_LIMIT, &made, &size, &ignored);
    bool ready = precompiled_store_finish(&builder->precompiled, header->key, header->file_name,
                                          whole ? made.bytes : (Slice){0});
    sandbox_stop(&making->sandbox);
    return ready;
}

// Builds with a precompiled header, if there is one. False unless that gave a program, and the
// messages of a plain compile. So only a plain compile ever gives a compile error.
static bool build_with_header(ProgramBuilder *builder, const BuildInputs *inputs,
                              CompilerRun *build) {
    BuildInputs converted = *inputs;
    converted.sources = *build->sources;
    PrecompiledHeader *header = ARENA_NEW(build->arena, PrecompiledHeader, 1);
    if (!precompiled_header_for(build->arena, builder, &converted, header)) {
        return false;
    }
    build->wall_us = 2 * build->sources->language->compile_us;
    PrecompiledState state = precompiled_store_find(&builder->precompiled, header->key,
                                                    header->file_name, inputs->precompile);
    if (state == PRECOMPILED_UNAVAILABLE ||
        (state == PRECOMPILED_CLAIMED && !precompile(builder, build, header))) {
        return false;
    }
    build->header = header;
    build->header_folder =
        precompiled_store_folder(build->arena, &builder->precompiled, header->key);
    bool built = build_once(builder, build);
    build->header = NULL;
    const CachedProgram *cached = &build->compilation->cached;
    return built && cached->compiled && !precompiled_header_shows_in(header, cached->messages);
}

// Whether gcc or clang says that the faster linker refused the program, or could not be used.
static bool linker_failed(const CompilerRun *build) {
    const CachedProgram *cached = &build->compilation->cached;
    return build->linker && !cached->compiled &&
           (strstr(cached->messages, "collect2") || strstr(cached->messages, "linker command") ||
            strstr(cached->messages, "-fuse-ld"));
}

// Builds with no precompiled header. The compiler's own linker has the last word on an error.
static bool build_plainly(ProgramBuilder *builder, CompilerRun *build) {
    bool built = build_with_retry(builder, build);
    if (build->linker && (!built || linker_failed(build))) {
        build->linker = NULL;
        return build_with_retry(builder, build);
    }
    return built;
}

// Builds again after a compile error, for as long as there are Windows habits to mend. If that does
// not help, the messages are those on the sources as they were written.
static bool build_with_mends(ProgramBuilder *builder, const BuildInputs *inputs, CompilerRun *build,
                             Buffer *notes) {
    CachedProgram *cached = &build->compilation->cached;
    if (!build_with_header(builder, inputs, build) && !build_plainly(builder, build)) {
        return false;
    }
    const char *first_messages = cached->messages;
    for (int round = 0; round < MEND_ROUNDS && !cached->compiled; round++) {
        if (build->reply.end != RUN_EXITED ||
            !windows_mend(build->arena, build->sources, cached->messages, notes)) {
            break;
        }
        if (!build_plainly(builder, build)) {
            return false;
        }
    }
    if (cached->compiled) {
        windows_hints_add(notes, windows_hint_for_warnings(cached->messages));
    } else {
        cached->messages = first_messages;
    }
    return true;
}

// Notes what is needed later from the text of the sources, which the cache does not keep.
static void study_sources(Arena *arena, const BuildInputs *inputs, CachedProgram *cached,
                          Buffer *notes) {
    const Sources *sources = &inputs->sources;
    SCOPED_BUFFER Buffer quoted_names = {0};
    buffer_add(&quoted_names, slice_of(inputs->quoted_names));
    for (size_t i = 0; i < sources->file_count; i++) {
        RunFile file = sources->files[i];
        if (words_have_extension(sources->language->extensions, file.name)) {
            if (!notes->size && !sources_is_grader_file(sources, file.name)) {
                windows_hints_add(notes, windows_hint_for(arena, file.data));
            }
            quoted_names_gather(file.data, &quoted_names);
        }
    }
    cached->quoted_names = arena_copy(arena, buffer_slice(&quoted_names));
}

bool compile_sources(Arena *arena, ProgramBuilder *builder, const BuildInputs *inputs,
                     Compilation *compilation, Error *error) {
    Sources *sources = ARENA_NEW(arena, Sources, 1);
    *sources = inputs->sources;
    const Language *language = sources->language;
    // As it stands, this is the result for a language that has no compiler.
    *compilation = (Compilation){.cached = {.key = inputs->key,
                                            .language = language->name,
                                            .compiled = true,
                                            .sanitized = inputs->sanitized,
                                            .fast = inputs->fast,
                                            .main = sources->main ? sources->main : "",
                                            .messages = ""},
                                 .repeatable = true};
    CachedProgram *cached = &compilation->cached;
    SCOPED_BUFFER Buffer notes = {0};
    study_sources(arena, inputs, cached, &notes);
    windows_hints_add(&notes, code_page_convert(arena, sources));
    if (language->compile[0] || inputs->sanitized) {
        CompilerRun *build = ARENA_NEW(arena, CompilerRun, 1);
        *build = (CompilerRun){
            .arena = arena,
            .sources = sources,
            .installed = inputs->installed,
            .flags = words_join(arena, inputs->flags, inputs->fast ? language->fast : NULL),
            .linker = inputs->sanitized || inputs->makes_object ? NULL : inputs->installed->linker,
            .makes_object = inputs->makes_object,
            .compilation = compilation,
            .error = error};
        if (!build_with_mends(builder, inputs, build, &notes)) {
            return false;
        }
    }
    cached->windows_hint = notes.size ? arena_copy(arena, buffer_slice(&notes)) : NULL;
    if (cached->compiled && !sources->main) {
        refuse(arena, cached,
               NC_("stored", "no class declares `public static void main(String[] args)`"));
    }
    // An interpreter is given the sources, unless the language keeps files of its compiler.
    if (cached->compiled && language->run[0] && !language->keep[0]) {
        cached->files = sources->files;
        cached->file_count = sources->file_count;
    }
    return true;
}

bool compile_recall(Arena *arena, const ProgramBuilder *builder, const BuildInputs *inputs,
                    CachedProgram *cached) {
    return cached_program_load(arena, builder->programs_folder, inputs->key, cached) &&
           (cached->compiled || !inputs->rerun);
}

bool compile_or_recall(Arena *arena, ProgramBuilder *builder, const BuildInputs *inputs,
                       CachedProgram *cached, Error *error) {
    if (compile_recall(arena, builder, inputs, cached)) {
        cached_program_close(cached);
        return true;
    }
    Compilation made;
    bool built = compile_sources(arena, builder, inputs, &made, error);
    if (built && made.repeatable) {
        cached_program_encode(&made.cached, &made.executable);
        built = cached_program_store(builder->programs_folder, inputs->key,
                                     buffer_slice(&made.executable), error);
    }
    buffer_free(&made.executable);
    *cached = made.cached;
    return built;
}
