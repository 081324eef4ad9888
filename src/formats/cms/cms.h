// A task in CMS's Italian format, which its loader `italy_yaml` imports.
#pragma once

#include "formats/common/format.h"

extern const Format cms_format;

Problem *cms_read(const Tree *tree, const char *marker_path);
