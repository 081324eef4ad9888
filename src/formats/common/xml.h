// An XML file as the tree of base/yaml.h, so that node_get and its kin read it too.
//
// An element is a NODE_MAP whose key is its name and whose phrase is its text, trimmed. Its items
// are its attributes, each a NODE_TEXT, and then its child elements. Keys may repeat. An attribute
// has the place of its element.
#pragma once

#include "base/yaml.h"

enum { XML_SIZE_LIMIT = 16 << 20 };

// Gives the root element. A DOCTYPE is an error, and with it every entity of the file's own.
const Node *xml_read(Arena *arena, const char *path, Error *error);
// The first child element with this name after `previous`, which is null to start. Null if there is
// none, or if `parent` is null.
const Node *xml_next(const Node *parent, const char *name, const Node *previous);
// The text of an attribute, or `otherwise`. `element` may be null.
const char *xml_attribute(const Node *element, const char *name, const char *otherwise);

// Loops over the child elements that have a name.
#define XML_EACH(child, parent, name)                                                              \
    for (const Node *(child) = xml_next((parent), (name), NULL); (child);                          \
         (child) = xml_next((parent), (name), (child)))
