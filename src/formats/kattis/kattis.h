// The Kattis problem package format, which DOMjudge uses too. Functions here serve `kattis_format`,
// whose members formats/common/format.h describes.
#pragma once

#include "formats/common/format.h"

extern const Format kattis_format;

Problem *kattis_read(const Tree *tree, const char *marker_path);
bool kattis_write(const Writer *writer);
// Fills submissions/. `scoring` is whether the package has points, rather than being pass-fail.
bool kattis_write_submissions(const Writer *writer, bool scoring);
