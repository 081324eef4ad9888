// Batches that fork, held against ordinary runs, and the supervisor's leave to fork.
#include "base/clock.h"
#include "base/file.h"
#include "run/fast/batch.h"
#include "tests/unit/run/rig.h"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { INPUT_LIMIT = 24 };

typedef struct {
    RunRequest request; // for an ordinary run
    FastProgram *fast;
} Solution;

static Solution build(Rig *rig, const char *name, const char *language, const char *text) {
    BuildRequest request = {.path = rig_write(rig, name, text), .language = language};
    const Program *plain = program_build(rig->runner, &request, &rig->error);
    if (!plain && language) {
        print_message("%s\n", rig->error.cause); // the interpreter is not installed
        skip();
    }
    require(plain);
    assert_string_equal(program_info(plain)->compiled ? "" : program_info(plain)->messages, "");
    request.fast = true;
    const Program *fast = program_build(rig->runner, &request, &rig->error);
    require(fast);
    assert_string_equal(program_info(fast)->compiled ? "" : program_info(fast)->messages, "");
    Solution solution = {rig_request(plain, ""), fast_program_new(plain, fast)};
    solution.request.memory_bytes = 128 * MIB;
    solution.request.output_bytes = MIB;
    return solution;
}

// Runs the inputs, which are separated by commas, as a batch and one by one. The results must be
// the same, and `unfinished` of them must not have finished.
static void compare(Rig *rig, const Solution *solution, const char *list, size_t unfinished) {
    Slice inputs[INPUT_LIMIT];
    BatchResult results[INPUT_LIMIT];
    BatchRequest batch = {.run = &solution->request, .inputs = inputs};
    for (Slice rest = slice_of(list); rest.size;) {
        require(batch.count < INPUT_LIMIT);
        inputs[batch.count++] = slice_cut(&rest, ',');
    }
    require(batch_run(rig->runner, solution->fast, &batch, &rig->arena, results, &rig->error));
    for (size_t i = 0; i < batch.count; i++) {
        RunRequest request = solution->request;
        request.input = inputs[i];
        RunResult run = rig_run(rig, request);
        const char *input = rig_text(rig, inputs[i]);
        const char *expected = arena_format(&rig->arena, "%s: not finished", input);
        const char *found = expected;
        if (run.end == RUN_EXITED && !run.output_missing) {
            expected =
                arena_format(&rig->arena, "%s: %d %s", input, run.code, rig_text(rig, run.output));
        }
        if (results[i].finished) {
            found = arena_format(&rig->arena, "%s: %d %s", input, results[i].code,
                                 rig_text(rig, results[i].output));
        }
        assert_string_equal(found, expected);
        unfinished -= !results[i].finished;
    }
    assert_int_equal(unfinished, 0);
}

static void finish(Solution *solution, FastWay way) {
    assert_int_equal(fast_program_way(solution->fast), way);
    fast_program_free(solution->fast);
}

static const char python_solution[] =
    "import atexit, io, math, os, random, sys, threading, time\n"
    "size = os.fstat(0).st_size\n"
    "word = os.read(0, 99).decode()\n"
    "print(__name__, size, len(sys.argv), hasattr(math, 'mark'), os.listdir('.'), os.dup(0))\n"
    "math.mark = 1\n"
    "open('left', 'w').close()\n"
    "class Late:\n"
    "    def __del__(self): print('freed')\n"
    "if word == 'exit': sys.exit(259)\n"
    "if word == 'text': sys.exit('why')\n"
    "if word == 'raise': 1 // 0\n"
    "if word == 'quick': os._exit(4)\n"
    "if word == 'atexit': atexit.register(print, 'last')\n"
    "if word == 'thread': threading.Thread(target=lambda: (time.sleep(.02), print(1))).start()\n"
    "if word == 'closed': sys.stdout.close()\n"
    "if word == 'unclosed': out = open(1, 'w', closefd=False); out.write('kept')\n"
    "if word == 'late': late = Late()\n"
    "if word == 'swap': sys.stdout = io.StringIO(); print('lost')\n"
    "if word == 'crash': os.abort()\n"
    "if word == 'memory': hog = word.encode() * (23 << 20)\n"
    "if word == 'flood': print(word * (1 << 20))\n"
    "if word == 'fork':\n"
    "    try: os.waitpid(os.fork() or os._exit(0), 0)\n"
    "    except OSError as refusal: print(refusal.errno)\n"
    "while word == 'loop' and time.process_time() < 9: pass\n";

