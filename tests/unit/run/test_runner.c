// The runner's contract, in each isolation mode.
#include "base/clock.h"
#include "base/file.h"
#include "base/path.h"
#include "tests/unit/run/rig.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/wait.h>
#include <unistd.h>

static const char copier[] =
    "char b[65536]; int main(int c, char **v) {"
    "  FILE *in = c > 1 ? fopen(v[1], \"r\") : stdin;"
    "  FILE *out = c > 2 ? fopen(v[2], \"w\") : stdout;"
    "  if (!in) return 9;"
    "  for (size_t n; (n = fread(b, 1, sizeof b, in));) fwrite(b, 1, n, out);"
    "}";

static RunResult copy(Rig *rig, RunRequest request, IoMode io, const char *from, const char *to) {
    request.io = io;
    request.arguments = (const char *[]){from, to, NULL};
    return rig_run(rig, request);
}

static void bytes_of_any_size_pass_through(void **state) {
    Rig *rig = rig_open(state);
    RunRequest request = rig_request(rig_compile(rig, copier), "");
    unsigned seed = 1;
    char *bytes = arena_alloc_raw(&rig->arena, 4 * MIB, 1);
    for (size_t i = 0; i < 4 * MIB; i++) {
        bytes[i] = (char)rand_r(&seed);
    }
    for (int round = 0; round < 60; round++) {
        size_t size = round % 4 ? (size_t)rand_r(&seed) % (1U << (round % 22)) : 1U << (round % 22);
        request.input = (Slice){bytes + round, size};
        bool files = round % 3 == 0;
        RunResult result = copy(rig, request, IO_EITHER, files ? "post.inp" : NULL, "Post.Out");
        assert_int_equal(result.end, RUN_EXITED);
        assert_true(slice_equal(result.output, request.input));
    }
}

static void each_io_mode_offers_what_it_says(void **state) {
    Rig *rig = rig_open(state);
    RunRequest request = rig_request(rig_compile(rig, copier), "data");
    assert_int_equal(copy(rig, request, IO_STREAMS, "POST.INP", NULL).code, 9);
    assert_int_equal(copy(rig, request, IO_STREAMS, "/dev/stdin", "POST.OUT").output.size, 0);
    assert_int_equal(copy(rig, request, IO_STREAMS, "/dev/stdin", "/dev/stdout").output.size, 4);
    RunResult result = copy(rig, request, IO_FILES, NULL, NULL);
    assert_true(result.output_missing && !result.used_streams);
    result = copy(rig, request, IO_FILES, "./PoSt.InP", NULL);
    assert_true(result.output_missing && result.used_streams && !result.output.size);
    result = copy(rig, request, IO_FILES, "/dev/stdin", "post.out");
    assert_true(!result.output_missing && !result.output.size);
    assert_int_equal(copy(rig, request, IO_EITHER, "other.inp", NULL).code, 9);
    assert_int_equal(copy(rig, request, IO_EITHER, "/dev/stdin", "post.out").output.size, 4);
}

static void names_in_any_case_are_one_file(void **state) {
    Rig *rig = rig_open(state);
    RunRequest request = rig_request(
        rig_compile(rig, "int main() { struct stat s; char a[9] = {0}, b[9] = {0};"
                         "  if (access(\"pOst.inp\", R_OK) || stat(\"poSt.inp\", &s)) return 1;"
                         "  read(open(\"posT.inp\", O_RDWR), a, 8);"
                         "  close(0); read(open(\"post.Inp\", O_RDONLY), b, 8);"
                         "  dprintf(creat(\"post.out\", 0), \"%s %ld \", a, (long)s.st_size);"
                         "  close(creat(\"unrelated\", 0)); }"),
        "abc");
    request.io = IO_FILES;
    assert_string_equal(rig_text(rig, rig_run(rig, request).output), "abc 3 ");
    request.program = rig_compile(rig, "int main() { FILE *f = fopen(\"post.out\", \"w\");"
                                       "  fputs(\"1\", f); fclose(f);"
                                       "  fputs(\"2\", fopen(\"POST.out\", \"a\")); }");
    assert_string_equal(rig_text(rig, rig_run(rig, request).output), "12");
}

