// Trees and graphs, held against a naive check by adjacency matrix.
#include "generators/graphs.h"
#include "support.h"

enum { MOST = 24 };

typedef struct {
    int64_t count;
    int edges[MOST][MOST];
} Matrix;

static bool reaches(const Matrix *matrix, bool directed, bool to[MOST][MOST]) {
    int64_t count = matrix->count;
    bool all = true;
    for (int64_t i = 0; i < count * count; i++) {
        to[i / count][i % count] = matrix->edges[i / count][i % count] ||
                                   (!directed && matrix->edges[i % count][i / count]);
    }
    for (int64_t i = 0; i < count * count * count; i++) {
        int64_t via = i / count / count;
        to[i / count % count][i % count] |= to[i / count % count][via] && to[via][i % count];
    }
    for (int64_t vertex = 1; vertex < count; vertex++) {
        all &= to[0][vertex];
    }
    return all;
}

// An edge lies on a cycle if its end reaches its start without it.
static bool is_of_kind(Matrix matrix, GraphKind kind) {
    bool to[MOST][MOST] = {{0}};
    bool good = !kind.connected || reaches(&matrix, false, to);
    for (int64_t i = 0; good && i < matrix.count * matrix.count; i++) {
        int64_t a = i / matrix.count;
        int64_t b = i % matrix.count;
        if (!matrix.edges[a][b]) {
            continue;
        }
        good = !kind.simple ||
               (a != b && matrix.edges[a][b] + (kind.directed ? 0 : matrix.edges[b][a]) == 1);
        if (kind.acyclic) {
            matrix.edges[a][b]--;
            reaches(&matrix, kind.directed, to);
            matrix.edges[a][b]++;
            good &= a != b && !to[b][a];
        }
    }
    return good;
}

static const GraphKind tree = {.connected = true, .acyclic = true};

static GraphKind kind_from(unsigned bits) {
    return (GraphKind){
        .connected = bits & 1, .simple = bits & 2, .directed = bits & 4, .acyclic = bits & 8};
}

static Region graph_region(Arena *arena, GraphKind kind) {
    const char *where =
        arena_format(arena, "1 <= n <= 9; 0 <= m <= 90; graph(n, u, v%s%s%s%s)",
                     kind.connected ? ", connected" : "", kind.simple ? ", simple" : "",
                     kind.directed ? ", directed" : "", kind.acyclic ? ", acyclic" : "");
    return support_region(arena, "n m / repeat m: u v", where, NULL);
}

static bool is_valid(Arena *arena, const Region *region, Buffer *text) {
    Error error;
    return input_read(arena, region->grammar, &(Source){"test.in", buffer_slice(text)}, NULL,
                      &error) != NULL;
}

static void graphs_are_validated_as_the_naive_check_does(void **state) {
    (void)state;
    Random random = random_new(1, 0);
    for (unsigned bits = 0; bits < 16; bits++) {
        SCOPED_ARENA Arena arena = {0};
        Region region = graph_region(&arena, kind_from(bits));
        for (int round = 0; round < 500; round++) {
            SCOPED_BUFFER Buffer text = {0};
            Matrix matrix = {.count = random_between(&random, 1, 5)};
            int64_t edges = random_between(&random, 0, matrix.count + 1);
            buffer_format(&text, "%d %d\n", (int)matrix.count, (int)edges);
            while (edges--) {
                size_t a = random_below(&random, (size_t)matrix.count);
                size_t b = random_below(&random, (size_t)matrix.count);
                matrix.edges[a][b]++;
                buffer_format(&text, "%zu %zu\n", a + 1, b + 1);
            }
            assert_int_equal(is_valid(&arena, &region, &text), is_of_kind(matrix, kind_from(bits)));
        }
    }
}

static Matrix matrix_of_edges(const int64_t *numbers, size_t first, size_t count) {
    Matrix matrix = {.count = numbers[0]};
    for (size_t i = first; i < count; i += 2) {
        matrix.edges[numbers[i] - 1][numbers[i + 1] - 1]++;
    }
    return matrix;
}

