// Tells what an existing file is, so that the guard can decide whether it may be replaced.
#pragma once

#include <stdbool.h>

// A page, CSV or workbook from any release of setjudge. One that a spreadsheet program has saved
// since does not count: it may hold a teacher's corrections.
bool recognize_report(const char *path);
// By its name, a problem file or what describes a package, such as init.yml or Settings.cfg.
bool recognize_description(const char *path);
// Something that cannot be a test: a statement by its name, or a file that is not text.
bool recognize_document(const char *path);
// A file of no bytes, such as mktemp makes.
bool recognize_empty(const char *path);
