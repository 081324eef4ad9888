// Holds a solution's runs against a package's tag for one group of tests; see GroupTag.
#pragma once

#include "judge/results.h"

// What is expected on all tests, as a tag.
GroupTag group_tag_overall(const Expectation *expected);
bool group_tag_covers(const GroupTag *tag, const Test *test);
// The first test of the group whose verdict the tag does not permit, or SIZE_MAX.
size_t group_tag_breach(const ProblemResult *judged, const Outcome *runs, const GroupTag *tag);
// Whether the group has tests that were judged, and none with a verdict that the tag requires.
bool group_tag_lacks_verdict(const ProblemResult *judged, const Outcome *runs, const GroupTag *tag);
