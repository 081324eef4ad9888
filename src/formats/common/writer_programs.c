// Copies programs into a package, and makes those that the other judge needs.
#include "base/file.h"
#include "base/install.h"
#include "base/path.h"
#include "base/text.h"
#include "base/translate.h"
#include "formats/common/tree.h"
#include "formats/common/writer.h"

#include <stdlib.h>
#include <string.h>

enum { SOURCE_LIMIT = 16 << 20, HEADER_LIMIT = 500 };

typedef struct {
    const Writer *writer;
    const char *folder;
    ProgramCopy *copy;
} Copying;

bool writer_is_c(const Languages *languages, const char *path) {
    const Language *language = languages_for_file(languages, path);
    return language && language->c_family && file_kind(path) == FILE_REGULAR;
}

bool writer_mentions(const char *program, const char *text) {
    SCOPED_ARENA Arena arena = {0};
    Error ignored;
    Listing listing;
    if (file_kind(program) != FILE_FOLDER) {
        const Source *source = file_read_source(&arena, program, SOURCE_LIMIT, &ignored);
        return source && slice_contains(source->text, text);
    }
    folder_list(&arena, program, &listing, &ignored);
    for (size_t i = 0; i < listing.count; i++) {
        if (listing.entries[i].kind == FILE_REGULAR &&
            writer_mentions(path_join(&arena, program, listing.entries[i].name), text)) {
            return true;
        }
    }
    return false;
}

// Appends a file of setjudge's own data folder.
static bool add_installed_file(const Writer *writer, const char *name, Buffer *text) {
    const char *path = install_data_path(writer->arena, name);
    const Source *source = file_read_source(writer->arena, path, SOURCE_LIMIT, writer->error);
    if (!source) {
        writer->error->fault = FAULT_JUDGE;
        return error_remedy(writer->error, _("install setjudge again"));
    }
    buffer_add(text, source->text);
    return true;
}

bool writer_template(const Writer *writer, const char *name, Buffer *text) {
    return add_installed_file(writer, path_join(writer->arena, "data/export", name), text);
}

bool writer_fill_template(const Writer *writer, const char *name, const char *marker, Slice filling,
                          Buffer *text) {
    SCOPED_BUFFER Buffer template = {0};
    if (!writer_template(writer, name, &template)) {
        return false;
    }
    const char *start = buffer_string(&template);
    const char *place = strstr(start, marker);
    if (!place) {
        error_set(writer->error, FAULT_JUDGE, "the template data/export/%s is damaged", name);
        return error_remedy(writer->error, _("install setjudge again"));
    }
    buffer_add(text, (Slice){start, (size_t)(place - start)});
    buffer_add(text, filling);
    buffer_add_text(text, place + strlen(marker));
    return true;
}

static bool copy_source(const Copying *copying, const char *path, const char *name, bool is_main);

// The name in a line such as `#include "testlib.h"`, or null.
static const char *included_name(Arena *arena, Slice line) {
    line = slice_trim(line);
    if (!slice_starts_with(line, "#")) {
        return NULL;
    }
    line = slice_trim(slice_part(line, 1, line.size));
    if (!slice_starts_with(line, "include")) {
        return NULL;
    }
    line = slice_trim(slice_part(line, strlen("include"), line.size));
    char closing = slice_starts_with(line, "<") ? '>' : '"';
    line = slice_part(line, 1, line.size);
    return arena_copy(arena, slice_cut(&line, closing));
}

// Copies the headers that `text` includes, and theirs in turn. `path` is where the text was read,
// and `name` what it is called in the package.
static bool copy_headers(const Copying *copying, const char *path, const char *name, Slice text) {
    Arena *arena = copying->writer->arena;
    const ProgramCopy *copy = copying->copy;
    while (text.size && copy->file_count < HEADER_LIMIT) {
        const char *header = included_name(arena, slice_cut(&text, '\n'));
        if (!header || header[0] == '/' || strstr(header, "..")) {
            continue;
        }
        const char *found =
            file_find_any_case(arena, path_join(arena, path_parent(arena, path), header));
        const char *shared = copying->writer->export->languages->shared_headers;
        if (!found && shared) {
            found = file_find_any_case(arena, path_join(arena, shared, header));
        }
        const char *real = found ? file_real_path(arena, found) : NULL;
        // As when setjudge compiles it, a source may include only files with a header's extension.
        bool is_new = real && file_kind(real) == FILE_REGULAR &&
                      languages_is_header(copying->writer->export->languages, real);
        header = path_join(arena, path_parent(arena, name), header);
        for (size_t i = 0; i < copy->file_count && is_new; i++) {
            is_new = strcmp(copy->files[i], header) != 0;
        }
        if (is_new && !copy_source(copying, found, header, false)) {
            return false;
        }
    }
    return true;
}

