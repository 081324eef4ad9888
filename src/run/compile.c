#include "run/compile.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "run/spelling.h"
#include "run/windows_hints.h"

#include <elf.h>
#include <string.h>

#define OUTPUT_LIMIT (256 * MIB)
// A compiler deletes its files when a write fails, so a disk that stopped it has some room again.
#define ROOM_NEEDED (16 * MIB)
enum { MESSAGE_LIMIT = 8 << 10, DEPTH_LIMIT = 16 };

typedef struct {
    Arena *arena;
    const Sources *sources;
    const Tools *tools;
    Compilation *compilation;
    Sandbox sandbox;
    Outcome outcome;
    Error *error;
} Build;

static bool run_compiler(Build *build) {
    Arena *arena = build->arena;
    const Sources *sources = build->sources;
    const Language *language = sources->language;
    bool sanitized = build->compilation->entry.sanitized;
    const char *work = path_join(arena, build->sandbox.home, "work");
    Placeholders values = {sources->compiled, build->compilation->entry.main, work,
                           language->compile_bytes};
    Words command = language_expand(arena, language,
                                    sanitized ? build->tools->sanitizer : build->tools->compiler,
                                    sanitized ? language->sanitize : language->compile, &values);
    const char *const own[] = {arena_format(arena, "TMPDIR=%s", work),
                               arena_format(arena, "HOME=%s", work), NULL};
    Order *order = ARENA_NEW(arena, Order, 1);
    order->cpu_us = language->compile_us;
    order->wall_us = 2 * language->compile_us;
    order->memory_bytes = language->compile_bytes;
    order->output_bytes = OUTPUT_LIMIT;
    order->laid_bytes = sandbox_room_for(sources->files, sources->file_count);
    size_t size = order_finish(order, NULL, command,
                               words_join(arena, build->tools->environment, own), build->error);
    return size &&
           sandbox_lay(&build->sandbox, GREETING_WORK, sources->files, sources->file_count,
                       build->error) &&
           sandbox_send(&build->sandbox, order, size, NULL, build->error) &&
           sandbox_receive(&build->sandbox, &build->outcome, build->error);
}

static const char *reason_for_stop(const Build *build) {
    const Language *language = build->sources->language;
    switch (build->outcome.end) {
    case RUN_CPU_LIMIT:
    case RUN_WALL_LIMIT:
        return arena_format(build->arena, "the compiler ran past its time limit of %g s\n",
                            (double)language->compile_us / SECOND);
    case RUN_MEMORY_LIMIT:
        return arena_format(build->arena, "the compiler passed its memory limit of %lld MiB\n",
                            language->compile_bytes / MIB);
    case RUN_OUTPUT_LIMIT:
        return arena_format(build->arena, "the compiler passed its output limit of %lld MiB\n",
                            OUTPUT_LIMIT / MIB);
    case RUN_SIGNALLED:
        return arena_format(build->arena, "the compiler was ended by signal %d\n",
                            build->outcome.code);
    default:
        return "";
    }
}

static bool gather_messages(Build *build) {
    SCOPED_CAPTURE Capture output = {0};
    SCOPED_BUFFER Buffer printed = {0};
    const Outcome *outcome = &build->outcome;
    if (!sandbox_read_output(&build->sandbox, MIN((size_t)outcome->output_bytes, MESSAGE_LIMIT),
                             &output, build->error)) {
        return false;
    }
    buffer_add(&printed, output.bytes);
    buffer_add(&printed, (Slice){outcome->errors, outcome->head_size});
    Slice text = slice_trim(buffer_slice(&printed));
    const char *all = arena_format(build->arena, "%s%s", reason_for_stop(build),
                                   text_printable(build->arena, text, MESSAGE_LIMIT));
    build->compilation->entry.messages = arena_copy(build->arena, slice_trim(slice_of(all)));
    // Time depends on the machine's load, and a signal may have come from outside.
    bool killed =
        slice_contains(text, "Killed signal") || slice_contains(text, "Terminated signal");
    build->compilation->repeatable = !killed && outcome->end != RUN_CPU_LIMIT &&
                                     outcome->end != RUN_WALL_LIMIT &&
                                     outcome->end != RUN_SIGNALLED;
    return true;
}