static void generated_graphs_are_of_their_kind(void **state) {
    (void)state;
    for (unsigned bits = 0; bits < 16; bits++) {
        SCOPED_ARENA Arena arena = {0};
        Region region = graph_region(&arena, kind_from(bits));
        for (uint64_t seed = 0; seed < 60; seed++) {
            size_t count = 0;
            const int64_t *numbers = support_numbers(
                &arena,
                support_generate(&arena, &region, NULL, seed ? SIZE_RANDOM : SIZE_LARGEST, seed),
                &count);
            assert_true(is_of_kind(matrix_of_edges(numbers, 2, count), kind_from(bits)));
            assert_true(seed || numbers[1] == MIN(90, graphs_most_edges(kind_from(bits), 9)));
        }
    }
}

// A list of neighbours names each edge from both ends.
static bool lists_are_a_tree(const int64_t *numbers) {
    Matrix listed = {.count = *numbers++};
    Matrix once = listed;
    for (int64_t vertex = 0; vertex < listed.count; vertex++) {
        for (int64_t degree = *numbers++; degree > 0; degree--) {
            listed.edges[vertex][*numbers++ - 1]++;
        }
    }
    for (int64_t a = 0; a < listed.count; a++) {
        for (int64_t b = a; b < listed.count; b++) {
            once.edges[a][b] = listed.edges[a][b];
            if (listed.edges[a][b] != listed.edges[b][a]) {
                return false;
            }
        }
    }
    return is_of_kind(once, tree);
}

static bool parents_are_a_tree(const int64_t *numbers) {
    Matrix matrix = {.count = numbers[0]};
    for (int64_t vertex = 1; vertex < matrix.count; vertex++) {
        matrix.edges[vertex][numbers[vertex] - 1]++;
    }
    return is_of_kind(matrix, tree);
}

// Changes one vertex of a generated tree, which may or may not leave a tree.
static void check_encoding(const char *layout, const char *where, bool (*is_tree)(const int64_t *),
                           bool lists) {
    SCOPED_ARENA Arena arena = {0};
    Region region = support_region(&arena, layout, where, NULL);
    Random random = random_new(2, 0);
    for (uint64_t seed = 0; seed < 1000; seed++) {
        size_t count = 0;
        const Input *input = support_generate(&arena, &region, NULL, SIZE_RANDOM, seed);
        int64_t *numbers = (int64_t *)support_numbers(&arena, input, &count);
        assert_true(is_tree(numbers));
        SCOPED_BUFFER Buffer text = {0};
        buffer_add_text(&text, support_text(&arena, input));
        size_t at = 1 + random_below(&random, count - 1);
        if (!lists || text.data[2 * at - 1] == ' ') {
            numbers[at] = random_between(&random, 1, numbers[0]);
            text.data[2 * at] = (char)('0' + numbers[at]);
            assert_int_equal(is_valid(&arena, &region, &text), is_tree(numbers));
        }
    }
}

static void trees_in_each_encoding_match_the_naive_check(void **state) {
    (void)state;
    check_encoding("n / repeat n: d c[d]", "2 <= n <= 7; tree(n, adj=c)", lists_are_a_tree, true);
    check_encoding("n / p[2..n]", "2 <= n <= 7; tree(n, parent=p)", parents_are_a_tree, false);
}

static ShrinkReply keeps_three_vertices(void *context, const Input *candidate) {
    (void)context;
    return input_size(candidate) >= 4 ? SHRINK_ACCEPT : SHRINK_REJECT;
}

static void a_path_of_a_million_vertices_needs_no_deep_stack(void **state) {
    (void)state;
    static const char *const formats[][2] = {
        {"n / repeat n: d c[d]", "1 <= n <= 1e6; tree(n, adj=c)"},
        {"n / p[2..n]", "1 <= n <= 1e6; tree(n, parent=p)"},
        {"n / repeat n-1: u v", "1 <= n <= 1e6; graph(n, u, v, directed, acyclic, connected)"},
    };
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        SCOPED_ARENA Arena arena = {0};
        Region region = support_region(&arena, formats[i][0], formats[i][1], NULL);
        const Input *input = support_generate(&arena, &region, "path", SIZE_LARGEST, 1);
        assert_true(input_size(input) >= 1000000);
        assert_in_range(
            input_size(input_shrink(&arena, &region, input, keeps_three_vertices, NULL)), 4, 5);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(graphs_are_validated_as_the_naive_check_does),
        cmocka_unit_test(generated_graphs_are_of_their_kind),
        cmocka_unit_test(trees_in_each_encoding_match_the_naive_check),
        cmocka_unit_test(a_path_of_a_million_vertices_needs_no_deep_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
