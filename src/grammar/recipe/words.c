#include "grammar/recipe/words.h"

#include "grammar/recipes.h"

#include <inttypes.h>
#include <string.h>

const char *const source_words[] = {"", "index", "values", "pick", "text", "like", NULL};
const char *const map_words[] = {"reverse", "fold", "zigzag", "divide", "modulo", NULL};
const char *const placement_words[] = {"",     "low",    "high",   "middle",
                                       "zero", "spread", "around", NULL};
const char *const join_words[] = {"then", "alternating", "across", NULL};

static void print_text(Slice text, Buffer *out) {
    buffer_add_text(out, " \"");
    for (size_t i = 0; i < text.size; i++) {
        buffer_repeat(out, "\\", text.data[i] == '"' || text.data[i] == '\\');
        buffer_add_char(out, text.data[i]);
    }
    buffer_add_char(out, '"');
}

static void print_setting(const char *word, int64_t value, Buffer *out) {
    if (value) {
        buffer_format(out, " %s %" PRId64, word, value);
    }
}

static void print_source(const Grammar *grammar, const Segment *segment, Buffer *out) {
    buffer_add_text(out, segment->source == SOURCE_SHAPE ? shape_name(segment->shape)
                                                         : source_words[segment->source]);
    for (size_t i = 0; i < segment->given_count; i++) {
        buffer_format(out, " %" PRId64, segment->given[i]);
    }
    if (segment->source == SOURCE_TEXT) {
        print_text(segment->text, out);
    } else if (segment->source == SOURCE_COPY && grammar) {
        buffer_format(out, " %s", grammar->variables[segment->original].name);
    } else if (segment->source == SOURCE_COPY) {
        buffer_format(out, " %d", segment->original);
    }
}

static void print_segment(const Grammar *grammar, const Segment *segment, Buffer *out) {
    print_source(grammar, segment, out);
    for (size_t i = 0; i < segment->map_count; i++) {
        IndexMap map = segment->maps[i];
        buffer_format(out, " %s", map_words[map.kind]);
        if (map.kind >= MAP_DIVIDE && map.by) {
            buffer_format(out, " %zu", map.by);
        } else if (map.kind >= MAP_DIVIDE) {
            buffer_add_text(out, " root");
        }
    }
    if (segment->placement != PLACEMENT_NONE) {
        buffer_format(out, " %s", placement_words[segment->placement]);
    }
    if (segment->placement == PLACEMENT_AROUND) {
        buffer_format(out, " %" PRId64, segment->centre);
    }
    print_setting("width", segment->width, out);
    print_setting("step", segment->step, out);
    print_setting("plus", segment->plus, out);
    print_setting("noise", segment->noise, out);
    if (segment->letters.size) {
        buffer_add_text(out, " letters");
        print_text(segment->letters, out);
    }
}

void formula_print(const Grammar *grammar, const Formula *formula, Buffer *out) {
    for (size_t i = 0; i < formula->count; i++) {
        if (i) {
            buffer_format(out, " %s ", join_words[formula->join]);
        }
        print_segment(grammar, &formula->segments[i], out);
    }
    buffer_repeat(out, " unshuffled", formula->unshuffled);
}

// Prints one key of the `shape` map, if the variable has a shape. Only quoted text within a formula
// can hold characters that mean something to YAML.
static void print_choice(const Grammar *grammar, int variable, bool is_length, const Shapes *shapes,
                         Buffer *out) {
    Shape shape = is_length ? shapes->lengths[variable] : shapes->values[variable];
    const Formula *formula =
        is_length ? shapes->length_formulas[variable] : shapes->formulas[variable];
    if (shape == SHAPE_DEFAULT) {
        return;
    }
    SCOPED_BUFFER Buffer text = {0};
    if (formula) {
        formula_print(grammar, formula, &text);
    } else {
        buffer_add_text(&text, shape_name(shape));
    }
    bool quoted = strchr(buffer_string(&text), '"') != NULL;
    buffer_repeat(out, ", ", out->size > 0);
    buffer_format(out, is_length ? "len(%s): " : "%s: ", grammar->variables[variable].name);
    buffer_repeat(out, "'", quoted);
    for (size_t i = 0; i < text.size; i++) {
        buffer_repeat(out, "'", quoted && text.data[i] == '\'');
        buffer_add_char(out, text.data[i]);
    }
    buffer_repeat(out, "'", quoted);
}

void recipe_print(const Grammar *grammar, const Recipe *recipe, uint64_t seed, Buffer *out) {
    SCOPED_BUFFER Buffer choices = {0};
    for (int variable = 0; recipe->shapes && variable < grammar->variable_count; variable++) {
        print_choice(grammar, variable, true, recipe->shapes, &choices);
        print_choice(grammar, variable, false, recipe->shapes, &choices);
    }
    if (choices.size) {
        buffer_format(out, "shape: {%s}\n", buffer_string(&choices));
    }
    if (recipe->size_cap) {
        buffer_format(out, "size: %zu\n", recipe->size_cap);
    }
    buffer_format(out, "seed: %" PRIu64 "\n", seed);
}
