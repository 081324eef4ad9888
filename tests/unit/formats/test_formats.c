#include "tests/unit/unit.h"

#include "base/path.h"
#include "base/text.h"
#include "formats/common/emit.h"
#include "formats/common/reader.h"
#include "formats/package.h"
#include "formats/registry.h"
#include "formats/themis/settings.h"

#include <math.h>
#include <stdio.h>

static size_t draw(unsigned *seed, size_t count) {
    return (size_t)rand_r(seed) % count;
}

static const char *draw_text(Arena *arena, unsigned *seed, const char *const *pieces,
                             size_t count) {
    const char *text = "";
    for (size_t length = 1 + draw(seed, 4); length > 0; length--) {
        text = arena_format(arena, "%s%s", text, pieces[draw(seed, count)]);
    }
    return text;
}

static const char *draw_name(Arena *arena, unsigned *seed) {
    static const char *const pieces[] = {"a", "Tổng", "&", "<",   "\"", "'",    "1",   "no",
                                         "#", "x: y", "-", ".in", "[",  "null", "0x1", "e5"};
    return draw_text(arena, seed, pieces, COUNT_OF(pieces));
}

static void settings_survive_a_round_trip(void **state) {
    (void)state;
    for (unsigned round = 0, seed = 1; round < 200; round++) {
        SCOPED_ARENA Arena arena = {0};
        SCOPED_BUFFER Buffer bytes = {0};
        ThemisCase test = {draw_name(&arena, &seed), (double)draw(&seed, 800) / 8, -1, 64};
        ThemisSettings written = {.task = {draw_name(&arena, &seed), 0.2, 1.5, 1024},
                                  .input_file = draw_name(&arena, &seed),
                                  .output_file = "A.OUT",
                                  .uses_stdout = round % 2,
                                  .evaluator =
                                      themis_evaluators[round % THEMIS_EVALUATOR_COUNT].name,
                                  .cases = &test,
                                  .case_count = 1};
        ThemisSettings read;
        Error error;
        themis_settings_print(&written, &bytes);
        require(themis_settings_parse(&arena, "S", buffer_slice(&bytes), &read, &error));
        require(read.case_count == 1);
        assert_string_equal(read.task.name, written.task.name);
        assert_string_equal(read.input_file, written.input_file);
        assert_string_equal(read.evaluator, written.evaluator);
        assert_string_equal(read.cases[0].name, test.name);
        assert_true(read.uses_stdout == written.uses_stdout && !read.uses_stdin);
        assert_true(read.task.mark == 0.2 && read.task.seconds == 1.5);
        assert_true(read.cases[0].mark == test.mark && read.cases[0].seconds == -1);
        Slice cut = {bytes.data, draw(&seed, bytes.size)};
        assert_false(themis_settings_parse(&arena, "S", cut, &read, &error));
    }
}

static void emitted_yaml_reads_back(void **state) {
    (void)state;
    for (unsigned round = 0, seed = 2; round < 500; round++) {
        SCOPED_ARENA Arena arena = {0};
        const char *name = draw_name(&arena, &seed);
        double number = (double)draw(&seed, 1000) / 7 * pow(10, (double)draw(&seed, 16) - 9);
        Emitter yaml;
        emit_begin(&yaml);
        emit_map(&yaml, "case", round % 2);
        emit_text(&yaml, "in", name);
        emit_number(&yaml, "points", number);
        emit_map_end(&yaml);
        SCOPED_BUFFER Buffer text = emit_end(&yaml);
        Error error;
        const Node *map = node_get(yaml_parse(&arena, "y", buffer_slice(&text), &error), "case");
        const char *points = node_get_text(map, "points");
        require(points);
        assert_string_equal(node_get_text(map, "in"), name);
        assert_null(strchr(points, 'e'));
        assert_true(fabs(strtod(points, NULL) - number) <= 1e-14 * number);
    }
}

static int make_folder(void **state) {
    const char *parent = getenv("TMPDIR");
    char *folder = NULL;
    *state = asprintf(&folder, "%s/setjudge-test-XXXXXX", parent ? parent : "/tmp") > 0
                 ? mkdtemp(folder)
                 : NULL;
    return *state ? 0 : -1;
}

static int remove_folder(void **state) {
    bool removed = folder_remove(*state);
    free(*state);
    return removed ? 0 : -1;
}

static void every_input_finds_its_answer_in_natural_order(void **state) {
    static const char *const pieces[] = {"0", "1", "2", "9", "10", "007", "t", "T", "-", "x"};
    SCOPED_ARENA Arena arena = {0};
    Error error;
    size_t count = 0;
    for (unsigned round = 0, seed = 3; round < 400; round++) {
        const char *stem = draw_text(&arena, &seed, pieces, COUNT_OF(pieces));
        const char *path = path_join(&arena, *state, stem);
        count += file_kind(arena_format(&arena, "%s.in", path)) == FILE_MISSING;
        require(file_write(arena_format(&arena, "%s.in", path), slice_of(""), 0600, &error));
        require(file_write(arena_format(&arena, "%s.out", path), slice_of(""), 0600, &error));
    }
    const Problem *problem = package_read(&arena, *state, (PackageContext){0}, &error);
    require(problem && problem->entry_count == count);
    for (size_t i = 0; i < count; i++) {
        const TestEntry *entry = &problem->entries[i];
        assert_string_equal(path_stem(&arena, entry->input_path), entry->name);
        assert_string_equal(path_stem(&arena, entry->answer_path), entry->name);
        assert_true(i == 0 || text_compare_natural(text_folded(&arena, entry[-1].name),
                                                   text_folded(&arena, entry->name)) <= 0);
    }
}

static void gates_become_needs_only_where_they_score_alike(void **state) {
    (void)state;
    for (int partial_credit = 0; partial_credit < 2; partial_credit++) {
        SCOPED_ARENA Arena arena = {0};
        Problem *problem = problem_new(&arena, "p", "p");
        problem_add_subtask(&arena, problem, 1, SCORING_SUBTASK)->gated_by_samples = true;
        subtasks_add(&problem_add_subtask(&arena, problem, 1, SCORING_SUBTASK)->gates, 0);
        subtasks_add(&problem_add_subtask(&arena, problem, 1, SCORING_TEST)->gates, 1);
        reader_settle_gates(problem, partial_credit);
        const Subtask *subtasks = problem->subtasks;
        assert_int_equal(subtasks[1].needs.words[0], !partial_credit);
        assert_int_equal(subtasks[1].gates.words[0], partial_credit);
        assert_int_equal(subtasks[2].needs.words[0], 0);
        assert_int_equal(subtasks[2].gates.words[0], 3);
        assert_true(subtasks[2].gated_by_samples);
    }
}

static void every_format_has_the_members_that_go_together(void **state) {
    (void)state;
    for (const Format *const *entry = registry_formats; *entry; entry++) {
        const Format *format = *entry;
        assert_non_null(format->name);
        assert_true(format->read || format->read_tests);
        assert_true(!format->read == !(format->marker_file || format->marker_folder));
        assert_true(!format->matches_tests || format->read_tests);
        assert_true(!format->write == !format->export_names);
        for (Words name = format->export_names; name && *name; name++) {
            assert_ptr_equal(registry_find_export(*name), format);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_has_the_members_that_go_together),
        cmocka_unit_test(settings_survive_a_round_trip),
        cmocka_unit_test(emitted_yaml_reads_back),
        cmocka_unit_test_setup_teardown(every_input_finds_its_answer_in_natural_order, make_folder,
                                        remove_folder),
        cmocka_unit_test(gates_become_needs_only_where_they_score_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
