#include "report/progress.h"

#include "base/clock.h"
#include "base/file.h"

#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/eventfd.h>

enum { TICK_MS = 100, BAR_WIDTH = 24, FIRST_LINE = 2 * SECOND, LINE_INTERVAL = 10 * SECOND };

struct Ticker {
    Engine *engine;
    Console console;
    pthread_t thread;
    int stop;
    int64_t start;
};

static void draw_bar(const Ticker *ticker, Progress progress) {
    SCOPED_BUFFER Buffer line = {0};
    if (progress.total) {
        size_t filled = BAR_WIDTH * progress.done / progress.total;
        buffer_add_char(&line, '[');
        buffer_repeat(&line, "#", filled);
        buffer_repeat(&line, "-", BAR_WIDTH - filled);
        buffer_format(&line, "] %zu/%zu ", progress.done, progress.total);
    } else if (progress.done) {
        buffer_format(&line, "%zu ", progress.done);
    }
    buffer_format(&line, "%s, %lld s", progress.phase, (clock_now() - ticker->start) / SECOND);
    fprintf(ticker->console.stream, "\r%.*s\033[K", (int)ticker->console.width - 1,
            buffer_string(&line));
}

static void *tick(void *context) {
    Ticker *ticker = context;
    int64_t next_line = ticker->start + FIRST_LINE;
    bool drawn = false;
    while (poll(&(struct pollfd){ticker->stop, POLLIN, 0}, 1, TICK_MS) <= 0) {
        Progress progress = engine_progress(ticker->engine);
        progress.done = progress.total ? MIN(progress.done, progress.total) : progress.done;
        if (progress.phase && ticker->console.terminal) {
            draw_bar(ticker, progress);
            drawn = true;
        } else if (progress.phase && clock_now() >= next_line) {
            fprintf(ticker->console.stream, progress.total ? "%s: %zu of %zu\n" : "%s: %zu\n",
                    progress.phase, progress.done, progress.total);
            next_line = clock_now() + LINE_INTERVAL;
        }
    }
    fputs(drawn ? "\r\033[K" : "", ticker->console.stream);
    return NULL;
}

Ticker *ticker_start(Engine *engine, Console console) {
    Ticker *ticker = memory_new(1, sizeof *ticker);
    *ticker = (Ticker){engine, console, 0, eventfd(0, EFD_CLOEXEC), clock_now()};
    if (ticker->stop < 0 || pthread_create(&ticker->thread, NULL, tick, ticker) != 0) {
        file_close(&ticker->stop);
        free(ticker);
        return NULL;
    }
    return ticker;
}

void ticker_stop(Ticker *ticker) {
    if (ticker) {
        eventfd_write(ticker->stop, 1);
        pthread_join(ticker->thread, NULL);
        file_close(&ticker->stop);
        free(ticker);
    }
}
