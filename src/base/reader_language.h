// Which language the reader wants. translate.h gives the texts in it.
#pragma once

#include "base/error.h"

// The codes of the languages, ended by a null.
extern const char *const reader_languages[];

// The code that LC_ALL, LC_MESSAGES, LANG and LANGUAGE ask for. The locale need not exist.
const char *reader_language_of_locale(void);
// Loads a language's catalogue for translate_use. Fails, and leaves English, if it cannot be read.
bool reader_language_set(const char *code, bool files_only, Error *error);
