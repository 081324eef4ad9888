// Puts a problem's graders into include/, whose files Kattis builds with every submission.
#include "base/path.h"
#include "base/translate.h"
#include "formats/common/writer.h"
#include "formats/kattis/kattis.h"
#include "language/graders.h"

#include <string.h>
#include <strings.h>

static bool is_among(Words names, const char *name) {
    while (*names && strcasecmp(*names, name) != 0) {
        names++;
    }
    return *names != NULL;
}

// Null for a grader that serves every language.
static const Language *language_of(const Export *export, const Grader *grader) {
    return grader->language ? languages_named(export->languages, grader->language) : NULL;
}

// The source that the program starts in, if Kattis has to be told of it; else null.
static const char *find_driver(Arena *arena, const Grader *grader, const Language *language) {
    if (!language || !language->kattis_main[0] || grader->is_library) {
        return NULL;
    }
    for (Words path = grader->files; *path; path++) {
        const char *wanted = grader->entry_point;
        bool starts = wanted ? strcmp(wanted, path_name(*path)) == 0 ||
                                   strcmp(wanted, path_stem(arena, *path)) == 0
                             : language->main == MAIN_FILE || writer_mentions(*path, "void main");
        if (starts && words_have_extension(language->extensions, *path)) {
            return *path;
        }
    }
    return NULL;
}

static const char *find_grader_obstacle(Arena *arena, const Export *export, const Grader *grader) {
    const Language *language = language_of(export, grader);
    if (grader->language && !(language && language->kattis_name)) {
        return arena_format(arena,
                            _("a grader for %s, which has no `kattis_name` in languages.yaml"),
                            grader->language);
    }
    if (words_count(grader->flags) > 0) {
        return _("a grader that needs compiler flags");
    }
    if (grader->forced_header || grader->renames_main) {
        return _("a grader that includes a header ahead of the solution or renames its `main`");
    }
    const char *driver = find_driver(arena, grader, language);
    if (language && language->kattis_main[0] && grader->entry_point && !grader->is_library &&
        !driver) {
        return arena_format(arena, _("a grader that starts in %s, which has no file of its own"),
                            grader->entry_point);
    }
    bool has_kattis_name = driver && is_among(language->kattis_main, path_name(driver));
    for (Words path = grader->files; language && !has_kattis_name && *path; path++) {
        if (is_among(language->kattis_main, path_name(*path))) {
            return arena_format(arena, _("a grader that has a file %s but does not start in it"),
                                path_name(*path));
        }
    }
    return NULL;
}

const char *kattis_find_grader_obstacle(Arena *arena, const Export *export) {
    const Problem *problem = export->problem;
    if (problem->grader_count > 0 && (problem->input_file || problem->output_file) &&
        !problem->streams_too) {
        return _("a grader that reads or writes named files");
    }
    const char *found = NULL;
    for (size_t i = 0; i < problem->grader_count && !found; i++) {
        found = find_grader_obstacle(arena, export, &problem->graders[i]);
    }
    return found;
}

// Adds the files that Kattis starts in, each of which starts the driver.
static bool write_launchers(const Writer *writer, const char *folder, const Language *language,
                            const char *driver) {
    Arena *arena = writer->arena;
    const char *marker = strstr(language->kattis_launcher, "{main}");
    for (Words name = language->kattis_main; *name; name++) {
        Buffer text = {0};
        buffer_format(&text, "%.*s%s%s\n", (int)(marker - language->kattis_launcher),
                      language->kattis_launcher, path_stem(arena, driver),
                      marker + strlen("{main}"));
        if (!writer_add_text(writer, path_join(arena, folder, *name), text)) {
            return false;
        }
    }
    return true;
}

static bool write_grader(const Writer *writer, const Grader *grader, const char *folder) {
    const Language *language = language_of(writer->export, grader);
    const char *driver = find_driver(writer->arena, grader, language);
    if (driver && is_among(language->kattis_main, path_name(driver))) {
        driver = NULL;
    }
    for (Words path = grader->files; *path; path++) {
        bool is_renamed = *path == driver && !language->kattis_launcher;
        SCOPED_BUFFER Buffer bytes = {0};
        const char *name = is_renamed ? language->kattis_main[0] : path_name(*path);
        if (!file_read(*path, TEST_SIZE_LIMIT, &bytes, writer->error) ||
            !staging_add(writer->staging, path_join(writer->arena, folder, name),
                         buffer_slice(&bytes))) {
            return false;
        }
    }
    return !driver || !language->kattis_launcher ||
           write_launchers(writer, folder, language, driver);
}

// Null if Kattis takes any name. A file that is named after its class has the right one already.
static const char *wanted_name(const Writer *writer, const Grader *grader,
                               const Language *language) {
    if (!language || language->c_family || language->main == MAIN_CLASS || grader->is_library ||
        grader->keeps_solution_name) {
        return NULL;
    }
    return arena_format(writer->arena, "%s%s",
                        grader->solution_name ? grader->solution_name : writer->problem->name,
                        language->extensions[0]);
}

bool kattis_write_includes(const Writer *writer) {
    Arena *arena = writer->arena;
    const Problem *problem = writer->problem;
    Words written = words_join(arena, NULL, NULL);
    for (const Grader *grader = problem->graders; grader < problem->graders + problem->grader_count;
         grader++) {
        const Language *language = language_of(writer->export, grader);
        const char *code = language ? language->kattis_name : "default";
        if (is_among(written, code)) {
            writer_warn(writer, "grader_left_out",
                        _("the grader for %s is left out, since include/%s holds another"),
                        grader->language, code);
            continue;
        }
        written = words_join(arena, written, (const char *[]){code, NULL});
        if (!write_grader(writer, grader, path_join(arena, "include", code))) {
            return false;
        }
        const char *name = wanted_name(writer, grader, language);
        if (name) {
            writer_warn(writer, "solution_name",
                        _("Kattis does not rename a submission, so tell the contestants to call "
                          "theirs %s"),
                        name);
        }
    }
    if (problem->grader_count > 0 && !problem->rules.graders_optional) {
        writer_warn(writer, "other_languages",
                    _("Kattis builds a submission alone if its language has no grader; allow only "
                      "those in include/"));
    }
    return true;
}

const char *kattis_submission_name(const Writer *writer, const char *path) {
    const Languages *languages = writer->export->languages;
    const Language *language = languages_for_file(languages, path);
    GraderSet set = problem_graders(writer->problem);
    const Grader *grader = language ? grader_for(&set, languages, language) : NULL;
    if (grader && grader->keeps_solution_name) {
        return path_name(path);
    }
    return grader ? wanted_name(writer, grader, language) : NULL;
}