static bool copy_source(const Copying *copying, const char *path, const char *name, bool is_main) {
    const Writer *writer = copying->writer;
    ProgramCopy *copy = copying->copy;
    const Source *source = file_read_source(writer->arena, path, SOURCE_LIMIT, writer->error);
    if (!source) {
        return false;
    }
    Buffer text = {0};
    buffer_add(&text, is_main ? copy->before : (Slice){0});
    buffer_add(&text, source->text);
    buffer_add(&text, is_main ? copy->after : (Slice){0});
    *ARENA_PUSH(writer->arena, copy->files, copy->file_count) = name;
    return writer_add_text(writer, path_join(writer->arena, copying->folder, name), text) &&
           copy_headers(copying, path, name, source->text);
}

static bool copy_visited(void *context, const Visit *visit) {
    const Copying *copying = context;
    const Writer *writer = copying->writer;
    SCOPED_BUFFER Buffer bytes = {0};
    const char *name = path_join(writer->arena, visit->folder, visit->name);
    const char *path = path_join(writer->arena, copying->copy->path, name);
    return file_kind(path) != FILE_REGULAR ||
           (file_read(path, SOURCE_LIMIT, &bytes, writer->error) &&
            staging_add(writer->staging, path_join(writer->arena, copying->folder, name),
                        buffer_slice(&bytes)));
}

bool writer_copy_program(const Writer *writer, const char *folder, ProgramCopy *copy) {
    Copying copying = {writer, folder, copy};
    Tree tree;
    if (file_kind(copy->path) != FILE_FOLDER) {
        return copy_source(&copying, copy->path, copy->name, true);
    }
    return tree_open(writer->arena, copy->path, (PackageContext){0}, writer->error, &tree) &&
           tree_walk(&tree, copy->path, copy_visited, &copying);
}

// The names that data/export/compare.c knows, and bridge.c with BRIDGE_ before them.
static const char *protocol_macro(Protocol protocol) {
    switch (protocol) {
    case PROTOCOL_TESTLIB:
        return "TESTLIB";
    case PROTOCOL_KATTIS:
        return "KATTIS";
    case PROTOCOL_THEMIS:
        return "THEMIS";
    case PROTOCOL_CMS:
        return "CMS";
    case PROTOCOL_COCI:
    case PROTOCOL_PEG:
        break; // no writer asks for these
    }
    abort();
}

// Appends the text as a string in C.
static void add_literal(Buffer *text, const char *value) {
    buffer_add_char(text, '"');
    for (const char *c = value; *c; c++) {
        if ((unsigned char)*c < ' ' || strchr("\"\\?", *c)) {
            buffer_format(text, "\\%03o", *c);
        } else {
            buffer_add_char(text, *c);
        }
    }
    buffer_add_char(text, '"');
}

// The other judge builds the program with flags of its own, so the macros that its package defines,
// such as the -DCMS that switches some versions of testlib, go into the source.
static void add_macros(const Writer *writer, const Tool *tool, Buffer *text) {
    const Language *language = languages_for_file(writer->export->languages, tool->path);
    Words flags = language ? language_flags(writer->arena, language, tool->build.flag_sets) : NULL;
    if (flags && tool->build.flags) {
        flags = words_join(writer->arena, flags, tool->build.flags);
    }
    for (; flags && *flags; flags++) {
        if (slice_starts_with(slice_of(*flags), "-D")) {
            Slice value = slice_of(*flags + 2);
            Slice name = slice_cut(&value, '=');
            buffer_format(text, "#undef %.*s\n#define %.*s %s\n", SLICE_ARGS(name),
                          SLICE_ARGS(name), value.size ? value.data : "1");
        }
    }
}