static void files_are_written_and_collected(void **state) {
    Rig *rig = rig_open(state);
    RunRequest request = rig_request(rig_compile(rig, copier), "");
    Slice large = {arena_alloc(&rig->arena, 40 * MIB, 1), 40 * MIB};
    const RunFile files[] = {{"test/A.INP", slice_of("laid")}, {"back/", {0}}, {"large", large}};
    request.files = files;
    request.file_count = COUNT_OF(files);
    request.collect = (const char *[]){"missing", "back/note", NULL};
    RunResult result = copy(rig, request, IO_STREAMS, "test/a.inp", "back//note");
    assert_int_equal(result.end, RUN_EXITED);
    assert_int_equal(result.collected[0].size, 0);
    assert_string_equal(rig_text(rig, result.collected[1]), "laid");
    request.file_count = 0;
    assert_int_equal(copy(rig, request, IO_STREAMS, "test/A.INP", NULL).code, 9);
    request.files = &(RunFile){"../escape", {0}};
    request.file_count = 1;
    assert_false(runner_run(rig->runner, ROLE_TOOL, &request, &result, &rig->error));
}

static void the_output_limit_is_exact(void **state) {
    Rig *rig = rig_open(state);
    RunRequest request = rig_request(rig_compile(rig, copier), "12345");
    for (request.output_bytes = 3; request.output_bytes <= 5; request.output_bytes++) {
        RunEnd expected = request.output_bytes < 5 ? RUN_OUTPUT_LIMIT : RUN_EXITED;
        assert_int_equal(copy(rig, request, IO_EITHER, NULL, NULL).end, expected);
        assert_int_equal(copy(rig, request, IO_EITHER, "POST.INP", "POST.OUT").end, expected);
    }
}

static void the_judges_memory_is_not_the_programs(void **state) {
    Rig *rig = rig_open(state);
    memset(arena_alloc_raw(&rig->arena, 300 * MIB, 1), 1, 300 * MIB);
    RunResult result = rig_run(rig, rig_request(rig_compile(rig, copier), ""));
    assert_in_range(result.memory_kib, 1, 4 * KIB);
}

static void streams_start_afresh(void **state) {
    Rig *rig = rig_open(state);
    RunRequest request = rig_request(
        rig_compile(
            rig, "char b[300000]; int main() { int flags = 0; struct stat s; fstat(1, &s);"
                 "  for (int i = 0; i < 3; i++) flags |= fcntl(i, F_GETFL);"
                 "  printf(\"%d %ld %c\", flags & (O_APPEND | O_NONBLOCK), s.st_size, getchar());"
                 "  memset(b, 'e', sizeof b); write(2, \"first\", 5); write(2, b, sizeof b);"
                 "  for (int i = 0; i < 3; i++) fcntl(i, F_SETFL, O_APPEND | O_NONBLOCK); }"),
        "xyz");
    for (int i = 0; i < 2; i++) {
        RunResult result = rig_run(rig, request);
        assert_string_equal(rig_text(rig, result.output), "0 0 x");
        assert_true(slice_starts_with(result.errors, "firste"));
        assert_in_range(result.errors.size, 4 * KIB, 64 * KIB);
    }
}

// Acts out its arguments: r reads to the end, l reads a line, p prints a line, f prints 1 MB,
// c closes its output, s sleeps, and a digit exits.
static const char actor[] = "int main(int c, char **v) { static char b[1 << 20];"
                            "  for (char *step = v[1]; *step; step++) switch (*step) {"
                            "    case 'r': while (getchar() != EOF) {} break;"
                            "    case 'l': if (!fgets(b, 9, stdin)) return 8; break;"
                            "    case 'p': puts(\"x\"); fflush(stdout); break;"
                            "    case 'f': if (write(1, b, sizeof b) != sizeof b) return 9; break;"
                            "    case 'c': close(1); break;"
                            "    case 's': sleep(20); break;"
                            "    default: return *step - '0'; } }";

static void act(Rig *rig, const Program *program, const char *solution, const char *tool,
                int64_t wall_us, RunResult results[2]) {
    RunRequest requests[2] = {rig_request(program, ""), rig_request(program, "")};
    requests[ROLE_SOLUTION].arguments = (const char *[]){solution, NULL};
    requests[ROLE_SOLUTION].wall_us = wall_us;
    requests[ROLE_TOOL].arguments = (const char *[]){tool, NULL};
    require(runner_interact(rig->runner, requests, results, &rig->error));
}