static void refuse(Build *build, const char *reason) {
    Entry *entry = &build->compilation->entry;
    entry->compiled = false;
    entry->messages = arena_format(build->arena, "%s%s%s", reason, entry->messages[0] ? "\n" : "",
                                   entry->messages);
}

// Returns whether the bytes are an executable at all.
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

static bool collect_executable(Build *build) {
    SCOPED_CAPTURE Capture made = {0};
    int64_t size = 0;
    if (!sandbox_read_file(&build->sandbox, "program", OUTPUT_LIMIT, &made, &size, build->error)) {
        return false;
    }
    if (inspect_executable(made.bytes, &build->compilation->entry.dynamic)) {
        buffer_add(&build->compilation->executable, made.bytes);
    } else {
        refuse(build, "the compiler made no executable named `program`");
    }
    return true;
}

static bool collect_files(Build *build, const char *prefix, int depth) {
    Arena *arena = build->arena;
    Entry *entry = &build->compilation->entry;
    const char *folder =
        arena_format(arena, "/proc/self/fd/%d/%s", build->sandbox.held.fds[GREETING_WORK], prefix);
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
            *ARENA_PUSH(arena, entry->files, entry->file_count) =
                (RunFile){name, {arena_copy(arena, buffer_slice(&bytes)), bytes.size}};
        }
    }
    if (!collected) {
        build->error->fault = FAULT_JUDGE;
    }
    return collected;
}

static bool build_in_sandbox(Build *build) {
    const Language *language = build->sources->language;
    Entry *entry = &build->compilation->entry;
    if (!run_compiler(build) || !gather_messages(build)) {
        return false;
    }
    entry->compiled = build->outcome.end == RUN_EXITED && build->outcome.code == 0;
    if (!entry->compiled) {
        return sandbox_check_disk(&build->sandbox, ROOM_NEEDED, build->error);
    }
    if (!language->run[0]) {
        return collect_executable(build);
    }
    return !language->keep[0] || collect_files(build, "", 0);
}

static bool build_once(Toolchain *toolchain, Build *build, bool *lost_folder) {
    if (!toolchain_start_sandbox(toolchain, &build->tools->view, true, &build->sandbox,
                                 build->error)) {
        return false;
    }
    bool built = build_in_sandbox(build);
    *lost_folder = sandbox_lost_folder(&build->sandbox);
    sandbox_stop(&build->sandbox);
    if (*lost_folder) {
        build->compilation->executable.size = 0;
        build->compilation->entry.files = NULL;
        build->compilation->entry.file_count = 0;
        return error_set(build->error, FAULT_JUDGE, "the cache keeps being deleted during a build");
    }
    return built;
}

static void study_sources(Arena *arena, const Sources *sources, Entry *entry) {
    SCOPED_BUFFER Buffer spellings = {0};
    for (size_t i = 0; i < sources->file_count; i++) {
        RunFile file = sources->files[i];
        if (words_have_extension(sources->language->extensions, file.name)) {
            entry->windows_hint =
                entry->windows_hint ? entry->windows_hint : windows_hint_for(arena, file.data);
            spellings_gather(file.data, &spellings);
        }
    }
    entry->spellings = arena_copy(arena, buffer_slice(&spellings));
}

bool compile_sources(Arena *arena, Toolchain *toolchain, const Sources *sources, const Tools *tools,
                     Compilation *compilation, Error *error) {
    const Language *language = sources->language;
    Entry *entry = &compilation->entry;
    entry->language = language->name;
    entry->main = sources->main ? sources->main : "";
    study_sources(arena, sources, entry);
    entry->messages = "";
    entry->compiled = compilation->repeatable = true;
    Build *build = ARENA_NEW(arena, Build, 1);
    *build = (Build){arena, sources, tools, compilation, .error = error};
    bool lost_folder = false;
    if ((language->compile[0] || entry->sanitized) && !build_once(toolchain, build, &lost_folder) &&
        !(lost_folder && build_once(toolchain, build, &lost_folder))) {
        return false;
    }
    if (entry->compiled && !sources->main) {
        refuse(build, "no class declares `public static void main(String[] args)`");
    }
    if (entry->compiled && language->run[0] && !language->keep[0]) {
        entry->files = sources->files;
        entry->file_count = sources->file_count;
    }
    return true;
}
