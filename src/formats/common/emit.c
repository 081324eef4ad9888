#include "formats/common/emit.h"

#include "base/text.h"

#include <math.h>
#include <stdint.h>
#include <string.h>
#include <strings.h>

enum { DIGITS = 15, MOST_DECIMALS = 30 };

static int append(void *context, unsigned char *bytes, size_t size) {
    buffer_add(context, (Slice){(const char *)bytes, size});
    return 1;
}

// Events are well-formed and their text is UTF-8, so only a lack of memory can fail.
static void send(Emitter *emitter, int made, yaml_event_t *event) {
    if (!made || !yaml_emitter_emit(&emitter->emitter, event)) {
        abort();
    }
}

static void scalar(Emitter *emitter, const char *text, yaml_scalar_style_t style) {
    yaml_event_t event;
    if (text) {
        send(emitter,
             yaml_scalar_event_initialize(&event, NULL, NULL, (const yaml_char_t *)text,
                                          (int)strlen(text), 1, 1, style),
             &event);
    }
}

void emit_begin(Emitter *emitter) {
    yaml_event_t event;
    emitter->text = (Buffer){0};
    yaml_emitter_initialize(&emitter->emitter);
    yaml_emitter_set_output(&emitter->emitter, append, &emitter->text);
    yaml_emitter_set_unicode(&emitter->emitter, 1);
    yaml_emitter_set_width(&emitter->emitter, -1);
    send(emitter, yaml_stream_start_event_initialize(&event, YAML_UTF8_ENCODING), &event);
    send(emitter, yaml_document_start_event_initialize(&event, NULL, NULL, NULL, 1), &event);
    emit_map(emitter, NULL, false);
}

Buffer emit_end(Emitter *emitter) {
    yaml_event_t event;
    emit_map_end(emitter);
    send(emitter, yaml_document_end_event_initialize(&event, 1), &event);
    send(emitter, yaml_stream_end_event_initialize(&event), &event);
    yaml_emitter_delete(&emitter->emitter);
    return emitter->text;
}

void emit_abandon(Emitter *emitter) {
    yaml_emitter_delete(&emitter->emitter);
    buffer_free(&emitter->text);
}

void emit_map(Emitter *emitter, const char *key, bool flow) {
    yaml_event_t event;
    scalar(emitter, key, YAML_PLAIN_SCALAR_STYLE);
    send(emitter,
         yaml_mapping_start_event_initialize(
             &event, NULL, NULL, 1, flow ? YAML_FLOW_MAPPING_STYLE : YAML_BLOCK_MAPPING_STYLE),
         &event);
}

void emit_map_end(Emitter *emitter) {
    yaml_event_t event;
    send(emitter, yaml_mapping_end_event_initialize(&event), &event);
}

void emit_list(Emitter *emitter, const char *key, bool flow) {
    yaml_event_t event;
    scalar(emitter, key, YAML_PLAIN_SCALAR_STYLE);
    send(emitter,
         yaml_sequence_start_event_initialize(
             &event, NULL, NULL, 1, flow ? YAML_FLOW_SEQUENCE_STYLE : YAML_BLOCK_SEQUENCE_STYLE),
         &event);
}

void emit_list_end(Emitter *emitter) {
    yaml_event_t event;
    send(emitter, yaml_sequence_end_event_initialize(&event), &event);
}

// Whether a YAML reader might take the text for a number, a boolean or null. A test's name such as
// 01.in starts with a digit but cannot be a number.
static bool needs_quotes(const char *text) {
    static const char *const words[] = {"true", "false", "yes", "no", "on",
                                        "off",  "null",  "y",   "n"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (strcasecmp(text, words[i]) == 0) {
            return true;
        }
    }
    bool is_test = strstr(text, ".in") || strstr(text, ".out");
    bool starts_with_letter = (text[0] | 0x20) >= 'a' && (text[0] | 0x20) <= 'z';
    return !starts_with_letter && !(char_is_digit(text[0]) && is_test);
}

void emit_text(Emitter *emitter, const char *key, const char *text) {
    SCOPED_ARENA Arena arena = {0};
    scalar(emitter, key, YAML_PLAIN_SCALAR_STYLE);
    scalar(emitter, text_printable(&arena, slice_of(text), SIZE_MAX),
           needs_quotes(text) ? YAML_SINGLE_QUOTED_SCALAR_STYLE : YAML_ANY_SCALAR_STYLE);
}

void emit_number(Emitter *emitter, const char *key, double number) {
    scalar(emitter, key, YAML_PLAIN_SCALAR_STYLE);
    scalar(emitter, emit_decimal(number).text, YAML_PLAIN_SCALAR_STYLE);
}

void emit_true(Emitter *emitter, const char *key) {
    scalar(emitter, key, YAML_PLAIN_SCALAR_STYLE);
    scalar(emitter, "true", YAML_PLAIN_SCALAR_STYLE);
}

Decimal emit_decimal(double number) {
    Decimal decimal;
    int whole = number > 0 ? (int)floor(log10(number)) + 1 : 1;
    snprintf(decimal.text, sizeof decimal.text, "%.*f", MIN(MAX(DIGITS - whole, 1), MOST_DECIMALS),
             number);
    size_t end = strlen(decimal.text);
    while (decimal.text[end - 1] == '0') {
        end--;
    }
    if (decimal.text[end - 1] == '.') {
        end--;
    }
    decimal.text[end] = '\0';
    return decimal;
}
