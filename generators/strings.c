#include "generators/strings.h"

void strings_fill(Random *random, Shape shape, Slice alphabet, char *text, size_t length) {
    FillString *fill = shape_definitions[shape].fill_string;
    if (!fill) {
        fill = string_uniform;
    }
    fill(random, alphabet, text, length);
}
