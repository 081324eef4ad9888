#include "formats/common/xml.h"

#include "base/file.h"
#include "base/translate.h"

#include <expat.h>
#include <string.h>

typedef struct {
    Arena *arena;
    const Source *source;
    XML_Parser parser;
    Node open[YAML_DEPTH_LIMIT + 1]; // the document, then the elements that have not ended yet
    size_t depth;
    Buffer text;          // since the last tag
    const char *obstacle; // why the parser was stopped, or null
} XmlReader;

static Place current_place(const XmlReader *reader) {
    XML_Index offset = XML_GetCurrentByteIndex(reader->parser);
    return (Place){reader->source, offset < 0 ? 0 : (size_t)offset};
}

static void stop(XmlReader *reader, const char *obstacle) {
    reader->obstacle = obstacle;
    XML_StopParser(reader->parser, XML_FALSE);
}

static Node new_node(XmlReader *reader, NodeKind kind, const char *name, const char *text) {
    Place place = current_place(reader);
    return (Node){.kind = kind,
                  .key = {arena_string(reader->arena, name), place},
                  .phrase = {arena_string(reader->arena, text), place}};
}

static void start_element(void *context, const char *name, const char **attributes) {
    XmlReader *reader = context;
    if (reader->depth == YAML_DEPTH_LIMIT) {
        stop(reader, _("its elements are nested too deeply"));
        return;
    }
    Node *element = &reader->open[++reader->depth];
    *element = new_node(reader, NODE_MAP, name, "");
    for (; *attributes; attributes += 2) {
        *ARENA_PUSH(reader->arena, element->items, element->count) =
            new_node(reader, NODE_TEXT, attributes[0], attributes[1]);
    }
    reader->text.size = 0;
}

static void add_text(void *context, const char *text, int size) {
    buffer_add(&((XmlReader *)context)->text, (Slice){text, (size_t)size});
}

static void end_element(void *context, const char *name) {
    (void)name;
    XmlReader *reader = context;
    if (reader->obstacle) {
        return; // expat still ends an empty element that it was stopped at
    }
    Node element = reader->open[reader->depth--];
    Node *parent = &reader->open[reader->depth];
    element.phrase.text = arena_copy(reader->arena, slice_trim(buffer_slice(&reader->text)));
    *ARENA_PUSH(reader->arena, parent->items, parent->count) = element;
    reader->text.size = 0;
}

// Its entities could name other files, or expand a small file enormously.
static void refuse_doctype(void *context, const char *name, const char *system, const char *public,
                           int internal) {
    (void)name, (void)system, (void)public, (void)internal;
    stop(context, _("it has a DOCTYPE"));
}

const Node *xml_read(Arena *arena, const char *path, Error *error) {
    const Source *source = file_read_source(arena, path, XML_SIZE_LIMIT, error);
    if (!source) {
        return NULL;
    }
    // The text is UTF-8 by now, whatever its declaration says.
    XmlReader reader = {.arena = arena, .source = source, .parser = XML_ParserCreate("UTF-8")};
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, start_element, end_element);
    XML_SetCharacterDataHandler(reader.parser, add_text);
    XML_SetStartDoctypeDeclHandler(reader.parser, refuse_doctype);
    bool parsed = XML_Parse(reader.parser, source->text.data, (int)source->text.size, XML_TRUE) ==
                  XML_STATUS_OK;
    if (!parsed) {
        const char *cause = XML_ErrorString(XML_GetErrorCode(reader.parser));
        error_fill_at(error, current_place(&reader), _("this XML cannot be read: %s"),
                      reader.obstacle ? reader.obstacle : translate_library_text(cause));
        error_fill_remedy(error,
                          _("correct it here and save it as UTF-8, or get the package anew"));
    }
    XML_ParserFree(reader.parser);
    buffer_free(&reader.text);
    return parsed ? reader.open[0].items : NULL;
}

const Node *xml_next(const Node *parent, const char *name, const Node *previous) {
    if (!parent) {
        return NULL;
    }
    for (size_t i = previous ? (size_t)(previous - parent->items) + 1 : 0; i < parent->count; i++) {
        const Node *item = &parent->items[i];
        if (item->kind == NODE_MAP && strcmp(item->key.text, name) == 0) {
            return item;
        }
    }
    return NULL;
}

const char *xml_attribute(const Node *element, const char *name, const char *otherwise) {
    const char *text = node_get_text(element, name);
    return text ? text : otherwise;
}