static void who_ends_first_is_never_in_doubt(void **state) {
    Rig *rig = rig_open(state);
    const Program *program = rig_compile(rig, actor);
    RunResult results[2];
    for (int i = 0; i < 15; i++) {
        act(rig, program, "lp3", "plr4", 20 * SECOND, results);
        assert_true(results[ROLE_SOLUTION].code == 3 && results[ROLE_TOOL].code == 4);
        assert_true(results[ROLE_SOLUTION].ended_at < results[ROLE_TOOL].ended_at);
        act(rig, program, "lpr3", "pl4", 20 * SECOND, results);
        assert_true(results[ROLE_TOOL].ended_at < results[ROLE_SOLUTION].ended_at);
    }
}

static void an_interaction_always_ends(void **state) {
    Rig *rig = rig_open(state);
    const Program *program = rig_compile(rig, actor);
    RunResult results[2];
    act(rig, program, "0", "rff4", 20 * SECOND, results);
    assert_true(results[ROLE_TOOL].end == RUN_EXITED && results[ROLE_TOOL].code == 4);
    act(rig, program, "rff3", "0", 20 * SECOND, results);
    assert_true(results[ROLE_SOLUTION].end == RUN_EXITED && results[ROLE_SOLUTION].code == 3);
    act(rig, program, "rp3", "pcl4", 20 * SECOND, results);
    assert_true(results[ROLE_SOLUTION].code == 3 && results[ROLE_TOOL].code == 4);
    act(rig, program, "s", "4", SECOND / 10, results);
    assert_int_equal(results[ROLE_SOLUTION].end, RUN_WALL_LIMIT);
    act(rig, program, "l", "l", SECOND / 10, results);
    assert_true(results[ROLE_SOLUTION].end == RUN_WALL_LIMIT && results[ROLE_TOOL].code == 8);
}

static void *spin(void *stop) {
    while (!*(atomic_bool *)stop) {
    }
    return NULL;
}

static void a_starved_run_is_not_idle(void **state) {
    Rig *rig = rig_open(state);
    const Program *worker =
        rig_compile(rig, "#include <time.h>\nint main() { while (clock() < 40000) {} }");
    RunRequest requests[2] = {rig_request(rig_compile(rig, actor), ""), rig_request(worker, "")};
    requests[0].arguments = (const char *[]){"r0", NULL};
    requests[0].wall_us = requests[1].wall_us = 150 * MILLISECOND;
    cpu_set_t all;
    cpu_set_t one;
    sched_getaffinity(0, sizeof all, &all);
    CPU_ZERO(&one);
    CPU_SET((size_t)sched_getcpu(), &one);
    sched_setaffinity(0, sizeof one, &one);
    atomic_bool stop = false;
    pthread_t rivals[8];
    for (size_t i = 0; i < COUNT_OF(rivals); i++) {
        require(pthread_create(&rivals[i], NULL, spin, &stop) == 0);
    }
    RunResult results[3];
    bool ran = runner_interact(rig->runner, requests, results, &rig->error) &&
               runner_run(rig->runner, ROLE_SOLUTION, &requests[1], &results[2], &rig->error);
    stop = true;
    for (size_t i = 0; i < COUNT_OF(rivals); i++) {
        pthread_join(rivals[i], NULL);
    }
    sched_setaffinity(0, sizeof all, &all);
    require(ran);
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        assert_int_equal(results[i].end, RUN_EXITED);
    }
}

static void kill_own_children(Rig *rig) {
    SCOPED_BUFFER Buffer children = {0};
    if (!file_read("/proc/thread-self/children", KIB, &children, &rig->error)) {
        print_message("this kernel does not list a thread's children\n");
        skip();
    }
    char *at = (char *)buffer_string(&children);
    for (long child; (child = strtol(at, &at, 10)) > 0;) {
        kill((pid_t)child, SIGKILL);
        siginfo_t end;
        waitid(P_PID, (id_t)child, &end, WEXITED | WNOWAIT);
    }
}

static size_t count_entries(Rig *rig, const char *folder) {
    Listing listing = {0};
    folder_list(&rig->arena, folder, &listing, &rig->error);
    return listing.count;
}

