#include "base/yaml.h"

#include "base/file.h"
#include "base/text.h"
#include "base/translate.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <yaml.h>

// A value that `&name` has marked. Its aliases share its items, so they take no memory.
typedef struct {
    const char *name;
    Node node;
    size_t values; // how many it would have if written out
    int height;    // how many levels lie below it
} Anchor;

typedef struct {
    Arena *arena;
    const Source *source;
    yaml_parser_t parser;
    yaml_event_t event;
    size_t characters; // a cursor that turns libyaml's character counts into byte offsets
    size_t offset;
    Error *error;
    bool allows_aliases;
    DroppedKeys *dropped; // null if a repeated key is an error
    void *anchors;        // for tsearch
    size_t values;        // read so far, with aliases written out
    size_t expansion;     // the values that aliases and merge keys have added
    int deepest;          // the deepest level so far within the value being read
} YamlReader;

static Place place_of(YamlReader *reader, yaml_mark_t mark) {
    Slice text = reader->source->text;
    if (mark.index < reader->characters) {
        reader->characters = 0;
        reader->offset = 0;
    }
    for (; reader->characters < mark.index && reader->offset < text.size; reader->characters++) {
        do {
            reader->offset++;
        } while (reader->offset < text.size && (text.data[reader->offset] & 0xc0) == 0x80);
    }
    return (Place){reader->source, reader->offset};
}

static const char *syntax_remedy(const char *problem, const char *context, char found) {
    if (found == '\t' || strstr(problem, "tab")) {
        return _("indent with spaces, not tabs");
    }
    if (strstr(context, "flow")) {
        return _("close every [ and {, and put quotes around an item that holds [ ] { } or \": \", "
                 "as in [\"a[N]\"]");
    }
    if (strstr(context, "quoted")) {
        return _("close the quote; to keep a backslash, use single quotes");
    }
    if (strstr(problem, "mapping values")) {
        return _("line this key up with its neighbours, or put quotes around a value that holds "
                 "\": \"");
    }
    return _(
        "line up the items of each list and the keys of each map, write a space after : and -, "
        "and quote a value that starts with a symbol");
}

static bool syntax_error(YamlReader *reader) {
    const yaml_parser_t *parser = &reader->parser;
    const char *problem = parser->problem ? parser->problem : _("unreadable YAML");
    if (parser->error == YAML_READER_ERROR) {
        error_at(reader->error, (Place){reader->source, parser->problem_offset}, "%s",
                 translate_library_text(problem));
        return error_remedy(
            reader->error, _("save the file as UTF-8 text, or convert it from the encoding that it "
                             "has, as with `iconv -f UTF-16LE -t UTF-8`"));
    }
    const char *context = parser->context ? parser->context : "";
    Place place = place_of(reader, parser->problem_mark);
    // libyaml notices an unclosed bracket at the end of the file, and a missing colon on the next
    // line. The place where the bracket or the key began is more useful.
    if (*context && (place.offset >= reader->source->text.size || strstr(context, "simple key"))) {
        place = place_of(reader, parser->context_mark);
    }
    error_at(reader->error, place, "%s%s%s", translate_library_text(problem), *context ? " " : "",
             translate_library_text(context));
    char found = reader->source->text.data[place.offset];
    return error_remedy(reader->error, "%s", syntax_remedy(problem, context, found));
}

static bool advance(YamlReader *reader) {
    yaml_event_delete(&reader->event);
    return yaml_parser_parse(&reader->parser, &reader->event) || syntax_error(reader);
}

static int compare_keys(const void *a, const void *b) {
    const Phrase *x = a;
    const Phrase *y = b;
    int order = strcmp(x->text, y->text);
    if (order) {
        return order;
    }
    return x->place.offset < y->place.offset ? -1 : 1;
}

static bool check_unique_keys(const Node *map, Error *error) {
    SCOPED_ARENA Arena scratch = {0};
    Phrase *keys = ARENA_NEW(&scratch, Phrase, map->count);
    for (size_t i = 0; i < map->count; i++) {
        keys[i] = map->items[i].key;
    }
    qsort(keys, map->count, sizeof *keys, compare_keys);
    for (size_t i = 1; i < map->count; i++) {
        if (strcmp(keys[i - 1].text, keys[i].text) == 0) {
            error_at(error, keys[i].place, _("duplicate key `%s`"), keys[i].text);
            return error_remedy(error, _("keep one of the two, or merge them"));
        }
    }
    return true;
}

