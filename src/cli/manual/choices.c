#include "cli/manual/choices.h"

#include "cli/commands.h"
#include "formats/registry.h"
#include "problem/bundled.h"

#include <string.h>

static void add_word(Arena *arena, Offer *offer, const char *word) {
    offer->words = arena_format(arena, "%s%s%s", offer->words, offer->words[0] ? " " : "", word);
}

// A placeholder in small letters, such as "vi|en", lists the values themselves.
static Offer offer_of_placeholder(Arena *arena, const char *placeholder) {
    Offer offer = {.words = ""};
    Slice rest = slice_of(placeholder);
    offer.files = slice_contains(rest, "FILE") || slice_contains(rest, "DIR") ||
                  slice_contains(rest, "PATH") || slice_contains(rest, "COMMAND");
    while (rest.size && rest.data[0] >= 'a') {
        add_word(arena, &offer, arena_copy(arena, slice_cut(&rest, '|')));
    }
    return offer;
}

bool choices_gather(Arena *arena, Choices *choices, Error *error) {
    Languages languages = {0};
    if (!languages_load(arena, &languages, error)) {
        return false;
    }
    Offer *values = choices->values;
    for (Option option = OPTION_END; option < OPTION_COUNT; option++) {
        values[option] = offer_of_placeholder(arena, option_spec(option)->value);
    }
    for (size_t i = 0; i < languages.count; i++) {
        add_word(arena, &values[OPTION_LANGUAGE], languages.items[i].name);
    }
    for (Isolation mode = ISOLATION_AUTO; mode < ISOLATION_NONE; mode++) {
        add_word(arena, &values[OPTION_ISOLATION], isolation_name(mode));
    }
    for (const Format *const *format = registry_formats; *format; format++) {
        for (Words name = (*format)->export_names; name && *name; name++) {
            add_word(arena, &values[OPTION_TO], *name);
        }
    }
    Offer problems = {.words = ""};
    for (Words name = bundled_problems(arena); *name; name++) {
        add_word(arena, &problems, *name);
    }
    choices->bundled_problems = problems.words;
    return true;
}

Offer choices_of_operands(const Choices *choices, const Command *command) {
    if (command == &cache_command) {
        return (Offer){.words = "clear"};
    }
    return (Offer){.words = strstr(command->operands, "PROBLEM") ? choices->bundled_problems : "",
                   .files = command->most_operands > 0};
}
