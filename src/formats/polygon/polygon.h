// A package from Codeforces Polygon: standard, Linux or Windows. See docs/polygon.md.
#pragma once

#include "formats/common/format.h"

extern const Format polygon_format;
