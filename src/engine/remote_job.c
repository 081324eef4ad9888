#include "engine/remote_job.h"

void remote_batch_need_program(RemoteBatch *batch, const Program *program) {
    if (!program) {
        return;
    }
    for (size_t i = 0; i < batch->need_count; i++) {
        if (batch->needs[i].program == program) {
            return;
        }
    }
    *ARENA_PUSH(&batch->arena, batch->needs, batch->need_count) = (Need){.program = program};
}

void remote_batch_put_blob(RemoteBatch *batch, const Blob *blob) {
    blob_write(blob, &batch->bytes);
    if (blob->size > TINY_BLOB) {
        *ARENA_PUSH(&batch->arena, batch->needs, batch->need_count) = (Need){.blob = blob};
    }
}

bool remote_job_take_blob(Worker *worker, Wire *request, BlobBuffer *buffer) {
    Blob blob = blob_from_wire(request, &worker->scratch);
    if (request->broken) {
        return remote_job_garbled(worker);
    }
    return blob_load(worker, &blob, buffer);
}

bool remote_job_garbled(Worker *worker) {
    error_set(&worker->error, FAULT_JUDGE, "a message from another rank makes no sense");
    return error_remedy(&worker->error, "install the same setjudge on every machine");
}
