// Tuples, fixed text, glued values, markers and hidden counts.
#include "generators/random.h"
#include "support.h"

typedef struct {
    const char *input;
    const char *hidden;
    const char *where;
    const char *text; // a test, or a part of the message that refuses the layout
} Case;

static const Case layouts[] = {
    {"n (x y)[n]", "", "0 <= n <= 40; -9 <= x <= y <= 9; distinct(x, y)", "2 1 2 -3 4\n"},
    {"n (k a[k])[n]", "", "1 <= n <= 9; 0 <= k, a <= 5", "3 2 1 1 0 1 5\n"},
    {"n (u v)[n-1]", "", "1 <= n <= 30; tree(n, u, v)", "3 1 2 3 2\n"},
    {"n / repeat n: a \"->\" b / 0 -1", "", "0 <= n <= 9; -9 <= a, b <= 9", "1\n-1 -> 2\n0 -1\n"},
    {"n / repeat n: [[ \"\" / x ]] / repeat n: '\"END\"'", "", "0 <= n, x <= 9", "1\n\n5\nEND\n"},
    {"h ~ \":\" ~ m", "", "0 <= h < 24; 0 <= m < 60; width(h, m) = 2", "00:07\n"},
    {"h ~ m x", "", "0 <= h < 24; m < 60; x <= 20; width(h, m, x) = 2; decimals(x) = 1",
     "0907 03.5\n"},
    {"a ~ \"-\" ~ b", "", "-99 <= a, b <= 99", "-1--12\n"},
    {"c ~ r", "", "c in \"a-h\"; 1 <= len(c) <= 3; 1 <= r <= 12", "ab10\n"},
    {"s ~ \":\" x", "", "s in \"a-c \"; len(s) <= 9; 0 <= x <= 9", "a b: 4\n"},
    {"n / d[n, \"\"]", "", "1 <= n <= 30; 0 <= d <= 9", "4\n0910\n"},
    {"n / a[n, \", \"] ~ \".\"", "", "0 <= n <= 30; -50 <= a <= 50", "2\n-5, 12.\n"},
    {"q / repeat q: op=\"L\" ~ x | op=\"R\" ~ x \"!\" | op=\"\"", "", "1 <= q <= 9; 1 <= x <= 99",
     "3\nL12\n\nR3 !\n"},
    {"q / repeat q: op=1 n (x k a[k])[n] | op=2 y", "", "1 <= q <= 9; 0 <= n, x, y, k, a <= 3",
     "2\n2 3\n1 1 2 1 0\n"},
    {"repeat T: a b / 0 0", "T", "1 <= T <= 40; 0 <= a, b <= 2", "0 1\n1 0\n0 0\n"},
    {"repeat T: a b / 0 0", "T", "0 <= T <= 40; -1 <= a, b <= 1", "0 0\n"},
    {"repeat T: a b", "T", "1 <= T <= 40; 0 <= a, b <= 2", "0 0\n1 2\n"},
    {"repeat T: [[ n / a[n] ]] / 0", "T", "1 <= T <= 9; 0 <= n, a <= 9; sum(n) <= 30",
     "1\n0\n2\n1 2\n0\n"},
    {"repeat T: n a[n] / 0", "T", "1 <= T <= 30; 0 <= n, a <= 2", "1 0\n0\n"},
    {"repeat T: a[2] / 0 0", "T", "1 <= T <= 30; 0 <= a <= 1", "0 1\n0 0\n"},
    {"repeat T: s / '\"A\"'", "T", "1 <= T <= 30; s in \"AB\"; len(s) <= 2", "AA\nB\nA\n"},
    {"repeat T: s", "T", "0 <= T <= 9; s in \"ab\"; 0 <= len(s) <= 2", "\na\n\n"},
    {"repeat T: op=0 x | op=1 x / 0 0", "T", "1 <= T <= 30; 0 <= x <= 1", "1 0\n0 1\n0 0\n"},
    {"repeat T: [[ repeat k: x / \"\" ]]", "T, k", "1 <= T, k, x <= 9", "1\n2\n\n3\n\n"},
    {"repeat T: a[k] / \"\" / z", "T, k", "0 <= T, k, a, z <= 9", "1 2\n3\n\n4\n"},
    {"repeat T: x / '\"sum\" y'", "T", "0 <= T, x, y <= 9", "1\nsum 4\n"},
    {"repeat T: a[k] \"->\" b", "T, k", "1 <= T <= 9; 0 <= k <= 9; -9 <= a, b <= 9",
     "1 -2 -> 3\n-> 4\n"},
    {"a[k] 0 b[m] 0", "k, m", "0 <= k, m <= 20; -2 <= a, b <= 2", "1 -1 0 0\n"},
    {"(x y)[k] z", "k", "0 <= k, x, y, z <= 9", "1 2 3 4 5\n"},
    {"w[k] \"a\"", "k", "1 <= k <= 9; w in \"ab\"; len(w) <= 2", "a bb a\n"},
    {"a[2*k+1]", "k", "0 <= k <= 9; 0 <= a <= k", "0 1 1\n"},
    {"'\"[\" ~ a[k, \",\"] ~ \"]\"'", "k", "0 <= k <= 9; -20 <= a <= 20", "[1,-12]\n"},
    {"d[k, \"\"] x", "k", "1 <= k <= 9; 0 <= d, x <= 9", "0123 4\n"},
    {"repeat T: op=1 a[k] | op=2 x a[k] | op=3", "T, k", "1 <= T <= 9; 0 <= k, a, x <= 9",
     "1 5 6\n3\n2 7\n"},
    {"k / repeat 2: s[k, \", \"] ~ \".\"", "k", "1 <= k <= 4; s in \"a \"; len(s) <= 3",
     " ,  a.\na ,  .\n"},
    {"x s[k, \",\"] ~ \".\"", "k", "0 <= k, x <= 3; s in \"a \"; len(s) <= 2", "1  .\n"},
    {"'x ~ \": \" ~ s ~ \".\"'", "", "0 <= x <= 9; s in \"a \"; len(s) <= 3", "1:   a.\n"},
    {"w / repeat h: a[w]", "h, w", "1 <= h, w <= 9; 0 <= a <= 9", "1 2 3\n4 5 6\n"},
    {"repeat n: a[n]", "n", "1 <= n <= 9; 0 <= a <= n", "1 2\n0 1\n"},
    {"repeat h: g", "h, w", "1 <= h, w <= 9; g in \".#\"; len(g) = w", "..#\n#..\n"},
};

