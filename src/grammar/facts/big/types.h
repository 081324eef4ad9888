// Which variables are big: those whose tightest bound is past 64 bits.
#pragma once

#include "grammar/parse/parser.h"

bool big_note_types(Parser *parser, Where where, Types *types);
