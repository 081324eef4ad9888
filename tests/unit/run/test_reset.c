// Batches of a C or C++ program that is reset between inputs, held against ordinary runs.
#include "base/clock.h"
#include "base/file.h"
#include "base/install.h"
#include "base/path.h"
#include "run/fast/batch.h"
#include "tests/unit/run/rig.h"

#define C_HEADERS "#include <stdio.h>\n#include <string.h>\n"

// A source's plain build and its fast one, as they travel to another machine.
typedef struct {
    Buffer plain;
    Buffer fast;
} Packed;

typedef struct {
    Rig *rig;
    RunRequest run;
    const Program *fast_build;
    FastProgram *fast;
} Subject;

// These are compiled once, and serve every test.
static Packed leaves_state;
static Packed uses_files;
static Packed counts_blocks;

static const char uses_files_source[] =
    "#include <cstdio>\n#include <fstream>\n#include <string>\n"
    "int main() { char how = 0; int n = 0;\n"
    "  if (FILE *in = fopen(\"post.inp\", \"r\")) { fscanf(in, \" %c\", &how); fclose(in); }\n"
    "  if (how == 'r') { freopen(\"Post.Inp\", \"r\", stdin); freopen(\"post.out\", \"w\", "
    "stdout);\n"
    "    scanf(\" %c %d\", &how, &n); printf(\"%d\", 2 * n); }\n"
    "  if (how == 's') { std::ifstream in(\"./POST.INP\"); std::ofstream out(\"Post.OUT\");\n"
    "    in >> how >> n; out << std::string(n, 's'); }\n"
    "  if (how == 'a') for (int i = 0; i < 2; i++) fputs(\"a\", fopen(\"POST.OUT\", \"a\"));\n"
    "  if (how == 'w') { std::fstream in(\"POST.INP\"); in >> how >> n;\n"
    "    std::ofstream(\"POST.OUT\") << n; }\n"
    "  if (how == 'e') fopen(\"POST.OUT\", \"w\");\n"
    "  if (how == 'o') fputs(\"other\", fopen(\"OTHER.OUT\", \"w\"));\n"
    "  if (how != 'r') printf(\"printed %d\", getchar()); }\n";

// It has globals named like functions of the C library, as solutions often do.
static const char counts_blocks_source[] =
    C_HEADERS "int time, open[3], alarm; volatile long sum;\n"
              "int read(void) { int n = 0; scanf(\"%d\", &n); return n; }\n"
              "int main(void) { time = read();\n"
              "  for (int i = 0; i != time; i += time > 0) { if (i % 3) sum += i; else sum--; }\n"
              "  printf(\"%ld\", sum + open[0]++ + alarm++); }\n";

static const Program *build(Rig *rig, BuildRequest request) {
    const Program *program = program_build(rig->runner, &request, &rig->error);
    assert_string_equal(program ? "" : rig->error.cause, "");
    return program;
}

static Subject subject_of(Rig *rig, const Program *plain, const Program *fast) {
    require(plain && fast && program_info(plain)->compiled);
    return (Subject){rig, rig_request(plain, ""), fast, fast_program_new(plain, fast)};
}

static Subject built_subject(Rig *rig, BuildRequest request) {
    const Program *plain = build(rig, request);
    request.fast = true;
    return subject_of(rig, plain, build(rig, request));
}

static Subject shared_subject(Rig *rig, Packed *packed, BuildRequest request) {
    if (!packed->fast.size) {
        Subject built = built_subject(rig, request);
        fast_program_free(built.fast);
        require(program_pack(built.run.program, &packed->plain, &rig->error));
        require(program_pack(built.fast_build, &packed->fast, &rig->error));
    }
    return subject_of(rig,
                      program_unpack(rig->toolchain, buffer_slice(&packed->plain), &rig->error),
                      program_unpack(rig->toolchain, buffer_slice(&packed->fast), &rig->error));
}

static Subject state_subject(void **state) {
    Rig *rig = rig_open(state);
    const char *path = install_data_path(&rig->arena, "tests/fixtures/fast/leaves_state.cpp");
    return shared_subject(rig, &leaves_state, (BuildRequest){.path = path});
}

