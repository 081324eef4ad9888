#include "formats/common/name_table.h"

#include "base/digest.h"

#include <string.h>

NameTable name_table_new(Arena *arena, size_t count) {
    size_t size = count + count / 2 + 1;
    return (NameTable){ARENA_NEW(arena, NameSlot, size), size};
}

static NameSlot *slot_for(const NameTable *names, const char *name) {
    size_t index = digest_of(slice_of(name)).low % names->size;
    while (names->slots[index].name && strcmp(names->slots[index].name, name) != 0) {
        index = (index + 1) % names->size;
    }
    return &names->slots[index];
}

size_t name_table_add(NameTable *names, const char *name, size_t number) {
    NameSlot *slot = slot_for(names, name);
    if (!slot->name) {
        *slot = (NameSlot){name, number};
    }
    return slot->number;
}

size_t name_table_find(const NameTable *names, const char *name) {
    const NameSlot *slot = slot_for(names, name);
    return slot->name ? slot->number : SIZE_MAX;
}
