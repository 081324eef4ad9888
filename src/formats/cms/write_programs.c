// The check/ and sol/ folders of an exported task. CMS imports a checker or manager only as an
// executable, and without one it compares outputs by itself. So both are written to a scratch
// folder first, where the executable is built, and then copied into the package.
#include "base/file.h"
#include "base/path.h"
#include "base/translate.h"
#include "formats/cms/headers.h"
#include "formats/cms/writing.h"

#include <string.h>
#include <strings.h>

enum { SOURCE_LIMIT = 16 << 20 };

static const char *written_path(const Writer *writer, const char *name) {
    return path_join(writer->arena, writer->staging->path, name);
}

// Adds `name`, which CMS runs, beside its source `name` + `extension`, which is written already.
static bool add_executable(const Writer *writer, const char *name, const char *extension,
                           BuildOptions options) {
    const char *path = written_path(writer, arena_format(writer->arena, "%s%s", name, extension));
    const Language *language = languages_for_file(writer->export->languages, path);
    SCOPED_BUFFER Buffer bytes = {0};
    if (language->run[0]) {
        const Source *source = file_read_source(writer->arena, path, SOURCE_LIMIT, writer->error);
        if (!source) {
            return false;
        }
        if (!slice_starts_with(source->text, "#!")) {
            buffer_add_text(&bytes, "#!/usr/bin/env python3\n");
        }
        buffer_add(&bytes, source->text);
        return staging_add(writer->staging, name, buffer_slice(&bytes));
    }
    Tool tool = {.path = path, .build = options};
    if (!writer->export->build(writer->export->context, &tool, &bytes, writer->error)) {
        return error_prefix(writer->error, _("cannot build %s for CMS: "), name);
    }
    notes_add(writer->arena, writer->notes, NOTE_ASSUMED, "built_here",
              _("%s is built for this machine's kind of processor; if CMS's workers have another, "
                "build it again from %s%s with -static"),
              name, name, extension);
    return staging_add(writer->staging, name, buffer_slice(&bytes));
}

// Writes check/ROLE and its source. `bridge` may be null.
static bool write_tool(const Writer *writer, const Tool *tool, const char *role,
                       const Bridge *bridge) {
    const char *source = cms_tool_source(writer->arena, writer->export->languages, tool);
    const char *extension = languages_for_file(writer->export->languages, source)->extensions[0];
    ProgramCopy copy = {.path = source,
                        .name = arena_format(writer->arena, "%s%s", role, extension)};
    bool copied = bridge ? writer_copy_bridged(writer, "check", &copy, *bridge)
                         : writer_copy_program(writer, "check", &copy);
    return copied && add_executable(writer, path_join(writer->arena, "check", role), extension,
                                    (BuildOptions){.flag_sets = tool->build.flag_sets,
                                                   .flags = tool->build.flags});
}

static bool write_checker(const Writer *writer) {
    const Checker *checker = cms_scoring_checker(writer->problem);
    if (checker->program.path) {
        Bridge bridge = {.checker = checker, .to = PROTOCOL_CMS};
        return write_tool(writer, &checker->program, "checker",
                          checker->program.protocol == PROTOCOL_CMS ? NULL : &bridge);
    }
    bool is_white_diff =
        checker->comparison == COMPARE_LINES && !checker->ignore_case && !checker->tolerant;
    return is_white_diff || (writer_add_comparer(writer, "check/checker.c", PROTOCOL_CMS, "") &&
                             add_executable(writer, "check/checker", ".c", (BuildOptions){0}));
}

// A header of sol/, and the file that it is a copy of.
typedef struct {
    const char *name;
    const char *path;
} Header;

typedef struct {
    const Writer *writer;
    Header *headers;
    size_t header_count;
} GraderWriting;

static bool have_same_text(Arena *arena, const char *first, const char *second) {
    const Source *a = file_read_source(arena, first, SOURCE_LIMIT, &(Error){0});
    const Source *b = file_read_source(arena, second, SOURCE_LIMIT, &(Error){0});
    return a && b ? slice_equal(a->text, b->text) : a == b;
}

// All languages share sol/, and CMS takes only some names from it.
static bool admit_header(GraderWriting *writing, const Language *language, Header header) {
    const Writer *writer = writing->writer;
    bool is_taken = cms_is_header(language, header.name) && !strchr(header.name, '/');
    bool clashes = false;
    for (size_t i = 0; i < writing->header_count; i++) {
        clashes |= strcmp(writing->headers[i].name, header.name) == 0 &&
                   !have_same_text(writer->arena, writing->headers[i].path, header.path);
    }
    if (!is_taken || clashes) {
        error_set(
            writer->error, FAULT_INPUT,
            clashes
                ? _("a package for CMS cannot have two different files for its graders named %s")
                : _("a package for CMS cannot have a grader that includes %s"),
            header.name);
        return error_remedy(writer->error, _("give the graders one NAME.h, with no folder"));
    }
    *ARENA_PUSH(writer->arena, writing->headers, writing->header_count) = header;
    return true;
}

