// The parts of harden's report that the terminal and the page have in common.
#pragma once

#include "report/harden_report.h"

// A sentence, and the table under it if that has rows beyond its header.
typedef struct {
    const char *title; // on a page
    const char *text;  // null if there is nothing to say
    Table table;
} HardenSection;

typedef HardenSection HardenSectionMaker(Arena *arena, const HardenReport *report);

HardenSectionMaker harden_search_section;
HardenSectionMaker harden_tests_section;
HardenSectionMaker harden_mutants_section;
HardenSectionMaker harden_slowest_section;
HardenSectionMaker harden_scores_section;

// What came of the search, in a sentence.
StyledText harden_conclusion(Arena *arena, const HardenReport *report);
