// A package from Codeforces Polygon. It is recognised so that it can be refused: read as a plain
// folder, it would be scored by the wrong rules.
#pragma once

#include "formats/common/format.h"

extern const Format polygon_format;
