// The kind of task and its programs, as keys of init.yml and files beside it.
#include "base/path.h"
#include "base/translate.h"
#include "formats/dmoj/arguments.h"
#include "formats/dmoj/reading.h"
#include "formats/dmoj/writing.h"

#include <math.h>
#include <stdlib.h>

static void emit_build(const Writer *writer, Emitter *yaml, const ProgramCopy *copy,
                       const Tool *tool) {
    const Language *language = languages_for_file(writer->export->languages, copy->files[0]);
    emit_list(yaml, "files", true);
    for (size_t i = 0; i < copy->file_count; i++) {
        emit_text(yaml, NULL, copy->files[i]);
    }
    emit_list_end(yaml);
    if (language && language->dmoj_name) {
        emit_text(yaml, "lang", dmoj_language_name(writer->arena, language, tool->build.flag_sets));
    }
    if (tool->build.flags && *tool->build.flags) {
        emit_list(yaml, "flags", true);
        for (Words flag = tool->build.flags; *flag; flag++) {
            emit_text(yaml, NULL, *flag);
        }
        emit_list_end(yaml);
    }
}

static void emit_calling(const Writer *writer, Emitter *yaml, const Tool *tool) {
    emit_text(yaml, "type", dmoj_type_name(tool->protocol));
    if (tool->has_own_arguments) {
        emit_text(yaml, "args_format_string", dmoj_arguments_write(writer->arena, tool->arguments));
    }
}

// `bridged` is DMOJ's name for a checker that is a program of its own.
static void emit_checker_program(const Writer *writer, Emitter *yaml, const ProgramCopy *copy,
                                 const Tool *tool, bool percent) {
    emit_map(yaml, "checker", false);
    emit_text(yaml, "name", "bridged");
    emit_map(yaml, "args", false);
    emit_build(writer, yaml, copy, tool);
    emit_calling(writer, yaml, tool);
    if (percent) {
        emit_true(yaml, "treat_checker_points_as_percentage");
    }
    emit_map_end(yaml);
    emit_map_end(yaml);
}

static ProgramCopy copy_of(const Writer *writer, const Tool *tool) {
    return (ProgramCopy){.path = tool->path,
                         .name = writer_safe_name(writer->arena, path_name(tool->path))};
}

static void warn_of_points(const Writer *writer, const Tool *tool) {
    writer_warn(writer, "partial_credit",
                _("%s gives partial credit, which DMOJ reads as points out of the case's own"),
                path_name(tool->path));
}

static bool write_checker_program(const Writer *writer, Emitter *yaml) {
    const Problem *problem = writer->problem;
    const Tool *tool = &problem->checker.program;
    ProgramCopy copy = copy_of(writer, tool);
    // A problem that came from DMOJ may score each case out of its own points.
    bool own_scales = problem->checker.score_scale > 0 && problem->checker.score_scale != 100;
    bool percent = problem->checker.score_scale == 100;
    bool partial = problem->checker.partial && tool->protocol == PROTOCOL_TESTLIB;
    bool bridged = partial && !percent && !own_scales;
    if (bridged &&
        (tool->has_own_arguments || !writer_is_c(writer->export->languages, tool->path))) {
        warn_of_points(writer, tool);
        bridged = false;
    }
    bool copied = bridged ? writer_copy_bridged(writer, "", &copy,
                                                (Bridge){.checker = &writer->problem->checker,
                                                         .to = PROTOCOL_TESTLIB})
                          : writer_copy_program(writer, "", &copy);
    if (!copied) {
        return false;
    }
    emit_checker_program(writer, yaml, &copy, tool, bridged || percent);
    return true;
}

// Uses DMOJ's own `floats` checker if that can express the tolerances: it has one, a power of ten.
// Returns whether it did.
static bool emit_floats(const Writer *writer, Emitter *yaml, const Checker *checker) {
    double absolute = checker->absolute_tolerance;
    double relative = checker->relative_tolerance;
    double tolerance = MAX(absolute, relative);
    double digits = round(-log10(tolerance));
    if (tolerance == 0 || fabs(tolerance * pow(10, digits) - 1) > 1e-9 ||
        (absolute != relative && absolute * relative != 0)) {
        return false;
    }
    emit_map(yaml, "checker", true);
    const char *name = "floats";
    if (relative == 0) {
        name = "floatsabs";
    } else if (absolute == 0) {
        name = "floatsrel";
    }
    emit_text(yaml, "name", name);
    emit_map(yaml, "args", true);
    emit_number(yaml, "precision", digits + 0.0); // adding 0 turns -0 into 0
    emit_map_end(yaml);
    emit_map_end(yaml);
    if (checker->comparison == COMPARE_TOKENS) {
        writer_warn(writer, "float_lines",
                    _("the float checker of DMOJ also wants the numbers on the answer's lines"));
    }
    return true;
}

