// Writes YAML through libyaml. A key is null for an item of a list.
#pragma once

#include "base/buffer.h"

#include <yaml.h>

typedef struct {
    yaml_emitter_t emitter;
    Buffer text;
} Emitter;

// Starts a document that is a map.
void emit_begin(Emitter *emitter);
// Ends it and gives its text, which the caller frees.
Buffer emit_end(Emitter *emitter);
// Frees a document that will not be ended.
void emit_abandon(Emitter *emitter);

// A `flow` map or list is written on one line.
void emit_map(Emitter *emitter, const char *key, bool flow);
void emit_map_end(Emitter *emitter);
void emit_list(Emitter *emitter, const char *key, bool flow);
void emit_list_end(Emitter *emitter);
// Text, in quotes if it could be taken for a number, a boolean or null.
void emit_text(Emitter *emitter, const char *key, const char *text);
void emit_number(Emitter *emitter, const char *key, double number);
void emit_true(Emitter *emitter, const char *key);

// A number written out in full, such as 0.000001: some YAML readers take 1e-06 for text.
typedef struct {
    char text[64];
} Decimal;
Decimal emit_decimal(double number);
