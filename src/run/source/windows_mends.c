#include "run/source/windows_mends.h"

#include "base/translate.h"
#include "run/source/sources.h"
#include "run/source/windows_hints.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

typedef struct {
    Arena *arena;
    const Sources *sources;
    const char *messages;
    Buffer *notes;
} Mending;

// Functions that glibc's headers declare beyond the C standard, and that people use as variables.
static const char *const glibc_names[] = {"index", "rindex", "y0",     "y1",    "yn",   "j0",
                                          "j1",    "jn",     "gamma",  "link",  "pipe", "random",
                                          "pause", "sync",   "select", "alarm", "nice"};

// Lines that go before a source when the compiler makes a certain complaint. The last two are
// errors since gcc 14. They cannot be flags, since earlier versions do not know their names.
static const struct {
    const char *complaint;
    const char *line;
    const char *note;
} preludes[] = {
    {"'gets' was not declared", "extern \"C\" char *gets(char *);",
     NC_("stored", "`gets` left C++ in 2014: write `fgets` or `getline`")},
    {"[-Wreturn-mismatch]", "#pragma GCC diagnostic ignored \"-Wreturn-mismatch\"", NULL},
    {"[-Wdeclaration-missing-parameter-type]",
     "#pragma GCC diagnostic ignored \"-Wdeclaration-missing-parameter-type\"", NULL},
};

// Stands in for Pascal's unit. Checkers for Themis use it to enter the folders that they are given.
static const char windows_unit[] =
    "unit windows;\n"
    "interface\n"
    "const MAX_PATH = 260;\n"
    "function GetCurrentDirectoryW(size: LongWord; buffer: PWideChar): LongWord;\n"
    "function SetCurrentDirectoryW(path: PWideChar): LongBool;\n"
    "implementation\n"
    "function GetCurrentDirectoryW(size: LongWord; buffer: PWideChar): LongWord;\n"
    "var folder: AnsiString; wide: UnicodeString;\n"
    "begin\n"
    "  GetDir(0, folder);\n"
    "  wide := UTF8Decode(folder);\n"
    "  if Length(wide) >= size then exit(Length(wide) + 1);\n"
    "  Move(PWideChar(wide)^, buffer^, SizeOf(WideChar) * (Length(wide) + 1));\n"
    "  exit(Length(wide));\n"
    "end;\n"
    "function SetCurrentDirectoryW(path: PWideChar): LongBool;\n"
    "begin\n"
    "  {$I-} ChDir(UTF8Encode(UnicodeString(path)));\n"
    "  exit(IOResult = 0);\n"
    "end;\n"
    "end.\n";

// The name in an #include line, or an empty slice for any other line.
static Slice included_name(Slice line) {
    Slice rest = slice_trim(line);
    if (!slice_starts_with(rest, "#")) {
        return (Slice){0};
    }
    rest = slice_trim(slice_part(rest, 1, rest.size));
    if (!slice_starts_with(rest, "include")) {
        return (Slice){0};
    }
    rest = slice_trim(slice_part(rest, strlen("include"), rest.size));
    if (!slice_starts_with(rest, "<") && !slice_starts_with(rest, "\"")) {
        return (Slice){0};
    }
    char closing = rest.data[0] == '<' ? '>' : '"';
    rest = slice_part(rest, 1, rest.size);
    return slice_cut(&rest, closing);
}

