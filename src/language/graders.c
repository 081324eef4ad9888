#include "language/graders.h"

#include "base/path.h"
#include "base/text.h"
#include "base/translate.h"

#include <string.h>

const Grader *grader_for(const GraderSet *set, const Languages *languages,
                         const Language *language) {
    const Grader *related = NULL;
    const Grader *general = NULL;
    for (const Grader *grader = set->items; grader < set->items + set->count; grader++) {
        const Language *own =
            grader->language ? languages_named(languages, grader->language) : NULL;
        if (own == language) {
            return grader;
        }
        if (!grader->language) {
            general = grader;
        } else if (!related && own && strcmp(own->extensions[0], language->extensions[0]) == 0) {
            related = grader;
        }
    }
    return related ? related : general;
}

const char *grader_lack(Arena *arena, const GraderSet *set, const Language *language) {
    const char **names = ARENA_NEW(arena, const char *, set->count + 1);
    for (size_t i = 0; i < set->count; i++) {
        names[i] = set->items[i].language;
    }
    return arena_format(
        arena, NC_("stored", "this problem has no grader for %s: write the solution in %s"),
        language->name, text_list(arena, names));
}

static bool has_file_in(const Grader *grader, const Language *language) {
    for (Words path = grader->files; *path; path++) {
        if (words_have_extension(language->extensions, *path) ||
            words_have_extension(language->headers, *path)) {
            return true;
        }
    }
    return false;
}

static bool has_entry_point(Arena *arena, const Grader *grader, const Language *language) {
    for (Words path = grader->files; *path; path++) {
        if (words_have_extension(language->extensions, *path) &&
            (strcmp(path_name(*path), grader->entry_point) == 0 ||
             strcmp(path_stem(arena, *path), grader->entry_point) == 0)) {
            return true;
        }
    }
    return language->main == MAIN_CLASS;
}

static bool check_grader(const Grader *grader, const Languages *languages, Error *error) {
    SCOPED_ARENA Arena arena = {0};
    const Language *language = languages_named(languages, grader->language);
    if (!language) {
        error_at(error, grader->place, _("unknown language `%s`"), grader->language);
        return error_remedy(error, _("use %s, or add it to languages.yaml"),
                            text_list(&arena, languages_names(&arena, languages)));
    }
    if (!has_file_in(grader, language)) {
        error_at(error, grader->place, _("none of this grader's files is in %s"), language->name);
        return error_remedy(error, _("add its source, such as grader%s, or correct the language"),
                            language->extensions[0]);
    }
    if (grader->entry_point && !has_entry_point(&arena, grader, language)) {
        error_at(error, grader->place, _("the entry `%s` is not one of this grader's sources"),
                 grader->entry_point);
        return error_remedy(error, _("name the file that the program starts in"));
    }
    if ((grader->forced_header || grader->renames_main) && !language->c_family) {
        error_at(error, grader->place, _("`include` and `rename_main` are only for C and C++"));
        return error_remedy(error, _("remove them from the grader for %s"), language->name);
    }
    return true;
}

bool graders_check(const Problem *problem, const Languages *languages, Error *error) {
    for (size_t i = 0; problem->source && i < problem->grader_count; i++) {
        if (!check_grader(&problem->graders[i], languages, error)) {
            return false;
        }
    }
    return true;
}
