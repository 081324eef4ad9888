#include "formats/themis/settings.h"

#include "base/text.h"
#include "base/translate.h"

#include <expat.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#define ZLIB_CONST
#include <zlib.h>

#define MOST_MARK 1e9
#define MOST_SECONDS 3600.0
#define MOST_MEGABYTES 1048576.0

const ThemisEvaluator themis_evaluators[] = {
    {"C1LinesWordsIgnoreCase.dll", COMPARE_LINES, true},
    {"C2LinesWordsCase.dll", COMPARE_LINES, false},
    {"C3WordsIgnoreCase.dll", COMPARE_TOKENS, true},
    {"C4WordsCase.dll", COMPARE_TOKENS, false},
    {"C5Binary.dll", COMPARE_EXACT, false},
};

typedef struct {
    Arena *arena;
    const char *path;
    ThemisSettings *settings;
    Error *error;
    XML_Parser parser;
    bool failed;
} Parsing;

static bool damaged(const char *path, const char *cause, Error *error) {
    error_in(error, path, _("these are not settings of Themis: %s"), cause);
    return error_remedy(error, _("save the task's settings again in Themis, or delete this file to "
                                 "use the defaults"));
}

static bool inflate_all(Slice bytes, Buffer *text) {
    z_stream stream = {.next_in = (const Bytef *)bytes.data, .avail_in = (uInt)bytes.size};
    int status = inflateInit(&stream);
    while (status == Z_OK && text->size <= THEMIS_SETTINGS_LIMIT) {
        stream.avail_out = 64 * KIB;
        stream.next_out = (Bytef *)buffer_reserve(text, stream.avail_out);
        status = inflate(&stream, Z_NO_FLUSH);
        text->size = stream.total_out;
    }
    inflateEnd(&stream);
    return status == Z_STREAM_END;
}

static char *attribute(const Parsing *parsing, const char **attributes, const char *name) {
    while (*attributes && strcasecmp(attributes[0], name) != 0) {
        attributes += 2;
    }
    return arena_copy(parsing->arena, slice_trim(slice_of(*attributes ? attributes[1] : "")));
}

static void refuse_value(Parsing *parsing, const char *name, const char *text) {
    parsing->failed = true;
    error_in(parsing->error, parsing->path, _("%s cannot be `%s`"), name,
             text_printable(parsing->arena, slice_of(text), 80));
    error_remedy(parsing->error, _("correct it in the task's settings in Themis"));
}

static double number(Parsing *parsing, const char **attributes, const char *name, double least,
                     double most) {
    char *text = attribute(parsing, attributes, name);
    // Windows in Vietnamese has a decimal comma, as in 0,5.
    char *comma = strchr(text, ',');
    if (comma) {
        *comma = '.';
    }
    char *end = NULL;
    double value = *text ? strtod(text, &end) : -1;
    if ((end && *end) || !(value == -1 || (value >= least && value <= most))) {
        refuse_value(parsing, name, text);
    }
    return value;
}

static bool flag(Parsing *parsing, const char **attributes, const char *name) {
    const char *text = attribute(parsing, attributes, name);
    bool on = strcasecmp(text, "true") == 0 || strcmp(text, "1") == 0;
    if (!on && *text && strcasecmp(text, "false") != 0 && strcmp(text, "0") != 0) {
        refuse_value(parsing, name, text);
    }
    return on;
}

static ThemisCase read_case(Parsing *parsing, const char **attributes) {
    return (ThemisCase){attribute(parsing, attributes, "Name"),
                        number(parsing, attributes, "Mark", 0, MOST_MARK),
                        number(parsing, attributes, "TimeLimit", 0.001, MOST_SECONDS),
                        number(parsing, attributes, "MemoryLimit", 0.001, MOST_MEGABYTES)};
}

// Anything that Themis is not known to write might change a score, so it is refused.
static void refuse_unknown(Parsing *parsing, const char *name) {
    parsing->failed = true;
    error_in(parsing->error, parsing->path, _("the setting `%s` is not supported"),
             text_printable(parsing->arena, slice_of(name), 80));
    error_remedy(parsing->error,
                 _("save the task's settings again in Themis, or describe it in a problem file"));
}

static void expect_attributes(Parsing *parsing, const char **attributes, const char *const *known) {
    for (; *attributes; attributes += 2) {
        const char *const *name = known;
        while (*name && strcasecmp(*name, attributes[0]) != 0) {
            name++;
        }
        if (!*name && strncmp(attributes[0], "xmlns", 5) != 0) {
            refuse_unknown(parsing, attributes[0]);
        }
    }
}

