// How many results a second rank 0 can take in. The real queue, dispatcher and store run against a
// fake transport that plays the other ranks: it answers each batch at once, as if every run had
// passed. The network and MPI's own cost for each message are left out; a message holds many
// results.
//
//     absorb PROBLEM-FILE SOLUTION COPIES RUN-MICROSECONDS
#include "cluster/dispatcher.h"
#include "cluster/messages.h"
#include "judge/judge.h"
#include "problem/problem_file.h"
#include "trial/outcome.h"

#include <stdio.h>
#include <stdlib.h>

enum { RANKS = 9, WORKERS_PER_RANK = 128 };

struct Transport {
    int64_t run_us; // that the ranks claim a run took, which sets the size of the batches
    Buffer inbox;   // each message: the rank, then its bytes
    size_t read;
    int64_t results;
    int64_t first_at;
    int64_t last_at;
};

static void write_hello(Buffer *out) {
    wire_put_number(out, MESSAGE_HELLO);
    wire_put_text(out, "elsewhere");
    message_put_error(out, NULL);
    wire_put_text(out, "no CPU");
    wire_put_digest(out, (Digest){0});
    wire_put_number(out, WORKERS_PER_RANK);
    wire_put_number(out, false);
}

static void write_reply(Transport *transport, Wire *batch, Buffer *out) {
    int64_t worker_index = wire_number(batch);
    wire_number(batch); // the kind of job
    wire_number(batch); // whether the worker may stop early
    for (size_t needs = wire_count(batch); needs > 0; needs--) {
        wire_number(batch);
        wire_digest(batch);
        wire_number(batch);
    }
    wire_bytes(batch); // the preface
    int64_t jobs = 0;
    while (batch->rest.size) {
        wire_bytes(batch);
        jobs++;
    }
    SCOPED_BUFFER Buffer passed = {0};
    outcome_write(&(Outcome){.credit = 1, .host = "elsewhere"}, &passed);
    wire_put_number(out, MESSAGE_REPLY);
    wire_put_number(out, worker_index);
    message_put_error(out, NULL);
    wire_put_number(out, jobs);
    wire_put_number(out, 0);
    wire_put_number(out, jobs * transport->run_us);
    for (int64_t i = 0; i < jobs; i++) {
        wire_put_bytes(out, buffer_slice(&passed));
    }
    transport->results += jobs;
}

// The clock is the dispatcher thread's own CPU time, since the workers here share its cores.
static int64_t thread_time(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * SECOND + now.tv_nsec / 1000;
}

void transport_send(Transport *transport, size_t to, Buffer *message) {
    Wire wire = {buffer_slice(message), false};
    int64_t kind = wire_number(&wire);
    SCOPED_BUFFER Buffer answer = {0};
    if (kind == MESSAGE_START) {
        write_hello(&answer);
    } else if (kind == MESSAGE_BATCH) {
        write_reply(transport, &wire, &answer);
        transport->last_at = thread_time();
        if (!transport->first_at) {
            transport->first_at = transport->last_at;
        }
    } else {
        wire_put_number(&answer, MESSAGE_PING);
    }
    wire_put_number(&transport->inbox, (int64_t)to);
    wire_put_bytes(&transport->inbox, buffer_slice(&answer));
    buffer_free(message);
}

bool transport_receive(Transport *transport, size_t *from, Buffer *message) {
    Wire wire = {slice_part(buffer_slice(&transport->inbox), transport->read, SIZE_MAX), false};
    *from = (size_t)wire_number(&wire);
    message->size = 0;
    buffer_add(message, wire_bytes(&wire));
    transport->read = transport->inbox.size - wire.rest.size;
    return !wire.broken;
}

bool transport_is_busy(const Transport *transport) {
    return transport->read < transport->inbox.size;
}

static void lost(Transport *transport, const char *message) {
    (void)transport;
    fprintf(stderr, "absorb: %s\n", message);
    abort();
}

static bool run(Arena *arena, Cluster *cluster, char **argv, Error *error) {
    Cache cache;
    Assignment assignment = {problem_read(arena, argv[1], error), NULL, strtoul(argv[3], NULL, 10)};
    if (!assignment.problem || !cache_open(arena, &cache, error)) {
        return false;
    }
    Solution *solutions = ARENA_NEW(arena, Solution, assignment.solution_count);
    for (size_t i = 0; i < assignment.solution_count; i++) {
        solutions[i] = (Solution){.name = argv[2], .path = argv[2]};
    }
    assignment.solutions = solutions;
    Engine *engine =
        engine_open(&(EngineOptions){.cache = &cache, .workers = 1, .cluster = cluster}, error);
    JudgeOptions options = {.purpose = PURPOSE_JUDGE, .seed = 1, .rerun = true};
    bool done = engine && judge_run(engine, arena, &options, &assignment, 1, &(Results){0}, error);
    engine_close(engine);
    cache_close(&cache);
    return done;
}

int main(int argc, char **argv) {
    if (argc != 5) {
        return 2;
    }
    SCOPED_ARENA Arena arena = {0};
    Error error;
    Transport transport = {.run_us = atoll(argv[4])};
    Dispatcher *dispatcher = dispatcher_open(&transport, &(RankLayout){.rank_count = RANKS}, lost);
    bool done = run(&arena, dispatcher_cluster(dispatcher), argv, &error);
    dispatcher_close(dispatcher);
    buffer_free(&transport.inbox);
    if (!done) {
        fprintf(stderr, "absorb: %s\n", error_render(&arena, &error));
        return 1;
    }
    printf("%.0f\n", (double)transport.results * SECOND /
                         (double)MAX(transport.last_at - transport.first_at, 1));
}
