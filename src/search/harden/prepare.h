// Makes the setup of a search: the sources of inputs, the rivals, and the fast builds.
#pragma once

#include "search/harden/hardening.h"

// Needs only the request. Fails if the problem has no main solution, or no way to make inputs.
bool prepare_sources(Hardening *hardening);
// Needs the first judging.
bool prepare_programs(Hardening *hardening);