static void check_python(void **state, const char *language) {
    Rig *rig = rig_open(state);
    Solution solution = build(rig, "a.py", language, python_solution);
    compare(rig, &solution,
            "a longer input,,exit,text,raise,quick,atexit,thread,closed,unclosed,late,swap,crash,"
            "memory,flood,fork,b",
            3);
    solution.request.cpu_us = 500 * MILLISECOND;
    compare(rig, &solution, "loop,b", 1);
    finish(&solution, FAST_FORK);

    solution = build(rig, "b.py", language,
                     "import os, sys\n"
                     "def main(): print(sys.stdin.read()[::-1])\n"
                     "first = open(0, closefd=False).read()\n"
                     "if os.path.exists('post.inp'): sys.stdin = open('Post.Inp')\n"
                     "if os.fstat(sys.stdin.fileno()).st_size > 1:\n"
                     "    sys.stdout = open('post.out', 'a')\n"
                     "print(first)\n"
                     "main()\n");
    for (IoMode io = IO_STREAMS; io <= IO_EITHER; io++) {
        solution.request.io = io;
        compare(rig, &solution, "abcdef,x,yz", io == IO_FILES);
    }
    finish(&solution, FAST_FORK);
}

static void python_forks_as_it_starts(void **state) {
    check_python(state, "python");
}

static void pypy_forks_as_it_starts(void **state) {
    check_python(state, "pypy");
}

// Its thread rules out a reset.
static const char cpp_solution[] =
    "#include <cerrno>\n#include <cstdio>\n#include <cstdlib>\n#include <cstring>\n"
    "#include <ctime>\n#include <pthread.h>\n#include <sys/wait.h>\n#include <unistd.h>\n"
    "int runs; char word[99]; volatile char huge[1 << 30];\n"
    "struct Both { Both() { runs += 10; } ~Both() { puts(\"end\"); } } both;\n"
    "void *count(void *) { runs++; return 0; }\n"
    "bool is(const char *text) { return !strcmp(word, text); }\n"
    "int main() {\n"
    "  pthread_t thread; pthread_create(&thread, 0, count, 0); pthread_join(thread, 0);\n"
    "  if (!access(\"post.inp\", R_OK)) freopen(\"Post.Inp\", \"r\", stdin);\n"
    "  scanf(\"%98s\", word);\n"
    "  if (is(\"file\")) freopen(\"post.out\", \"a\", stdout);\n"
    "  printf(\"%s %d %d %d %d\\n\", word, runs, rand(), huge[99]++, access(\"left\", F_OK));\n"
    "  fclose(fopen(\"left\", \"w\"));\n"
    "  if (is(\"exit\")) exit(7);\n"
    "  if (is(\"quick\")) _exit(4);\n"
    "  if (is(\"crash\")) abort();\n"
    "  if (is(\"memory\")) for (int i = 0; i < 136 << 20; i += 4096) huge[i] = 1;\n"
    "  if (is(\"flood\")) printf(\"%2000000d\", 1);\n"
    "  if (is(\"fork\")) { int p = fork(); if (!p) _exit(0); printf(\"%d\", p < 0 ? errno : 0); }\n"
    "  while (is(\"loop\") && clock() < 9 * CLOCKS_PER_SEC) {}\n"
    "}\n";

static void a_threaded_program_forks_as_it_starts(void **state) {
    Rig *rig = rig_open(state);
    Solution solution = build(rig, "a.cpp", NULL, cpp_solution);
    compare(rig, &solution, "lengthy,,exit,quick,crash,memory,flood,fork,file,b", 3);
    solution.request.cpu_us = 200 * MILLISECOND;
    compare(rig, &solution, "loop,b", 1);
    solution.request.io = IO_FILES;
    compare(rig, &solution, "file,b,file", 1);
    solution.request.io = IO_EITHER;
    compare(rig, &solution, "file,b,file", 0);
    finish(&solution, FAST_FORK);
}

static void children_count_their_blocks(void **state) {
    Rig *rig = rig_open(state);
    const char *path = rig_write(
        rig, "a.c",
        "#include <unistd.h>\n#include <stdio.h>\n"
        "int main() { alarm(0); int n; scanf(\"%d\", &n); for (volatile int i = 0; i < n;) i++; }");
    const Program *counting = program_build(
        rig->runner, &(BuildRequest){.path = path, .fast = true, .coverage = true}, &rig->error);
    Solution solution = {rig_request(rig_build(rig, path), ""), NULL};
    solution.fast = fast_program_new(solution.request.program, counting);
    const Slice inputs[] = {slice_of("500"), slice_of("99999"), slice_of("0"), slice_of("500")};
    BatchResult results[COUNT_OF(inputs)];
    BatchRequest batch = {
        .run = &solution.request, .inputs = inputs, .count = COUNT_OF(inputs), .block_limit = 9000};
    require(batch_run(rig->runner, solution.fast, &batch, &rig->arena, results, &rig->error));
    assert_true(results[0].finished && !results[1].finished && results[2].finished);
    assert_in_range(results[0].blocks, 500, 2000);
    assert_int_equal(results[1].blocks, 9000);
    assert_in_range(results[2].edge_count, 1, results[0].edge_count - 1);
    assert_int_equal(results[3].edge_count, results[0].edge_count);
    assert_memory_equal(results[3].edges, results[0].edges,
                        results[0].edge_count * sizeof(uint32_t));
    finish(&solution, FAST_FORK);
}