static void a_dead_supervisor_is_replaced(void **state) {
    Rig *rig = rig_open(state);
    RunRequest request = rig_request(rig_compile(rig, copier), "data");
    rig_run(rig, request);
    kill_own_children(rig);
    assert_int_equal(rig_run(rig, request).output.size, 4);
    assert_true(count_entries(rig, path_join(&rig->arena, rig->cache, "tmp")) <= 1);
}

static void the_cache_may_be_deleted_at_any_time(void **state) {
    rig_write(*state, "setjudge/languages.yaml",
              "sh: {extensions: .sh, run: 'sh {folder}/{main}'}");
    Rig *rig = rig_open(state);
    RunRequest request = rig_request(rig_compile(rig, copier), "data");
    RunRequest script = rig_request(rig_build(rig, rig_write(rig, "a.sh", "echo one")), "");
    for (int i = 0; i < 3; i++) {
        assert_int_equal(copy(rig, request, IO_FILES, "POST.INP", "POST.OUT").output.size, 4);
        assert_string_equal(rig_text(rig, rig_run(rig, script).output), "one\n");
        folder_remove(rig->cache);
    }
}

static void many_runners_need_few_descriptors(void **state) {
    enum { RUNNERS = 128, DESCRIPTORS_EACH = 5 };
    Rig *rig = rig_open(state);
    RunRequest request = rig_request(rig_compile(rig, copier), "data");
    size_t before = count_entries(rig, "/proc/self/fd");
    Runner *runners[RUNNERS];
    for (size_t i = 0; i < RUNNERS; i++) {
        runners[i] = runner_new(rig->toolchain);
    }
    for (size_t i = 0; i < 3 * RUNNERS; i++) {
        RunResult result;
        require(runner_run(runners[i % RUNNERS], ROLE_SOLUTION, &request, &result, &rig->error));
        assert_int_equal(result.output.size, 4);
    }
    assert_int_equal(count_entries(rig, "/proc/self/fd"), before + RUNNERS * DESCRIPTORS_EACH);
    for (size_t i = 0; i < RUNNERS; i++) {
        runner_free(runners[i]);
    }
    assert_int_equal(count_entries(rig, "/proc/self/fd"), before);
    assert_int_equal(count_entries(rig, path_join(&rig->arena, rig->cache, "tmp")), 0);
}

// A supervisor may hold 128 descriptors, so one that leaked any would fail here.
static void a_supervisor_lasts(void **state) {
    Rig *rig = rig_open(state);
    RunRequest requests[] = {
        rig_request(rig_compile(rig, copier), "data"),
        rig_request(rig_compile(rig, arena_format(&rig->arena, "%s int other;", copier)), "data")};
    for (int i = 0; i < 400; i++) {
        assert_int_equal(copy(rig, requests[i % 2], IO_FILES, "post.inp", "post.out").output.size,
                         4);
    }
}

#define IN_MODE(test, name, mode)                                                                  \
    { #test " " name, test, rig_setup, rig_teardown, &modes[mode] }
#define IN_EACH_MODE(test)                                                                         \
    IN_MODE(test, "in namespaces", 0), IN_MODE(test, "under Landlock", 1),                         \
        IN_MODE(test, "unconfined", 2)

int main(void) {
    Isolation modes[] = {ISOLATION_NAMESPACES, ISOLATION_LANDLOCK, ISOLATION_NONE};
    const struct CMUnitTest tests[] = {
        IN_EACH_MODE(bytes_of_any_size_pass_through),
        IN_EACH_MODE(each_io_mode_offers_what_it_says),
        IN_EACH_MODE(names_in_any_case_are_one_file),
        IN_EACH_MODE(files_are_written_and_collected),
        IN_EACH_MODE(the_output_limit_is_exact),
        IN_EACH_MODE(the_judges_memory_is_not_the_programs),
        IN_EACH_MODE(streams_start_afresh),
        IN_EACH_MODE(who_ends_first_is_never_in_doubt),
        IN_EACH_MODE(an_interaction_always_ends),
        IN_EACH_MODE(a_starved_run_is_not_idle),
        IN_EACH_MODE(a_dead_supervisor_is_replaced),
        IN_EACH_MODE(the_cache_may_be_deleted_at_any_time),
        IN_EACH_MODE(many_runners_need_few_descriptors),
        IN_EACH_MODE(a_supervisor_lasts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
