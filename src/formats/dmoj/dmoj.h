// DMOJ and its Vietnamese fork VNOJ: an init.yml, with its files beside it or in an archive. The
// functions are the members of `dmoj_format`, which formats/common/format.h describes.
#pragma once

#include "formats/common/format.h"

extern const Format dmoj_format;

Problem *dmoj_read(const Tree *tree, const char *marker_path);
bool dmoj_write(const Writer *writer);
