#include "report/scoreboard/scoreboard_remarks.h"

#include "base/file.h"
#include "base/text.h"
#include "base/translate.h"
#include "report/results/results_wording.h"

#include <string.h>

enum { LONGEST_LINE = 300, LONGEST_BLANK = 4 * KIB };

// The line of a compiler's message that most likely states the first error.
static const char *first_error(Arena *arena, const char *message) {
    static const char *const signs[] = {"error:", "fatal:", "undefined reference"};
    const char *first = NULL;
    for (Slice rest = slice_of(translate_message(arena, message)); rest.size;) {
        const char *line = arena_copy(arena, slice_trim(slice_cut(&rest, '\n')));
        for (size_t i = 0; i < COUNT_OF(signs); i++) {
            if (strcasestr(line, signs[i])) {
                return line;
            }
        }
        first = first && *first ? first : line;
    }
    return first ? first : "";
}

static const char *explain_failure(Arena *arena, const ProblemResult *judged,
                                   const SolutionResult *result, const char *file) {
    if (!solution_was_judged(result)) {
        return arena_format(arena, _("%s does not compile: %s"), file,
                            first_error(arena, result->message));
    }
    size_t test = results_telling_test(judged, result);
    if (test == SIZE_MAX) {
        return arena_format(arena, _("%s fails no test, but no test earns points"), file);
    }
    const Outcome *run = &result->runs[test];
    return arena_format(arena, _("%s: %s on test %s: %s"), file, verdict_names[run->verdict],
                        judged->tests[test].name,
                        translate_message(arena, run->message ? run->message : ""));
}

// A pupil who never saved the work hands in such a file, and a linker's words would not say so.
static bool is_blank(const char *path) {
    SCOPED_ARENA Arena arena = {0};
    const Source *source = file_read_source(&arena, path, LONGEST_BLANK, &(Error){0});
    return source && slice_trim(source->text).size == 0;
}

const char *scoreboard_explain_zero(Arena *arena, const Scoreboard *board, const Standing *standing,
                                    size_t task) {
    const SolutionResult *result = standing->results[task];
    if (!result || !result->score_known || result->score > 0) {
        return NULL;
    }
    const char *file = standing->contestant->files[task];
    const char *why = is_blank(standing->contestant->sources[task])
                          ? arena_format(arena, _("%s is empty"), file)
                          : explain_failure(arena, board->judged[task], result, file);
    if (result->windows_hint) {
        why = arena_format(arena, "%s\n%s", why, translate_message(arena, result->windows_hint));
    }
    return text_printable(arena, slice_of(why), SIZE_MAX);
}

bool scoreboard_lacks_source(const Standing *standing, size_t task) {
    const Contestant *contestant = standing->contestant;
    return !contestant->files[task] && !contestant->absent && !contestant->unreadable;
}

static void add_remark(Arena *arena, Remarks *remarks, TextStyle style, const char *text) {
    *ARENA_PUSH(arena, remarks->items, remarks->count) = (StyledText){text, style};
}

Remarks scoreboard_own_remarks(Arena *arena, const Scoreboard *board, const Standing *standing) {
    static const char *const shared_codes[] = {"absent", "missing_source", NULL};
    const Contestant *contestant = standing->contestant;
    Remarks remarks = {0};
    for (size_t i = 0; i < contestant->notes.count; i++) {
        const Note *note = &contestant->notes.items[i];
        if (!text_is_among(note->code, shared_codes)) {
            add_remark(arena, &remarks, STYLE_WARN, translate_message(arena, note->message));
        }
    }
    for (size_t t = 0; t < board->task_count; t++) {
        const SolutionResult *result = standing->results[t];
        const char *why = scoreboard_explain_zero(arena, board, standing, t);
        if (why) {
            add_remark(arena, &remarks, STYLE_BAD, why);
        } else if (contestant->sources[t] && (!result || !result->score_known)) {
            add_remark(arena, &remarks, STYLE_BAD,
                       arena_format(arena, _("%s could not be judged"), contestant->files[t]));
        } else if (contestant->lookalikes[t]) {
            add_remark(
                arena, &remarks, STYLE_WARN,
                arena_format(arena, _("%s is in no known language"), contestant->lookalikes[t]));
        }
    }
    return remarks;
}

