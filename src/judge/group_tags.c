#include "judge/group_tags.h"

#define EVERY_GROUP SIZE_MAX

GroupTag group_tag_overall(const Expectation *expected) {
    return (GroupTag){EVERY_GROUP, expected->label, expected->permitted, expected->required};
}

bool group_tag_covers(const GroupTag *tag, const Test *test) {
    return tag->group == EVERY_GROUP || subtasks_have(&test->entry->groups, tag->group);
}

size_t group_tag_breach(const ProblemResult *judged, const Outcome *runs, const GroupTag *tag) {
    VerdictSet allowed = tag->permitted | VERDICT_BIT(VERDICT_SK) | VERDICT_BIT(VERDICT_JE);
    for (size_t t = 0; t < judged->test_count && tag->permitted; t++) {
        if (group_tag_covers(tag, &judged->tests[t]) && !verdict_in(runs[t].verdict, allowed)) {
            return t;
        }
    }
    return SIZE_MAX;
}

bool group_tag_lacks_verdict(const ProblemResult *judged, const Outcome *runs,
                             const GroupTag *tag) {
    VerdictSet seen = 0;
    for (size_t t = 0; t < judged->test_count; t++) {
        if (group_tag_covers(tag, &judged->tests[t])) {
            seen |= VERDICT_BIT(runs[t].verdict);
        }
    }
    return tag->required && seen && !(seen & tag->required) && !verdict_in(VERDICT_JE, seen);
}
