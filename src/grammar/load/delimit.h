// Works out how a reader finds the end of each glued value, and of each list and block whose count
// is hidden. A layout in which it could not is refused.
#pragma once

#include "grammar/parse/parser.h"

// delimit.c
// Ties each hidden count to the strings of that length, and fails if nothing gives one away.
bool find_hidden_lengths(Grammar *grammar, Error *error);
// For the lines within a step. Needs the compiled facts, and adds to the parser's list those that
// keep values unlike markers.
bool delimit_lines(Parser *parser, Step *step);
// The values that a scope's count may take, or more.
Range count_range(const Grammar *grammar, int scope);
// False only if the value is never written as that word.
bool value_may_be(const Grammar *grammar, const Piece *value, Slice word);
// False only if the pieces never start with the marker's first word.
bool pieces_may_start(const Grammar *grammar, Pieces pieces, Marker marker);
// Whether the piece is a whole number that is written plainly, with nothing glued to it.
bool is_plain_number(const Grammar *grammar, const Piece *piece);

// end_blocks.c: the same for the blocks within this one, once their lines are delimited.
bool end_blocks(Parser *parser, Grammar *grammar, Step *block);
