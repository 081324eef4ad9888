// Chooses the tests that are there for particular solutions.
#pragma once

#include "search/harden/hardening.h"

// For each listed solution that scores too much, takes an input from the pool that stops it, shrunk
// if that is cheap.
bool stoppers_take(Hardening *hardening);
// Searches for slow inputs: for the solutions that are still not stopped, and then for those that
// are meant to pass.
bool stoppers_take_slow(Hardening *hardening);