static const char *yaml_of(Arena *arena, const Case *layout) {
    return arena_format(arena, "%shidden: [%s]\n",
                        support_yaml(arena, layout->input, layout->where), layout->hidden);
}

static Region region_of(Arena *arena, const Case *layout) {
    return (Region){.grammar = support_parse(arena, yaml_of(arena, layout)).grammar};
}

static const Input *try_read(Arena *arena, const Region *region, const char *text, Error *error) {
    Source *source = ARENA_NEW(arena, Source, 1);
    *source = (Source){"test.in", slice_of(text)};
    return input_read(arena, region->grammar, source, NULL, error);
}

// As an editor on Windows might save it, with a blank at the end of each line.
static const char *saved_badly(Arena *arena, const char *text) {
    SCOPED_BUFFER Buffer saved = {0};
    buffer_add_text(&saved, "\ufeff");
    for (; *text; text++) {
        buffer_format(&saved, "%s%c", *text == '\n' ? " \r" : "", *text);
    }
    return arena_copy(arena, buffer_slice(&saved));
}

static void tests_read_back_as_themselves(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        SCOPED_ARENA Arena arena = {0};
        Region region = region_of(&arena, &layouts[i]);
        const char *text = layouts[i].text;
        assert_string_equal(support_text(&arena, support_read(&arena, region.grammar, text)), text);
        Error error;
        const Input *saved = try_read(&arena, &region, saved_badly(&arena, text), &error);
        if (!saved) {
            fail_msg("%s: %s", layouts[i].input, error.cause);
        }
        assert_string_equal(support_text(&arena, saved), text);
    }
}

static void every_layout_generates_and_shrinks(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        SCOPED_ARENA Arena arena = {0};
        Region region = region_of(&arena, &layouts[i]);
        support_generate(&arena, &region, "min", SIZE_LARGEST, 1);
        support_generate(&arena, &region, NULL, SIZE_SMALLEST, 1);
        support_check_plan(&region, false);
        support_check_stress(&region, 48);
    }
}

