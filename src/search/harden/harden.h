// Searches for tests that a problem lacks; see docs/harden.md.
//
//     prepare    the rivals: listed solutions, and mutants of the main one
//     survey     what the problem's tests cover and kill
//     explore    many inputs, made and examined by the jobs of job/, fill a pool
//     sweep      listed solutions that nothing stops yet meet the rarest inputs of the pool
//     stoppers   tests for particular solutions, with their slowest inputs
//     choice/    a few tests out of the pool
//     packs      many small inputs in one test, where an input may hold many cases
//     outcome    a judging with those tests, which entries.h writes out
#pragma once

#include "search/harden/result.h"

// Changes none of the problem's files. The result lies in the arena and in the engine.
bool harden_run(Engine *engine, Arena *arena, const HardenRequest *request, HardenResult *result,
                Error *error);
// Adds the result's tests to the problem. The problem file changes last, and all at once.
bool harden_save(const Problem *problem, const HardenResult *result, Error *error);