// What to include in place of a header that the compiler did not find. Null to leave it.
static const char *header_here(const Mending *mending, Slice written) {
    char *name = arena_copy(mending->arena, written);
    if (!strstr(mending->messages, arena_format(mending->arena, " %s: No such file", name))) {
        return NULL;
    }
    // These two are mostly included out of habit. A program that does call them still fails.
    if (strcasecmp(name, "windows.h") == 0 || strcasecmp(name, "conio.h") == 0) {
        return "stdlib.h";
    }
    for (char *slash = strchr(name, '\\'); slash; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    // A header that is none of the program's files is the system's, and those are in lower case.
    const RunFile *file = sources_find_in_any_case(mending->sources, name);
    if (file) {
        name = arena_string(mending->arena, file->name);
    } else {
        for (char *letter = name; *letter; letter++) {
            *letter = (char)tolower((unsigned char)*letter);
        }
    }
    if (slice_equal(written, slice_of(name))) {
        return NULL;
    }
    windows_hints_add(mending->notes,
                      NC_("stored", "Linux heeds letter case and takes only `/` in the name of "
                                    "a header: write it as in `<sys/types.h>`"));
    return name;
}

static void mend_includes(const Mending *mending, Slice text, Buffer *out) {
    size_t copied = 0;
    for (Slice rest = text; rest.size;) {
        Slice written = included_name(slice_cut(&rest, '\n'));
        const char *name = written.size ? header_here(mending, written) : NULL;
        if (name) {
            size_t start = (size_t)(written.data - text.data);
            buffer_add(out, slice_part(text, copied, start));
            buffer_add_text(out, name);
            copied = start + written.size;
        }
    }
    buffer_add(out, slice_part(text, copied, text.size));
}

static bool in_word(char c) {
    return isalnum((unsigned char)c) || c == '_' || c == '$' || (unsigned char)c >= 0x80;
}

// The size of the text up to the end of the first `end` at or after `from`, or else all of it.
static size_t size_through(Slice text, size_t from, const char *end) {
    const char *found = memmem(text.data + from, text.size - from, end, strlen(end));
    return found ? (size_t)(found - text.data) + strlen(end) : text.size;
}

// The size of the comment, literal, word, number or single character that C or C++ text starts
// with.
static size_t token_size(Arena *arena, Slice text) {
    char first = text.data[0];
    size_t size = 1;
    if (slice_starts_with(text, "//") || slice_starts_with(text, "/*")) {
        return size_through(text, 2, text.data[1] == '/' ? "\n" : "*/");
    }
    if (first == '"' || first == '\'') {
        while (size < text.size && text.data[size] != first && text.data[size] != '\n') {
            size += text.data[size] == '\\' ? 2 : 1;
        }
        return MIN(size + 1, text.size);
    }
    // A number may hold apostrophes, as 1'000 does.
    while (in_word(first) && size < text.size &&
           (in_word(text.data[size]) || (char_is_digit(first) && text.data[size] == '\''))) {
        size++;
    }
    Slice after = slice_part(text, size, size + 18);
    if (text.data[size - 1] == 'R' && slice_starts_with(after, "\"")) {
        // A raw string: R"tag(...)tag".
        after = slice_part(after, 1, after.size);
        Slice tag = slice_cut(&after, '(');
        return size_through(text, size, arena_format(arena, ")%.*s\"", SLICE_ARGS(tag)));
    }
    return size;
}

// Gives the program's own `name` another name, wherever it is a word of the code.
static void rename_word(const Mending *mending, const char *name, Slice text, Buffer *out) {
    while (text.size) {
        Slice token = slice_part(text, 0, token_size(mending->arena, text));
        buffer_add(out, token);
        if (slice_equal(token, slice_of(name))) {
            buffer_add_text(out, "_of_program");
        }
        text = slice_part(text, token.size, text.size);
    }
}

// gcc writes 'int index' or 'int index [9]' in C++, and 'index' in C.
static bool clashes(const Mending *mending, const char *name) {
    for (Slice rest = slice_of(mending->messages); rest.size;) {
        Slice line = slice_cut(&rest, '\n');
        if (!slice_contains(line, "redeclared as different kind")) {
            continue;
        }
        slice_cut(&line, '\'');
        for (Slice declared = slice_cut(&line, '\''); declared.size;) {
            if (slice_equal(slice_cut(&declared, ' '), slice_of(name))) {
                return true;
            }
        }
    }
    return false;
}

static Slice keep_text(Arena *arena, Buffer *text) {
    Slice kept = {arena_copy(arena, buffer_slice(text)), text->size};
    text->size = 0;
    return kept;
}

static Slice mend_c(const Mending *mending, Slice text) {
    Arena *arena = mending->arena;
    SCOPED_BUFFER Buffer out = {0};
    for (size_t i = 0; i < COUNT_OF(preludes); i++) {
        if (strstr(mending->messages, preludes[i].complaint) &&
            !slice_contains(text, preludes[i].line)) {
            buffer_format(&out, "%s\n#line 1\n", preludes[i].line);
            windows_hints_add(mending->notes, preludes[i].note);
        }
    }
    mend_includes(mending, text, &out);
    text = keep_text(arena, &out);
    for (size_t i = 0; i < COUNT_OF(glibc_names); i++) {
        if (clashes(mending, glibc_names[i])) {
            rename_word(mending, glibc_names[i], text, &out);
            text = keep_text(arena, &out);
            windows_hints_add(
                mending->notes,
                arena_format(
                    arena,
                    NC_("stored", "`%s` is a library function on Linux: choose another name"),
                    glibc_names[i]));
        }
    }
    return text;
}

bool windows_mend(Arena *arena, Sources *sources, const char *messages, Buffer *notes) {
    const Language *language = sources->language;
    const Mending mending = {arena, sources, messages, notes};
    RunFile *files = ARENA_NEW(arena, RunFile, sources->file_count + 1);
    bool changed = false;
    for (size_t i = 0; i < sources->file_count; i++) {
        files[i] = sources->files[i];
        if (language->c_family && (words_have_extension(language->extensions, files[i].name) ||
                                   words_have_extension(language->headers, files[i].name))) {
            files[i].data = mend_c(&mending, files[i].data);
            changed = changed || !slice_equal(files[i].data, sources->files[i].data);
        }
    }
    // A program that calls more of Windows than this unit has still fails.
    if (strcasestr(messages, "Can't find unit windows ") &&
        !sources_find_in_any_case(sources, "windows.pas")) {
        files[sources->file_count++] = (RunFile){"windows.pas", slice_of(windows_unit)};
        windows_hints_add(
            notes, NC_("stored", "the unit in `uses windows` exists only on Windows: remove it"));
        changed = true;
    }
    sources->files = files;
    return changed;
}
