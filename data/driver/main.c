// Takes control once the C library is ready, and before any constructor has run.
#include "driver.h"

static void start(void) {
    Batch batch;
    if (!setjudge_batch_open(&batch)) {
        return; // started like any other program
    }
    if (batch.header.way == BATCH_BY_RESET) {
        setjudge_reset_serve(&batch);
    } else {
        setjudge_fork_serve(&batch);
    }
}

__attribute__((section(".preinit_array"), used)) static void (*const start_entry)(void) = start;
