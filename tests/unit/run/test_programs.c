#include "base/file.h"
#include "base/path.h"
#include "tests/unit/run/rig.h"

#include <pthread.h>
#include <sys/resource.h>
#include <sys/stat.h>

static const char greeter[] = "#include <stdio.h>\n#include \"word.h\"\nint main() { puts(WORD); }";

static const char *output_of(Rig *rig, const Program *program) {
    return rig_text(rig, rig_run(rig, rig_request(program, "")).output);
}

static bool same_digest(const Program *a, const Program *b) {
    return digest_equal(program_info(a)->digest, program_info(b)->digest);
}

static const char *cache_file_of(Rig *rig, const Program *program) {
    return arena_format(&rig->arena, "%s/programs/%s", rig->cache,
                        digest_hex(program_info(program)->digest).text);
}

static const char *write_greeter(Rig *rig) {
    rig_write(rig, "word.h", "#define WORD \"one\"\n");
    return rig_write(rig, "a.c", greeter);
}

// Grows whenever a child process ends, so an unchanged value shows that no compiler ran.
static long faults_of_children(void) {
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return usage.ru_minflt;
}

static void the_digest_covers_what_is_included(void **state) {
    Rig *rig = rig_open(state);
    const char *path = write_greeter(rig);
    const Program *first = rig_build(rig, path);
    rig_write(rig, "unused.h", "#error\n");
    rig_write(rig, "elsewhere/word.h", "\xef\xbb\xbf#define WORD \"one\"\r\n");
    long before = faults_of_children();
    assert_true(same_digest(first, rig_build(rig, path)));
    assert_true(same_digest(first, rig_build(rig, rig_write(rig, "elsewhere/-b à.C", greeter))));
    assert_int_equal(faults_of_children(), before);
    rig_write(rig, "word.h", "#define WORD \"two\"\n");
    const Program *second = rig_build(rig, path);
    assert_false(same_digest(first, second));
    assert_string_equal(output_of(rig, second), "two\n");
    assert_string_equal(output_of(rig, first), "one\n");
}

static const Program *build_request(Rig *rig, BuildRequest request) {
    const Program *program = program_build(rig->runner, &request, &rig->error);
    require(program);
    return program;
}

static void flags_reach_the_compiler_and_the_key(void **state) {
    Rig *rig = rig_open(state);
    const char *path =
        rig_write(rig, "a.c",
                  "#include <stdio.h>\n"
                  "#ifndef ONLINE_JUDGE\n#define ONLINE_JUDGE 0\n#endif\n"
                  "int main() { printf(\"%d %ld\", ONLINE_JUDGE, __STDC_VERSION__); }");
    assert_string_equal(output_of(rig, rig_build(rig, path)), "0 201710");
    BuildRequest request = {.path = path,
                            .flag_sets = (const char *[]){"dmoj", "c++20", "c11", NULL}};
    assert_string_equal(output_of(rig, build_request(rig, request)), "1 201112");
    request.flags = (const char *[]){"-std=c99", NULL};
    assert_string_equal(output_of(rig, build_request(rig, request)), "1 199901");
}

static void a_folder_starts_at_its_entry_point(void **state) {
    Rig *rig = rig_open(state);
    rig_write(rig, "two/main.py", "print('main')");
    const char *other = rig_write(rig, "two/other.py3", "print(len(str(10 ** 5000)))");
    BuildRequest request = {.path = path_parent(&rig->arena, other)};
    assert_string_equal(output_of(rig, build_request(rig, request)), "main\n");
    request.entry_point = "other.py3";
    assert_string_equal(output_of(rig, build_request(rig, request)), "5001\n");
    request.entry_point = "absent.py";
    assert_null(program_build(rig->runner, &request, &rig->error));
}

static void a_rerun_compiles_again_after_a_compile_error(void **state) {
    Rig *rig = rig_open(state);
    BuildRequest request = {.path = rig_write(rig, "a.c", "#error\n")};
    assert_false(program_info(build_request(rig, request))->compiled);
    long before = faults_of_children();
    build_request(rig, request);
    assert_int_equal(faults_of_children(), before);
    request.rerun = true;
    build_request(rig, request);
    assert_true(faults_of_children() > before);
}

