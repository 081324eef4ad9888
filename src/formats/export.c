#include "formats/export.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "base/translate.h"
#include "formats/layout.h"
#include "problem/subtask_arguments.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool lies_in(Arena *arena, const char *path, const char *folder) {
    const char *real = path ? file_real_path(arena, path) : NULL;
    return real && tree_is_within(real, folder);
}

// Whether replacing `target` would delete the current folder, or the problem's file, folder or
// archive. The caller's guard (cli/output/guard.h) looks after the problem's other files.
static bool is_needed(Arena *arena, const Problem *problem, const char *target) {
    // The path may be within an archive, as in tasks.zip/SUM, so go up to a part that is on disk.
    const char *path = problem->path;
    while (file_kind(path) == FILE_MISSING && strcmp(path, path_parent(arena, path)) != 0) {
        path = path_parent(arena, path);
    }
    return lies_in(arena, ".", target) || lies_in(arena, path, target);
}

static bool place_is_free(const Export *export, Error *error) {
    SCOPED_ARENA Arena arena = {0};
    struct stat status;
    Listing listing;
    if (lstat(export->path, &status) != 0) {
        return true;
    }
    const char *real = file_real_path(&arena, export->path);
    if (real && (is_needed(&arena, export->problem, real) || file_kind(real) == FILE_OTHER)) {
        error_set(error, FAULT_INPUT,
                  file_kind(real) == FILE_OTHER
                      ? _("%s is a device or a pipe")
                      : _("%s holds the problem's own files or the current folder"),
                  export->path);
        return error_remedy(error, _("give --out a new name"));
    }
    // An empty folder may become the package's folder.
    bool is_folder = S_ISDIR(status.st_mode) && !staging_is_zip(export->path);
    if (is_folder && folder_list(&arena, export->path, &listing, error) && listing.count == 0) {
        return true;
    }
    Tree tree;
    Error ignored = {0};
    if (export->force) {
        if (tree_can_open(export->path) &&
            tree_open(&arena, export->path, export->reading, &ignored, &tree) &&
            layout_is_package_of(&tree, export->format)) {
            return true;
        }
        error_set(error, FAULT_INPUT, _("%s is not a %s package, so --force does not replace it"),
                  export->path, export->format->name);
        return error_remedy(
            error, _("give --out a new name, such as that of a new folder for this problem"));
    }
    error_set(error, FAULT_INPUT, _("%s exists already"), export->path);
    return error_remedy(error, _("give --out a new name, or add --force to replace it"));
}

static bool same_words(const char *const *a, const char *const *b) {
    while (a && b && *a && *b && strcmp(*a, *b) == 0) {
        a++;
        b++;
    }
    return (!a || !*a) && (!b || !*b);
}

static bool same_checker(const Checker *a, const Checker *b) {
    return a->comparison == b->comparison && a->ignore_case == b->ignore_case &&
           a->tolerant == b->tolerant && a->absolute_tolerance == b->absolute_tolerance &&
           a->relative_tolerance == b->relative_tolerance &&
           slice_equal(slice_of(a->program.path), slice_of(b->program.path)) &&
           same_words(a->program.arguments, b->program.arguments);
}

static const char *protocol_name(Protocol protocol) {
    switch (protocol) {
    case PROTOCOL_TESTLIB:
        return "testlib";
    case PROTOCOL_KATTIS:
        return "Kattis";
    case PROTOCOL_THEMIS:
        return "Themis";
    case PROTOCOL_CMS:
        return "CMS";
    case PROTOCOL_COCI:
        return "COCI";
    case PROTOCOL_PEG:
        return "PEG";
    }
    abort();
}

// The writers carry along only the arguments that Kattis calls the validator's flags.
static bool loses_arguments(const Export *export, const Tool *tool) {
    bool are_flags = tool->protocol == PROTOCOL_KATTIS &&
                     (tool == &export->problem->checker.program || !export->problem->source);
    return tool->arguments && *tool->arguments && !are_flags;
}

// Why the format's judge cannot run one of the problem's programs, or null if it can.
static const char *find_tool_obstacle(Arena *arena, const Export *export, const Tool *tool,
                                      const char *role) {
    const Format *format = export->format;
    if (!tool->path) {
        return NULL;
    }
    bool runs_as_it_is = format->protocols & PROTOCOL_BIT(tool->protocol);
    bool has_bridge = (format->bridges_testlib && tool->protocol == PROTOCOL_TESTLIB) ||
                      (format->bridges_cms && tool->protocol == PROTOCOL_CMS);
    if (!runs_as_it_is && !(has_bridge && writer_is_c(export->languages, tool->path))) {
        return arena_format(
            arena,
            has_bridge ? _("the %s %s, which is in the protocol of %s and not a file of C or C++")
                       : _("the %s %s, which is in the protocol of %s"),
            role, path_name(tool->path), protocol_name(tool->protocol));
    }
    if (tool_takes_subtask(tool) ||
        (tool->protocol == PROTOCOL_TESTLIB && checker_asks_for_group(tool->path))) {
        return arena_format(arena, _("the %s %s, which is told each test's subtask"), role,
                            path_name(tool->path));
    }
    if (tool->has_own_arguments ? !format->has_own_arguments : loses_arguments(export, tool)) {
        return arena_format(arena, _("the %s %s, which takes arguments of its own"), role,
                            path_name(tool->path));
    }
    if (!format->has_folder_tools && file_kind(tool->path) == FILE_FOLDER) {
        return arena_format(arena, _("the %s %s, which is a folder"), role, path_name(tool->path));
    }
    return NULL;
}