static BatchResult *run_batch(Subject *subject, BatchRequest request) {
    Rig *rig = subject->rig;
    request.run = &subject->run;
    BatchResult *results = ARENA_NEW(&rig->arena, BatchResult, request.count);
    bool ran = batch_run(rig->runner, subject->fast, &request, &rig->arena, results, &rig->error);
    assert_string_equal(ran ? "" : rig->error.cause, "");
    return results;
}

// The inputs are given as one text, with commas between them.
static BatchRequest batch_of(Rig *rig, const char *text) {
    Slice *inputs = NULL;
    size_t count = 0;
    for (Slice rest = slice_of(text); rest.size;) {
        *ARENA_PUSH(&rig->arena, inputs, count) = slice_cut(&rest, ',');
    }
    return (BatchRequest){.inputs = inputs, .count = count};
}

static void expect_as_plain(Subject *subject, Slice input, const BatchResult *result) {
    RunRequest request = subject->run;
    request.input = input;
    RunResult plain = rig_run(subject->rig, request);
    bool finished = plain.end == RUN_EXITED && !plain.output_missing;
    if (!result->ran || result->finished != finished ||
        (finished && (result->code != plain.code || !slice_equal(result->output, plain.output)))) {
        fail_msg("on `%.*s` the batch gave %d, %d, `%.60s`; a plain run %d, %d, `%.60s`",
                 SLICE_ARGS(input), result->finished, result->code,
                 rig_text(subject->rig, result->output), finished, plain.code,
                 rig_text(subject->rig, plain.output));
    }
}

// Runs a batch, and holds each result against an ordinary run. Returns how many finished.
static size_t compare(Subject *subject, const char *inputs) {
    BatchRequest request = batch_of(subject->rig, inputs);
    const BatchResult *results = run_batch(subject, request);
    size_t finished = 0;
    for (size_t i = 0; i < request.count; i++) {
        expect_as_plain(subject, request.inputs[i], &results[i]);
        finished += results[i].finished;
    }
    return finished;
}

static void finish(Subject *subject, bool still_resets) {
    assert_int_equal(fast_program_way(subject->fast) == FAST_RESET, still_resets);
    fast_program_free(subject->fast);
}

static const char *const harmless[] = {
    "statics 3",        "statics 2000",  "heap 2",        "heap 60", "trim 90",
    "large 3",          "stack 5",       "recursion 100", "local 4", "rand 9",
    "recursion 100000", "atexit",        "rounding",      "signals", "caught 3",
    "unsynced 3",       "unflushed 260", "closed",        "freopen", "scratch 12",
    "mapped 1 rest",    "errors 1",      "print 2000000", "exit 7",  "environment"};

static void no_state_is_left_behind(void **state) {
    Subject subject = state_subject(state);
    for (size_t i = 0; i < COUNT_OF(harmless); i++) {
        const char *thrice =
            arena_format(&subject.rig->arena, "%s,%s,%s", harmless[i], harmless[i], harmless[i]);
        assert_int_equal(compare(&subject, thrice), 3);
    }
    assert_int_equal(compare(&subject, "clock,clock,,clock"), 4);
    finish(&subject, true);
}

// Pages are given back and touched again in many orders.
static void the_order_of_inputs_does_not_matter(void **state) {
    enum { COUNT = 400 };
    Subject subject = state_subject(state);
    Slice inputs[COUNT];
    unsigned seed = 1;
    for (size_t i = 0; i < COUNT; i++) {
        inputs[i] = slice_of(harmless[(size_t)rand_r(&seed) % COUNT_OF(harmless)]);
    }
    const BatchResult *results =
        run_batch(&subject, (BatchRequest){.inputs = inputs, .count = COUNT});
    for (size_t i = 0; i < COUNT; i++) {
        size_t first = 0;
        while (inputs[first].data != inputs[i].data) {
            first++;
        }
        if (first == i) {
            expect_as_plain(&subject, inputs[i], &results[i]);
        }
        assert_true(results[i].finished && slice_equal(results[i].output, results[first].output));
    }
    finish(&subject, true);
}

static void a_failure_spoils_only_its_own_input(void **state) {
    Subject subject = state_subject(state);
    subject.run.cpu_us = 300 * MILLISECOND;
    subject.run.memory_bytes = 32 * MIB;
    subject.run.output_bytes = 1000;
    assert_int_equal(compare(&subject, "crash,rand 1,uncaught,rand 1,loop,rand 1,print 994,"
                                       "print 995,large 36,rand 1,recursion 900000,rand 1,crash"),
                     6);
    BatchRequest request = batch_of(subject.rig, "exit 1,crash,rand 1");
    request.stop_early = true;
    const BatchResult *results = run_batch(&subject, request);
    assert_true(results[0].finished && results[1].ran && !results[1].finished && !results[2].ran);
    finish(&subject, true);
}

