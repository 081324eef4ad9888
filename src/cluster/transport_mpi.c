#include "cluster/transport.h"

#include "base/clock.h"
#include "base/digest.h"
#include "base/memory.h"

#include <mpi.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { TAG = 0, PAUSE = 200, THREADS_PER_CORE = 2 };

typedef struct {
    MPI_Request request;
    Buffer bytes;
    int peer;
} Transfer;

typedef struct {
    Transfer *items;
    size_t count;
} Transfers;

struct Transport {
    Transfers outgoing;
    Transfers incoming;
};

// Finds the ranks on this machine that have the same CPU affinity as this one, and so must divide
// those CPUs. A rank that the launcher gave CPUs of its own is alone in its group.
static void find_cpu_share(RankLayout *layout) {
    cpu_set_t own;
    cpu_set_t all;
    CPU_ZERO(&own);
    sched_getaffinity(0, sizeof own, &own);
    MPI_Comm node;
    MPI_Comm sharers;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
    int colour = (int)(digest_of((Slice){(const char *)&own, sizeof own}).low >> 33);
    MPI_Comm_split(node, colour, 0, &sharers);
    MPI_Allreduce(&own, &all, sizeof own, MPI_BYTE, MPI_BOR, node);
    int index = 0;
    int count = 0;
    MPI_Comm_rank(sharers, &index);
    MPI_Comm_size(sharers, &count);
    MPI_Comm_free(&sharers);
    MPI_Comm_free(&node);
    layout->share_index = (size_t)index;
    layout->share_count = (size_t)count;
    layout->bound =
        CPU_COUNT(&own) <= THREADS_PER_CORE && CPU_COUNT(&all) < sysconf(_SC_NPROCESSORS_ONLN);
}

Transport *transport_open(int *argc, char ***argv, RankLayout *layout) {
    int provided = MPI_THREAD_SINGLE;
    MPI_Init_thread(argc, argv, MPI_THREAD_SERIALIZED, &provided);
    if (provided < MPI_THREAD_SERIALIZED) {
        MPI_Finalize();
        return NULL;
    }
    int rank = 0;
    int count = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &count);
    *layout = (RankLayout){.rank = (size_t)rank, .rank_count = (size_t)count};
    find_cpu_share(layout);
    return memory_new(1, sizeof(Transport));
}

static Transfer *add_transfer(Transfers *transfers) {
    transfers->items = memory_resize(transfers->items, transfers->count + 1, sizeof(Transfer));
    transfers->items[transfers->count] = (Transfer){0};
    return &transfers->items[transfers->count++];
}

static Transfer remove_transfer(Transfers *transfers, size_t index) {
    Transfer *item = &transfers->items[index];
    Transfer removed = *item;
    transfers->count--;
    memmove(item, item + 1, (transfers->count - index) * sizeof *item);
    return removed;
}

static bool is_complete(Transfer *transfer) {
    int complete = 0;
    MPI_Test(&transfer->request, &complete, MPI_STATUS_IGNORE);
    return complete;
}

static void free_finished_sends(Transport *transport) {
    for (size_t i = transport->outgoing.count; i-- > 0;) {
        if (is_complete(&transport->outgoing.items[i])) {
            Transfer sent = remove_transfer(&transport->outgoing, i);
            buffer_free(&sent.bytes);
        }
    }
}

void transport_send(Transport *transport, size_t to, Buffer *message) {
    Transfer *transfer = add_transfer(&transport->outgoing);
    transfer->bytes = *message;
    *message = (Buffer){0};
    MPI_Isend(transfer->bytes.data, (int)transfer->bytes.size, MPI_BYTE, (int)to, TAG,
              MPI_COMM_WORLD, &transfer->request);
}

static void start_receiving(Transport *transport) {
    for (;;) {
        int found = 0;
        int size = 0;
        MPI_Message handle;
        MPI_Status status;
        // Open MPI reads its sockets only after a probe has missed, so a new message needs two
        // probes.
        for (int probe = 0; probe < 2 && !found; probe++) {
            MPI_Improbe(MPI_ANY_SOURCE, TAG, MPI_COMM_WORLD, &found, &handle, &status);
        }
        if (!found) {
            return;
        }
        MPI_Get_count(&status, MPI_BYTE, &size);
        Transfer *transfer = add_transfer(&transport->incoming);
        transfer->peer = status.MPI_SOURCE;
        buffer_reserve(&transfer->bytes, (size_t)size);
        transfer->bytes.size = (size_t)size;
        MPI_Imrecv(transfer->bytes.data, size, MPI_BYTE, &handle, &transfer->request);
    }
}

// One rank's messages are delivered in order, so a small one waits for a large one before it.
static bool is_first_of_its_peer(const Transfers *transfers, size_t index) {
    for (size_t i = 0; i < index; i++) {
        if (transfers->items[i].peer == transfers->items[index].peer) {
            return false;
        }
    }
    return true;
}

bool transport_receive(Transport *transport, size_t *from, Buffer *message) {
    Transfers *incoming = &transport->incoming;
    free_finished_sends(transport);
    start_receiving(transport);
    for (size_t i = 0; i < incoming->count; i++) {
        if (is_first_of_its_peer(incoming, i) && is_complete(&incoming->items[i])) {
            Transfer received = remove_transfer(incoming, i);
            buffer_free(message);
            *message = received.bytes;
            *from = (size_t)received.peer;
            return true;
        }
    }
    return false;
}

bool transport_is_busy(const Transport *transport) {
    return transport->outgoing.count > 0 || transport->incoming.count > 0;
}

void transport_close(Transport *transport) {
    SCOPED_BUFFER Buffer ignored = {0};
    while (transport_is_busy(transport)) {
        size_t from = 0;
        transport_receive(transport, &from, &ignored);
        clock_sleep(PAUSE);
    }
    MPI_Finalize();
    free(transport->outgoing.items);
    free(transport->incoming.items);
    free(transport);
}

void transport_abort(Transport *transport, int code) {
    (void)transport;
    MPI_Abort(MPI_COMM_WORLD, code);
}
