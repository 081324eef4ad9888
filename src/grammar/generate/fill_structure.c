#include "grammar/generate/fill_structure.h"
#include "grammar/validate/check.h"

// The facts about single rows of the structure that can be judged while it is built, such as `u <
// v`. The bounds that it implies itself are left out.
static FactList find_further(Generator *generator, const Fact *structure, Set own) {
    FactList further = {0};
    for (size_t i = 0; i < generator->rules->all.count; i++) {
        const Fact *fact = generator->rules->all.items[i];
        if (fact->kind->holds_here && fact->scope == structure->scope && fact->direct & own &&
            !(fact->variables & ~(own | generator->solver.known)) &&
            fact->text != structure->text &&
            !((fact->left->variables & ~fact->left->direct) & own) &&
            !(fact->right && (fact->right->variables & ~fact->right->direct) & own)) {
            fact_list_add(generator->scratch, &further, fact);
        }
    }
    return further;
}

bool structure_row_fits(StructureBuilder *builder, size_t pass) {
    Cursor *cursor = &builder->generator->cursor;
    cursor->pass[builder->fact->scope] = pass;
    for (size_t i = 0; i < builder->further.count; i++) {
        if (!check_here(cursor, builder->further.items[i])) {
            return false;
        }
    }
    return true;
}

bool structure_settle_vertex(StructureBuilder *builder, size_t subject, Range allowed,
                             int64_t proposal) {
    Generator *generator = builder->generator;
    Solver *solver = &generator->solver;
    int variable = builder->fact->subjects[subject];
    int64_t first = builder->fact->first_vertex;
    Wide value = 0;
    solver->ranges[variable] =
        range_meet(solver->ranges[variable], range_add(allowed, range_point(first)));
    if (range_is_empty(solver->ranges[variable]) || !solver_propagate(solver) ||
        !solver_settle(solver, variable, proposal + first, &value)) {
        return false;
    }
    solver->ranges[variable] = range_point(value);
    structure_column(builder, subject)[generator->cursor.pass[builder->fact->scope]] =
        (int64_t)value;
    return true;
}

bool structure_start_row(StructureBuilder *builder, size_t pass) {
    builder->generator->cursor.pass[builder->fact->scope] = pass;
    return generator_reload(builder->generator, builder->fact->scope);
}

static bool build_group(StructureBuilder *builder, size_t index) {
    Generator *generator = builder->generator;
    if (!generator_enter(generator, builder->fact->scope, index, &builder->rows)) {
        return false;
    }
    builder->vertex_count = wide_clamp(cursor_evaluate(&generator->cursor, builder->fact->left));
    arena_reset(&builder->arena);
    if (builder->rows.start == builder->rows.end) {
        return true;
    }
    return builder->fact->kind->structure->build(builder);
}

bool fill_structure(Generator *generator, const Fact *fact) {
    Set own = fact->direct & ~fact->left->direct;
    int first = fact->subjects[0];
    StructureBuilder builder = {
        generator, fact, find_further(generator, fact, own),

        generator->design->styles[first].content,
        .random = generator_stream(generator->design->seed, STREAM_CONTENT + first)};
    builder.unshuffled = generator->design->styles[first].content_formula != NULL;
    const StructureOps *structure = fact->kind->structure;
    if (structure->open && !structure->open(generator, fact)) {
        return false;
    }
    FOR_EACH(variable, own) {
        input_add_column(generator->arena, generator->input, variable);
    }
    generator_focus(generator, own, fact->scope);
    generator->solver.blamed = fact;
    bool built = true;
    for (size_t index = 0; built && index < input_group_count(generator->input, fact->scope);
         index++) {
        built = build_group(&builder, index);
    }
    arena_free(&builder.arena);
    return built;
}
