#include "run/fast/batch.h"

#include "base/buffer.h"
#include "data/driver/batch_format.h"
#include "run/build/built_program.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

_Static_assert((int)EDGE_HASH_BITS == BATCH_EDGE_BITS && (int)EDGE_BUCKET_BITS == BATCH_BUCKET_BITS,
               "edges are handed on as the driver wrote them");

// What a process may use beyond one input's limits: for the driver, and for the other inputs.
#define DRIVER_BYTES (16 * MIB)
#define SPARE_OUTPUT_BYTES (16 * MIB)
enum { SPARE_US = 2000000 };
// One process gets no more inputs once they add up to this.
#define PACKED_BYTES (8 * MIB)

struct FastProgram {
    const Program *plain;
    const Program *fast;
    _Atomic FastWay way;
};

// One call of batch_run.
typedef struct {
    Runner *runner;
    FastProgram *program;
    const BatchRequest *request;
    Arena *arena;
    BatchResult *results;
    size_t done;
    Error *error;
} Batch;

// The fastest way that a fast build offers.
static FastWay first_way(const Program *fast) {
    if (!fast || !fast->cached.compiled || !fast->cached.fast) {
        return FAST_PLAIN;
    }
    return fast->cached.executable_size ? FAST_RESET : FAST_FORK;
}

// The way to try once `way` has turned out not to serve a program.
static FastWay next_way(FastWay way) {
    return way == FAST_RESET ? FAST_FORK : FAST_PLAIN;
}

FastProgram *fast_program_new(const Program *plain, const Program *fast) {
    FastProgram *program = memory_new(1, sizeof *program);
    program->plain = plain;
    program->fast = fast;
    atomic_init(&program->way, first_way(fast));
    return program;
}

void fast_program_free(FastProgram *program) {
    free(program);
}

FastWay fast_program_way(const FastProgram *program) {
    return atomic_load(&program->way);
}

void fast_program_switch_off(FastProgram *program) {
    atomic_store(&program->way, FAST_PLAIN);
}

// Does nothing if another worker has already moved on from that way.
static void give_up_way(FastProgram *program, FastWay way) {
    atomic_compare_exchange_strong(&program->way, &way, next_way(way));
}

static bool is_over(const Batch *batch) {
    bool stopped =
        batch->request->stop_early && batch->done && !batch->results[batch->done - 1].finished;
    return stopped || batch->done == batch->request->count;
}

static Slice keep(Arena *arena, Slice bytes) {
    return (Slice){arena_copy(arena, bytes), bytes.size};
}

// Runs the next input by an ordinary start.
static bool run_plain(Batch *batch) {
    if (!batch->program->plain) {
        batch->results[batch->done++] = (BatchResult){.ran = true};
        return true;
    }
    RunRequest request = *batch->request->run;
    request.program = batch->program->plain;
    request.input = batch->request->inputs[batch->done];
    RunResult run;
    if (!runner_run(batch->runner, ROLE_SOLUTION, &request, &run, batch->error)) {
        return false;
    }
    BatchResult *result = &batch->results[batch->done++];
    *result = (BatchResult){.ran = true, .cpu_us = run.cpu_us};
    if (run.end == RUN_EXITED && !run.output_missing) {
        result->finished = true;
        result->code = run.code;
        result->output = keep(batch->arena, run.output);
    }
    return true;
}

static bool name_fits(const char *name) {
    return name && strlen(name) < BATCH_NAME_SIZE;
}

// A driver gives a program its input and takes its output, and handles no other file.
static bool suits_driver(const RunRequest *run) {
    bool names_fit =
        run->io == IO_STREAMS || (name_fits(run->input_name) && name_fits(run->output_name));
    return names_fit && !run->file_count && !run->collect;
}

static uint32_t io_code(IoMode io) {
    switch (io) {
    case IO_FILES:
        return BATCH_IO_FILES;
    case IO_EITHER:
        return BATCH_IO_EITHER;
    case IO_STREAMS:
        break;
    }
    return BATCH_IO_STREAMS;
}