static bool check_depth(YamlReader *reader, Place place, int depth) {
    if (depth > YAML_DEPTH_LIMIT) {
        error_at(reader->error, place, _("nested more than %d levels deep"), YAML_DEPTH_LIMIT);
        return error_remedy(reader->error, _("look for brackets that are never closed"));
    }
    reader->deepest = MAX(reader->deepest, depth);
    return true;
}

static bool expand(YamlReader *reader, Place place, size_t values) {
    reader->expansion += values;
    if (reader->expansion > YAML_EXPANSION_LIMIT) {
        error_at(reader->error, place, _("the aliases stand for more than %d values"),
                 YAML_EXPANSION_LIMIT);
        return error_remedy(reader->error, _("use fewer aliases within aliases"));
    }
    return true;
}

static int compare_anchors(const void *a, const void *b) {
    return strcmp(((const Anchor *)a)->name, ((const Anchor *)b)->name);
}

// A name that is used again means the later value from then on.
static bool add_anchor(YamlReader *reader, Anchor anchor) {
    Anchor *stored = ARENA_NEW(reader->arena, Anchor, 1);
    *stored = anchor;
    Anchor **slot = (Anchor **)tsearch(stored, &reader->anchors, compare_anchors);
    if (!slot) {
        error_set(reader->error, FAULT_JUDGE, _("out of memory"));
        return false;
    }
    *slot = stored;
    return true;
}

static bool read_alias(YamlReader *reader, Node *node, int depth) {
    Place place = node->phrase.place;
    if (!reader->allows_aliases) {
        error_at(reader->error, place, _("YAML aliases are not supported"));
        return error_remedy(reader->error, _("write the value out in full"));
    }
    Anchor wanted = {.name = (const char *)reader->event.data.alias.anchor};
    Anchor **slot = (Anchor **)tfind(&wanted, &reader->anchors, compare_anchors);
    if (!slot) {
        error_at(reader->error, place, _("no value that ends before this is marked `&%s`"),
                 wanted.name);
        return error_remedy(reader->error,
                            _("mark one, or put quotes around text that starts with *"));
    }
    const Anchor *anchor = *slot;
    Phrase key = node->key;
    *node = anchor->node;
    node->key = key;
    reader->values += anchor->values;
    return check_depth(reader, place, depth + anchor->height) &&
           expand(reader, place, anchor->values);
}

// Orders the items of one array by key, and those with equal keys by their place in the array.
static int compare_items(const void *a, const void *b) {
    const Node *x = *(const Node *const *)a;
    const Node *y = *(const Node *const *)b;
    int order = strcmp(x->key.text, y->key.text);
    return order ? order : (x > y) - (x < y);
}

typedef enum { KEEP_FIRST, KEEP_LAST } Keep;

// Keeps one item of each key. With KEEP_LAST, the others are added to the reader's `dropped`.
static void drop_repeated_keys(YamlReader *reader, Node *map, Keep keep) {
    SCOPED_ARENA Arena scratch = {0};
    const Node **sorted = ARENA_NEW(&scratch, const Node *, map->count);
    bool *repeated = ARENA_NEW(&scratch, bool, map->count);
    for (size_t i = 0; i < map->count; i++) {
        sorted[i] = &map->items[i];
    }
    qsort((void *)sorted, map->count, sizeof(const Node *), compare_items);
    for (size_t i = 1; i < map->count; i++) {
        repeated[sorted[keep == KEEP_FIRST ? i : i - 1] - map->items] =
            strcmp(sorted[i - 1]->key.text, sorted[i]->key.text) == 0;
    }
    size_t kept = 0;
    for (size_t i = 0; i < map->count; i++) {
        if (!repeated[i]) {
            map->items[kept++] = map->items[i];
        } else if (keep == KEEP_LAST) {
            *ARENA_PUSH(reader->arena, reader->dropped->items, reader->dropped->count) =
                map->items[i].key;
        }
    }
    map->count = kept;
}

