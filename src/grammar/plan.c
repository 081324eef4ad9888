#include "grammar/coverage.h"
#include "grammar/generator.h"
const Recipe *plan_default(Arena *arena, const Region *region, size_t *count) {
    static const Recipe recipes[] = {{"min", NULL, NULL, SIZE_SMALLEST},
                                     {"random", NULL, NULL, SIZE_RANDOM},
                                     {"max", NULL, NULL, SIZE_LARGEST}};
    (void)arena;
    (void)region;
    *count = 3;
    return recipes;
}
const Gauge *gauge_new(Arena *arena, const Region *region) {
    (void)region;
    return arena_alloc(arena, 1, 1);
}
const Measure *gauge_measures(const Gauge *gauge, size_t *count) {
    *count = 0;
    return (const Measure *)gauge;
}
void gauge_read(const Gauge *gauge, const Input *input, Span *seen) {
    (void)gauge;
    (void)input;
    (void)seen;
}
const Input *input_shrink(Arena *arena, const Region *region, const Input *input, ShrinkTest *test,
                          void *context) {
    (void)arena;
    (void)region;
    (void)test;
    (void)context;
    return input;
}
