// Puts a problem's solutions into the verdict folders of a Kattis package.
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "base/translate.h"
#include "formats/common/writer.h"
#include "formats/kattis/kattis.h"

#include <string.h>

// The folder that says what is expected of the solution, or null if none does.
static const char *folder_for(const Problem *problem, const Solution *solution, bool scoring) {
    static const struct {
        const char *name;
        Verdict verdict;
    } folders[] = {
        {"accepted", VERDICT_AC},
        {"wrong_answer", VERDICT_WA},
        {"time_limit_exceeded", VERDICT_TLE},
        {"run_time_error", VERDICT_RE},
    };
    const Expectation *expected = &solution->expected;
    double full = problem_points(problem);
    if (solution->role == SOLUTION_MAIN || (expected->has_score && expected->low >= full)) {
        return "accepted";
    }
    if (scoring && expected->has_score && expected->low > 0 && expected->high < full) {
        return "partially_accepted";
    }
    VerdictSet verdicts = 0;
    for (size_t s = 0; expected->by_subtask && s < problem->subtask_count; s++) {
        verdicts |= expected->by_subtask[s];
    }
    bool fails_all = !scoring || (expected->has_score && expected->high == 0);
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        if ((expected->label && strcmp(expected->label, folders[i].name) == 0) ||
            (fails_all && verdicts == VERDICT_BIT(folders[i].verdict))) {
            return folders[i].name;
        }
    }
    return NULL;
}

// Whether the program is several files, or a file that is named after its class and so cannot be
// renamed.
static bool needs_own_folder(const Writer *writer, const char *path) {
    const Language *language = languages_for_file(writer->export->languages, path);
    return file_kind(path) == FILE_FOLDER || writer_mentions(path, "#include \"") ||
           (language && language->main == MAIN_CLASS);
}

// Copies a solution into submissions/FOLDER. If the problem has named files, streams.h redirects
// them to the standard streams; for a solution where that cannot work, `folder` is set to null.
static bool write_submission(const Writer *writer, size_t index, const char **folder) {
    Arena *arena = writer->arena;
    const Problem *problem = writer->problem;
    const char *path = problem->solutions[index].path;
    SCOPED_BUFFER Buffer before = {0};
    if ((problem->input_file || problem->output_file) && !problem->streams_too) {
        if (!writer_is_c(writer->export->languages, path) || writer_mentions(path, "fstream") ||
            !(writer_mentions(path, "fopen") || writer_mentions(path, "freopen"))) {
            *folder = NULL;
            return true;
        }
        if (!writer_template(writer, "streams.h", &before)) {
            return false;
        }
        buffer_add_text(&before, "\n#line 1\n");
    }
    ProgramCopy copy = {.path = path,
                        .name = writer_safe_name(arena, path_name(path)),
                        .before = buffer_slice(&before)};
    // A number in front tells it from an earlier solution of the same name.
    const char *name = copy.name;
    for (size_t i = 0; i < index; i++) {
        if (strcmp(writer_safe_name(arena, path_stem(arena, problem->solutions[i].path)),
                   path_stem(arena, copy.name)) == 0) {
            name = arena_format(arena, "%zu-%s", index + 1, copy.name);
        }
    }
    const char *place = path_join(arena, "submissions", *folder);
    const char *imported_as = kattis_submission_name(writer, path);
    if (imported_as || needs_own_folder(writer, path)) {
        place = path_join(arena, place, path_stem(arena, name));
        copy.name = imported_as ? imported_as : copy.name;
    } else {
        copy.name = name;
    }
    return writer_copy_program(writer, place, &copy);
}

bool kattis_write_submissions(const Writer *writer, bool scoring) {
    const Problem *problem = writer->problem;
    SCOPED_BUFFER Buffer left_out = {0};
    bool has_accepted = false;
    for (size_t i = 0; i < problem->solution_count; i++) {
        const char *folder = folder_for(problem, &problem->solutions[i], scoring);
        if (folder && !write_submission(writer, i, &folder)) {
            return false;
        }
        if (!folder) {
            buffer_format(&left_out, "%s%s", left_out.size ? ", " : "",
                          path_name(problem->solutions[i].path));
        }
        has_accepted |= folder && strcmp(folder, "accepted") == 0;
    }
    if (left_out.size) {
        writer_warn(writer, "solutions_left_out",
                    _("left out, as no verdict folder says what is expected of them or they cannot "
                      "use the streams: %s"),
                    buffer_string(&left_out));
    }
    if (!has_accepted) {
        writer_warn(writer, "no_accepted",
                    _("Kattis wants a solution in submissions/accepted: add one"));
    }
    return true;
}