// The kind of task or the grader, if the format does not have it; else null.
static const char *find_task_obstacle(const Problem *problem, const Format *format) {
    if (problem->grader_count > 0 && !format->has_graders) {
        return _("a grader");
    }
    switch (problem->task) {
    case TASK_BATCH:
    case TASK_INTERACTIVE:
        break;
    case TASK_OUTPUT_ONLY:
        return format->has_output_only ? NULL : _("an output-only task");
    case TASK_COMMUNICATION:
        return format->has_communication ? NULL : _("a communication task");
    }
    return NULL;
}

// The first thing in the problem that the format cannot express, or null.
static const char *find_obstacle(Arena *arena, const Export *export) {
    const Problem *problem = export->problem;
    for (size_t i = 0; i < problem->entry_count; i++) {
        if (!problem->entries[i].sample &&
            !same_checker(problem_checker(problem, &problem->entries[i]), &problem->checker)) {
            return _("tests that are checked in different ways");
        }
    }
    const char *found = find_task_obstacle(problem, export->format);
    if (!found && export->format->find_obstacle) {
        found = export->format->find_obstacle(arena, export);
    }
    if (!found) {
        found = find_tool_obstacle(arena, export, &problem->checker.program, "checker");
    }
    if (!found) {
        found = find_tool_obstacle(arena, export, &problem->interactor, "interactor");
    }
    if (!found) {
        found = find_tool_obstacle(arena, export, &problem->manager.program, "manager");
    }
    return found;
}

bool export_is_possible(const Export *export, Error *error) {
    SCOPED_ARENA Arena arena = {0};
    const char *found = find_obstacle(&arena, export);
    if (found) {
        error_set(error, FAULT_INPUT, _("a package for %s cannot have %s"), export->format->name,
                  found);
        return error_remedy(error,
                            _("choose another --to, or write only the tests with `setjudge gen`"));
    }
    return place_is_free(export, error);
}

static void warn_of_flags(const Writer *writer, const Tool *tool) {
    if (writer->export->format->keeps_flags) {
        return;
    }
    for (Words flag = tool->build.flags; flag && *flag; flag++) {
        writer_warn(writer, "flags_left_out", _("%s is built with %s here, but not in the package"),
                    path_name(tool->path), *flag);
    }
}

// Warns of what every format loses: empty subtasks, tests in no subtask and an open time limit.
static void warn_of_gaps(const Writer *writer) {
    const Problem *problem = writer->problem;
    for (size_t s = 0; s < problem->subtask_count; s++) {
        size_t count = 0;
        writer_weight(writer, s, &count);
        if (count == 0) {
            writer_warn(writer, "empty_subtask",
                        _("subtask %zu has no tests, so its points are lost"), s + 1);
        }
    }
    size_t idle = 0;
    for (size_t t = 0; t < writer->export->test_count; t++) {
        const MadeTest *test = &writer->export->tests[t];
        idle += !test->entry->sample && subtasks_empty(&test->counted_in);
    }
    if (idle > 0) {
        writer_warn(writer, "tests_left_out",
                    ngettext_("left out: %zu test in no subtask",
                              "left out: %zu tests in no subtask", idle),
                    idle);
    }
    if (problem->limit_rule.factor > 0 && !writer->export->format->derives_time_limit) {
        writer_warn(
            writer, "open_time_limit",
            _("the problem leaves its time limit open, so the package says 1 s; set it with "
              "--time-limit"));
    }
}

bool export_write(Arena *arena, const Export *export, Notes *notes, Error *error) {
    if (!export_is_possible(export, error)) {
        return false;
    }
    Staging staging;
    Writer writer = {arena, export, export->problem, &staging, notes, error};
    warn_of_gaps(&writer);
    warn_of_flags(&writer, &export->problem->checker.program);
    warn_of_flags(&writer, &export->problem->interactor);
    bool written = staging_open(arena, export->path, &staging, error) &&
                   export->format->write(&writer) && staging_commit(&staging, export->force);
    staging_close(&staging);
    return written;
}
