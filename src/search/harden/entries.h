// The chosen inputs as entries of `tests`: small ones as files, and large ones as what makes them.
#pragma once

#include "search/harden/hardening.h"

// The entry for a pick. With a `text` it is a file, whatever its size.
bool entry_for(Hardening *hardening, const Pick *pick, Slice text, AddedTest *added);
// The problem as it would be with the result's tests, whose files are put in the scratch folder.
const Problem *entries_try(Hardening *hardening);
// Writes the result's files, and then lists its tests in the problem file.
bool entries_save(const Problem *problem, const HardenResult *result, Error *error);
