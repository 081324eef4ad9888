// Judges the problem with the chosen tests, and reports what they change.
#pragma once

#include "search/harden/hardening.h"

// A whole judging of a problem's listed solutions. A fault of the judge fails it.
const ProblemResult *outcome_judge(Hardening *hardening, const Problem *problem);
// Fills in the result's tests, and gives the judging with them. Tests that do harm are left out.
const ProblemResult *outcome_settle(Hardening *hardening);
// Fills in the result's scores, and notes those that are not as expected.
void outcome_compare(Hardening *hardening, const ProblemResult *after);
