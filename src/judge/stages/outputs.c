// Matches the files that are handed in for an output-only task with its tests, and reads them.
#include "base/path.h"
#include "base/text.h"
#include "base/translate.h"
#include "judge/stages/stages.h"
#include "problem/units.h"
#include "trial/tasks/task_type.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SHOWN_NAMES = 10 };

typedef struct {
    Buffer text;
    size_t count;
} NameList;

// The matching of one solution's files.
typedef struct {
    Arena *arena;
    ProblemResult *judged;
    const Solution *solution;
    HandedOutput *outputs; // per test
} Matching;

typedef struct {
    HandedOutput *output;
    int64_t limit;
} Reading;

typedef struct {
    Reading *items;
    size_t count;
} Readings;

static void list_name(NameList *list, const char *name) {
    if (list->count++ < SHOWN_NAMES) {
        buffer_format(&list->text, "%s%s", list->text.size ? ", " : "", name);
    }
}

// The names as one text, or null if there are none. Frees the list.
static const char *finish_list(Arena *arena, NameList *list) {
    const char *text = list->count ? arena_copy(arena, buffer_slice(&list->text)) : NULL;
    buffer_free(&list->text);
    return list->count > SHOWN_NAMES
               ? arena_format(arena, _("%s and %zu more"), text, list->count - SHOWN_NAMES)
               : text;
}

// A problem file names the test of 3.in "3-01", but contestants know it by its file.
static const char *wanted_name(Arena *arena, const Test *test) {
    const TestEntry *entry = test->entry;
    if (entry->output_name) {
        return entry->output_name;
    }
    bool goes_by_file =
        entry->input_path && strcmp(path_stem(arena, entry->input_path), entry->name) == 0;
    return arena_format(arena, "%s.out", goes_by_file ? entry->name : test->name);
}

// Lower is better: the surer match, then a file nearer the top, then one that ends in .out.
static size_t rank(OutputMatchKind kind, const OutputFile *file) {
    size_t depth = 0;
    for (const char *slash = strchr(file->name, '/'); slash; slash = strchr(slash + 1, '/')) {
        depth++;
    }
    return ((size_t)kind << 16) + 2 * depth + (strcasecmp(path_extension(file->name), ".out") != 0);
}

static void match_files(const Matching *matching, const OutputNames *names) {
    Arena *arena = matching->arena;
    const OutputFiles *given = matching->solution->outputs;
    NameList unmatched = {0};
    NameList passed_over = {0};
    for (const OutputFile *file = given->files; file < given->files + given->count; file++) {
        OutputMatch match = output_names_match(names, file->name);
        if (match.kind == MATCH_NONE) {
            list_name(&unmatched, file->name);
            continue;
        }
        HandedOutput *output = &matching->outputs[match.test];
        const OutputFile *loser = file;
        if (!output->file || rank(match.kind, file) < rank(output->match, output->file)) {
            loser = output->file;
            *output = (HandedOutput){.file = file, .match = match.kind};
        }
        if (loser) {
            list_name(&passed_over, loser->name);
        }
    }
    Notes *notes = &matching->judged->notes;
    const char *name = matching->solution->name;
    const char *listed = finish_list(arena, &unmatched);
    if (listed) {
        notes_add(arena, notes, NOTE_WARNING, "unmatched_output",
                  _("%s: not judged, since no test has such an output: %s"), name, listed);
    }
    listed = finish_list(arena, &passed_over);
    if (listed) {
        notes_add(arena, notes, NOTE_WARNING, "two_outputs",
                  _("%s: not judged, since another file is for the same test: %s"), name, listed);
    }
}

// A sample needs no output.
static void note_gaps(const Matching *matching) {
    Arena *arena = matching->arena;
    ProblemResult *judged = matching->judged;
    const char *name = matching->solution->name;
    NameList missing = {0};
    bool has_noted_position = false;
    for (size_t t = 0; t < judged->test_count; t++) {
        const Test *test = &judged->tests[t];
        HandedOutput *output = &matching->outputs[t];
        if (!output->file && test->entry->sample) {
            output->refusal = (Outcome){.verdict = VERDICT_SK, .known = true};
        } else if (!output->file) {
            list_name(&missing, wanted_name(arena, test));
            output->refusal = outcome_handed_in(
                VERDICT_WA, arena_format(arena, NC_("stored", "%s was not handed in"),
                                         wanted_name(arena, test)));
        } else if (output->match == MATCH_POSITION && !has_noted_position) {
            has_noted_position = true;
            notes_add(arena, &judged->notes, NOTE_ASSUMED, "outputs_by_position",
                      _("%s: the files count the tests from 0, as in CMS, so %s is for test %s"),
                      name, output->file->name, test->name);
        }
    }
    const char *listed = finish_list(arena, &missing);
    if (listed) {
        notes_add(arena, &judged->notes, NOTE_WARNING, "missing_output", _("%s lacks %s"), name,
                  listed);
    }
}