static void warn_of_grader(const Writer *writer, const Grader *grader, const Language *language) {
    if (grader->forced_header && language->c_family) {
        writer_warn(writer, "grader_differs", _("in CMS, a %s solution must include %s itself"),
                    language->name, grader->forced_header);
    }
    if (grader->renames_main && language->c_family) {
        writer_warn(writer, "grader_differs", _("in CMS, a %s solution may not have a `main`"),
                    language->name);
    }
    for (Words flag = grader->flags; flag && *flag; flag++) {
        writer_warn(writer, "grader_differs", _("CMS builds %s solutions without %s"),
                    language->name, *flag);
    }
}

static bool write_grader(GraderWriting *writing, const Grader *grader) {
    const Writer *writer = writing->writer;
    Arena *arena = writer->arena;
    const Language *language = cms_grader_language(writer->export->languages, grader);
    const char *source = cms_grader_source(language, grader);
    warn_of_grader(writer, grader, language);
    for (Words file = grader->files; *file; file++) {
        ProgramCopy copy = {.path = *file, .name = path_name(*file)};
        if (*file == source) {
            copy.name = arena_format(arena, "%s%s", cms_grader_stem(writer->problem),
                                     language->extensions[0]);
        }
        if (!writer_copy_program(writer, "sol", &copy)) {
            return false;
        }
        // The first file of a copy is the one that was asked for. The rest are those it includes.
        for (size_t i = *file == source; i < copy.file_count; i++) {
            const char *name = copy.files[i];
            Header header = {name, path_join(arena, path_parent(arena, *file), name)};
            if (!admit_header(writing, language, header)) {
                return false;
            }
        }
    }
    return true;
}

// A name in sol/ that is free, and that CMS and its tools do not take for a grader, a header, the
// official solution or the template that contestants start from.
static const char *solution_name(const Writer *writer, const Solution *solution,
                                 const Language *language) {
    static const char *const reserved[] = {"grader", "stub", "solution", "soluzione"};
    Arena *arena = writer->arena;
    const char *extension = language->extensions[0];
    if (solution->role == SOLUTION_MAIN) {
        return arena_format(arena, "solution%s", extension);
    }
    const char *stem = writer_safe_name(arena, path_stem(arena, solution->path));
    if (strncasecmp(stem, "template", strlen("template")) == 0) {
        stem = arena_format(arena, "sol-%s", stem);
    }
    const char *name = arena_format(arena, "%s%s", stem, extension);
    bool is_special = cms_is_header(language, name);
    for (size_t i = 0; i < COUNT_OF(reserved); i++) {
        is_special |= strcasecmp(stem, reserved[i]) == 0;
    }
    for (int number = 2;
         is_special ||
         file_kind(written_path(writer, path_join(arena, "sol", name))) != FILE_MISSING;
         number++) {
        name = arena_format(arena, "%s-%d%s", stem, number, extension);
        is_special = false;
    }
    return name;
}

// CMS ignores them, but they belong to a task, and the tools around CMS run them.
static bool write_solutions(const Writer *writer) {
    const Problem *problem = writer->problem;
    for (size_t i = 0; i < problem->solution_count; i++) {
        const Solution *solution = &problem->solutions[i];
        const Language *language = languages_for_file(writer->export->languages, solution->path);
        if (!language || file_kind(solution->path) != FILE_REGULAR) {
            writer_warn(writer, "solution_left_out", _("%s is not one source, so it is left out"),
                        solution->name);
            continue;
        }
        ProgramCopy copy = {.path = solution->path,
                            .name = solution_name(writer, solution, language)};
        if (!writer_copy_program(writer, "sol", &copy)) {
            return false;
        }
    }
    return true;
}

// The graders come after the solutions, so that their headers replace any of the same name.
static bool write_folders(const Writer *writer) {
    const Problem *problem = writer->problem;
    GraderWriting writing = {.writer = writer};
    if (!write_solutions(writer)) {
        return false;
    }
    for (size_t i = 0; i < problem->grader_count; i++) {
        if (!write_grader(&writing, &problem->graders[i])) {
            return false;
        }
    }
    if (problem->grader_count > 0 && problem->rules.graders_optional) {
        writer_warn(writer, "grader_differs", _("CMS takes only the languages that have a grader"));
    }
    if (problem->task != TASK_COMMUNICATION) {
        return write_checker(writer);
    }
    // CMS's loader fails on a communication task without this folder.
    bool has_folder = file_kind(written_path(writer, "sol")) == FILE_FOLDER;
    return (has_folder ||
            staging_add(writer->staging, "sol/README.md", slice_of("Stubs and solutions.\n"))) &&
           write_tool(writer, &problem->manager.program, "manager", NULL);
}

bool cms_write_programs(const Writer *writer) {
    ScratchSource source = writer->export->reading.scratch;
    const char *folder = source.create(source.context, writer->error);
    if (!folder) {
        return false;
    }
    Staging scratch;
    Writer into_scratch = *writer;
    into_scratch.staging = &scratch;
    bool written = staging_open(writer->arena, path_join(writer->arena, folder, "programs"),
                                &scratch, writer->error) &&
                   write_folders(&into_scratch) &&
                   writer_copy_program(writer, "", &(ProgramCopy){.path = scratch.path});
    staging_close(&scratch);
    return written;
}
