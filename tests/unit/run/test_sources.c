#include "base/install.h"
#include "base/path.h"
#include "run/source/java.h"
#include "run/source/sources.h"
#include "run/source/windows_hints.h"
#include "run/source/windows_mends.h"
#include "tests/unit/run/rig.h"

#include <unistd.h>

static bool gather(Rig *rig, const char *name, Sources *sources) {
    Languages *languages = ARENA_NEW(&rig->arena, Languages, 1);
    const char *bundled = install_data_path(&rig->arena, "configs/languages.yaml");
    require(languages_read(&rig->arena, bundled, languages, &rig->error));
    const char *path = path_join(&rig->arena, rig->folder, name);
    return sources_gather(&rig->arena, languages, NULL, path, sources, &rig->error);
}

static const char *gathered_names(Rig *rig, const char *name) {
    Sources sources;
    require(gather(rig, name, &sources));
    const char *names = "";
    for (size_t i = 0; i < sources.file_count; i++) {
        names = arena_format(&rig->arena, "%s[%s]", names, sources.files[i].name);
    }
    return names;
}

static void only_named_headers_are_gathered(void **state) {
    static const char *const cases[][2] = {
        {"#include <stdio.h>\n", ""},
        {"#include \"a.h\"\n", "[a.h]"},
        {"#include<a.h>", "[a.h]"},
        {"#include \"./a.h\"\n#include \"a.h\"\n", "[a.h]"},
        {"#define NAME \"my lib.hpp\"\n#include NAME\n", "[my lib.hpp]"},
        {"#include \"A.H\"\n", "[A.H][a.h]"},
        {"#include \"lib/b.h\"\n", "[lib/b.h][lib/c.h][a.h]"},
        {"#include \"1.ans\"\n#include \"other.cpp\"\n", ""},
        {"#include \"../outside.h\"\n#include \"lib/../../outside.h\"\n", ""},
        {"#include \"answer.h\"\n", ""},
    };
    Rig *rig = *state;
    rig_write(rig, "outside.h", "");
    rig_write(rig, "p/a.h", "#include \"a.h\"\n");
    rig_write(rig, "p/my lib.hpp", "");
    rig_write(rig, "p/lib/b.h", "#include \"c.h\"\n#include \"../a.h\"\n");
    rig_write(rig, "p/lib/c.h", "");
    rig_write(rig, "p/other.cpp", "");
    const char *answer = rig_write(rig, "p/1.ans", "42");
    require(symlink(answer, path_join(&rig->arena, rig->folder, "p/answer.h")) == 0);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rig_write(rig, "p/x.cpp", cases[i][0]);
        assert_string_equal(gathered_names(rig, "p/x.cpp"),
                            arena_format(&rig->arena, "[source.cpp]%s", cases[i][1]));
    }
    rig_write(rig, "p/k.inc", "");
    rig_write(rig, "p/x.pas", "{$I k.inc}{$I 1.ans}");
    assert_string_equal(gathered_names(rig, "p/x.pas"), "[source.pas][k.inc]");
}

static void a_folder_is_one_program(void **state) {
    Rig *rig = *state;
    rig_write(rig, "v/a.py", "");
    rig_write(rig, "v/main.py", "");
    rig_write(rig, "v/words.txt", "");
    rig_write(rig, "v/.git/config", "");
    Sources sources;
    require(gather(rig, "v", &sources));
    assert_string_equal(sources.main, "./main.py");
    assert_string_equal(gathered_names(rig, "v"), "[a.py][main.py][words.txt]");
    rig_write(rig, "v/b.c", "");
    assert_false(gather(rig, "v", &sources));
    assert_contains(rig->error.cause, "both python and c");
    rig_write(rig, "w/build", "");
    assert_false(gather(rig, "w", &sources));
    assert_contains(rig->error.cause, "`build` script is not supported");
    rig_write(rig, "x/notes.txt", "");
    assert_false(gather(rig, "x", &sources));
    assert_contains(rig->error.cause, "no source file");
    assert_false(gather(rig, "x/notes.txt", &sources));
    assert_contains(rig->error.cause, "no language");
}

static void java_names_come_from_the_source(void **state) {
    static const char *const cases[][3] = {
        {"public class A { public static void main(String[] a) {} }", "A", "A"},
        {"class R {} class B { static public void main (String... a) {} }", "", "B"},
        {"package x.y; public final class C<T> extends D { void main(){} }", "C", "x.y.C"},
        {"// public class X {\n/* class Y { */ class Z { char c = '{'; String s = \"\\\"{\";\n"
         "public class In {} static void main(String[] a) {} }",
         "", "Z"},
        {"class T { static void main(String[] a) {} } public class M { void main(String[] a) {} }",
         "M", "M"},
        {"public class O { static class I { static void main(String[] a) {} } }", "O", "O$I"},
        {"public class N { Object o = N.class; }", "N", ""},
    };
    Rig *rig = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        JavaNames names = java_names(&rig->arena, slice_of(cases[i][0]));
        assert_string_equal(names.file_stem ? names.file_stem : "", cases[i][1]);
        assert_string_equal(names.main_class ? names.main_class : "", cases[i][2]);
    }
}

