// The Kattis problem package format, which DOMjudge uses too. Functions here serve `kattis_format`,
// whose members formats/common/format.h describes.
#pragma once

#include "formats/common/format.h"

extern const Format kattis_format;

Problem *kattis_read(const Tree *tree, const char *marker_path);
bool kattis_write(const Writer *writer);
// Why the problem's graders cannot go into include/, or null. See `find_obstacle`.
const char *kattis_find_grader_obstacle(Arena *arena, const Export *export);
bool kattis_write_includes(const Writer *writer);
// The name that a solution's file needs for its grader to import it, or null if any will do.
const char *kattis_submission_name(const Writer *writer, const char *path);
// Fills submissions/. `scoring` is whether the package has points, rather than being pass-fail.
bool kattis_write_submissions(const Writer *writer, bool scoring);
