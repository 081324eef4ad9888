// Finds the command, runs it, and turns its result into output and an exit code.
#include "cli/dispatch.h"

#include "base/fatal.h"
#include "base/file.h"
#include "base/reader_language.h"
#include "base/text.h"
#include "base/translate.h"
#include "cli/commands.h"
#include "config.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

const Command *const cli_commands[] = {
    &check_command, &gen_command,    &validate_command,
    &judge_command, &stress_command, &harden_command,
    &bench_command, &grade_command,  &export_command,
    &new_command,   &doctor_command, &cache_command,
    NULL,
};

const char cli_summary[] =
    N_("Generates tests for contest problems, and judges solutions on all cores.");

const char cli_details[] =
    N_("A PROBLEM is a problem file, a folder with a problem.yaml, the name of a bundled\n"
       "problem, or a folder or zip of tests (plain, Themis, DMOJ/VNOJ, Kattis, CMS,\n"
       "Polygon or TPS).\n\n"
       "Exit codes: 0 nothing found, 1 a finding, 2 bad usage or input, 3 the judging failed.\n"
       "`setjudge COMMAND --help` describes a command.\n");

static void print_overview(FILE *stream) {
    fprintf(stream, "%s setjudge COMMAND [ARGUMENT...]\n\n%s\n\n%s\n", _("Usage:"), _(cli_summary),
            _("Commands:"));
    for (const Command *const *command = cli_commands; *command; command++) {
        fprintf(stream, "  %-10s%s\n", (*command)->name, _((*command)->summary));
    }
    fprintf(stream, "\n%s", _(cli_details));
}

static const Command *find_command(const char *name, Error *error) {
    const char *names[COUNT_OF(cli_commands)] = {0};
    for (size_t i = 0; cli_commands[i]; i++) {
        if (strcmp(cli_commands[i]->name, name) == 0) {
            return cli_commands[i];
        }
        names[i] = cli_commands[i]->name;
    }
    const char *nearest = text_nearest(name, names);
    error_set(error, FAULT_INPUT, _("there is no command `%s`"), name);
    if (nearest) {
        error_remedy(error, _("did you mean `%s`?"), nearest);
    } else {
        error_remedy(error, _("the command comes first; `setjudge --help` lists them"));
    }
    return NULL;
}

bool cli_wants_json(int argc, char **argv) {
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++) {
        if (strcmp(argv[i], "--json") == 0) {
            return true;
        }
    }
    return false;
}

// The code that --lang gives, or null. The help and the parser's own errors need it unparsed.
static const char *lang_among(int argc, char **argv) {
    const char *code = NULL;
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++) {
        const char *value = "";
        if (slice_starts_with(slice_of(argv[i]), "--lang=")) {
            value = argv[i] + strlen("--lang=");
        } else if (strcmp(argv[i], "--lang") == 0 && i + 1 < argc) {
            value = argv[i + 1];
        }
        code = options_lang_code(value) ? value : code;
    }
    return code;
}

// Only a language that was asked for by name is an error when its catalogue is missing, since some
// systems leave out all of /usr/share/locale.
static bool choose_language(const char *asked, bool json, Error *error) {
    return reader_language_set(asked ? asked : reader_language_of_locale(), json, error) || !asked;
}

// Ends the JSON object with an error, however much of it has been written.
static void end_json_fatally(void *context, const char *cause, const char *remedy) {
    JsonWriter *writer = context;
    char members[1024];
    snprintf(members, sizeof members,
             "\"error\": {\"message\": \"%s\", \"remedy\": \"%s\", \"file\": null, \"line\": null, "
             "\"column\": null},\n\"ok\": false, \"exit\": %d",
             cause, remedy, FAULT_JUDGE);
    writer_close_inner(writer);
    writer_raw_members(writer, members);
    writer_close(writer);
}

