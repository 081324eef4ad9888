// Generating the values of a big variable.
#pragma once

#include "grammar/generate/generator.h"

// Fills the column of the fact's subject.
bool big_fill(Generator *generator, const Fact *fact);
