// What `harden` found, as text, as JSON and as a page.
#pragma once

#include "report/json.h"
#include "report/table.h"
#include "search/harden/result.h"

typedef struct {
    const Problem *problem;
    const HardenResult *result;
    bool is_saved;            // the tests have been added to the problem file
    const char *dispute_file; // where the disputed input was saved, or null
} HardenReport;

void harden_print(const Console *console, const HardenReport *report);
// Adds its members to the open object.
void harden_write_json(JsonWriter *writer, const HardenReport *report);
// `name` is that of the one problem, or of the contest, which has a `summary` too.
bool harden_write_page(const char *path, const char *name, const Table *summary,
                       const HardenReport *reports, size_t count, Error *error);
