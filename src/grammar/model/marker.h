// Recognising fixed text in a test. Any run of blanks stands for any other.
#pragma once

#include "grammar/model/model.h"

// The first byte after the marker if the text starts with it, else null.
const char *marker_match(Marker marker, const char *at, const char *end);
// Whether the marker is next, after any blanks.
bool marker_find(Marker marker, const char *at, const char *end);
