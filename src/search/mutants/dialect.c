#include "search/mutants/dialect.h"

#include "base/memory.h"
#include "base/path.h"

#include <string.h>
#include <strings.h>

static const Respelling C_LOGIC[] = {{"&& and", "||"},      {"|| or", "&&"}, {"==", "<="},
                                     {"==", ">="},          {"!=", "<"},     {"break", "continue"},
                                     {"continue", "break"}, {"while", "if"}, {0}};
static const Respelling PASCAL_LOGIC[] = {{"and", "or"},         {"or", "and"},         {"<>", "<"},
                                          {"break", "continue"}, {"continue", "break"}, {0}};
static const Respelling PYTHON_LOGIC[] = {{"and", "or"},
                                          {"or", "and"},
                                          {"==", "<="},
                                          {"==", ">="},
                                          {"!=", "<"},
                                          {"break", "continue"},
                                          {"continue", "break"},
                                          {"while", "if"},
                                          {"any", "all"},
                                          {"all", "any"},
                                          {0}};

static const Respelling C_TYPES[] = {{"long int64_t", "int"},
                                     {"uint64_t", "uint32_t"},
                                     {"__int128 __int128_t", "long long"},
                                     {"double", "float"},
                                     {0}};
static const Respelling JAVA_TYPES[] = {{"long", "int"}, {"double", "float"}, {0}};
static const Respelling PASCAL_TYPES[] = {{"int64", "longint"},
                                          {"qword", "longword"},
                                          {"longint", "smallint"},
                                          {"double extended real", "single"},
                                          {0}};

static const Respelling C_INFINITIES[] = {
    {"LLONG_MAX LONG_MAX LONG_LONG_MAX INT64_MAX", "1000000000LL"},
    {"LLONG_MIN LONG_MIN LONG_LONG_MIN INT64_MIN", "(-1000000000LL)"},
    {"INT_MAX INT32_MAX", "1000000"},
    {"INT_MIN INT32_MIN", "(-1000000)"},
    {0}};
static const Respelling JAVA_INFINITIES[] = {
    {"MAX_VALUE", "MAX_VALUE / 4096"}, {"MIN_VALUE", "MIN_VALUE / 4096"}, {0}};
static const Respelling PASCAL_INFINITIES[] = {{"maxlongint", "1000000"}, {0}};
static const Respelling NOTHING[] = {{0}};

static const Dialect DIALECTS[] = {
    {.syntax = SYNTAX_C,
     .extensions = ".c .cpp .cc .cxx .c++",
     .line_comment = "//",
     .block_comments = {{"/*", "*/"}},
     .never = "0",
     .remainder = "%",
     .inputs = "cin scanf fscanf getline fgets freopen fopen sync_with_stdio setprecision "
               "precision cerr assert static_assert",
     .outputs = "cout printf fprintf puts putchar",
     .logic = C_LOGIC,
     .types = C_TYPES,
     .infinities = C_INFINITIES},
    {.syntax = SYNTAX_JAVA,
     .extensions = ".java",
     .line_comment = "//",
     .block_comments = {{"/*", "*/"}},
     .never = "false",
     .remainder = "%",
     .inputs = "import package BufferedReader StringTokenizer Scanner PrintWriter readLine assert",
     .outputs = "print println printf flush close",
     .logic = C_LOGIC,
     .types = JAVA_TYPES,
     .infinities = JAVA_INFINITIES},
    {.syntax = SYNTAX_PASCAL,
     .extensions = ".pas .pp",
     .line_comment = "//",
     .block_comments = {{"{", "}"}, {"(*", "*)"}},
     .never = "false",
     .remainder = "mod",
     .inputs = "read readln assign reset rewrite close",
     .outputs = "write writeln",
     .logic = PASCAL_LOGIC,
     .types = PASCAL_TYPES,
     .infinities = PASCAL_INFINITIES},
    {.syntax = SYNTAX_PYTHON,
     .extensions = ".py .py3",
     .line_comment = "#",
     .never = "False",
     .remainder = "%",
     .inputs = "import input stdin stderr setrecursionlimit assert __name__",
     .outputs = "print stdout",
     .logic = PYTHON_LOGIC,
     .types = NOTHING,
     .infinities = NOTHING},
};

static bool is_listed(Slice text, const char *words, bool any_case) {
    for (Slice rest = slice_of(words); rest.size;) {
        Slice word = slice_cut(&rest, ' ');
        if (word.size == text.size &&
            (any_case ? strncasecmp : strncmp)(word.data, text.data, word.size) == 0) {
            return true;
        }
    }
    return false;
}

const Dialect *dialect_for(const char *path) {
    for (size_t i = 0; i < COUNT_OF(DIALECTS); i++) {
        if (is_listed(slice_of(path_extension(path)), DIALECTS[i].extensions, true)) {
            return &DIALECTS[i];
        }
    }
    return NULL;
}

bool dialect_among(const Dialect *dialect, Slice text, const char *words) {
    return is_listed(text, words, dialect->syntax == SYNTAX_PASCAL);
}
