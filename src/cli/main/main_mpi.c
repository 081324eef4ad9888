// setjudge-mpi: rank 0 runs the command line as setjudge does, and the other ranks work for it.
#include "cli/dispatch.h"
#include "cluster/dispatcher.h"
#include "cluster/remote_worker.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define RESUME "Finished runs are stored: the same command carries on from them."
#define ENDED "the job was ended from outside, because a rank died or it was cancelled"

static void end_job(Transport *transport, const char *message) {
    fprintf(stderr, "setjudge-mpi: %s. " RESUME "\n", message);
    transport_abort(transport, FAULT_JUDGE);
}

// When a rank dies, the launcher sends the others SIGTERM.
static void on_termination(int signal_number) {
    static const char text[] = "setjudge-mpi: " ENDED ". " RESUME "\n";
    (void)signal_number;
    (void)!write(STDERR_FILENO, text, sizeof text - 1);
    _exit(FAULT_JUDGE);
}

static void on_termination_with_json(int signal_number) {
    static const char text[] =
        "{\"version\": 1, \"error\": {\"message\": \"" ENDED "\"}, \"ok\": false, \"exit\": 3}\n";
    (void)!write(STDOUT_FILENO, text, sizeof text - 1);
    on_termination(signal_number);
}

static int run_rank_0(Transport *transport, const RankLayout *layout, int argc, char **argv) {
    // The launcher gives every rank a terminal, wherever the output really goes. Full buffering
    // holds back the opening of a JSON report, so that on SIGTERM the handler's error is the only
    // object written.
    setenv("TERM", "dumb", 1);
    setvbuf(stdout, NULL, _IOFBF, BUFSIZ);
    signal(SIGTERM, cli_wants_json(argc, argv) ? on_termination_with_json : on_termination);
    Dispatcher *dispatcher = dispatcher_open(transport, layout, end_job);
    int code = cli_run(argc, argv,
                       (EngineOptions){.share_index = layout->share_index,
                                       .share_count = layout->share_count,
                                       .cluster = dispatcher_cluster(dispatcher)});
    signal(SIGTERM, SIG_DFL);
    dispatcher_close(dispatcher);
    return code;
}

int main(int argc, char **argv) {
    cli_prepare_process();
    RankLayout layout;
    Transport *transport = transport_open(&argc, &argv, &layout);
    if (!transport) {
        fputs("setjudge-mpi: this MPI library does not support threads\n", stderr);
        return FAULT_JUDGE;
    }
    int code = FAULT_NONE;
    if (layout.rank == 0) {
        code = run_rank_0(transport, &layout, argc, argv);
    } else {
        remote_worker_serve(transport, &layout, end_job);
    }
    transport_close(transport);
    return code;
}
