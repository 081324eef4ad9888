// A task from the IOI's Task Preparation System, as its authors keep it or as `tps export` writes
// it for CMS. See docs/tps.md.
#pragma once

#include "formats/common/format.h"

extern const Format tps_format;