// DMOJ's own checker for a comparison, or null if it has none.
static const char *built_in_checker(Comparison comparison) {
    switch (comparison) {
    case COMPARE_TOKENS:
        return "standard";
    case COMPARE_EXACT:
        return "identical";
    case COMPARE_FILLED_LINES:
        return "linecount";
    case COMPARE_LINES:
        break;
    }
    return NULL;
}

static bool write_checker(const Writer *writer, Emitter *yaml) {
    const Checker *checker = &writer->problem->checker;
    if (checker->program.path) {
        return write_checker_program(writer, yaml);
    }
    const char *built_in = built_in_checker(checker->comparison);
    if (built_in && !checker->ignore_case) {
        if (!checker->tolerant) {
            emit_text(yaml, "checker", built_in);
            return true;
        }
        if (emit_floats(writer, yaml, checker)) {
            return true;
        }
    }
    const char *name = "compare.c";
    emit_checker_program(writer, yaml, &(ProgramCopy){.files = &name, .file_count = 1},
                         &(Tool){.protocol = PROTOCOL_TESTLIB}, false);
    return writer_add_comparer(writer, name, PROTOCOL_TESTLIB, "");
}

// Copies an interactor or a manager, and adds the keys that say how it is built.
static bool write_partner(const Writer *writer, Emitter *yaml, const Tool *tool, const char *role) {
    const Checker *checker = &writer->problem->checker;
    ProgramCopy copy = copy_of(writer, tool);
    // Beside other programs it gets a folder, since they may have different headers of one name.
    const char *folder = checker->program.path || writer->problem->grader_count ? role : "";
    if (!writer_copy_program(writer, folder, &copy)) {
        return false;
    }
    for (size_t i = 0; i < copy.file_count; i++) {
        copy.files[i] = path_join(writer->arena, folder, copy.files[i]);
    }
    if (tool->protocol == PROTOCOL_TESTLIB && checker->score_scale == 0 && checker->partial) {
        warn_of_points(writer, tool);
    }
    emit_build(writer, yaml, &copy, tool);
    return true;
}

// The checker, if there is one, that judges what the interactor or the manager has written.
static bool write_later_checker(const Writer *writer, Emitter *yaml) {
    const Checker *checker = &writer->problem->checker;
    if (!checker->program.path && !writer->problem->rules.compares_interactor_output) {
        return true;
    }
    if (checker->program.path || checker->comparison != COMPARE_TOKENS || checker->tolerant ||
        checker->ignore_case) {
        return write_checker(writer, yaml);
    }
    // The bare word `standard` would mean that nothing is checked.
    emit_map(yaml, "checker", true);
    emit_text(yaml, "name", "standard");
    emit_map_end(yaml);
    return true;
}

static bool write_interactive(const Writer *writer, Emitter *yaml) {
    const Tool *interactor = &writer->problem->interactor;
    emit_map(yaml, "interactive", false);
    if (!write_partner(writer, yaml, interactor, "interactor")) {
        return false;
    }
    emit_calling(writer, yaml, interactor);
    emit_map_end(yaml);
    return write_later_checker(writer, yaml);
}

static bool write_communication(const Writer *writer, Emitter *yaml) {
    const Manager *manager = &writer->problem->manager;
    emit_map(yaml, "communication", false);
    emit_calling(writer, yaml, &manager->program);
    emit_number(yaml, "num_processes", (double)manager->process_count);
    emit_map(yaml, "manager", false);
    if (!write_partner(writer, yaml, &manager->program, "manager")) {
        return false;
    }
    emit_map_end(yaml);
    if (!dmoj_write_graders(writer, yaml, "signature")) {
        return false;
    }
    emit_map_end(yaml);
    writer_warn(writer, "vnoj_only", _("only VNOJ has `communication`"));
    if (manager->process_count > 1) {
        writer_warn(
            writer, "no_process_number",
            _("on VNOJ a process does not get its number as an argument, so the manager must "
              "tell it its part"));
    }
    return write_later_checker(writer, yaml);
}

bool dmoj_write_task(const Writer *writer, Emitter *yaml) {
    switch (writer->problem->task) {
    case TASK_BATCH:
        return dmoj_write_graders(writer, yaml, "signature_grader") && write_checker(writer, yaml);
    case TASK_INTERACTIVE:
        return write_interactive(writer, yaml);
    case TASK_OUTPUT_ONLY:
        emit_true(yaml, "output_only");
        writer_warn(writer, "vnoj_only", _("only VNOJ has `output_only`"));
        return write_checker(writer, yaml);
    case TASK_COMMUNICATION:
        return write_communication(writer, yaml);
    }
    abort();
}
