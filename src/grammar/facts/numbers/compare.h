// The one kind of fact that has a name outside its file, so that a grammar can imply comparisons.
#pragma once

#include "grammar/model/fact_kind.h"

extern const FactKind comparison_kind;
