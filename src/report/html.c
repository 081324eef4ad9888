#include "report/html.h"

#include "base/file.h"
#include "base/text.h"
#include "problem/units.h"

#include <string.h>

enum { SHOWN_RUNS = 500 };

static const char style_sheet[] =
    ":root{color-scheme:light dark;--bg:#fff;--fg:#1c2128;--dim:#59636e;--line:#d5dae0;"
    "--card:#f5f7f9;--good:#17702f;--warn:#8a5a00;--bad:#c4212c;--s0:#0b62c4;--s1:#b8500a;"
    "--s2:#17702f;--s3:#8644cf;--s4:#b8297f;--s5:#0a7480;--s6:#7a6a00;--s7:#59636e}\n"
    "@media(prefers-color-scheme:dark){:root{--bg:#11151a;--fg:#e3e8ee;--dim:#9aa5b1;"
    "--line:#333c46;--card:#1a2027;--good:#58c777;--warn:#e3b341;--bad:#ff8078;--s0:#6cb2ff;"
    "--s1:#ffa05c;--s2:#58c777;--s3:#c7a0ff;--s4:#ff8fc8;--s5:#4fd0dc;--s6:#d8cc55;--s7:#9aa5b1}}\n"
    "body{background:var(--bg);color:var(--fg);font:15px/1.5 system-ui,'Segoe UI','Noto Sans',"
    "'DejaVu Sans',sans-serif;max-width:74rem;margin:0 auto;padding:1rem 1.25rem 3rem}\n"
    "h1{font-size:1.5rem;margin:.5rem 0}h2{font-size:1.25rem;margin:2rem 0 .2rem;padding-top:1rem;"
    "border-top:1px solid var(--line)}h3{font-size:1rem;margin:1.5rem 0 .4rem}p{margin:.4rem 0}\n"
    "a{color:var(--s0)}.scroll{overflow-x:auto}\n"
    "table{border-collapse:collapse;font-variant-numeric:tabular-nums;margin:.4rem 0}\n"
    "tr{border-bottom:1px solid "
    "var(--line)}th,td{text-align:left;vertical-align:top;padding:.25rem .7rem;white-space:nowrap;"
    "}th{color:var(--dim);font-weight:600}\n"
    "td small{display:block;color:var(--dim);font-weight:400}td.wide{white-space:pre-wrap;"
    "overflow-wrap:anywhere;min-width:16rem}\n"
    ".good{color:var(--good)}.warn{color:var(--warn)}.bad{color:var(--bad)}.dim{color:var(--dim)}"
    ".bold,td.good,td.warn,td.bad{font-weight:600}\n"
    "pre,.note{background:var(--card);padding:.5rem .75rem;border-radius:4px;white-space:pre-wrap;"
    "overflow-wrap:anywhere}pre{font-size:13px}.note{border-left:3px solid;margin:.4rem 0}"
    ".note span{color:var(--fg)}.note pre{color:var(--fg);margin:0;padding:0}\n"
    "summary{cursor:pointer;padding:.2rem "
    "0;overflow-wrap:anywhere}details>:not(summary){margin-left:1rem}\n"
    ".charts{display:grid;grid-template-columns:repeat(auto-fill,minmax(min(100%,28rem),1fr));"
    "gap:.5rem 1.5rem}figure{margin:0}figcaption{font-weight:600}\n"
    "svg{width:100%;height:auto;font-size:12px}svg text{fill:currentColor}svg "
    ".grid{stroke:var(--line)}"
    "svg .limit{stroke:var(--bad);stroke-width:1.5;stroke-dasharray:5 3}"
    "svg circle,svg path{fill:currentColor;fill-opacity:.75}"
    "svg polyline{fill:none;stroke:currentColor;stroke-width:2}.legend span{margin-right:1rem;"
    "white-space:nowrap;display:inline-block}\n";

void html_text(Buffer *page, const char *text) {
    SCOPED_ARENA Arena arena = {0};
    for (const char *c = text_printable(&arena, slice_of(text), SIZE_MAX); *c; c++) {
        if (strchr("&<>\"'", *c)) {
            buffer_format(page, "&#%d;", *c);
        } else {
            buffer_add_char(page, *c);
        }
    }
}

