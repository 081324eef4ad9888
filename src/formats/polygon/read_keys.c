// Accounts for the elements and attributes of problem.xml: each is used, known to be harmless, or
// named.
#include "base/translate.h"
#include "formats/polygon/reading.h"

#include <string.h>

// What an element may hold. One that has no rule is not looked into.
typedef struct {
    const char *parent;
    const char *name;
    const char *known; // its attributes and children, each between spaces
    bool is_strict;    // anything else may bear on a score, and so is refused
} ElementRule;

static const ElementRule rules[] = {
    {"", "problem",
     " short-name judging files assets properties revision url names statements tutorials "
     "documents materials stresses tags ",
     false},
    {"problem", "judging",
     " input-file output-file run-count treat-points-from-checker-as-percent testset cpu-name "
     "cpu-speed ",
     true},
    {"judging", "testset",
     " name time-limit memory-limit test-count input-path-pattern answer-path-pattern tests "
     "groups ",
     true},
    {"testset", "tests", " test ", true},
    {"tests", "test", " method cmd from-file group points sample description ", true},
    {"testset", "groups", " group ", true},
    {"groups", "group", " name points points-policy dependencies feedback-policy ", true},
    {"group", "dependencies", " dependency ", true},
    {"dependencies", "dependency", " group ", true},
    {"problem", "files", " resources executables attachments ", false},
    {"files", "resources", " file ", true},
    {"resources", "file", " path type for-types main stages assets ", true},
    {"problem", "assets", " checker interactor validator validators solutions ", true},
    {"assets", "checker", " name type source testset binary copy ", true},
    {"assets", "interactor", " source runs binary copy ", true},
    {"assets", "validators", " validator ", false},
    {"validators", "validator", " source testset binary copy ", false},
    {"assets", "solutions", " solution ", false},
    {"solutions", "solution", " tag source extra-tags binary note ", false},
};

static const ElementRule *find_rule(const char *parent, const char *name) {
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        if (strcmp(rules[i].parent, parent) == 0 && strcmp(rules[i].name, name) == 0) {
            return &rules[i];
        }
    }
    return NULL;
}

static bool is_known(const ElementRule *rule, const char *key) {
    for (Slice rest = slice_of(rule->known); rest.size;) {
        if (slice_equal(slice_cut(&rest, ' '), slice_of(key))) {
            return true;
        }
    }
    return strncmp(key, "xmlns", 5) == 0;
}

static void name_unused(const Polygon *polygon, const char *what) {
    unused_name_key(polygon->tree->arena, &polygon->problem->notes,
                    _("%s in problem.xml is not used"), what);
}

static bool check_element(const Polygon *polygon, const Node *element, const ElementRule *rule) {
    const Tree *tree = polygon->tree;
    for (size_t i = 0; rule && i < element->count; i++) {
        const Node *item = &element->items[i];
        if (is_known(rule, item->key.text)) {
            if (!check_element(polygon, item, find_rule(rule->name, item->key.text))) {
                return false;
            }
            continue;
        }
        const char *what = arena_format(tree->arena, _("`%s` of <%s>"), item->key.text, rule->name);
        if (rule->is_strict) {
            return reader_refuse(tree, item, what);
        }
        name_unused(polygon, what);
    }
    return true;
}

bool polygon_check_keys(const Polygon *polygon) {
    Arena *arena = polygon->tree->arena;
    if (!check_element(polygon, polygon->root, &rules[0])) {
        return false;
    }
    XML_EACH (property, node_get(polygon->root, "properties"), "property") {
        const char *name = xml_attribute(property, "name", "");
        if (strcmp(name, "tests-wellformed") != 0) {
            name_unused(polygon, arena_format(arena, _("the property `%s`"), name));
        }
    }
    return true;
}

const Node *polygon_require(const Polygon *polygon, const Node *element, const char *name) {
    const Node *node = node_get(element, name);
    if (!node) {
        error_fill_at(polygon->tree->error, element->key.place, _("<%s> has no `%s`"),
                      element->key.text, name);
        error_fill_remedy(polygon->tree->error, _("use the problem.xml that Polygon wrote"));
    }
    return node;
}
