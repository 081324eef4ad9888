#include "cli/session.h"

#include "base/file.h"
#include "base/text.h"
#include "base/translate.h"
#include "base/windows_path.h"
#include "cli/package_program.h"
#include "problem/units.h"
#include "report/page.h"
#include "report/results_report.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

const char *session_option(const Session *session, Option option) {
    return session->arguments.values[option];
}

bool session_number(Session *session, Option option, uint64_t low, uint64_t high, uint64_t *value) {
    const char *text = session_option(session, option);
    if (!text) {
        return true;
    }
    char *end = NULL;
    errno = 0;
    *value = strtoull(text, &end, 10);
    if (char_is_digit(text[0]) && !*end && !errno && *value >= low && *value <= high) {
        return true;
    }
    error_set(&session->error, FAULT_INPUT, _("--%s cannot be `%s`"), option_name(option), text);
    return error_remedy(&session->error, _("give a whole number from %" PRIu64 " to %" PRIu64), low,
                        high);
}

bool session_time(Session *session, Option option, int64_t most_us, int64_t *us) {
    const char *text = session_option(session, option);
    if (text && !units_parse_time((Phrase){.text = text}, most_us, us, &session->error)) {
        return error_prefix(&session->error, "--%s: ", option_name(option));
    }
    return true;
}

bool session_check_code_page(Session *session) {
    const char *name = session_option(session, OPTION_CODE_PAGE);
    SCOPED_BUFFER Buffer letter = {0};
    buffer_add_char(&letter, 'a');
    // To iconv, an empty name is the locale's code page.
    if (!name || (*name && text_decode(&letter, name))) {
        return true;
    }
    error_set(&session->error, FAULT_INPUT, _("--code-page cannot be `%s`"), name);
    return error_remedy(&session->error, _("give one that `iconv -l` lists, such as CP1258"));
}

bool session_check_paths(Session *session) {
    static const Option paths[] = {OPTION_TESTS, OPTION_OUT,  OPTION_HTML,
                                   OPTION_CSV,   OPTION_XLSX, OPTION_AGAINST,
                                   OPTION_FROM,  OPTION_SAVE, OPTION_COMPARE};
    const Arguments *arguments = &session->arguments;
    for (size_t i = 0; i < arguments->operand_count; i++) {
        if (!windows_path_refuse((Phrase){.text = arguments->operands[i]}, &session->error)) {
            return false;
        }
    }
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        const char *path = session_option(session, paths[i]);
        if (path && !windows_path_refuse((Phrase){.text = path}, &session->error)) {
            return false;
        }
    }
    return true;
}

Cache *session_cache(Session *session) {
    if (!session->cache.folder && !cache_open(&session->arena, &session->cache, &session->error)) {
        session->cache.folder = NULL;
        return NULL;
    }
    return &session->cache;
}

static char *create_scratch(void *context, Error *error) {
    Session *session = context;
    if (!session_cache(session)) {
        *error = session->error;
        return NULL;
    }
    char *folder = cache_scratch_folder(&session->arena, &session->cache, error);
    if (folder) {
        *ARENA_PUSH(&session->arena, session->scratch_folders, session->scratch_count) = folder;
    }
    return folder;
}

const Languages *session_languages(Session *session) {
    if (session->languages.count == 0) {
        Languages languages = {0};
        if (!languages_load(&session->arena, &languages, &session->error)) {
            return NULL;
        }
        session->languages = languages;
    }
    return &session->languages;
}

static bool run_package_program(void *context, const char *path, size_t limit, Buffer *output,
                                Error *error) {
    Session *session = context;
    ToolchainOptions options = {0};
    const Cache *cache = session_cache(session);
    if (!cache || !session_isolation(session, &options.isolation)) {
        *error = session->error;
        return false;
    }
    options.cache_folder = cache->folder;
    return package_program_run(&options, path, limit, output, error);
}

bool session_package_context(Session *session, PackageContext *context) {
    *context = (PackageContext){.scratch = {create_scratch, session},
                                .languages = session_languages(session),
                                .code_page = session_option(session, OPTION_CODE_PAGE),
                                .runner = {run_package_program, session}};
    return context->languages != NULL;
}

bool session_isolation(Session *session, Isolation *isolation) {
    const char *mode = session_option(session, OPTION_ISOLATION);
    mode = mode ? mode : getenv("SETJUDGE_ISOLATION");
    *isolation = session_option(session, OPTION_NO_SANDBOX) ? ISOLATION_NONE : ISOLATION_AUTO;
    if (*isolation == ISOLATION_NONE || !mode || !*mode) {
        return true;
    }
    for (Isolation known = ISOLATION_AUTO; known < ISOLATION_NONE; known++) {
        if (strcmp(mode, isolation_name(known)) == 0) {
            *isolation = known;
            return true;
        }
    }
    error_set(&session->error, FAULT_INPUT, _("there is no isolation mode `%s`"), mode);
    return error_remedy(&session->error, _("use auto, namespaces or landlock; or --no-sandbox"));
}