// Writes a driver's standard input, and returns how many of the remaining inputs it holds.
static size_t pack_inputs(const Batch *batch, FastWay way, Buffer *packed) {
    const BatchRequest *request = batch->request;
    const RunRequest *run = request->run;
    BatchHeader header = {.magic = BATCH_MAGIC,
                          .way = way == FAST_RESET ? BATCH_BY_RESET : BATCH_BY_FORK,
                          .io = io_code(run->io),
                          .stop_early = request->stop_early,
                          .cpu_us = (uint64_t)run->cpu_us,
                          .wall_us = (uint64_t)run->wall_us,
                          .output_bytes = (uint64_t)run->output_bytes,
                          .memory_bytes = (uint64_t)run->memory_bytes,
                          .block_limit = request->block_limit};
    if (run->io != IO_STREAMS) {
        memcpy(header.input_name, run->input_name, strlen(run->input_name));
        memcpy(header.output_name, run->output_name, strlen(run->output_name));
    }
    buffer_add(packed, (Slice){(const char *)&header, sizeof header});
    for (size_t i = batch->done; i < request->count && packed->size < PACKED_BYTES; i++) {
        uint64_t size = request->inputs[i].size;
        buffer_add(packed, (Slice){(const char *)&size, sizeof size});
        buffer_add(packed, request->inputs[i]);
        header.count++;
    }
    memcpy(packed->data, &header, sizeof header);
    return header.count;
}

// Removes a record and what belongs to it from the front of `rest`. False if it is not all there.
static bool take_record(Arena *arena, Slice *rest, BatchRecord *record, BatchResult *result) {
    if (rest->size < sizeof *record) {
        return false;
    }
    memcpy(record, rest->data, sizeof *record);
    Slice body = slice_part(*rest, sizeof *record, rest->size);
    if (record->output_size > body.size ||
        record->edge_count > (body.size - record->output_size) / sizeof(uint32_t)) {
        return false;
    }
    size_t end = record->output_size + record->edge_count * sizeof(uint32_t);
    *result = (BatchResult){.ran = true,
                            .finished = record->flags & BATCH_FINISHED,
                            .code = record->code,
                            .output = keep(arena, slice_part(body, 0, record->output_size)),
                            .cpu_us = (int64_t)record->cpu_us,
                            .blocks = record->blocks,
                            .edge_count = record->edge_count};
    if (record->edge_count) {
        uint32_t *edges = arena_alloc_raw(arena, record->edge_count, sizeof *edges);
        memcpy(edges, body.data + record->output_size, record->edge_count * sizeof *edges);
        result->edges = edges;
    }
    *rest = slice_part(body, end, body.size);
    return true;
}

// Takes the results of a process that was given `count` inputs. Either at least one input is done
// afterwards, or the way is given up.
static void read_records(Batch *batch, FastWay way, size_t count, const RunResult *run) {
    Slice rest = run->output;
    int64_t counted_us = 0;
    for (size_t i = 0; i < count && !is_over(batch); i++) {
        BatchRecord record;
        BatchResult result;
        if (!take_record(batch->arena, &rest, &record, &result)) {
            // The limits on time and output are shared, so only a first input is surely to blame.
            bool shared_limit = run->end == RUN_CPU_LIMIT || run->end == RUN_WALL_LIMIT ||
                                run->end == RUN_OUTPUT_LIMIT;
            if (i == 0 || !shared_limit) {
                batch->results[batch->done++] =
                    (BatchResult){.ran = true, .cpu_us = MAX(run->cpu_us - counted_us, 0)};
            }
            return;
        }
        if (record.flags & BATCH_REFUSED) {
            give_up_way(batch->program, way);
            return;
        }
        batch->results[batch->done++] = result;
        counted_us += result.cpu_us;
        if (record.flags & BATCH_LEAVING) {
            return;
        }
    }
}

// Starts the fast build once, for as many of the remaining inputs as it gets through.
static bool run_driver(Batch *batch, FastWay way) {
    SCOPED_BUFFER Buffer packed = {0};
    size_t count = pack_inputs(batch, way, &packed);
    RunRequest request = *batch->request->run;
    request.program = batch->program->fast;
    request.input = buffer_slice(&packed);
    request.may_fork = way == FAST_FORK;
    if (request.io == IO_STREAMS) {
        request.input_name = NULL;
    }
    request.io = IO_STREAMS;
    request.cpu_us += SPARE_US;
    request.wall_us += SPARE_US;
    request.memory_bytes += DRIVER_BYTES + (int64_t)packed.size;
    request.output_bytes += SPARE_OUTPUT_BYTES;
    RunResult run;
    if (!runner_run(batch->runner, ROLE_SOLUTION, &request, &run, batch->error)) {
        return false;
    }
    read_records(batch, way, count, &run);
    return true;
}

bool batch_run(Runner *runner, FastProgram *program, const BatchRequest *request, Arena *arena,
               BatchResult *results, Error *error) {
    Batch batch = {runner, program, request, arena, results, 0, error};
    bool suited = suits_driver(request->run);
    while (!is_over(&batch)) {
        FastWay way = suited ? fast_program_way(program) : FAST_PLAIN;
        if (!(way == FAST_PLAIN ? run_plain(&batch) : run_driver(&batch, way))) {
            return false;
        }
    }
    for (size_t i = batch.done; i < request->count; i++) {
        results[i] = (BatchResult){0};
    }
    return true;
}