// Replaces `<<: *a` or `<<: [*a, *b]` with the keys of those maps. The map's own keys come first,
// then those of `a`.
static bool merge_keys(YamlReader *reader, Node *map) {
    const Node *merge = reader->allows_aliases ? node_get(map, "<<") : NULL;
    if (!merge) {
        return true;
    }
    Node merged = {.kind = NODE_MAP, .phrase = map->phrase, .key = map->key};
    for (size_t i = 0; i < map->count; i++) {
        if (&map->items[i] != merge) {
            *ARENA_PUSH(reader->arena, merged.items, merged.count) = map->items[i];
        }
    }
    size_t count = 0;
    const Node *sources = node_items(merge, &count);
    for (size_t i = 0; i < count; i++) {
        if (!node_expect(&sources[i], NODE_MAP, "<<: *name", reader->error) ||
            !expand(reader, merge->key.place, sources[i].count)) {
            return false;
        }
        for (size_t k = 0; k < sources[i].count; k++) {
            *ARENA_PUSH(reader->arena, merged.items, merged.count) = sources[i].items[k];
        }
    }
    if (merged.count > 1) {
        drop_repeated_keys(reader, &merged, KEEP_FIRST);
    }
    *map = merged;
    return true;
}

static bool read_node(YamlReader *reader, Node *node, int depth, bool in_flow);

static bool read_key(YamlReader *reader, Phrase *key, int depth) {
    Node node = {0};
    if (!read_node(reader, &node, depth, false)) {
        return false;
    }
    if (node.kind != NODE_TEXT) {
        error_at(reader->error, node.phrase.place, _("a key must be plain text"));
        return error_remedy(reader->error, _("put quotes around it"));
    }
    *key = node.phrase;
    return advance(reader);
}

static bool read_items(YamlReader *reader, Node *node, int depth, bool flow) {
    bool is_map = node->kind == NODE_MAP;
    yaml_event_type_t end = is_map ? YAML_MAPPING_END_EVENT : YAML_SEQUENCE_END_EVENT;
    while (advance(reader)) {
        if (reader->event.type == end) {
            if (is_map && reader->dropped && node->count > 1) {
                drop_repeated_keys(reader, node, KEEP_LAST);
            }
            return !is_map || ((node->count < 2 || check_unique_keys(node, reader->error)) &&
                               merge_keys(reader, node));
        }
        Node *item = ARENA_PUSH(reader->arena, node->items, node->count);
        if ((is_map && !read_key(reader, &item->key, depth + 1)) ||
            !read_node(reader, item, depth + 1, flow)) {
            return false;
        }
    }
    return false;
}

static bool read_scalar(YamlReader *reader, Node *node, bool in_flow) {
    const yaml_event_t *event = &reader->event;
    Slice value = {(const char *)event->data.scalar.value, event->data.scalar.length};
    if (memchr(value.data, '\0', value.size)) {
        error_at(reader->error, node->phrase.place, _("this text holds a NUL character"));
        return error_remedy(reader->error, _("remove the \\0"));
    }
    node->phrase.text = arena_copy(reader->arena, value);
    reader->values += value.size / 64;
    node->in_flow = in_flow && event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    return true;
}

static bool read_value(YamlReader *reader, Node *node, int depth, bool in_flow) {
    const yaml_event_t *event = &reader->event;
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return read_scalar(reader, node, in_flow);
    case YAML_SEQUENCE_START_EVENT:
        node->kind = NODE_LIST;
        return read_items(reader, node, depth,
                          event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE);
    case YAML_MAPPING_START_EVENT:
        node->kind = NODE_MAP;
        return read_items(reader, node, depth,
                          event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE);
    default:
        return read_alias(reader, node, depth);
    }
}

// The name after `&` on the value that an event starts, or null.
static const char *anchor_name(const yaml_event_t *event) {
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return (const char *)event->data.scalar.anchor;
    case YAML_SEQUENCE_START_EVENT:
        return (const char *)event->data.sequence_start.anchor;
    case YAML_MAPPING_START_EVENT:
        return (const char *)event->data.mapping_start.anchor;
    default:
        return NULL;
    }
}

static bool read_node(YamlReader *reader, Node *node, int depth, bool in_flow) {
    node->phrase = (Phrase){"", place_of(reader, reader->event.start_mark)};
    const char *marked = reader->allows_aliases ? anchor_name(&reader->event) : NULL;
    const char *name = marked ? arena_string(reader->arena, marked) : NULL;
    size_t values_before = reader->values++;
    int deepest_before = reader->deepest;
    reader->deepest = 0;
    if (!check_depth(reader, node->phrase.place, depth) ||
        !read_value(reader, node, depth, in_flow)) {
        return false;
    }
    Anchor anchor = {name, *node, reader->values - values_before, reader->deepest - depth};
    reader->deepest = MAX(reader->deepest, deepest_before);
    return !name || add_anchor(reader, anchor);
}

static bool is_blank(const Node *node) {
    return node->kind == NODE_TEXT && !node->phrase.text[0];
}