static void memory_does_not_grow(void **state) {
    Subject subject = state_subject(state);
    SCOPED_BUFFER Buffer inputs = {0};
    const char *round = "heap 20,large 1,local 1,scratch 1,unsynced 1,atexit,peak,";
    buffer_repeat(&inputs, round, 300);
    BatchRequest request = batch_of(subject.rig, buffer_string(&inputs));
    const BatchResult *results = run_batch(&subject, request);
    long early_kib = strtol(results[69].output.data + strlen("peak"), NULL, 10);
    long late_kib = strtol(results[request.count - 1].output.data + strlen("peak"), NULL, 10);
    assert_true(early_kib > 0);
    assert_in_range(late_kib, 1, early_kib + 1024);
    finish(&subject, true);
}

static void named_files_are_served(void **state) {
    Rig *rig = rig_open(state);
    BuildRequest request = {.path = rig_write(rig, "files.cpp", uses_files_source)};
    Subject subject = shared_subject(rig, &uses_files, request);
    const char *inputs = "r 4,s 20000,s 3,a,a,w 8,n,e,o,r 5";
    assert_int_equal(compare(&subject, inputs), 10);
    subject.run.io = IO_EITHER;
    assert_int_equal(compare(&subject, inputs), 10);
    subject.run.io = IO_FILES;
    assert_int_equal(compare(&subject, inputs), 8);
    finish(&subject, true);
}

static void what_a_reset_cannot_undo_falls_back(void **state) {
    const char *const batches[] = {"rand 1,thread 2,thread 3,rand 1", "rand 1,raw,rand 1"};
    for (size_t i = 0; i < COUNT_OF(batches); i++) {
        Subject subject = state_subject(state);
        assert_int_equal(compare(&subject, batches[i]), 4 - i);
        finish(&subject, false);
    }
}

static void unsuited_builds_fall_back(void **state) {
    static const char echo[] = C_HEADERS "int main(void) { putchar(getchar()); }\n";
    static const char *const extras[] = {
        "int table[1000000] = {1};",              // too much to copy for each input
        "int setjudge_leave(void) { return 0; }", // the fast build does not link
    };
    Rig *rig = rig_open(state);
    for (size_t i = 0; i < COUNT_OF(extras); i++) {
        const char *path =
            rig_write(rig, "a.c", arena_format(&rig->arena, "%s%s", echo, extras[i]));
        Subject subject = built_subject(rig, (BuildRequest){.path = path});
        assert_int_equal(compare(&subject, "a,b"), 2);
        finish(&subject, false);
    }
    const char *path = rig_write(rig, "a.c", echo);
    Subject sanitised = built_subject(rig, (BuildRequest){.path = path, .sanitize = true});
    assert_int_equal(compare(&sanitised, "a,b"), 2);
    finish(&sanitised, false);

    rig_write(rig, "setjudge/languages.yaml", "c: {fast: []}\n");
    Subject without_key = built_subject(rig_open(state), (BuildRequest){.path = path});
    assert_int_equal(compare(&without_key, "a,b"), 2);
    finish(&without_key, false);
}

// Each input touches a few new pages, all of which the reset must search a huge array for.
static void a_reset_that_costs_more_than_a_start_is_given_up(void **state) {
    enum { COUNT = 150 };
    static const char source[] = C_HEADERS
        "volatile char huge[1500000000];\n"
        "int main(void) { unsigned n = 0; int found = 0; scanf(\"%u\", &n);\n"
        "  for (int i = 0; i < 30; i++) found += huge[(n = n * 69069 + 1) % sizeof huge]++;\n"
        "  printf(\"%d\", found); }\n";
    Rig *rig = rig_open(state);
    Subject subject = built_subject(rig, (BuildRequest){.path = rig_write(rig, "a.c", source)});
    SCOPED_BUFFER Buffer inputs = {0};
    for (int i = 0; i < COUNT; i++) {
        buffer_format(&inputs, "%d,", i);
    }
    assert_int_equal(compare(&subject, buffer_string(&inputs)), COUNT);
    finish(&subject, false);
}