static const OutputNames *name_tests(Arena *arena, const ProblemResult *judged) {
    NamedTest *tests = ARENA_NEW(arena, NamedTest, judged->test_count);
    for (size_t t = 0; t < judged->test_count; t++) {
        const TestEntry *entry = judged->tests[t].entry;
        tests[t] = (NamedTest){judged->tests[t].name, entry->output_name, entry->input_path,
                               entry->sample};
    }
    return output_names_new(arena, judged->problem->name, tests, judged->test_count);
}

// Matches a solution's files, and lists them for reading.
static const HandedOutput *match_solution(Matching matching, const OutputNames *names,
                                          Readings *readings) {
    Arena *arena = matching.arena;
    ProblemResult *judged = matching.judged;
    const Notes *own = &matching.solution->outputs->notes;
    for (const Note *note = own->items; note < own->items + own->count; note++) {
        notes_add(arena, &judged->notes, note->kind, note->code, "%s: %s", matching.solution->name,
                  note->message);
    }
    matching.outputs = ARENA_NEW(arena, HandedOutput, judged->test_count);
    match_files(&matching, names);
    note_gaps(&matching);
    for (size_t t = 0; t < judged->test_count; t++) {
        if (matching.outputs[t].file) {
            *ARENA_PUSH(arena, readings->items, readings->count) =
                (Reading){&matching.outputs[t],
                          problem_limits(judged->problem, judged->tests[t].entry).output_bytes};
        }
    }
    return matching.outputs;
}

static void match_problem(Arena *arena, ProblemResult *judged, Readings *readings) {
    const OutputNames *names = name_tests(arena, judged);
    const Solution *main = problem_solution(judged->problem, SOLUTION_MAIN);
    for (size_t i = 0; i < judged->solution_count; i++) {
        SolutionResult *result = &judged->solutions[i];
        if (result->solution->outputs) {
            result->outputs = match_solution(
                (Matching){.arena = arena, .judged = judged, .solution = result->solution}, names,
                readings);
            judged->main_outputs =
                result->solution == main ? result->outputs : judged->main_outputs;
        }
    }
    if (main && main->outputs && !judged->main_outputs) {
        judged->main_outputs = match_solution(
            (Matching){.arena = arena, .judged = judged, .solution = main}, names, readings);
    }
}

// A file that cannot be read costs its own test, and stops nothing else. That is a WA if its
// permissions forbid reading, and else the machine's fault.
static bool read_output(Worker *worker, void *context, size_t index) {
    Reading reading = ((const Readings *)context)->items[index];
    HandedOutput *output = reading.output;
    const char *name = text_printable(&worker->scratch, slice_of(output->file->name), NAME_MAX);
    struct stat status;
    if (stat(output->file->path, &status) == 0 && status.st_size > reading.limit) {
        output->refusal = outcome_handed_in(
            VERDICT_OLE,
            arena_format(&worker->kept, NC_("stored", "%s is larger than the output limit of %s"),
                         name, figure_size(reading.limit).text));
    } else if (access(output->file->path, R_OK) != 0 && errno == EACCES) {
        output->refusal = outcome_handed_in(
            VERDICT_WA, arena_format(&worker->kept, NC_("stored", "%s cannot be read"), name));
    } else if (!blob_read(worker, output->file->path, &worker->output, &output->blob)) {
        output->refusal =
            outcome_handed_in(VERDICT_JE, arena_string(&worker->kept, worker->error.cause));
    }
    return true;
}

bool stage_outputs(Judging *judging) {
    Readings readings = {0};
    for (size_t p = 0; p < judging->results->problem_count; p++) {
        ProblemResult *judged = &judging->results->problems[p];
        if (task_type(judged->problem->task)->takes_outputs) {
            match_problem(judging->arena, judged, &readings);
        }
    }
    if (readings.count == 0) {
        return true;
    }
    engine_begin(judging->engine, NULL, 0);
    return engine_each(judging->engine, readings.count, read_output, &readings, judging->error);
}