static Engine *open_engine(Session *session) {
    EngineOptions *options = &session->engine_options;
    uint64_t workers = 0;
    if (!session_number(session, OPTION_JOBS, 1, WORKER_LIMIT, &workers) ||
        !session_isolation(session, &options->isolation)) {
        return NULL;
    }
    options->workers = (size_t)workers;
    options->cache = session_cache(session);
    return options->cache ? engine_open(options, &session->error) : NULL;
}

Engine *session_engine(Session *session) {
    if (!session->engine) {
        session->engine = open_engine(session);
    }
    if (session->engine && !session->progress) {
        session->progress = progress_display_start(session->engine, session->log);
    }
    return session->engine;
}

void session_quiet(Session *session) {
    progress_display_stop(session->progress);
    session->progress = NULL;
}

void session_print_error(Session *session, const Error *error) {
    console_print(&session->log, STYLE_BAD, "%s", error->file[0] ? "" : "setjudge: ");
    console_print(&session->log, STYLE_PLAIN, "%s\n", error_render(&session->arena, error));
}

void session_close(Session *session) {
    session_quiet(session);
    engine_close(session->engine);
    for (size_t i = 0; i < session->scratch_count; i++) {
        folder_remove(session->scratch_folders[i]);
    }
    if (session->cache.folder) {
        cache_close(&session->cache);
    }
    arena_free(&session->arena);
}

bool session_guard_path(Session *session, Option option, const char *path, OutputKind kind) {
    Output output = {arena_format(&session->arena, "--%s", option_name(option)), path, kind};
    const Languages *languages = session_languages(session);
    return languages && guard_check(&session->guard, languages, output, &session->error) &&
           guard_claim(&session->arena, &session->guard, output, &session->error);
}

bool session_guard(Session *session, Option option, OutputKind kind) {
    const char *path = session_option(session, option);
    return !path || session_guard_path(session, option, path, kind);
}

bool session_guard_judging(Session *session, const Assignment *assignments, size_t count) {
    for (const Assignment *one = assignments; one < assignments + count; one++) {
        for (size_t i = 0; i < one->solution_count; i++) {
            guard_add_program(&session->arena, &session->guard, one->solutions[i].path,
                              _("a solution"));
        }
        const char *digests = one->problem->digests_path;
        if (digests && session_option(session, OPTION_UPDATE_DIGESTS) &&
            !session_guard_path(session, OPTION_UPDATE_DIGESTS, digests, OUTPUT_DIGESTS)) {
            return false;
        }
    }
    return session_guard(session, OPTION_HTML, OUTPUT_REPORT) &&
           session_guard(session, OPTION_CSV, OUTPUT_REPORT) &&
           session_guard(session, OPTION_XLSX, OUTPUT_REPORT);
}

// Leaves the speed alone if --speed was not given.
static bool read_speed(Session *session, double *speed) {
    const char *text = session_option(session, OPTION_SPEED);
    if (!text) {
        return true;
    }
    char *end = NULL;
    *speed = strtod(text, &end);
    if (!*end && *speed >= LEAST_SPEED && *speed <= MOST_SPEED) {
        return true;
    }
    error_set(&session->error, FAULT_INPUT, _("--%s cannot be `%s`"), option_name(OPTION_SPEED),
              text);
    return error_remedy(&session->error,
                        _("give a number from %g to %g, such as 0.5 for half as fast"), LEAST_SPEED,
                        MOST_SPEED);
}

bool session_judge_options(Session *session, Purpose purpose, JudgeOptions *options) {
    *options = (JudgeOptions){.purpose = purpose,
                              .seed = 1,
                              .all = session_option(session, OPTION_ALL),
                              .rerun = session_option(session, OPTION_RERUN),
                              .sanitize = session_option(session, OPTION_SANITIZE),
                              .update_digests = session_option(session, OPTION_UPDATE_DIGESTS)};
    return session_number(session, OPTION_SEED, 0, INT64_MAX, &options->seed) &&
           read_speed(session, &options->speed);
}

bool session_judge(Session *session, Purpose purpose, const Assignment *assignments, size_t count,
                   Results *results) {
    JudgeOptions options;
    if (!session_judge_options(session, purpose, &options) ||
        !session_guard_judging(session, assignments, count) || !session_engine(session) ||
        !judge_run(session->engine, &session->arena, &options, assignments, count, results,
                   &session->error)) {
        return false;
    }
    session_quiet(session);
    session->fault = results_fault(results);
    return true;
}

bool session_report(Session *session, const Results *results, Purpose purpose) {
    if (session->json) {
        results_write_json(session->json, results);
    } else {
        results_print(&session->out, results, purpose, session_option(session, OPTION_VERBOSE));
    }
    const char *page = session_option(session, OPTION_HTML);
    return !page || page_write_results(page, results, purpose, &session->error);
}