static void a_damaged_cache_file_is_rebuilt(void **state) {
    Rig *rig = rig_open(state);
    const char *path = write_greeter(rig);
    const char *cache_file = cache_file_of(rig, rig_build(rig, path));
    SCOPED_BUFFER Buffer bytes = {0};
    require(file_read(cache_file, GIB, &bytes, &rig->error));
    const size_t whole = bytes.size;
    const size_t places[] = {0, whole / 2, whole - 40, whole - 17, whole - 1};
    for (size_t i = 0; i < COUNT_OF(places) + 2; i++) {
        if (i < COUNT_OF(places)) {
            bytes.data[places[i]] ^= 0x40;
        } else {
            bytes.size = i % 2 ? 0 : whole / 2;
        }
        require(file_write(cache_file, buffer_slice(&bytes), 0555, &rig->error));
        long before = faults_of_children();
        const Program *rebuilt = rig_build(rig, path);
        assert_true(faults_of_children() > before);
        assert_string_equal(output_of(rig, rebuilt), "one\n");
        require(file_read(cache_file, GIB, &bytes, &rig->error));
        assert_int_equal(bytes.size, whole);
    }
    require(chmod(cache_file, 0444) == 0);
    assert_string_equal(output_of(rig, rig_build(rig, path)), "one\n");
}

static void a_cached_compile_error_names_each_file(void **state) {
    Rig *rig = rig_open(state);
    const ProgramInfo *first = program_info(rig_build(rig, rig_write(rig, "an.c", "int x = ;")));
    long before = faults_of_children();
    const ProgramInfo *second = program_info(rig_build(rig, rig_write(rig, "bình.c", "int x = ;")));
    assert_int_equal(faults_of_children(), before);
    assert_false(first->compiled || second->compiled);
    assert_contains(first->messages, "an.c:1:9: error");
    assert_contains(second->messages, "bình.c:1:9: error");
}

static void a_build_that_ran_out_of_time_is_not_cached(void **state) {
    rig_write(*state, "setjudge/languages.yaml",
              "slow: {extensions: .slow, compile_time: 0.05,"
              " compile: [sh, -c, 'while :; do :; done']}\n");
    Rig *rig = rig_open(state);
    const Program *program = rig_build(rig, rig_write(rig, "a.slow", ""));
    assert_false(program_info(program)->compiled);
    assert_contains(program_info(program)->messages, "time limit of 0.05 s");
    assert_int_equal(file_kind(cache_file_of(rig, program)), FILE_MISSING);
}

static void a_shim_is_asked_once(void **state) {
    Rig *rig = *state;
    const char *log = path_join(&rig->arena, rig->folder, "asked");
    const char *shim = rig_write(
        rig, "shims/sh", arena_format(&rig->arena, "#!/bin/sh\necho >>'%s'\necho /bin/sh\n", log));
    rig_write(rig, "setjudge/languages.yaml",
              arena_format(&rig->arena,
                           "sh: {extensions: .sh, locate: where, run: '%s {folder}/{main}'}",
                           shim));
    for (int i = 0; i < 3; i++) {
        rig_open(state);
        assert_string_equal(output_of(rig, rig_build(rig, rig_write(rig, "a.sh", "echo hi"))),
                            "hi\n");
    }
    SCOPED_BUFFER Buffer asked = {0};
    require(file_read(log, KIB, &asked, &rig->error));
    assert_int_equal(asked.size, 1);
}