void html_element(Buffer *page, const char *tag, const char *format, ...) {
    SCOPED_BUFFER Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&text, format, arguments);
    va_end(arguments);
    buffer_format(page, "<%s>", tag);
    html_text(page, buffer_string(&text));
    buffer_format(page, "</%.*s>", (int)strcspn(tag, " "), tag);
}

void html_begin(Buffer *page, const char *title) {
    buffer_add_text(page, "<!DOCTYPE html>\n<html lang=en>\n<head>\n<meta charset=utf-8>\n"
                          "<meta name=viewport content=\"width=device-width,initial-scale=1\">\n");
    html_element(page, "title", "%s", title);
    buffer_format(page, "\n<style>\n%s</style>\n</head>\n<body>\n", style_sheet);
    html_element(page, "h1", "%s", title);
}

bool html_finish(Buffer *page, const char *path, Error *error) {
    buffer_add_text(page, "\n</body>\n</html>\n");
    bool written = file_write(path, buffer_slice(page), 0666, error);
    buffer_free(page);
    return written;
}

const char *html_class(Style style) {
    static const char *const classes[] = {"plain", "bold", "dim", "good", "warn", "bad"};
    return classes[style];
}

void html_table(Buffer *page, const Table *table) {
    buffer_add_text(page, "\n<div class=scroll><table>");
    for (size_t r = 0; r < table->count; r++) {
        buffer_add_text(page, "\n<tr>");
        for (size_t c = 0; c < table->rows[r].count; c++) {
            const Cell *cell = &table->rows[r].cells[c];
            const char *tag = arena_format(table->arena, "td class=%s", html_class(cell->style));
            html_element(page, r ? tag : "th", "%s", cell->text);
        }
        buffer_add_text(page, "</tr>");
    }
    buffer_add_text(page, "</table></div>\n");
}

void html_notes(Buffer *page, const Notes *notes) {
    for (size_t i = 0; i < notes->count; i++) {
        Cell label = console_note_label(notes->items[i].kind);
        Slice rest = slice_of(notes->items[i].message);
        Slice first = slice_cut(&rest, '\n');
        buffer_format(page, "\n<div class=\"note %s\"><b>%s:</b> ", html_class(label.style),
                      label.text);
        html_element(page, "span", "%.*s", SLICE_ARGS(first));
        if (rest.size) {
            html_element(page, "pre", "%.*s", SLICE_ARGS(rest));
        }
        buffer_add_text(page, "</div>");
    }
}

static void add_run(Buffer *page, const Test *test, const Outcome *run) {
    bool ran = outcome_has_figures(run);
    buffer_add_text(page, "\n<tr>");
    html_element(page, "td", "%s", test->name);
    buffer_format(page, "<td class=%s>%s%s</td>", html_class(console_verdict_style(run->verdict)),
                  verdict_names[run->verdict], run->borderline ? " (borderline)" : "");
    html_element(page, "td", "%s%s", run->stopped ? ">" : "",
                 ran ? figure_time(run->cpu_us).text : "");
    html_element(page, "td", "%s", ran ? figure_size(run->memory_kib * KIB).text : "");
    html_element(page, "td class=wide", "%s", run->message ? run->message : "");
    buffer_add_text(page, "</tr>");
}

void html_runs(Buffer *page, const ProblemResult *judged, const SolutionResult *result) {
    if (result->message) {
        html_element(page, "pre", "%s", result->message);
    }
    if (result->windows_hint) {
        html_element(page, "p class=warn", "%s", result->windows_hint);
    }
    if (!result->program) {
        return;
    }
    buffer_add_text(page,
                    "\n<div class=scroll><table><tr><th>test</th><th>verdict</th><th>time</th>"
                    "<th>memory</th><th>message</th></tr>");
    size_t shown = 0;
    for (size_t t = 0; t < judged->test_count && shown < SHOWN_RUNS; t++) {
        Verdict verdict = result->runs[t].verdict;
        if (judged->test_count <= SHOWN_RUNS || (verdict != VERDICT_AC && verdict != VERDICT_SK)) {
            add_run(page, &judged->tests[t], &result->runs[t]);
            shown++;
        }
    }
    buffer_add_text(page, "</table></div>\n");
    if (shown < judged->test_count) {
        html_element(page, "p class=dim", "Of %zu tests, only the first %d failures are listed.",
                     judged->test_count, SHOWN_RUNS);
    }
}
