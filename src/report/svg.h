// The parts that charts are made of, as SVG within a page. Positions are in pixels from the top
// left. A `class` is one of the style sheet's, such as "grid" or "bad".
#pragma once

#include "base/buffer.h"

#include <stdint.h>

enum {
    CHART_WIDTH = 540,
    CHART_RIGHT = CHART_WIDTH - 24, // of the plotted area
    CHART_TOP = 20,                 // of the plotted area
    CHART_FOOT = 24,                // the height of the labels below it
    SERIES_COLOURS = 8,             // --s0 to --s7 in the style sheet
    SHORTEST_TIME_US = 100,         // where an axis of times starts
};

// Maps the values from `low` to `high` onto the pixels from `from` to `to`.
typedef struct {
    double low;
    double high;
    double from;
    double to;
    bool logarithmic;
} Axis;

typedef enum {
    MARK_CIRCLE,
    MARK_SQUARE,   // a run that failed
    MARK_TRIANGLE, // a run that was stopped, and would have taken longer
} MarkShape;

// A logarithmic axis of times that goes some way past the time limit.
Axis axis_of_times(int64_t limit_us, double from, double to);
// The pixel of a value. One outside the axis is put at its end.
double axis_position(const Axis *axis, double value);

// Opens a <figure> with its caption, and an <svg> in it. The caller closes both.
void svg_begin(Buffer *page, const char *caption, int height);
void svg_line(Buffer *page, const char *class, double x1, double y1, double x2, double y2);
// `anchor` is the part of the text that lies at x: "start", "middle" or "end".
void svg_label(Buffer *page, const char *class, const char *anchor, double x, double y,
               const char *text);
// A point. The browser shows the title when the pointer is over it.
void svg_mark(Buffer *page, const char *class, double x, double y, MarkShape shape,
              const char *title);
// Opens a <g> in the series' colour, and a <polyline> in it up to the quote that starts its points.
// Series beyond the number of colours are dashed.
void svg_begin_curve(Buffer *page, size_t series);
// The series' name in its colour, for a legend below the <svg>.
void svg_legend_entry(Buffer *page, size_t series, const char *name);