// A remark's first line and its last, which names the error after a traceback, or gives a hint.
static const char *abridge(Arena *arena, const char *remark) {
    Slice rest = slice_trim(slice_of(remark));
    const char *first = text_printable(arena, slice_cut(&rest, '\n'), LONGEST_LINE);
    Slice last = {0};
    while (rest.size) {
        last = slice_trim(slice_cut(&rest, '\n'));
    }
    return last.size
               ? arena_format(arena, "%s; %s", first, text_printable(arena, last, LONGEST_LINE))
               : first;
}

static void add_missing_sources(Arena *arena, const Scoreboard *board, const Standing *standing,
                                Remarks *remarks) {
    SCOPED_BUFFER Buffer tasks = {0};
    for (size_t t = 0; t < board->task_count; t++) {
        if (scoreboard_lacks_source(standing, t)) {
            buffer_format(&tasks, "%s%s", tasks.size ? ", " : "", board->tasks[t].name);
        }
    }
    if (tasks.size) {
        add_remark(arena, remarks, STYLE_WARN,
                   arena_format(arena, _("no source for %s"), buffer_string(&tasks)));
    }
}

const char *scoreboard_row_remarks(Arena *arena, const Scoreboard *board, const Standing *standing,
                                   const char *separator, bool for_sheet) {
    if (standing->contestant->absent) {
        return _("absent: the folder is empty");
    }
    Remarks remarks = scoreboard_own_remarks(arena, board, standing);
    if (for_sheet) {
        add_missing_sources(arena, board, standing, &remarks);
    }
    double speed = board->results->problems[0].speed;
    if (for_sheet && speed != 1) {
        add_remark(arena, &remarks, STYLE_DIM,
                   arena_format(arena, _("estimated at speed %g"), speed));
    }
    SCOPED_BUFFER Buffer text = {0};
    for (size_t i = 0; i < remarks.count; i++) {
        buffer_format(&text, "%s%s", i ? separator : "", abridge(arena, remarks.items[i].text));
    }
    return arena_copy(arena, buffer_slice(&text));
}

static bool has_note(const ProblemResult *judged, const Note *note) {
    for (size_t i = 0; judged && i < judged->notes.count; i++) {
        if (strcmp(judged->notes.items[i].message, note->message) == 0) {
            return true;
        }
    }
    return false;
}

// The names of the tasks that have the note, or null if one of them comes before `task`.
static const char *name_sharers(Arena *arena, const Scoreboard *board, size_t task,
                                const Note *note) {
    SCOPED_BUFFER Buffer names = {0};
    for (size_t t = 0; t < board->task_count; t++) {
        if (has_note(board->judged[t], note)) {
            if (t < task) {
                return NULL;
            }
            buffer_format(&names, "%s%s", names.size ? ", " : "", board->tasks[t].name);
        }
    }
    return arena_copy(arena, buffer_slice(&names));
}

Notes scoreboard_notes(Arena *arena, const Scoreboard *board, bool merged) {
    Notes all = {0};
    notes_append(arena, &all, &board->notes);
    for (size_t t = 0; t < board->task_count; t++) {
        const Notes *notes = board->judged[t] ? &board->judged[t]->notes : NULL;
        for (size_t i = 0; notes && i < notes->count; i++) {
            const Note *note = &notes->items[i];
            const char *names = merged && note->kind == NOTE_ASSUMED
                                    ? name_sharers(arena, board, t, note)
                                    : board->tasks[t].name;
            if (names) {
                notes_add(arena, &all, note->kind, note->code, "%s: %s", names,
                          translate_message(arena, note->message));
            }
        }
        for (size_t i = 0; notes && i < notes->silenced_count; i++) {
            *ARENA_PUSH(arena, all.silenced, all.silenced_count) = notes->silenced[i];
        }
    }
    return all;
}
