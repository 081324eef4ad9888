// What other kinds of fact may ask about `x in list`.
#pragma once

#include "grammar/model/fact.h"

// Whether the fact is `variable in list`.
bool listed_says(const Fact *fact, int variable, int list);