// It prints whether each fork was granted: the first, the child's own, one beside the child, and
// one after the child is gone.
static const char forker[] = "#include <sys/wait.h>\n"
                             "int try(void) { int p = fork(); if (!p) _exit(0); return p > 0; }\n"
                             "int main() { int p = fork(), status = 0; if (!p) _exit(try());"
                             "  int beside = try(); waitpid(p, &status, 0);"
                             "  printf(\"%d%d%d%d\", p > 0, WEXITSTATUS(status), beside, try()); }";

static void only_a_driver_forks_and_one_child_at_a_time(void **state) {
    Rig *rig = rig_open(state);
    bool confined = rig->isolation != ISOLATION_NONE;
    RunRequest request = rig_request(rig_compile(rig, forker), "");
    request.may_fork = true;
    assert_string_equal(rig_text(rig, rig_run(rig, request).output), confined ? "1001" : "1111");
    request.may_fork = false;
    assert_string_equal(rig_text(rig, rig_run(rig, request).output), confined ? "0000" : "1111");
}

// Holds the one seccomp listener that a process may have, as some containers do, until the
// descriptor is closed.
static int take_listener(void) {
    struct sock_filter allow = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    return (int)syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER,
                        &(struct sock_fprog){1, &allow});
}

static void without_a_listener_nothing_forks(void **state) {
    SCOPED_FD int listener = take_listener();
    require(listener >= 0);
    Rig *rig = rig_open(state);
    RunRequest request = rig_request(rig_compile(rig, forker), "");
    request.may_fork = true;
    assert_string_equal(rig_text(rig, rig_run(rig, request).output), "0000");
    Solution solution = build(rig, "a.py", "python", "print(input() * 2)");
    compare(rig, &solution, "a,b", 0);
    finish(&solution, FAST_PLAIN);
}

// The child arms no timer, so only the supervisor can stop it in time. Given "a", it is abandoned.
static const char careless_driver[] =
    "#include <sys/wait.h>\n#include <time.h>\nvolatile char big[96 << 20];\n"
    "int main() { int what = getchar();"
    "  if (fork()) return what == 'a' ? 0 : wait(0) < 0;"
    "  if (what == 'm') for (size_t i = 0; i < sizeof big; i += 4096) big[i] = 1;"
    "  while (what == 'c' && clock() < 9 * CLOCKS_PER_SEC) {}"
    "  if (what == 'a') { usleep(100000); return puts(\"alive\"); }"
    "  sleep(9); }";

static void the_supervisor_limits_and_ends_a_child(void **state) {
    Rig *rig = rig_open(state);
    RunRequest request = rig_request(rig_compile(rig, careless_driver), "m");
    request.may_fork = true;
    request.memory_bytes = 32 * MIB;
    assert_int_equal(rig_run(rig, request).end, RUN_MEMORY_LIMIT);
    request.cpu_us = 50 * MILLISECOND;
    request.input = slice_of("c");
    assert_int_equal(rig_run(rig, request).end, RUN_CPU_LIMIT);
    request.input = slice_of("a");
    assert_int_equal(rig_run(rig, request).end, RUN_EXITED);
    // A child that had lived on would print during this run.
    request.input = slice_of("sleep");
    request.wall_us = 200 * MILLISECOND;
    RunResult result = rig_run(rig, request);
    assert_int_equal(result.end, RUN_WALL_LIMIT);
    assert_int_equal(result.output.size, 0);
}

#define IN_MODE(test, name, mode)                                                                  \
    { #test " " name, test, rig_setup, rig_teardown, &modes[mode] }
#define IN_EACH_MODE(test)                                                                         \
    IN_MODE(test, "in namespaces", 0), IN_MODE(test, "under Landlock", 1),                         \
        IN_MODE(test, "unconfined", 2)

int main(void) {
    Isolation modes[] = {ISOLATION_NAMESPACES, ISOLATION_LANDLOCK, ISOLATION_NONE};
    const struct CMUnitTest tests[] = {
        IN_EACH_MODE(only_a_driver_forks_and_one_child_at_a_time),
        IN_EACH_MODE(the_supervisor_limits_and_ends_a_child),
        IN_EACH_MODE(python_forks_as_it_starts),
        IN_MODE(pypy_forks_as_it_starts, "under Landlock", 1),
        IN_EACH_MODE(a_threaded_program_forks_as_it_starts),
        RIGGED(children_count_their_blocks),
        // It comes last, since a failure or a skip would leave the listener taken.
        IN_MODE(without_a_listener_nothing_forks, "under Landlock", 1),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
