#include "report/stress_report.h"

#include "base/path.h"
#include "base/text.h"
#include "base/translate.h"
#include "problem/units.h"
#include "report/results/results_wording.h"

enum { SHOWN_LINES = 30, SHOWN_COLUMNS = 200, SHOWN_IN_JSON = 64 * KIB };

static double rounds_per_second(const StressResult *result) {
    return result->search_us ? (double)result->rounds * SECOND / (double)result->search_us : 0;
}

static void print_block(const Console *console, const char *title, const Buffer *content) {
    SCOPED_ARENA Arena arena = {0};
    Slice rest = buffer_slice(content);
    console_print(console, STYLE_BOLD, "%s\n",
                  arena_format(&arena, rest.size ? "%s:" : _("%s: nothing"), title));
    for (size_t line = 0; rest.size && line < SHOWN_LINES; line++) {
        console_print(console, STYLE_PLAIN, "  %s\n",
                      text_printable(&arena, slice_cut(&rest, '\n'), SHOWN_COLUMNS));
    }
    if (rest.size) {
        console_print(
            console, STYLE_DIM, "  %s\n",
            arena_format(&arena, _("... %s in all"), figure_size((int64_t)content->size).text));
    }
}

static void print_ways(const Console *console, const StressResult *result) {
    SCOPED_ARENA Arena arena = {0};
    const char *phrases[] = {[FAST_RESET] = _("reset in place"),
                             [FAST_FORK] = _("forked"),
                             [FAST_PLAIN] = _("started afresh")};
    const char *list = "";
    for (size_t i = 0; i < STRESS_PROGRAM_COUNT; i++) {
        const ProgramWay *way = &result->ways[i];
        if (way->solution) {
            list = arena_format(&arena, "%s%s%s %s", list, *list ? ", " : "",
                                path_name(way->solution->name), phrases[way->way]);
        }
    }
    console_print(console, STYLE_DIM, "%s\n", arena_format(&arena, _("For each input: %s."), list));
}

static void print_search(const Console *console, const StressRequest *request,
                         const StressResult *result) {
    if (request->from) {
        return;
    }
    SCOPED_ARENA Arena arena = {0};
    const char *rounds =
        arena_format(&arena,
                     ngettext_("%zu round in %s on %s (%.0f a second)",
                               "%zu rounds in %s on %s (%.0f a second)", result->rounds),
                     result->rounds, figure_time(result->search_us).text,
                     results_workers(&arena, result->workers), rounds_per_second(result));
    if (result->trusted && result->fallback) {
        console_print(console, STYLE_PLAIN, _("%s, against %s and, where that runs out, %s."),
                      rounds, path_name(result->trusted->name), path_name(result->fallback->name));
    } else if (result->trusted) {
        console_print(console, STYLE_PLAIN, _("%s, against %s."), rounds,
                      path_name(result->trusted->name));
    } else {
        console_print(console, STYLE_PLAIN, "%s.", rounds);
    }
    fputc('\n', console->stream);
    print_ways(console, result);
}

static void print_failure(const Console *console, const StressRequest *request,
                          const StressResult *result) {
    SCOPED_ARENA Arena arena = {0};
    const Counterexample *failure = &result->failure;
    const Solution *reference = failure->by_fallback ? result->fallback : result->trusted;
    console_message(console, STYLE_BAD, verdict_names[failure->outcome.verdict],
                    translate_message(&arena, failure->outcome.message));
    print_block(console, _("input"), &failure->input);
    if (failure->answered && reference) {
        print_block(console, arena_format(&arena, _("expected, by %s"), path_name(reference->name)),
                    &failure->answer);
    }
    if (result->has_output) {
        print_block(console, C_("output", "found"), &failure->output);
    }
    if (result->shrinking_failed) {
        console_print(console, STYLE_PLAIN, "%s", _("Shrinking was cut short by an error."));
    } else if (result->shrunk_fully && result->values_found &&
               result->values_left == result->values_found) {
        console_print(console, STYLE_PLAIN, "%s", _("Shrinking could remove no value."));
    } else if (result->values_found) {
        console_print(
            console, STYLE_PLAIN,
            result->shrunk_fully
                ? _("Shrunk from %zu to %zu values.")
                : _("Shrunk from %zu to %zu values, until time ran out (--from carries on)."),
            result->values_found, result->values_left);
    } else {
        console_print(console, STYLE_PLAIN, "%s", _("Not shrunk, as the problem has no `input`."));
    }
    if (!request->from) {
        fputc(' ', console->stream);
        console_print(console, STYLE_PLAIN,
                      _("Found in round %zu; repeat with --seed %llu --round %zu."),
                      result->round + 1, (unsigned long long)request->seed, result->round + 1);
    }
    fputc('\n', console->stream);
}

void stress_print(const Console *console, const StressRequest *request, const StressResult *result,
                  const char *file) {
    print_search(console, request, result);
    console_notes(console, &result->notes);
    if (result->found) {
        print_failure(console, request, result);
        if (file) {
            console_print(console, STYLE_PLAIN, _("Saved as %s\n"), file);
        }
    } else if (request->from) {
        console_print(console, STYLE_GOOD, _("%s passes %s, so there is nothing to shrink.\n"),
                      request->solution.name, request->from);
    } else {
        console_print(console, STYLE_GOOD, _("No failure found with --seed %llu.\n"),
                      (unsigned long long)request->seed);
    }
}

static json_t *excerpt(Arena *arena, const Buffer *content) {
    return value_text(text_printable(arena, buffer_slice(content), SHOWN_IN_JSON));
}

static json_t *list_ways(const StressResult *result) {
    static const char *const roles[] = {
        [STRESS_TESTED] = "tested", [STRESS_TRUSTED] = "trusted", [STRESS_FALLBACK] = "fallback"};
    static const char *const names[] = {
        [FAST_RESET] = "reset", [FAST_FORK] = "fork", [FAST_PLAIN] = "plain"};
    json_t *list = json_array();
    for (size_t i = 0; i < STRESS_PROGRAM_COUNT; i++) {
        const ProgramWay *way = &result->ways[i];
        if (way->solution) {
            json_array_append_new(list,
                                  json_pack("{so ss ss}", "file", value_text(way->solution->name),
                                            "role", roles[i], "way", names[way->way]));
        }
    }
    return list;
}

void stress_write_json(JsonWriter *writer, const StressRequest *request, const StressResult *result,
                       const char *file) {
    SCOPED_ARENA Arena arena = {0};
    const Counterexample *counterexample = &result->failure;
    json_t *failure = json_null();
    if (result->found) {
        failure = json_pack(
            "{ss sI so sI so so so so sI sb}", "verdict",
            verdict_names[counterexample->outcome.verdict], "seed", (json_int_t)request->seed,
            "file", value_text(file), "round", (json_int_t)result->round + 1, "message",
            value_text(counterexample->outcome.message), "input",
            excerpt(&arena, &counterexample->input), "expected",
            counterexample->answered ? excerpt(&arena, &counterexample->answer) : json_null(),
            "found", excerpt(&arena, &counterexample->output), "values",
            (json_int_t)result->values_left, "shrunk_fully", result->shrunk_fully);
    }
    writer_members(writer, json_pack("{sI sf so so so sn so}", "runs", (json_int_t)result->rounds,
                                     "runs_per_second", rounds_per_second(result), "wall_ms",
                                     value_ms(result->search_us, true), "programs",
                                     list_ways(result), "failure", failure, "slowest", "warnings",
                                     value_notes(&result->notes, NOTE_ASSUMED, NOTE_WARNING)));
}
