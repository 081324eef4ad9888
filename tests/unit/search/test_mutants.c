// Mutants make the mistakes that people make, only where they can matter, and are built from
// memory.
#include "base/file.h"
#include "base/path.h"
#include "generators/random.h"
#include "run/fast/batch.h"
#include "run/remote_build.h"
#include "search/mutants/mutants.h"
#include "tests/unit/unit.h"

#include <stdlib.h>

typedef struct {
    Arena arena;
    const char *folder;
    Languages languages;
    const char *path;
    Mutant *mutants;
    size_t count;
} Bench;

static const char CPP[] =
    "#include <vector>\n"
    "#define UNUSED 77\n"
    "typedef long long ll;\n"
    "const int N = 2e5 + 5, MOD = 1e9 + 7;\n"
    "ll a[N], best = 1e18; double eps = 1e-9;\n"
    "int never(int x) { return x < 88; }\n"
    "int main() { // 1 < 2\n"
    "  std::vector<std::pair<int, int>> v; char c = 'x'; auto s = \"a < b\";\n"
    "  scanf(\"%d\", &a[99]);\n"
    "  for (int i = 0; i < n; i++) best = min(best, 1LL * a[i + 1] % MOD);\n"
    "  if (n == 1 && k) k += 1 << 20;\n"
    "}\n";

static int setup(void **state) {
    Bench *bench = memory_new(1, sizeof *bench);
    Error error;
    *state = bench;
    bench->folder = mkdtemp(arena_string(&bench->arena, "/tmp/setjudge-mutants-XXXXXX"));
    return !bench->folder || !languages_load(&bench->arena, &bench->languages, &error);
}

static int teardown(void **state) {
    Bench *bench = *state;
    folder_remove(bench->folder);
    arena_free(&bench->arena);
    free(bench);
    return 0;
}

static void make(Bench *bench, const char *name, const char *text, size_t most) {
    bench->path = path_join(&bench->arena, bench->folder, name);
    require(file_write(bench->path, slice_of(text), 0600, &(Error){0}));
    bench->mutants = mutants_make(&bench->arena, &bench->languages, bench->path, (Slice){0}, most,
                                  1, &bench->count);
}

static bool has(const Bench *bench, const char *part) {
    for (size_t i = 0; i < bench->count; i++) {
        if (strstr(bench->mutants[i].change, part)) {
            return true;
        }
    }
    return false;
}

// `parts` are separated by "@".
static void expect(const Bench *bench, const char *parts, bool wanted) {
    SCOPED_ARENA Arena arena = {0};
    for (Slice rest = slice_of(parts); rest.size;) {
        const char *part = arena_copy(&arena, slice_cut(&rest, '@'));
        if (has(bench, part) != wanted) {
            for (size_t i = 0; i < bench->count; i++) {
                print_message("# %s\n", bench->mutants[i].change);
            }
            fail_msg("%s: %s", wanted ? "missing" : "unwanted", part);
        }
    }
}

static void each_language_gets_its_mistakes(void **state) {
    Bench *bench = *state;
    make(bench, "a.cpp", CPP, 1000);
    expect(bench,
           "i < n → i <= n@i < n - 1@typedef int ll@N = 200000@best = 1000000000@eps = 1e-4@float "
           "eps@max(@→ 1 * a@i + 1 → i@1 || k@if (0)@(removed)",
           true);
    expect(bench, "UNUSED@88@99@vector@a <= b@1 <= 2", false);
    make(bench, "a.cpp", "int main() { rep(i, 0, n) k++; }", 1000);
    expect(bench, "rep(i, 0, n) → rep(i, 1, n)", true);
    make(bench, "a.py",
         "def unused(x):\n    return x < 88\nn = int(input())  # 1 < 2\nfor i in range(n):\n    "
         "if(i > 3 and n):\n        n += i % 7\nprint('a < b', n // 2)\n",
         1000);
    expect(bench, "n - 1@if False@i >= 3@3 or n@n += i % 7 → (removed)@n // 3", true);
    expect(bench, "88@a <= b@input", false);
    make(bench, "a.pas",
         "var a: array[1..100005] of Int64; { 1 < 2 }\nbegin for i := 1 to n do\nIF (i < 3) AND b "
         "THEN s := s mod 7; end.\n",
         1000);
    expect(bench, "longint@1..100000@n - 1@i <= 3@or b@IF false@→ s := s", true);
    make(bench, "A.java",
         "class A { public static void main(String[] x) {\nList<List<Long>> v = new "
         "ArrayList<>();\nlong s = 0; if (s >= 4) s++; } }\n",
         1000);
    expect(bench, "int s@s > 4@if (false)", true);
    expect(bench, "List", false);
}