// Puts the bridge before and after the source.
static bool add_bridge(const Writer *writer, Bridge bridge, ProgramCopy *copy) {
    const Tool *tool = bridge.interactor ? bridge.interactor : &bridge.checker->program;
    double scale = bridge.checker->score_scale;
    bool has_scale = scale > 0 || (scale < 0 && tool->protocol == PROTOCOL_KATTIS);
    SCOPED_BUFFER Buffer text = {0};
    add_macros(writer, tool, &text);
    buffer_format(&text,
                  "#define BRIDGE_FROM BRIDGE_%s\n#define BRIDGE_TO BRIDGE_%s\n"
                  "#define BRIDGE_INTERACTIVE %d\n#define BRIDGE_SCALE %.17g\n",
                  protocol_macro(tool->protocol), protocol_macro(bridge.to),
                  bridge.interactor != NULL, has_scale ? scale : 1);
    buffer_add_text(&text, "#define BRIDGE_INPUT_NAME ");
    add_literal(&text, bridge.input_name ? bridge.input_name : "");
    buffer_add_text(&text, "\n#define BRIDGE_OUTPUT_NAME ");
    add_literal(&text, bridge.output_name ? bridge.output_name : "");
    buffer_add_text(&text, "\n#define BRIDGE_MORE_ARGUMENTS ");
    for (Words word = tool->arguments; word && *word; word++) {
        add_literal(&text, *word);
        buffer_add_char(&text, ',');
    }
    buffer_add_text(&text, "\n\n");
    if (!writer_template(writer, "bridge.c", &text)) {
        return false;
    }
    buffer_add_text(&text, "\n#line 1\n");
    copy->before = (Slice){arena_copy(writer->arena, buffer_slice(&text)), text.size};
    copy->after = slice_of("\n#ifdef __cplusplus\nbool bridge_started = bridge_run();\n#endif\n");
    return true;
}

bool writer_copy_bridged(const Writer *writer, const char *folder, ProgramCopy *copy,
                         Bridge bridge) {
    return add_bridge(writer, bridge, copy) && writer_copy_program(writer, folder, copy);
}

const char *writer_find_scale_obstacle(const Problem *problem, const Tool *tool) {
    if (!tool->path || tool->protocol != PROTOCOL_TESTLIB || !problem->checker.partial) {
        return NULL;
    }
    for (size_t i = 0; i < problem->entry_count; i++) {
        if (problem_checker(problem, &problem->entries[i])->score_scale !=
            problem->checker.score_scale) {
            return _("a testlib checker that gives each test points out of its own total");
        }
    }
    return NULL;
}

static const char *comparison_macro(Comparison comparison) {
    switch (comparison) {
    case COMPARE_TOKENS:
        return "MATCH_TOKENS";
    case COMPARE_LINES:
        return "MATCH_LINES";
    case COMPARE_EXACT:
        return "MATCH_EXACT";
    case COMPARE_FILLED_LINES:
        return "MATCH_FILLED_LINES";
    }
    abort();
}

bool writer_add_comparer(const Writer *writer, const char *path, Protocol protocol,
                         const char *output_name) {
    static const char marker[] = "#include \"../../src/trial/compare_core.h\"\n";
    SCOPED_BUFFER Buffer comparison = {0};
    if (!add_installed_file(writer, "src/trial/compare_core.h", &comparison)) {
        return false;
    }
    const Checker *checker = &writer->problem->checker;
    SCOPED_BUFFER Buffer text = {0};
    buffer_format(&text,
                  "#define PROTOCOL %s\n#define COMPARISON %s\n#define IGNORE_CASE %d\n"
                  "#define TOLERANT %d\n#define ABSOLUTE_TOLERANCE %.17g\n"
                  "#define RELATIVE_TOLERANCE %.17g\n#define OUTPUT_NAME ",
                  protocol_macro(protocol), comparison_macro(checker->comparison),
                  checker->ignore_case, checker->tolerant, checker->absolute_tolerance,
                  checker->relative_tolerance);
    add_literal(&text, output_name);
    buffer_add_text(&text, "\n\n");
    return writer_fill_template(writer, "compare.c", marker, buffer_slice(&comparison), &text) &&
           staging_add(writer->staging, path, buffer_slice(&text));
}
