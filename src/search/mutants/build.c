#include "engine/builds.h"
#include "search/mutants/mutants.h"

// Adds a digest to those seen. False if it was among them.
static bool is_new(Digest *seen, size_t *count, Digest digest) {
    for (size_t i = 0; i < *count; i++) {
        if (digest_equal(seen[i], digest)) {
            return false;
        }
    }
    seen[(*count)++] = digest;
    return true;
}

bool mutants_build(Engine *engine, const BuildRequest *original, Mutant *mutants, size_t *count,
                   Error *error) {
    SCOPED_ARENA Arena arena = {0};
    // The original comes first, for its code. It is usually in the cache.
    size_t total = *count + 1;
    Build *builds = ARENA_NEW(&arena, Build, total);
    for (size_t i = 0; i < total; i++) {
        builds[i].request = *original;
        builds[i].request.coverage = false;
        builds[i].request.replacement = i ? mutants[i - 1].source : (Slice){0};
    }
    if (!builds_run(engine, builds, total, error)) {
        return false;
    }
    Digest *seen = ARENA_NEW(&arena, Digest, total);
    size_t seen_count = 0;
    *count = 0;
    for (size_t i = 0; i < total; i++) {
        const Program *program = builds[i].program;
        Digest code;
        if (!program) {
            return error_set(error, builds[i].fault, "%s", builds[i].failure);
        }
        if (!program_info(program)->compiled) {
            continue;
        }
        if (!program_code_digest(program, &code, error)) {
            return false;
        }
        if (is_new(seen, &seen_count, code) && i > 0) {
            Mutant mutant = mutants[i - 1];
            mutant.fast = original->fast ? program : mutant.fast;
            mutant.program = program_info(program)->fast ? mutant.program : program;
            mutants[(*count)++] = mutant;
        }
    }
    return true;
}