static void windows_code_gets_a_hint(void **state) {
    Arena *arena = &((Rig *)*state)->arena;
    assert_contains(windows_hint_for(arena, slice_of("printf(\"%I64d\", x);")), "%lld");
    assert_contains(windows_hint_for(arena, slice_of("#include <Conio.h>")), "conio.h");
    assert_contains(windows_hint_for(arena, slice_of("system (\"PAUSE\");")), "system(\"pause\")");
    assert_contains(windows_hint_for(arena, slice_of("freopen(\"D:\\\\Thi\\\\SUM.INP\", r, in);")),
                    "Windows drive");
    assert_contains(windows_hint_for(arena, slice_of("assign(f, 'c:/sum.out');")), "Windows drive");
    assert_null(windows_hint_for(arena, slice_of("printf(\"a:\\n\"); fopen(\"sum.inp\", r);")));
    assert_null(
        windows_hint_for(arena, slice_of("// system(\"pause\");\n/* %I64d */ __int128 x;")));
}

static size_t count_lines(Slice text) {
    size_t count = 0;
    for (size_t i = 0; i < text.size; i++) {
        count += text.data[i] == '\n';
    }
    return count;
}

static void mending_keeps_the_lines_of_any_text(void **state) {
    static const char *const pieces[] = {"\"", "'",  "R\"", "(",  ")",        "\\",  "\n", " ",
                                         "y1", "/*", "*/",  "//", "#include", "<A>", "1",  "<"};
    static const char messages[] = "a.c:1:1: fatal error: A: No such file or directory\n"
                                   "a.c:2:1: error: 'int y1' redeclared as different kind";
    Rig *rig = *state;
    unsigned seed = 1;
    size_t mended = 0;
    for (int round = 0; round < 400; round++) {
        SCOPED_BUFFER Buffer text = {0};
        SCOPED_BUFFER Buffer notes = {0};
        for (int i = 1 + rand_r(&seed) % 60; i > 0; i--) {
            buffer_add_text(&text, pieces[(size_t)rand_r(&seed) % COUNT_OF(pieces)]);
        }
        rig_write(rig, "a.c", buffer_string(&text));
        Sources sources;
        require(gather(rig, "a.c", &sources));
        assert_false(windows_mend(&rig->arena, &sources, "a.c:1:1: error: expected ';'", &notes));
        mended += windows_mend(&rig->arena, &sources, messages, &notes);
        assert_int_equal(count_lines(sources.files[0].data), count_lines(buffer_slice(&text)));
    }
    assert_true(mended > 0);
}

static void no_text_gathers_a_file_from_outside(void **state) {
    static const char *const pieces[] = {"\"", "'",   "<",      ">",       "/",     "..",
                                         "./", "a.h", "out.h",  " ",       "\n",    "{",
                                         "}",  "\\",  "class ", "public ", "void ", "main(",
                                         "/*", "//",  "lib/",   ".",       ".h",    "\"\"\""};
    Rig *rig = *state;
    rig_write(rig, "out.h", "secret");
    rig_write(rig, "p/a.h", "");
    rig_write(rig, "p/lib/a.h", "");
    unsigned seed = 1;
    size_t headers = 0;
    for (int round = 0; round < 400; round++) {
        SCOPED_BUFFER Buffer text = {0};
        for (int i = rand_r(&seed) % 200; i > 0; i--) {
            buffer_add_text(&text, pieces[(size_t)rand_r(&seed) % COUNT_OF(pieces)]);
        }
        const char *name = round % 2 ? "p/x.c" : "p/x.java";
        rig_write(rig, name, buffer_string(&text));
        windows_hint_for(&rig->arena, buffer_slice(&text));
        Sources sources;
        require(gather(rig, name, &sources));
        assert_null(strchr(sources.alias, '/'));
        for (size_t i = 1; i < sources.file_count; i++, headers++) {
            assert_int_equal(sources.files[i].data.size, 0);
            assert_null(strstr(sources.files[i].name, ".."));
        }
    }
    assert_true(headers > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIGGED(only_named_headers_are_gathered),     RIGGED(a_folder_is_one_program),
        RIGGED(java_names_come_from_the_source),     RIGGED(windows_code_gets_a_hint),
        RIGGED(mending_keeps_the_lines_of_any_text), RIGGED(no_text_gathers_a_file_from_outside),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