static void start_element(void *context, const char *name, const char **attributes) {
    static const char *const of_test[] = {"Name", "Mark", "TimeLimit", "MemoryLimit", NULL};
    static const char *const of_task[] = {"Name",          "Mark",       "TimeLimit", "MemoryLimit",
                                          "InputFile",     "OutputFile", "UseStdIn",  "UseStdOut",
                                          "EvaluatorName", NULL};
    Parsing *parsing = context;
    ThemisSettings *settings = parsing->settings;
    if (strcasecmp(name, "TestCase") == 0) {
        expect_attributes(parsing, attributes, of_test);
        ThemisCase test = read_case(parsing, attributes);
        *ARENA_PUSH(parsing->arena, settings->cases, settings->case_count) = test;
    } else if (strcasecmp(name, "ExamInformation") == 0) {
        expect_attributes(parsing, attributes, of_task);
        settings->task = read_case(parsing, attributes);
        settings->input_file = attribute(parsing, attributes, "InputFile");
        settings->output_file = attribute(parsing, attributes, "OutputFile");
        settings->evaluator = attribute(parsing, attributes, "EvaluatorName");
        settings->uses_stdin = flag(parsing, attributes, "UseStdIn");
        settings->uses_stdout = flag(parsing, attributes, "UseStdOut");
    } else {
        refuse_unknown(parsing, name);
    }
}

// Themis never writes a DOCTYPE, and the entities in one could expand a small file enormously.
static void refuse_doctype(void *context, const char *name, const char *system, const char *public,
                           int internal) {
    (void)name, (void)system, (void)public, (void)internal;
    XML_StopParser(((Parsing *)context)->parser, XML_FALSE);
}

bool themis_settings_parse(Arena *arena, const char *path, Slice bytes, ThemisSettings *settings,
                           Error *error) {
    SCOPED_BUFFER Buffer text = {0};
    *settings = (ThemisSettings){0};
    // The first byte of a zlib stream names its method.
    bool compressed = bytes.size > 0 && (bytes.data[0] & 0x8f) == Z_DEFLATED;
    if (!compressed) {
        buffer_add(&text, bytes);
    } else if (!inflate_all(bytes, &text)) {
        return damaged(path, _("the file is cut short, damaged or over 16 MiB"), error);
    }
    text_normalize(&text);
    Parsing parsing = {arena, path, settings, error, XML_ParserCreate("UTF-8"), false};
    XML_SetUserData(parsing.parser, &parsing);
    XML_SetStartElementHandler(parsing.parser, start_element);
    XML_SetStartDoctypeDeclHandler(parsing.parser, refuse_doctype);
    Slice xml = slice_trim(slice_of(buffer_string(&text)));
    bool parsed = XML_Parse(parsing.parser, xml.data, (int)xml.size, XML_TRUE) == XML_STATUS_OK;
    const char *cause = XML_ErrorString(XML_GetErrorCode(parsing.parser));
    XML_ParserFree(parsing.parser);
    if (!parsed || !settings->evaluator) {
        return damaged(
            path, parsed ? _("there is no ExamInformation") : translate_library_text(cause), error);
    }
    return !parsing.failed;
}

static void print_text(Buffer *xml, const char *name, const char *text) {
    buffer_format(xml, " %s=\"", name);
    for (; *text; text++) {
        if (strchr("&<>\"", *text)) {
            buffer_format(xml, "&#%d;", *text);
        } else {
            buffer_add_char(xml, *text);
        }
    }
    buffer_add_char(xml, '"');
}

static void print_figures(Buffer *xml, const ThemisCase *test) {
    buffer_format(xml, " Mark=\"%.15g\" TimeLimit=\"%.15g\" MemoryLimit=\"%.15g\"", test->mark,
                  test->seconds, test->megabytes);
}

void themis_settings_print(const ThemisSettings *settings, Buffer *out) {
    SCOPED_BUFFER Buffer xml = {0};
    buffer_add_text(&xml, "<ExamInformation");
    print_text(&xml, "Name", settings->task.name);
    print_text(&xml, "InputFile", settings->input_file);
    print_text(&xml, "UseStdIn", settings->uses_stdin ? "true" : "false");
    print_text(&xml, "OutputFile", settings->output_file);
    print_text(&xml, "UseStdOut", settings->uses_stdout ? "true" : "false");
    print_text(&xml, "EvaluatorName", settings->evaluator);
    print_figures(&xml, &settings->task);
    buffer_add_char(&xml, '>');
    for (size_t i = 0; i < settings->case_count; i++) {
        buffer_add_text(&xml, "<TestCase");
        print_text(&xml, "Name", settings->cases[i].name);
        print_figures(&xml, &settings->cases[i]);
        buffer_add_text(&xml, "/>");
    }
    buffer_add_text(&xml, "</ExamInformation>\r\n");
    uLongf size = compressBound(xml.size);
    // With that much room, only a lack of memory can fail.
    if (compress((Bytef *)buffer_reserve(out, size), &size, (const Bytef *)xml.data, xml.size)) {
        abort();
    }
    out->size += size;
}
