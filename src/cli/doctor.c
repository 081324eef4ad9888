#include "base/translate.h"
#include "cli/commands.h"
#include "machine/noise.h"
#include "report/table.h"

typedef struct {
    Placement placement;
    const char *isolation; // null if programs cannot be isolated
    const char *trouble;   // why they cannot
    const LanguageInfo *languages;
    size_t language_count;
    Notes noise;
} Diagnosis;

static void write_json(Session *session, const Diagnosis *diagnosis) {
    const Placement *placement = &diagnosis->placement;
    json_t *cpus = json_array();
    for (size_t i = 0; i < placement_default_workers(placement); i++) {
        json_array_append_new(cpus, json_integer(placement->cpus[i]));
    }
    writer_members(session->json,
                   json_pack("{so si si si si so so so so}", "cpu", value_text(placement->model),
                             "sockets", (int)placement->sockets, "cores", (int)placement->cores,
                             "threads", (int)placement->cpu_count, "workers",
                             (int)placement_default_workers(placement), "worker_cpus", cpus,
                             "isolation", value_text(diagnosis->isolation), "isolation_error",
                             value_text(diagnosis->trouble), "warnings",
                             value_notes(&diagnosis->noise, NOTE_WARNING, NOTE_WARNING)));
    writer_array(session->json, "languages");
    for (size_t i = 0; i < diagnosis->language_count; i++) {
        const LanguageInfo *language = &diagnosis->languages[i];
        writer_item(session->json,
                    json_pack("{so so so so so}", "name", value_text(language->name), "path",
                              value_text(language->path), "version", value_text(language->version),
                              "package", value_text(language->package), "linker",
                              value_text(language->linker)));
    }
    writer_close(session->json);
}

static void print(Session *session, const Diagnosis *diagnosis) {
    const Console *out = &session->out;
    const Placement *placement = &diagnosis->placement;
    SCOPED_BUFFER Buffer workers = {0};
    buffer_format(&workers, _("%zu, on CPU"), placement_default_workers(placement));
    for (size_t i = 0; i < placement_default_workers(placement); i++) {
        buffer_format(&workers, "%s %u", i ? "," : "", placement->cpus[i]);
    }
    console_message(out, STYLE_BOLD, _("cpu"), placement_describe(&session->arena, placement));
    console_message(out, STYLE_BOLD, _("workers"), buffer_string(&workers));
    console_message(out, diagnosis->isolation ? STYLE_BOLD : STYLE_BAD, _("isolation"),
                    diagnosis->isolation ? diagnosis->isolation : diagnosis->trouble);
    console_message(out, STYLE_BOLD, _("cache"), session->cache.folder);
    console_print(out, STYLE_BOLD, "%s:\n", _("languages"));
    Table table = {.arena = &session->arena};
    for (size_t i = 0; i < diagnosis->language_count; i++) {
        const LanguageInfo *language = &diagnosis->languages[i];
        table_row(&table);
        table_cell(&table, language->path ? STYLE_GOOD : STYLE_WARN, "%s", language->name);
        if (language->path) {
            table_cell(&table, STYLE_PLAIN, "%s", language->version ? language->version : "");
            table_cell(&table, STYLE_DIM, language->linker ? _("%s, linked by %s") : "%s",
                       language->path, language->linker);
        } else {
            table_cell(&table, STYLE_PLAIN, _("missing: install the package %s"),
                       language->package);
        }
    }
    table_print(&table, out);
    console_message(out, STYLE_BOLD, _("timing noise"),
                    diagnosis->noise.count ? "" : _("none found"));
    console_notes(out, &diagnosis->noise);
}

static bool run(Session *session) {
    Arena *arena = &session->arena;
    ToolchainOptions options = {0};
    if (!session_isolation(session, &options.isolation) || !session_cache(session)) {
        return false;
    }
    options.cache_folder = session->cache.folder;
    Diagnosis diagnosis = {0};
    Toolchain *toolchain = toolchain_open(&options, &session->error);
    bool opened = toolchain && placement_open(arena, &diagnosis.placement, &session->error);
    if (opened) {
        if (toolchain_isolation(toolchain, &options.isolation, &session->error)) {
            diagnosis.isolation = isolation_name(options.isolation);
        } else {
            diagnosis.trouble = error_render(arena, &session->error);
            session->fault = FAULT_JUDGE;
        }
        diagnosis.languages = toolchain_languages(toolchain, arena, &diagnosis.language_count);
        noise_survey(arena, "", &diagnosis.placement, &diagnosis.noise);
        if (session->json) {
            write_json(session, &diagnosis);
        } else {
            print(session, &diagnosis);
        }
    }
    placement_close(&diagnosis.placement);
    if (toolchain) {
        toolchain_close(toolchain);
    }
    return opened;
}

const Command doctor_command = {
    .name = "doctor",
    .operands = "",
    .summary = N_("Report cores, isolation, compilers and sources of timing noise"),
    .details = N_("Exits with 3 if programs cannot be isolated on this machine.\n"),
    .options = {OPTION_ISOLATION, OPTION_NO_SANDBOX},
    .run = run,
};
