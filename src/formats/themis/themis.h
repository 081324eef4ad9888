// Themis: a folder per test, such as Test01/SUM.INP and Test01/SUM.OUT, and perhaps a Settings.cfg.
// The functions are the members of `themis_format`, which formats/common/format.h describes.
#pragma once

#include "formats/common/format.h"

extern const Format themis_format;

Problem *themis_read(const Tree *tree, const char *path);
// Whether the tests lie in folders, and all their inputs have the same name, ending in .INP.
bool themis_matches_tests(const Pair *pairs, size_t count);
Problem *themis_read_tests(const Tree *tree, const Pairs *pairs);
bool themis_write(const Writer *writer);
