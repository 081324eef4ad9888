// Libraries that are loaded when first used. libarchive and libxlsxwriter bring in ICU and OpenSSL,
// and linking them would add 7 ms to the start of every command, most of which need neither.
#pragma once

#include "base/error.h"
#include "config.h"

// A function of a library that library_load has loaded, with the type that its header declares.
#define LIBRARY_FUNCTION(soname, name) ((__typeof__(&(name)))library_function(soname, #name))
#define ARCHIVE(name) LIBRARY_FUNCTION(ARCHIVE_SONAME, name)
#define XLSX(name) LIBRARY_FUNCTION(XLSXWRITER_SONAME, name)

bool library_load(const char *soname, Error *error);
void *library_function(const char *soname, const char *name) __attribute__((returns_nonnull));