static void resets_are_forgotten_where_they_repeat(void **state) {
    Bench *bench = *state;
    make(bench, "a.cpp",
         "int main() { int once = 0;\nif (once) { int also = 0; }\nwhile (t--) {\nlong sum = 0;\n"
         "bool seen = false, b = true;\nint half = n / 2;\nstd::vector<int> v;\n} }",
         1000);
    expect(bench, "static long sum@static bool seen@static std::vector", true);
    expect(bench, "static int", false);
}

static void types_and_arrays_are_kept_first(void **state) {
    Bench *bench = *state;
    make(bench, "a.cpp", CPP, 5);
    assert_int_equal(bench->count, 5);
    expect(bench, "typedef int ll@N = 200000@N = 100002@float eps@→ 1 * a", true);
}

static void broken_sources_give_changes_of_one_line(void **state) {
    Bench *bench = *state;
    const char *const names[] = {"a.cpp", "a.py", "a.pas", "A.java"};
    for (uint64_t seed = 0; seed < 200; seed++) {
        Random random = random_new(seed, 0);
        char *text = arena_string(&bench->arena, CPP + random_below(&random, 100));
        for (int i = 0; i < 12; i++) {
            text[random_below(&random, strlen(text))] = CPP[random_below(&random, sizeof CPP - 1)];
        }
        text[random_below(&random, strlen(text))] = 0;
        make(bench, names[seed % COUNT_OF(names)], text, 20);
        assert_in_range(bench->count, 0, 20);
        expect(bench, "\n", false);
    }
}

static void literals_are_evaluated(void **state) {
    Bench *bench = *state;
    Literals literals =
        literals_gather(&bench->arena, &(Source){"a.cpp", slice_of(CPP)}, (Slice){0});
    const int64_t numbers[] = {200005, 1000000007, 1000000000000000000, 0, 1, 1 << 20};
    assert_int_equal(literals.number_count, COUNT_OF(numbers));
    assert_memory_equal(literals.numbers, numbers, sizeof numbers);
    assert_int_equal(literals.word_count, 2);
    assert_string_equal(literals.words[0], "x");
    assert_string_equal(literals.words[1], "a < b");
}

// What another machine builds is found in the cache, so nothing more is asked of it.
static void check_remote_build(Toolchain *toolchain, const char *path) {
    BuildRequest build = {.path = path,
                          .fast = true,
                          .replacement =
                              slice_of("#include \"own.h\"\nint main(void) { puts(\"far\"); }")};
    SCOPED_BUFFER Buffer request = {0};
    SCOPED_BUFFER Buffer reply = {0};
    remote_build_request(toolchain, &build, &request);
    remote_build_serve(toolchain, &(Wire){.rest = buffer_slice(&request)}, &reply);
    assert_true(reply.size > 0);
    request.size = 0;
    remote_build_request(toolchain, &build, &request);
    assert_int_equal(request.size, 0);
}

static void only_mutants_with_new_code_are_kept(void **state) {
    Bench *bench = *state;
    Error error;
    require(file_write(path_join(&bench->arena, bench->folder, "own.h"),
                       slice_of("#include <stdio.h>\n"), 0600, &error));
    make(bench, "a.c",
         "#include \"own.h\"\nint main(void) {\nint unused = 5;\nprintf(\"%d\", 7);\n}\n", 10);
    assert_int_equal(bench->count, 4);
    bench->mutants[0].source = slice_of("not C");
    Cache cache;
    setenv("XDG_CACHE_HOME", path_join(&bench->arena, bench->folder, "cache"), 1);
    require(cache_open(&bench->arena, &cache, &error));
    Engine *engine = engine_open(&(EngineOptions){.cache = &cache, .workers = 1}, &error);
    require(engine);
    require(mutants_build(engine, &(BuildRequest){.path = bench->path, .fast = true},
                          bench->mutants, &bench->count, &error));
    assert_int_equal(bench->count, 2);
    assert_null(bench->mutants[0].program);
    FastProgram *program = fast_program_new(NULL, bench->mutants[0].fast);
    RunRequest run = {
        .cpu_us = 5000000, .wall_us = 60000000, .memory_bytes = 256 * MIB, .output_bytes = MIB};
    BatchResult result;
    require(batch_run(engine->workers[0].runner, program,
                      &(BatchRequest){.run = &run, .inputs = &(Slice){"", 0}, .count = 1},
                      &bench->arena, &result, &error));
    assert_true(result.finished && slice_equal(result.output, slice_of("8")));
    fast_program_free(program);
    check_remote_build(engine->toolchain, bench->path);
    engine_close(engine);
    cache_close(&cache);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_language_gets_its_mistakes),
        cmocka_unit_test(resets_are_forgotten_where_they_repeat),
        cmocka_unit_test(types_and_arrays_are_kept_first),
        cmocka_unit_test(broken_sources_give_changes_of_one_line),
        cmocka_unit_test(literals_are_evaluated),
        cmocka_unit_test(only_mutants_with_new_code_are_kept),
    };
    return cmocka_run_group_tests(tests, setup, teardown);
}