static void start_json(Session *session, JsonWriter *writer) {
    session->json = writer;
    writer_object(writer, NULL);
    writer_raw_members(writer, "\"version\": 1");
    fatal_set_hook(end_json_fatally, writer);
}

static void finish_json(Session *session, bool done, Fault fault) {
    if (!done) {
        writer_members(session->json, json_pack("{so}", "error", value_error(&session->error)));
    }
    writer_members(session->json, json_pack("{sb si}", "ok", fault == FAULT_NONE, "exit", fault));
    writer_close(session->json);
    fatal_set_hook(NULL, NULL);
}

// Prints the help or the version, or else runs the command. Fails through the session's error.
static bool dispatch(Session *session, int argc, char **argv, JsonWriter *writer) {
    bool help = strcmp(argv[1], "help") == 0;
    if (strcmp(argv[1], "--version") == 0) {
        return puts("setjudge " VERSION) >= 0;
    }
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0 || (help && argc == 2)) {
        print_overview(stdout);
        return true;
    }
    // This is asked first because the parser reorders argv.
    bool error_as_json = cli_wants_json(argc, argv);
    const Command *command = find_command(argv[help ? 2 : 1], &session->error);
    if (command && help) {
        options_print_help(command, stdout);
        return true;
    }
    if (!command ||
        !options_parse(command, argc - 1, argv + 1, &session->arguments, &session->error)) {
        if (error_as_json) {
            start_json(session, writer);
        }
        return false;
    }
    if (session_option(session, OPTION_HELP)) {
        options_print_help(command, stdout);
        return true;
    }
    if (session_option(session, OPTION_JSON)) {
        start_json(session, writer);
    }
    return choose_language(session_option(session, OPTION_LANG), session->json, &session->error) &&
           session_check_code_page(session) && session_check_paths(session) &&
           command->run(session);
}

static bool command_is_running;

// No code of ours calls exit. OpenMP's library does, with 1, when it cannot start a thread.
static void on_early_exit(void) {
    if (command_is_running) {
        fatal_exit("the workers' threads could not be started",
                   "try fewer workers with -j, or raise `ulimit -u` and `-v`");
    }
}

// Jansson would otherwise leave out in silence what it has no memory for.
static void *allocate_for_json(size_t size) {
    return memory_resize(NULL, 1, size);
}

void cli_prepare_process(void) {
    file_prepare_streams();
    json_set_alloc_funcs(allocate_for_json, free);
    atexit(on_early_exit);
    // A closed pipe or a file size limit must reach the code as an error that it can report.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGCHLD, SIG_DFL);
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = MIN(files.rlim_max, (rlim_t)1 << 20);
        setrlimit(RLIMIT_NOFILE, &files);
    }
    // hwloc's plugins look for GPUs and displays, which takes longer than a small job.
    setenv("HWLOC_PLUGINS_PATH", "", 0);
}

int cli_run(int argc, char **argv, EngineOptions engine_options) {
    Error unused;
    choose_language(lang_among(argc, argv), cli_wants_json(argc, argv), &unused);
    if (argc < 2) {
        print_overview(stderr);
        return FAULT_INPUT;
    }
    Session session = {
        .out = console_open(stdout), .log = console_open(stderr), .engine_options = engine_options};
    JsonWriter writer = {.stream = stdout};
    command_is_running = true;
    bool done = dispatch(&session, argc, argv, &writer);
    command_is_running = false;
    Fault fault = done ? session.fault : MAX(session.error.fault, FAULT_FINDING);
    session_quiet(&session);
    if (session.json) {
        finish_json(&session, done, fault);
    }
    // A reader that has left early, as `head` does, is no error.
    bool written = fflush(stdout) == 0 && !ferror(stdout);
    if (done && !written && errno != EPIPE) {
        done = error_system(&session.error, FAULT_JUDGE, _("cannot write the report"));
        fault = FAULT_JUDGE;
    }
    if (!done) {
        session_print_error(&session, &session.error);
    }
    session_close(&session);
    return (int)fault;
}