static void faults_are_pointed_at(void **state) {
    (void)state;
    static const struct {
        Case layout;
        const char *message;
    } faults[] = {
        {{"a \"->\" b", "", "0 <= a, b <= 9", "1 => 2\n"}, "1:3 expected `->`, found `=>`"},
        {{"h ~ \":\" ~ m", "", "h, m < 60; width(h, m) = 2", "07:5\n"},
         "1:4 `m` is `5`, which is not a number that meets `width(m) = 2`"},
        {{"h ~ \":\" ~ m", "", "0 <= h, m < 60", "7 :5\n"}, "1:2 expected `:`, found a blank"},
        {{"h ~ \":\" ~ m", "", "0 <= h, m < 60", "7: 5\n"}, "1:3 `m` is missing"},
        {{"n (x y)[n]", "", "0 <= n, x, y <= 9", "2 1 2 3\n"},
         "1:8 the line ends where `y` (2 of 2) should be"},
        {{"repeat T: a b / 0 0", "T", "1 <= T, a, b <= 2", "1 1\n"},
         "2:1 the file ends where `0` should be"},
        {{"repeat T: a", "T", "1 <= T, a <= 2", "1\n1\n1\n"},
         "4:1 `T` is 3, which breaks `1 <= T, a <= 2`"},
        {{"w / repeat 2: a[w]", "w", "1 <= w, a <= 9", "1 2\n1 2 3\n"},
         "2:5 the line should end after `a[w]`, but `3` follows"},
        {{"a[2*k]", "k", "1 <= k, a <= 9", "1 2 3\n"},
         "1:6 the count `2*k` is 3 here, which no whole `k` gives"},
        {{"repeat n: a[n]", "n", "1 <= n, a <= 9", "1 2\n"},
         "2:1 the count `n` is 1 here, but `n` is 2"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        SCOPED_ARENA Arena arena = {0};
        Region region = region_of(&arena, &faults[i].layout);
        Error error;
        assert_null(try_read(&arena, &region, faults[i].layout.text, &error));
        assert_string_equal(
            arena_format(&arena, "%d:%d %s", (int)error.line, (int)error.column, error.cause),
            faults[i].message);
    }
}

static void ambiguous_and_mistaken_layouts_are_refused(void **state) {
    (void)state;
    static const Case mistakes[] = {
        {"a ~ b", "", "0 <= a, b <= 99", "the end of `a` is ambiguous"},
        {"s ~ \":\"", "", "s in \"a:\"; len(s) <= 5", "the end of `s` is ambiguous"},
        {"a[k] b[m]", "k, m", "0 <= a, b, k, m <= 9", "the end of this list is ambiguous"},
        {"repeat T: a / b", "T", "0 <= a, b, T <= 9", "neither a marker nor the end of the file"},
        {"repeat 2: [[ repeat k: a ]]", "k", "0 <= a, k <= 9", "neither a marker nor"},
        {"repeat T: [[ 0 / a ]] / 0", "T", "0 <= a, T <= 9", "the very line that ends it"},
        {"op=\"A\" ~ x | op=\"AB\" x", "", "0 <= x <= 9", "the tag `A` is ambiguous"},
        {"a", "k", "0 <= a, k <= 9", "nothing in a test gives it away"},
        {"a[k*k]", "k", "0 <= a, k <= 9", "cannot be recovered"},
        {"a[3]", "a", "0 <= a <= 9", "is hidden, but is an array"},
        {"(x y)", "", "0 <= x, y <= 9", "this tuple has no count"},
        {"x ~", "", "0 <= x <= 9", "but nothing follows"},
        {"x", "", "0 <= x <= 9; width(x) = 2; width(x) = 3", "written alike"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        SCOPED_ARENA Arena arena = {0};
        Description description;
        Error error;
        assert_false(description_parse(
            &arena, "problem.yaml", slice_of(yaml_of(&arena, &mistakes[i])), &description, &error));
        if (!strstr(error.cause, mistakes[i].text)) {
            fail_msg("%s: %s", mistakes[i].input, error.cause);
        }
    }
}

// A random line. Each variable has a name of its own, and adds its facts to `where`.
static void add_random_line(Random *random, Buffer *input, Buffer *hidden, Buffer *where) {
    static const char *const texts[] = {"0", "-1", "\"a\"", "\",\"", "\"-\"", "\", \"", "\"a b\""};
    static const char *const separators[] = {"", "", "", ", \",\"", ", \"\"", ", \", \""};
    static const char *const facts[] = {"0 <= @ <= 1",
                                        "-11 <= @ <= 11",
                                        "@ <= 12; width(@) = 2",
                                        "@ in \"ab\"; len(@) <= 2",
                                        "@ in \"a\"; 0 <= len(@) <= 1",
                                        "0 <= @ <= 1; decimals(@) <= 1"};
    buffer_add_char(input, '\'');
    for (uint64_t i = 0, count = 1 + random_below(random, 3); i < count; i++) {
        size_t id = input->size;
        uint64_t kind = random_below(random, 5);
        const char *gap = random_below(random, 4) ? " " : " ~ ";
        const char *text = texts[random_below(random, COUNT_OF(texts))];
        buffer_add_text(input, i ? gap : "");
        if (kind == 0) {
            buffer_add_text(input, text);
            continue;
        }
        for (const char *at = facts[random_below(random, COUNT_OF(facts))]; *at; at++) {
            if (*at == '@') {
                buffer_format(where, "v%zu", id);
            } else {
                buffer_add_char(where, *at);
            }
        }
        buffer_add_text(where, "; ");
        if (kind == 4) {
            buffer_format(input, "(v%zu%s%s)", id, random_below(random, 2) ? " " : " ~ ", text);
        } else {
            buffer_format(input, "v%zu", id);
        }
        if (kind >= 3) {
            buffer_format(input, "[k%zu%s]", id,
                          separators[random_below(random, COUNT_OF(separators))]);
            buffer_format(hidden, ", k%zu", id);
            buffer_format(where, "%d <= k%zu <= 3; ", (int)random_below(random, 2), id);
        }
    }
    buffer_add_char(input, '\'');
}

static void a_layout_that_loads_reads_what_it_prints(void **state) {
    (void)state;
    static const char *const endings[] = {"", " / 0", " / 0 0", " / \"\"", " / '\"a\"'"};
    enum { SEEDS = 1500 };
    int loaded = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        SCOPED_ARENA Arena arena = {0};
        SCOPED_BUFFER Buffer line = {0};
        SCOPED_BUFFER Buffer hidden = {0};
        SCOPED_BUFFER Buffer where = {0};
        Random random = random_new(seed, 0);
        buffer_add_text(&hidden, "T");
        buffer_add_text(&where, "0 <= T <= 4; ");
        add_random_line(&random, &line, &hidden, &where);
        const char *input =
            arena_format(&arena, "repeat T: %s%s", arena_copy(&arena, buffer_slice(&line)),
                         endings[random_below(&random, COUNT_OF(endings))]);
        const char *yaml = yaml_of(&arena, &(Case){input, arena_copy(&arena, buffer_slice(&hidden)),
                                                   arena_copy(&arena, buffer_slice(&where)), NULL});
        Description description;
        Error error;
        if (!description_parse(&arena, "problem.yaml", slice_of(yaml), &description, &error)) {
            assert_non_null(strstr(error.cause, "ambiguous"));
            continue;
        }
        loaded++;
        Region region = {.grammar = description.grammar};
        for (uint64_t sample = 0; sample < 12; sample++) {
            const Input *made = input_sample(&arena, &region, 4, sample, &error);
            const char *text = made ? support_text(&arena, made) : "";
            const Input *again = made ? try_read(&arena, &region, text, &error) : NULL;
            if (!again || input_size(again) != input_size(made) ||
                strcmp(support_text(&arena, again), text) != 0) {
                fail_msg("%s%s%s", yaml, text, again ? "reads differently" : error.cause);
            }
        }
    }
    assert_true(loaded > SEEDS / 3);
}

static ShrinkReply accept_all(void *context, const Input *candidate) {
    (void)context;
    (void)candidate;
    return SHRINK_ACCEPT;
}

static void hidden_counts_serve_in_subtasks_and_shrink(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    Region region = region_of(
        &arena, &(Case){"repeat T: a[k] / 0", "T, k", "1 <= T, k <= 50; 0 <= a <= 9", NULL});
    region.within = support_facts(&arena, region.grammar, "T <= 2; k <= 3");
    assert_true(
        input_meets(support_read(&arena, region.grammar, "1 2 3\n0 0\n0\n"), region.within));
    assert_false(input_meets(support_read(&arena, region.grammar, "1 2 3 4\n0\n"), region.within));
    const Input *input = support_generate(&arena, &region, NULL, SIZE_LARGEST, 1);
    assert_int_equal(input_size(input), 1 + 2 + 6);
    assert_true(input_size(input_shrink(&arena, &region, input, accept_all, NULL)) <= 4);
}

static void the_digest_tells_layouts_apart(void **state) {
    (void)state;
    static const char *const inputs[][2] = {
        {"n a[n]", ""},       {"n a[n]", "n"},        {"n a[n] 0", ""},     {"n a[n] 1", ""},
        {"n \":\" a[n]", ""}, {"n ~ \":\" a[n]", ""}, {"n a[n, \",\"]", ""}};
    SCOPED_ARENA Arena arena = {0};
    Digest digests[COUNT_OF(inputs)];
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        Region region =
            region_of(&arena, &(Case){inputs[i][0], inputs[i][1], "1 <= n, a <= 9", NULL});
        digests[i] = region_digest(&region);
        for (size_t earlier = 0; earlier < i; earlier++) {
            assert_true(digests[i].low != digests[earlier].low);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tests_read_back_as_themselves),
        cmocka_unit_test(every_layout_generates_and_shrinks),
        cmocka_unit_test(a_layout_that_loads_reads_what_it_prints),
        cmocka_unit_test(faults_are_pointed_at),
        cmocka_unit_test(ambiguous_and_mistaken_layouts_are_refused),
        cmocka_unit_test(hidden_counts_serve_in_subtasks_and_shrink),
        cmocka_unit_test(the_digest_tells_layouts_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
