#include "report/svg.h"

#include "report/html.h"

#include <math.h>

double axis_position(const Axis *axis, double value) {
    value = fmin(fmax(value, axis->low), axis->high);
    double share = 0;
    if (axis->logarithmic) {
        share = log(value / axis->low) / log(axis->high / axis->low);
    } else {
        share = (value - axis->low) / (axis->high - axis->low);
    }
    return axis->from + share * (axis->to - axis->from);
}

void svg_begin(Buffer *page, const char *caption, int height) {
    buffer_add_text(page, "\n<figure>");
    html_element(page, "figcaption", "%s", caption);
    buffer_format(page, "<svg viewBox=\"0 0 %d %d\" role=img aria-label=\"", CHART_WIDTH, height);
    html_text(page, caption);
    buffer_add_text(page, "\">");
}

void svg_line(Buffer *page, const char *class, double x1, double y1, double x2, double y2) {
    buffer_format(page, "<line class=%s x1=\"%.0f\" y1=\"%.0f\" x2=\"%.0f\" y2=\"%.0f\"/>", class,
                  x1, y1, x2, y2);
}

void svg_label(Buffer *page, const char *class, const char *anchor, double x, double y,
               const char *text) {
    buffer_format(page, "<text class=%s text-anchor=%s x=\"%.0f\" y=\"%.0f\">", class, anchor, x,
                  y);
    html_text(page, text);
    buffer_add_text(page, "</text>");
}

void svg_mark(Buffer *page, const char *class, double x, double y, MarkShape shape,
              const char *title) {
    const char *tag = "path";
    switch (shape) {
    case MARK_CIRCLE:
        tag = "circle";
        buffer_format(page, "<circle class=%s cx=\"%.0f\" cy=\"%.0f\" r=\"3.5\">", class, x, y);
        break;
    case MARK_SQUARE:
        buffer_format(page, "<path class=%s d=\"M%.0f %.0fm-4-4h8v8h-8z\">", class, x, y);
        break;
    case MARK_TRIANGLE:
        buffer_format(page, "<path class=%s d=\"M%.0f %.0fm-4-5l9 5l-9 5z\">", class, x, y);
        break;
    }
    html_element(page, "title", "%s", title);
    buffer_format(page, "</%s>", tag);
}

Axis axis_of_times(int64_t limit_us, double from, double to) {
    return (Axis){.low = SHORTEST_TIME_US,
                  .high = 2.5 * (double)limit_us,
                  .from = from,
                  .to = to,
                  .logarithmic = true};
}

void svg_begin_curve(Buffer *page, size_t series) {
    buffer_format(page, "<g style=\"color:var(--s%zu)\"><polyline %spoints=\"",
                  series % SERIES_COLOURS,
                  series >= SERIES_COLOURS ? "stroke-dasharray=\"4 3\" " : "");
}

void svg_legend_entry(Buffer *page, size_t series, const char *name) {
    buffer_format(page, "<span style=\"color:var(--s%zu)\">%s ", series % SERIES_COLOURS,
                  series >= SERIES_COLOURS ? "- -" : "&#9473;");
    html_text(page, name);
    buffer_add_text(page, "</span>");
}
