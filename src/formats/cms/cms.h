// A task in CMS's Italian format. It is recognised so that it can be refused: read as a plain
// folder, it would be scored by the wrong rules.
#pragma once

#include "formats/common/format.h"

extern const Format cms_format;
