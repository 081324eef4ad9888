#include "report/progress.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/text.h"
#include "base/translate.h"

#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/eventfd.h>

enum { REDRAW_MS = 100, BAR_WIDTH = 24, FIRST_LINE = 2 * SECOND, LINE_INTERVAL = 10 * SECOND };

struct ProgressDisplay {
    Engine *engine;
    Console console;
    pthread_t thread;
    int stop; // an eventfd that ends the thread
    int64_t start;
};

static void draw_bar(const ProgressDisplay *display, Progress progress) {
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
    buffer_format(&line, "%s, %lld s", _(progress.phase), (clock_now() - display->start) / SECOND);
    Slice shown = buffer_slice(&line);
    while (text_width(shown) >= display->console.width) {
        shown.size = text_boundary(shown, shown.size - 1);
    }
    fprintf(display->console.stream, "\r%.*s\033[K", SLICE_ARGS(shown));
}

static void *show_until_stopped(void *context) {
    ProgressDisplay *display = context;
    int64_t next_line = display->start + FIRST_LINE;
    bool drawn = false;
    while (poll(&(struct pollfd){display->stop, POLLIN, 0}, 1, REDRAW_MS) <= 0) {
        Progress progress = engine_progress(display->engine);
        if (progress.total) {
            progress.done = MIN(progress.done, progress.total);
        }
        if (progress.phase && display->console.terminal) {
            draw_bar(display, progress);
            drawn = true;
        } else if (progress.phase && clock_now() >= next_line) {
            fprintf(display->console.stream, progress.total ? _("%s: %zu of %zu\n") : "%s: %zu\n",
                    _(progress.phase), progress.done, progress.total);
            next_line = clock_now() + LINE_INTERVAL;
        }
    }
    if (drawn) {
        fputs("\r\033[K", display->console.stream);
    }
    return NULL;
}

ProgressDisplay *progress_display_start(Engine *engine, Console console) {
    ProgressDisplay *display = memory_new(1, sizeof *display);
    *display = (ProgressDisplay){.engine = engine,
                                 .console = console,
                                 .stop = eventfd(0, EFD_CLOEXEC),
                                 .start = clock_now()};
    if (display->stop < 0 ||
        pthread_create(&display->thread, NULL, show_until_stopped, display) != 0) {
        file_close(&display->stop);
        free(display);
        return NULL;
    }
    return display;
}

void progress_display_stop(ProgressDisplay *display) {
    if (display) {
        eventfd_write(display->stop, 1);
        pthread_join(display->thread, NULL);
        file_close(&display->stop);
        free(display);
    }
}