static void packed_programs_run_from_another_cache(void **state) {
    rig_write(*state, "setjudge/languages.yaml",
              "sh: {extensions: .sh, run: 'sh {folder}/{main}'}");
    Rig *rig = rig_open(state);
    const char *const paths[] = {write_greeter(rig), rig_write(rig, "a.sh", "echo one"),
                                 rig_write(rig, "bad.c", "#include <conio.h>\n")};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        SCOPED_BUFFER Buffer packed = {0};
        const Program *built = rig_build(rig, paths[i]);
        ProgramInfo info = *program_info(built);
        require(program_pack(built, &packed, &rig->error));
        rig->cache = arena_format(&rig->arena, "%s/cache-%zu", rig->folder, i);
        rig_open(state);
        assert_null(program_recall(rig->toolchain, info.digest));
        require(program_unpack(rig->toolchain, buffer_slice(&packed), &rig->error));
        rig_open(state);
        const Program *copy = program_recall(rig->toolchain, info.digest);
        assert_non_null(copy);
        assert_true(digest_equal(program_info(copy)->digest, info.digest));
        assert_int_equal(program_info(copy)->compiled, i < 2);
        if (info.compiled) {
            assert_string_equal(output_of(rig, copy), "one\n");
        } else {
            const char *twin = rig_write(rig, "twin.c", "#include <conio.h>\n");
            assert_contains(program_info(rig_build(rig, twin))->messages, "twin.c:1");
            assert_contains(program_info(copy)->windows_hint, "conio.h");
        }
        packed.data[packed.size / 2] ^= 1;
        assert_null(program_unpack(rig->toolchain, buffer_slice(&packed), &rig->error));
        assert_null(program_unpack(rig->toolchain, (Slice){packed.data, 3}, &rig->error));
    }
}

static void programs_may_outnumber_descriptors(void **state) {
    Rig *rig = rig_open(state);
    const char *path = write_greeter(rig);
    const Program *programs[100] = {rig_build(rig, path)};
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){64, limit.rlim_max});
    for (size_t i = 1; i < COUNT_OF(programs); i++) {
        programs[i] = rig_build(rig, path);
    }
    folder_remove(rig->cache);
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        assert_string_equal(output_of(rig, programs[i]), "one\n");
    }
    SCOPED_BUFFER Buffer packed = {0};
    require(program_pack(programs[COUNT_OF(programs) - 1], &packed, &rig->error));
    setrlimit(RLIMIT_NOFILE, &limit);
    const Program *copy = program_unpack(rig->toolchain, buffer_slice(&packed), &rig->error);
    assert_string_equal(output_of(rig, copy), "one\n");
}

typedef struct {
    Toolchain *toolchain;
    const char *path;
    bool ran;
} Racer;

static void *build_and_run(void *context) {
    Racer *racer = context;
    Error error;
    RunResult result;
    Runner *runner = runner_new(racer->toolchain);
    RunRequest request =
        rig_request(program_build(runner, &(BuildRequest){.path = racer->path}, &error), "");
    racer->ran = request.program && runner_run(runner, ROLE_SOLUTION, &request, &result, &error) &&
                 slice_equal(result.output, slice_of("one\n"));
    runner_free(runner);
    return NULL;
}

static void many_may_build_one_program_at_once(void **state) {
    Rig *rig = rig_open(state);
    const char *path = write_greeter(rig);
    Racer racers[6];
    pthread_t threads[COUNT_OF(racers)];
    for (size_t i = 0; i < COUNT_OF(racers); i++) {
        racers[i] = (Racer){rig->toolchain, path, false};
        require(pthread_create(&threads[i], NULL, build_and_run, &racers[i]) == 0);
    }
    for (size_t i = 0; i < COUNT_OF(racers); i++) {
        pthread_join(threads[i], NULL);
    }
    for (size_t i = 0; i < COUNT_OF(racers); i++) {
        assert_true(racers[i].ran);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIGGED(the_digest_covers_what_is_included),
        RIGGED(a_damaged_cache_file_is_rebuilt),
        RIGGED(flags_reach_the_compiler_and_the_key),
        RIGGED(a_folder_starts_at_its_entry_point),
        RIGGED(a_rerun_compiles_again_after_a_compile_error),
        RIGGED(a_cached_compile_error_names_each_file),
        RIGGED(a_build_that_ran_out_of_time_is_not_cached),
        RIGGED(a_shim_is_asked_once),
        RIGGED(packed_programs_run_from_another_cache),
        RIGGED(programs_may_outnumber_descriptors),
        RIGGED(many_may_build_one_program_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
