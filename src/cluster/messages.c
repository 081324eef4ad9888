#include "cluster/messages.h"

#include <poll.h>
#include <sys/eventfd.h>

enum { SHORTEST_PAUSE = 50, LONGEST_PAUSE = 4 * MILLISECOND };

void poller_wait(Poller *poller, const Transport *transport, bool active) {
    if (active) {
        poller->pause_us = 0;
        return;
    }
    int64_t longest = transport_is_busy(transport) ? 4 * SHORTEST_PAUSE : LONGEST_PAUSE;
    poller->pause_us = MIN(MAX(poller->pause_us + poller->pause_us / 2, SHORTEST_PAUSE), longest);
    struct timespec pause = {0, poller->pause_us * 1000};
    if (ppoll(&(struct pollfd){poller->wake, POLLIN, 0}, 1, &pause, NULL) > 0) {
        eventfd_t ignored;
        eventfd_read(poller->wake, &ignored);
    }
}

void message_put_error(Buffer *out, const Error *error) {
    SCOPED_ARENA Arena arena = {0};
    wire_put_number(out, error ? error->fault : FAULT_NONE);
    wire_put_text(out, error ? error_render(&arena, error) : NULL);
}

bool message_take_error(Wire *wire, size_t rank, const char *host, Error *error) {
    SCOPED_ARENA Arena arena = {0};
    Fault fault = (Fault)wire_number(wire);
    const char *text = wire_text(wire, &arena);
    if (text) {
        error_set(error, fault, "rank %zu on %s: %s", rank, host, text);
    }
    return text != NULL;
}
