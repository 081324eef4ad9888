#include "base/install.h"
#include "language/language.h"
#include "tests/unit/run/rig.h"

static bool read_over_bundled(Rig *rig, const char *text, Languages *languages) {
    *languages = (Languages){0};
    const char *bundled = install_data_path(&rig->arena, "configs/languages.yaml");
    require(languages_read(&rig->arena, bundled, languages, &rig->error));
    return languages_read(&rig->arena, rig_write(rig, "own.yaml", text), languages, &rig->error);
}

static const char *joined(Rig *rig, Words words) {
    const char *text = "";
    for (; *words; words++) {
        text = arena_format(&rig->arena, "%s[%s]", text, *words);
    }
    return text;
}

static void extensions_choose_the_language_in_any_case(void **state) {
    static const char *const cases[][2] = {{"a.c", "c"},        {"A.CPP", "cpp"},
                                           {"x.y/a.cc", "cpp"}, {"BAI1.PAS", "pascal"},
                                           {"a.py", "python"},  {"a.Java", "java"}};
    Languages languages;
    require(read_over_bundled(*state, "", &languages));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(languages_for_file(&languages, cases[i][0])->name, cases[i][1]);
    }
    assert_null(languages_for_file(&languages, "a.exe"));
    assert_null(languages_for_file(&languages, "cpp"));
}

static void an_override_changes_only_its_keys(void **state) {
    Rig *rig = *state;
    Languages before;
    Languages after;
    require(read_over_bundled(rig, "", &before));
    require(read_over_bundled(rig, "cpp:\n  compile: clang++ -o program {sources}\n", &after));
    const Language *cpp = languages_named(&after, "cpp");
    assert_string_equal(joined(rig, cpp->compile), "[clang++][-o][program][{sources}]");
    assert_string_equal(cpp->package, "g++");
    assert_ptr_equal(languages_for_file(&after, "a.cc"), cpp);
    assert_false(digest_equal(cpp->digest, languages_named(&before, "cpp")->digest));
    assert_true(
        digest_equal(languages_named(&after, "c")->digest, languages_named(&before, "c")->digest));
}

static void the_users_extensions_win(void **state) {
    Languages languages;
    require(read_over_bundled(*state, "pypy: {extensions: [.py]}\n", &languages));
    assert_string_equal(languages_for_file(&languages, "a.py")->name, "pypy");
}

static void placeholders_are_filled_in(void **state) {
    Rig *rig = *state;
    Languages languages;
    require(read_over_bundled(rig,
                              "x:\n  extensions: .x\n  reserved_memory: 56\n"
                              "  run: [x, '{sources}', '{folder}/{main}', 'a {heap} {stack} {}']\n",
                              &languages));
    const Language *language = languages_named(&languages, "x");
    Placeholders values = {(const char *[]){"a b", "{main}", NULL}, "m", "/f", 256 * MIB};
    assert_string_equal(
        joined(rig, language_expand(&rig->arena, language, "/bin/x", language->run, &values)),
        "[/bin/x][a b][{main}][/f/m][a 200 256 {}]");
}

static void mistakes_get_a_line_and_a_remedy(void **state) {
    static const struct {
        const char *text;
        size_t line;
        const char *cause;
        const char *remedy;
    } cases[] = {
        {"cpp:\n  compiel: g++\n", 2, "unknown key `compiel`", "`compile`"},
        {"cpp:\n\n  compile: g++ {source}\n", 3, "placeholder `{source}`", "{sources}"},
        {"cpp:\n  compile: g++ x{sources}\n", 2, "part of the word", "word of its own"},
        {"cpp:\n  compile: [g++, {sources}]\n", 2, "expected a single value", "\"{sources}\""},
        {"cpp:\n  compile:\n", 1, "no command", "`compile`"},
        {"c:\n  package: gcc\nrust:\n  compile: rustc\n", 3, "no extensions", "extensions: [.rs]"},
        {"c:\n  extensions: [c]\n", 2, "not a file extension", "with its dot"},
        {"c:\n  environment: [LANG]\n", 2, "does not set a variable", "NAME=value"},
        {"c:\n  reads: [opt]\n", 2, "cannot be shown", "full path"},
        {"c:\n  reads: [/]\n", 2, "cannot be shown", "below /"},
        {"c:\n  compile_time: soon\n", 2, "`soon`", "number from"},
        {"c: gcc\n", 1, "expected keys", "write it like this"},
        {"- c\n", 1, "expected keys", "write it like this"},
    };
    Rig *rig = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Languages languages;
        assert_false(read_over_bundled(rig, cases[i].text, &languages));
        assert_contains(rig->error.cause, cases[i].cause);
        assert_contains(rig->error.remedy, cases[i].remedy);
        assert_int_equal(rig->error.line, cases[i].line);
        assert_int_equal(rig->error.fault, FAULT_INPUT);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIGGED(extensions_choose_the_language_in_any_case),
        RIGGED(an_override_changes_only_its_keys),
        RIGGED(the_users_extensions_win),
        RIGGED(placeholders_are_filled_in),
        RIGGED(mistakes_get_a_line_and_a_remedy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
