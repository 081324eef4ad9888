// What can be told of a problem's graders only once the languages are known.
#pragma once

#include "language/language.h"
#include "problem/problem.h"

// The language's own grader, or else that of a language with the same extension, or else the one
// for every language. Null if there is none.
const Grader *grader_for(const GraderSet *set, const Languages *languages,
                         const Language *language);
// Tells the author of a solution in a language without a grader what to use instead.
const char *grader_lack(Arena *arena, const GraderSet *set, const Language *language);
// Fails if a grader of a problem file is for an unknown language, or does not fit its language.
bool graders_check(const Problem *problem, const Languages *languages, Error *error);
