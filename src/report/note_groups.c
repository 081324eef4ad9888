#include "report/note_groups.h"

#include "base/buffer.h"
#include "base/translate.h"
#include "problem/silence.h"

#include <string.h>

static NoteGroup *group_for(Arena *arena, NoteGroups *groups, const Note *note) {
    for (size_t i = 0; note->kind <= NOTE_WARNING && i < groups->count; i++) {
        if (groups->items[i].kind == note->kind && strcmp(groups->items[i].code, note->code) == 0) {
            return &groups->items[i];
        }
    }
    NoteGroup *group = ARENA_PUSH(arena, groups->items, groups->count);
    *group = (NoteGroup){.kind = note->kind, .code = note->code};
    return group;
}

NoteGroups note_groups(Arena *arena, const Notes *notes, NoteKind first, NoteKind last) {
    NoteGroups groups = {0};
    for (NoteKind kind = first; kind <= last; kind++) {
        for (size_t i = 0; i < notes->count; i++) {
            if (notes->items[i].kind == kind) {
                NoteGroup *group = group_for(arena, &groups, &notes->items[i]);
                *ARENA_PUSH(arena, group->notes, group->count) = notes->items[i];
            }
        }
    }
    return groups;
}

const char *note_group_tag(Arena *arena, const NoteGroup *group) {
    bool with_code = group->kind == NOTE_WARNING && code_is_silenceable(group->code);
    if (group->count == 1) {
        return with_code ? arena_format(arena, "[%s]", group->code) : "";
    }
    const char *times =
        arena_format(arena, ngettext_("%zu time", "%zu times", group->count), group->count);
    return with_code ? arena_format(arena, "[%s, %s]", group->code, times)
                     : arena_format(arena, "[%s]", times);
}

const char *notes_describe_silenced(Arena *arena, const Notes *notes) {
    Notes silenced = {.items = notes->silenced, .count = notes->silenced_count};
    NoteGroups groups = note_groups(arena, &silenced, NOTE_WARNING, NOTE_WARNING);
    if (groups.count == 0) {
        return NULL;
    }
    SCOPED_BUFFER Buffer codes = {0};
    for (size_t i = 0; i < groups.count; i++) {
        buffer_format(&codes, "%s%s", i ? ", " : "", groups.items[i].code);
    }
    return arena_format(
        arena,
        ngettext_("%zu warning is silenced: %s", "%zu warnings are silenced: %s", silenced.count),
        silenced.count, buffer_string(&codes));
}