static bool read_documents(YamlReader *reader, Node *root) {
    while (advance(reader)) {
        if (reader->event.type == YAML_STREAM_END_EVENT) {
            if (is_blank(root)) {
                root->kind = NODE_MAP;
            }
            return true;
        }
        if (reader->event.type != YAML_DOCUMENT_START_EVENT) {
            continue;
        }
        Place start = place_of(reader, reader->event.start_mark);
        Node document = {0};
        if (!advance(reader) || !read_node(reader, &document, 1, false)) {
            return false;
        }
        if (!is_blank(&document) && !is_blank(root)) {
            error_at(reader->error, start, _("a second YAML document starts here"));
            return error_remedy(reader->error,
                                _("remove this line, or move the rest to its own file"));
        }
        if (!is_blank(&document)) {
            *root = document;
        }
    }
    return false;
}

// Word processors and web pages leave no-break and zero-width spaces that look like nothing.
// Returns the size of the one that `rest` starts with, or 0, and what to put in its place.
static size_t pasted_space(Slice rest, const char **replacement) {
    static const char *const wide[] = {"\u00a0", "\u2002", "\u2003", "\u2007",
                                       "\u2009", "\u202f", "\u3000"};
    *replacement = "";
    if (slice_starts_with(rest, "\u200b") || slice_starts_with(rest, "\ufeff")) {
        return 3;
    }
    *replacement = " ";
    for (size_t i = 0; i < COUNT_OF(wide); i++) {
        if (slice_starts_with(rest, wide[i])) {
            return strlen(wide[i]);
        }
    }
    return 0;
}

static const Source *clean_source(Arena *arena, const char *path, Slice bytes) {
    SCOPED_BUFFER Buffer text = {0};
    buffer_add(&text, bytes);
    text_normalize(&text);
    char *clean = arena_alloc(arena, text.size + 1, 1);
    char *end = clean;
    for (size_t i = 0; i < text.size;) {
        const char *replacement = NULL;
        Slice rest = {text.data + i, text.size - i};
        size_t length = (unsigned char)rest.data[0] < 0x80 ? 0 : pasted_space(rest, &replacement);
        if (length) {
            end = stpcpy(end, replacement);
        } else {
            *end++ = (char)(rest.data[0] == '\r' ? '\n' : rest.data[0]);
        }
        i += MAX(length, 1);
    }
    Source *source = ARENA_NEW(arena, Source, 1);
    *source = (Source){arena_string(arena, path), {clean, (size_t)(end - clean)}};
    return source;
}

// The anchors are in the arena.
static void leave_anchor(void *anchor) {
    (void)anchor;
}

static const Node *parse(Arena *arena, const char *path, Slice bytes, bool allows_aliases,
                         DroppedKeys *dropped, Error *error) {
    YamlReader reader = {.arena = arena,
                         .source = clean_source(arena, path, bytes),
                         .error = error,
                         .allows_aliases = allows_aliases,
                         .dropped = dropped};
    Slice text = reader.source->text;
    if (!yaml_parser_initialize(&reader.parser)) {
        error_set(error, FAULT_JUDGE, _("cannot start the YAML parser"));
        return NULL;
    }
    yaml_parser_set_encoding(&reader.parser, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)text.data, text.size);
    Node *root = ARENA_NEW(arena, Node, 1);
    root->phrase = (Phrase){"", {reader.source, 0}};
    bool read = read_documents(&reader, root);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    tdestroy(reader.anchors, leave_anchor);
    return read ? root : NULL;
}

static const Node *read_file(Arena *arena, const char *path, bool allows_aliases,
                             DroppedKeys *dropped, Error *error) {
    SCOPED_BUFFER Buffer bytes = {0};
    if (!file_read(path, YAML_SIZE_LIMIT, &bytes, error)) {
        return NULL;
    }
    return parse(arena, path, buffer_slice(&bytes), allows_aliases, dropped, error);
}

const Node *yaml_parse(Arena *arena, const char *path, Slice bytes, Error *error) {
    return parse(arena, path, bytes, false, NULL, error);
}

const Node *yaml_read(Arena *arena, const char *path, Error *error) {
    return read_file(arena, path, false, NULL, error);
}

const Node *yaml_read_with_aliases(Arena *arena, const char *path, Error *error) {
    return read_file(arena, path, true, NULL, error);
}

const Node *yaml_read_last_wins(Arena *arena, const char *path, DroppedKeys *dropped,
                                Error *error) {
    return read_file(arena, path, true, dropped, error);
}