// The linker reads this list, and the driver's sources define what it names.
static void every_wrapped_function_is_listed(void **state) {
    Rig *rig = *state;
    const char *folder = install_data_path(&rig->arena, "data/driver");
    SCOPED_BUFFER Buffer list = {0};
    SCOPED_BUFFER Buffer source = {0};
    Listing listing;
    require(file_read(path_join(&rig->arena, folder, "wraps.txt"), MIB, &list, &rig->error));
    require(folder_list(&rig->arena, folder, &listing, &rig->error));
    size_t listed_size = 0;
    for (size_t i = 0; i < listing.count; i++) {
        const char *path = path_join(&rig->arena, folder, listing.entries[i].name);
        source.size = 0;
        require(listing.entries[i].kind != FILE_REGULAR ||
                file_read(path, MIB, &source, &rig->error));
        for (Slice rest = buffer_slice(&source); rest.size;) {
            Slice line = slice_cut(&rest, '\n');
            if (slice_starts_with(line, "WRAP(") || slice_starts_with(line, "REFUSE(")) {
                slice_cut(&line, '(');
                const char *entry = arena_format(&rig->arena, "--wrap=%.*s\n",
                                                 (int)strcspn(line.data, ",)"), line.data);
                assert_contains(buffer_string(&list), entry);
                listed_size += strlen(entry);
            }
        }
    }
    assert_int_equal(listed_size, list.size);
}

static bool same_edges(const BatchResult *a, const BatchResult *b) {
    return a->edge_count == b->edge_count &&
           memcmp(a->edges, b->edges, a->edge_count * sizeof *a->edges) == 0;
}

static void coverage_is_the_same_on_every_run(void **state) {
    Rig *rig = rig_open(state);
    BuildRequest source = {.path = rig_write(rig, "a.c", counts_blocks_source), .coverage = true};
    Subject subject = shared_subject(rig, &counts_blocks, source);
    assert_int_equal(compare(&subject, "0,9,9"), 3);
    BatchRequest request = batch_of(rig, "9,0,3000,6000,-1,9");
    request.block_limit = 100000;
    const BatchResult *results = run_batch(&subject, request);
    const BatchResult *again = run_batch(&subject, batch_of(rig, "9"));
    assert_true(results[0].blocks == results[5].blocks && same_edges(&results[0], &results[5]));
    assert_true(results[0].blocks == again->blocks && same_edges(&results[0], again));
    assert_in_range(results[1].edge_count, 1, results[0].edge_count - 1);
    assert_in_range(results[3].blocks, results[2].blocks + 3000, 2 * results[2].blocks);
    assert_false(same_edges(&results[0], &results[2]));
    assert_true(same_edges(&results[2], &results[3])); // both fill the last bucket
    assert_false(results[4].finished);
    assert_int_equal(results[4].blocks, 100000);
    finish(&subject, true);
}

static int free_packed(void **state) {
    (void)state;
    Packed *all[] = {&leaves_state, &uses_files, &counts_blocks};
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        buffer_free(&all[i]->plain);
        buffer_free(&all[i]->fast);
    }
    return 0;
}

#define IN_MODE(test, name, mode)                                                                  \
    { #test " " name, test, rig_setup, rig_teardown, &modes[mode] }
#define IN_EACH_MODE(test)                                                                         \
    IN_MODE(test, "in namespaces", 0), IN_MODE(test, "under Landlock", 1),                         \
        IN_MODE(test, "unconfined", 2)

int main(void) {
    Isolation modes[] = {ISOLATION_NAMESPACES, ISOLATION_LANDLOCK, ISOLATION_NONE};
    const struct CMUnitTest tests[] = {
        IN_EACH_MODE(no_state_is_left_behind),
        IN_EACH_MODE(a_failure_spoils_only_its_own_input),
        IN_EACH_MODE(named_files_are_served),
        IN_EACH_MODE(what_a_reset_cannot_undo_falls_back),
        RIGGED(the_order_of_inputs_does_not_matter),
        RIGGED(memory_does_not_grow),
        RIGGED(unsuited_builds_fall_back),
        RIGGED(a_reset_that_costs_more_than_a_start_is_given_up),
        RIGGED(every_wrapped_function_is_listed),
        RIGGED(coverage_is_the_same_on_every_run),
    };
    return cmocka_run_group_tests(tests, NULL, free_packed);
}
