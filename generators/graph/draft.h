// A graph that is being built. It refuses a loop, a repeat, an edge within one side, or an edge at
// a vertex that is full, wherever its demands forbid that. Paths and cycles are the caller's care.
#pragma once

#include "generators/graph/demands.h"

typedef struct {
    const GraphDemands *demands;
    size_t vertex_count;
    Edge *edges;
    size_t count;
    size_t wanted;
    uint32_t *degrees[2]; // for DEGREE_OUT and DEGREE_IN
    int8_t *sides;        // of a bipartite graph: 1 or -1, and 0 until an edge decides; else null
    EdgeSet seen;
} GraphDraft;

GraphDraft draft_new(Arena *arena, const GraphDemands *demands, size_t vertex_count, size_t wanted);
// False if the edge is refused, or the draft has all the edges that are wanted.
bool draft_add(GraphDraft *draft, Edge edge);
// Takes an edge out. The last one takes its place.
void draft_remove(GraphDraft *draft, size_t index);
// Whether one more edge may leave the vertex or, with DEGREE_IN, enter it.
bool draft_has_room(const GraphDraft *draft, int64_t vertex, DegreeKind end);
// Whether such an edge would bring the vertex nearer to its least degree.
bool draft_lacks(const GraphDraft *draft, int64_t vertex, DegreeKind end);

// fill.c: adds random edges until there are as many as wanted, and keeps those that are there.
// With `near`, they join vertices with close numbers, so that long paths stay long.
bool draft_fill(Arena *arena, Random *random, GraphDraft *draft, bool near);
