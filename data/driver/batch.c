#include "driver.h"

#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/uio.h>

static void *map(size_t size, int protection, int flags, int fd) {
    long address = syscall(SYS_mmap, NULL, size, protection, flags, fd, 0L);
    return address == -1 ? NULL : (void *)address;
}

void *setjudge_reserve(size_t size) {
    return map(size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1);
}

void setjudge_leave(int code) {
    for (;;) {
        syscall(SYS_exit_group, code);
    }
}

bool setjudge_batch_open(Batch *batch) {
    const long header_size = sizeof batch->header;
    struct stat status;
    if (syscall(SYS_pread64, STDIN_FILENO, &batch->header, header_size, 0L) != header_size ||
        batch->header.magic != BATCH_MAGIC || syscall(SYS_fstat, STDIN_FILENO, &status) != 0) {
        return false;
    }
    batch->results = STDOUT_FILENO;
    const char *file = map((size_t)status.st_size, PROT_READ, MAP_PRIVATE, STDIN_FILENO);
    if (!file) {
        setjudge_batch_refuse(batch);
    }
    batch->rest = (Bytes){file + header_size, (size_t)(status.st_size - header_size)};
    return true;
}

Bytes setjudge_batch_next(Batch *batch) {
    uint64_t size = 0;
    memcpy(&size, batch->rest.data, sizeof size);
    Bytes input = {batch->rest.data + sizeof size, size};
    batch->rest = (Bytes){input.data + size, batch->rest.size - sizeof size - size};
    return input;
}

void setjudge_batch_report(const Batch *batch, const BatchRecord *record, const char *output,
                           const uint32_t *edges) {
    struct iovec parts[] = {{(void *)record, sizeof *record},
                            {(void *)output, record->output_size},
                            {(void *)edges, record->edge_count * sizeof *edges}};
    size_t size = parts[0].iov_len + parts[1].iov_len + parts[2].iov_len;
    // A write falls short only at the run's output limit, which the judge then sees.
    if (syscall(SYS_writev, batch->results, parts, 3) != (long)size) {
        setjudge_leave(1);
    }
}

void setjudge_batch_refuse(const Batch *batch) {
    setjudge_batch_report(batch, &(BatchRecord){.flags = BATCH_REFUSED}, NULL, NULL);
    setjudge_leave(0);
}
