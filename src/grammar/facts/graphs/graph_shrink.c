// Drops edges from a graph whose rows are not its edges, so that the shrinker cannot drop them.
#include "grammar/facts/graphs/graph.h"
#include "grammar/shrink/shrinker.h"

#include <string.h>

// Tries to drop each run of `size` edges, from the end, and returns how many are left.
static size_t drop_runs(Shrinker *shrinker, const Fact *fact, size_t index, size_t count,
                        size_t size, GraphReader *read, GraphWriter *write) {
    for (size_t end = count; end > 0 && shrink_goes_on(shrinker); end -= MIN(size, end)) {
        InputEdit edit = shrink_new_edit(shrinker);
        Graph graph = read(edit.arena, shrinker, fact, index);
        size_t dropped = MIN(size, end);
        memmove(graph.edges + end - dropped, graph.edges + end, (graph.count - end) * sizeof(Edge));
        graph.count -= dropped;
        write(&edit, fact, input_group(shrinker->best, fact->scope, index), &graph);
        count -= shrink_offer(shrinker, &edit) ? dropped : 0;
    }
    return count;
}

void graph_shrink_edges(Shrinker *shrinker, const Fact *fact, GraphReader *read,
                        GraphWriter *write) {
    size_t groups = input_group_count(shrinker->best, fact->scope);
    for (size_t index = 0;
         index < groups && shrink_allows(shrinker, groups, 1) && shrink_goes_on(shrinker);
         index++) {
        SCOPED_ARENA Arena scratch = {0};
        size_t count = read(&scratch, shrinker, fact, index).count;
        for (size_t size = count; size && count && shrink_allows(shrinker, count, size);
             size /= 2) {
            count = drop_runs(shrinker, fact, index, count, size, read, write);
        }
    }
}
