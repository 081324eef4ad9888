// The one model of a problem. A problem file and every outside format are read into it, and nothing
// further on knows which it came from. Paths in it can be opened as they stand.
#pragma once

#include "base/clock.h"
#include "base/yaml.h"
#include "grammar/input.h"
#include "problem/grader.h"
#include "problem/note.h"
#include "problem/outputs.h"
#include "problem/subtask_set.h"
#include "problem/verdict.h"

// The versions of the default plan.
enum { FIRST_PLAN = 1, NEWEST_PLAN = 2 };

// A digests file starts with this and the number of its plan. One without that line has plan 1.
#define DIGESTS_PLAN_LINE "# plan "
enum { DIGESTS_FILE_LIMIT = 256 * MIB };

enum { TEST_COUNT_LIMIT = 1000000, TEST_SIZE_LIMIT = 1 << 30 };

typedef struct {
    int64_t time_us;
    int64_t memory_bytes;
    int64_t output_bytes;
} Limits;

// How to find a time limit that a package leaves open: the slowest run of a solution that
// `sets_time_limit`, times the factor, rounded up to a step.
typedef struct {
    double factor; // 0 if the limit is stated
    int64_t step_us;
} LimitRule;

typedef enum {
    COMPARE_TOKENS,
    COMPARE_LINES,
    COMPARE_EXACT,
    COMPARE_FILLED_LINES, // line by line, without the blank ones
} Comparison;

typedef enum {
    PROTOCOL_TESTLIB,
    PROTOCOL_KATTIS,
    PROTOCOL_THEMIS,
    PROTOCOL_CMS,
    PROTOCOL_COCI, // as testlib, but partial credit is a line such as "partial 3/10"
    PROTOCOL_PEG,  // exit code 0 or 1; partial credit is two lines of output, such as 3 and 10
} Protocol;

// What a package says about building one of its programs, or a solution. Each list ends with a
// null, or is null.
typedef struct {
    // Keys of the language's `flag_sets` in languages.yaml, such as "dmoj". A language that has no
    // such set is built as usual.
    const char *const *flag_sets;
    const char *const *flags; // further arguments for the compiler
    const char *entry_point; // the file or class that a program of several files starts in; or null
    // Headers, modules and units from elsewhere in the package, which a source may use by name.
    const char *const *resources;
} BuildOptions;

// A file that a tool finds in its working folder. The name may have one folder in it.
typedef struct {
    const char *name;
    Slice data;
} ToolFile;

// One of the problem's own programs: a generator, repair, validator, checker, interactor or
// manager.
typedef struct {
    const char *path;             // a source file or a folder of sources; null for none
    const char *const *arguments; // ends with a null, or is null
    Protocol protocol;            // a Kattis validator accepts with 42, any other with 0
    const char *language;         // or null to go by the extension
    BuildOptions build;
    int64_t time_us;      // what it may take, if its package says; else 0
    int64_t memory_bytes; // the same
    bool unbuffered;      // see PackageRules
    // A checker's or an interactor's `arguments` replace those of its protocol, and do not follow
    // them. They may name its files: "input", "output" and "answer".
    bool has_own_arguments;
    bool has_literal_arguments; // a generator's "$seed" and "$i" stand for nothing
    const ToolFile *files;
    size_t file_count;
} Tool;

// A validator that must accept the tests of one group; see `groups` in TestEntry.
typedef struct {
    size_t group;
    Tool tool;
} GroupValidator;

typedef struct {
    Comparison comparison;
    bool ignore_case;
    bool folds_only_ascii; // with `ignore_case`: "É" and "é" still differ
    bool tolerant;         // numbers match if they are within either tolerance
    double absolute_tolerance;
    double relative_tolerance;
    Tool program; // decides in place of the comparison
    // What a score reported by the checker or the interactor is out of. 0 means 1. A negative
    // scale ignores a Kattis score.txt, as problems without points do.
    double score_scale;
    // If this is above the scale, one test may score up to it, and so earn more than its share:
    // two tests that are worth 100 together may score 30 and 70.
    double score_ceiling;
    bool partial; // the problem file declares that the checker or interactor gives partial credit
} Checker;

// How a solution is run and judged. Code that depends on the kind uses a `switch` with no
// `default`, so that the compiler points to it when a kind is added.
typedef enum {
    TASK_BATCH,         // it reads an input and writes an output, which is then checked
    TASK_INTERACTIVE,   // it talks with the problem's interactor
    TASK_OUTPUT_ONLY,   // the inputs are public, and it is a folder or zip of the outputs
    TASK_COMMUNICATION, // one or more processes of it talk with the problem's manager
} TaskKind;

// The program that talks with the processes of a solution and scores them, as in CMS.
typedef struct {
    Tool program;
    size_t process_count; // of the solution, from 1
    // A process talks over its standard streams, and not over two FIFOs that its arguments name.
    bool uses_streams;
} Manager;

typedef enum {
    SCORING_SUBTASK, // the points times the lowest result
    SCORING_TEST,    // the points are shared among the tests, by weight
} Scoring;

typedef struct {
    const char *name; // or null
    double points;
    Scoring scoring;
    const Facts *facts;
    const char *where; // those facts as they were written, or null
    Tool validator;    // must accept an input, as well, for it to belong here
    Tool repair;       // for the tests made for it, in place of the problem's
    SubtaskSet needs;  // earlier subtasks whose tests count here too
    // Earlier subtasks that must be passed first: if one of their tests earns nothing, neither does
    // this subtask. Unlike with `needs`, their partial results do not lower its score.
    SubtaskSet gates;
    bool gated_by_samples; // the same for the samples
} Subtask;

typedef enum {
    ENTRY_FILE,    // an input on disk
    ENTRY_GRAMMAR, // made from the grammar by a recipe
    ENTRY_PROGRAM, // made by a generator program
    ENTRY_DEFAULT, // the default plan
} EntryKind;

// One or more tests, before they are made.
typedef struct {
    EntryKind kind;
    const char *name;
    size_t count;        // tests NAME-01 and on; 0 for one test that has exactly this name
    size_t first_number; // how many tests of that name earlier entries have made
    Place place;         // in the problem file
    bool sample;
    size_t subtask; // the one it is made for, from 1; or 0 if not stated
    Recipe recipe;
    bool has_seed; // its first test has `seed`, whatever the job's seed is, and the rest count on
    uint64_t seed;
    Tool generator; // in an argument, "$seed" stands for the test's seed and "$i" for its number
    // The generator writes the answer as well, to standard error. An `answer_path` overrides that.
    bool generator_answers;
    const char *generator_input_path; // what such a generator reads on standard input, or null
    const char *generated_file; // the input is this file of the generator's, and not its output
    const char *input_path;
    Slice header;                 // is put before the input, whether that is a file or is generated
    Slice footer;                 // is put after it
    const char *answer_path;      // null if the main solution is to write the answer
    const char *held_answer_path; // an answer that the main solution must agree with, or null

    // What packages state per test.
    SubtaskSet subtasks;    // used only if the problem has no grammar
    SubtaskSet groups;      // the package's own, by index. They need not be the subtasks
    double weight;          // under SCORING_TEST; problem_add_entry makes it 1
    Limits limits;          // a 0 inherits the problem's
    const Checker *checker; // or null for the problem's
    const char *const *validator_arguments; // after each validator's own
    const char *output_name; // in a TASK_OUTPUT_ONLY, the file to hand in; null for NAME.out
} TestEntry;

typedef enum { SOLUTION_OTHER, SOLUTION_MAIN, SOLUTION_NAIVE } SolutionRole;

// What a package's tag says about a solution's runs on the tests of one group; see `groups` in
// TestEntry. The two sets are as in Expectation.
typedef struct {
    size_t group;
    const char *label; // such as "accepted in group 2"
    VerdictSet permitted;
    VerdictSet required;
} GroupTag;

typedef struct {
    bool has_score;
    double low;
    double high;
    double scale; // the factor by which a contest has scaled the two, or 0
    // Per subtask, the verdicts that its first failing test may have, or AC for none failing. The
    // array is null, or a set is empty, where nothing is stated.
    const VerdictSet *by_subtask;
    VerdictSet permitted; // if not 0, every run's verdict is one of these
    VerdictSet required;  // if not 0, some run's verdict is one of these
    const char *label;    // names those two sets, such as "wrong_answer"
    GroupTag *tags;
    size_t tag_count;
} Expectation;

typedef struct {
    const char *name; // as the user wrote it
    const char *path;
    const char *language;       // or null to go by the extension
    const char *entry_point;    // see BuildOptions
    const OutputFiles *outputs; // in a TASK_OUTPUT_ONLY, unless it is a program; else null
    const BuildOptions *build;  // in place of the problem's `solution_build`; or null
    SolutionRole role;
    bool sets_time_limit; // see LimitRule
    Expectation expected;
} Solution;

// Where the judge that a package was made for does otherwise than setjudge. All zero for a problem
// file.
typedef struct {
    BuildOptions solution_build; // for every solution, listed or not
    bool adds_final_newline;     // to an input or answer file that lacks one
    bool binary_tests;           // inputs and answers keep their line ends and byte-order marks
    bool unbuffered;             // what a solution prints is sent at once, without a flush
    // The file that a testlib interactor writes is judged even if the checker is a built-in
    // comparison, and even after partial credit from the interactor. So is what a manager prints;
    // a problem file sets this too, if it has a `checker` beside its manager.
    bool compares_interactor_output;
    bool graders_optional;         // a solution in a language that has no grader is built alone
    bool main_writes_answers;      // so a test without an answer file is nothing to warn of
    bool validators_get_no_number; // no `--group N` is added to the package's own arguments
    bool gates_cap_credit; // no test of a subtask earns more than the lowest result of its gates
} PackageRules;

typedef struct {
    const char *name;
    const char *path;      // where it was read from
    const Source *source;  // of a problem file, else null
    const Node *overrides; // the entry of a contest file that its file was read with, or null
    Limits limits;
    LimitRule limit_rule;
    PackageRules rules;
    // Both null: the streams, or NAME.INP and NAME.OUT. One null: that side uses the stream.
    const char *input_file;
    const char *output_file;
    bool streams_too; // the streams are accepted although files are named
    const Grammar *grammar;
    Scoring scoring; // which subtasks a test belongs to: all that it meets, or the first
    Subtask *subtasks;
    size_t subtask_count;
    TestEntry *entries; // samples first
    size_t entry_count;
    size_t test_count; // that the default plan fills up to, or 0
    Tool repair;       // makes a valid input of one that the grammar has generated
    Tool *validators;
    size_t validator_count;
    GroupValidator *group_validators;
    size_t group_validator_count;
    Checker checker;
    TaskKind task;
    Tool interactor; // of a TASK_INTERACTIVE
    Manager manager; // of a TASK_COMMUNICATION
    Grader *graders; // if there are any, a solution must be in a language that has one
    size_t grader_count;
    Solution *solutions;
    size_t solution_count;
    const char *digests_path; // the recorded digests of the generated tests, or null
    Notes notes;
    const char *const *silenced; // codes of warnings not to show; ends with a null, or is null
    int stated_plan;             // the version of the default plan that the file names, or 0
    int recorded_plan;           // the one that its digests file records, or 0
} Problem;

// A problem with the default limits and checker, and no subtasks or tests yet.
Problem *problem_new(Arena *arena, const char *name, const char *path);
// Appends a subtask, or gives null past SUBTASK_LIMIT.
Subtask *problem_add_subtask(Arena *arena, Problem *problem, double points, Scoring scoring);
// Appends an entry. Earlier entries may move.
TestEntry *problem_add_entry(Arena *arena, Problem *problem, EntryKind kind, const char *name);

// The points of all subtasks.
double problem_points(const Problem *problem);
// How far a score may lie from the expected one, which was written with two decimals.
double expectation_slack(const Expectation *expected);
// The solution with that role, or null.
const Solution *problem_solution(const Problem *problem, SolutionRole role);
GraderSet problem_graders(const Problem *problem);
// Whether it takes only some inputs.
bool subtask_is_restricted(const Subtask *subtask);
// Whether there is a promise about the answer in any `where`.
bool problem_has_promises(const Problem *problem);
// Whether it takes a run of some program to tell which subtasks an input belongs to.
bool problem_runs_for_membership(const Problem *problem);
// Whether a program has a say in which inputs are tests, or in what they are.
bool problem_screens_inputs(const Problem *problem);
// The validators and repair programs of the problem and of its subtasks.
const Tool **problem_input_tools(Arena *arena, const Problem *problem, size_t *count);
// Which kind one of those is.
bool tool_is_repair(const Problem *problem, const Tool *tool);
// The repair for the tests of a subtask, from 1, or for 0 those of none. It may have no path.
const Tool *problem_repair(const Problem *problem, size_t subtask);
// Whether a validator would notice if an input of that subtask lacked its repair.
bool problem_checks_repair(const Problem *problem, size_t subtask);
// A subtask's part of `test_count` by its points, which need not be a whole number.
double problem_test_share(const Problem *problem, size_t subtask);
// Raises the subtasks' numbers of tests until they add up to `test_count` and none is 0, keeping as
// near to their shares as can be.
void problem_share_tests(const Problem *problem, size_t *counts);
// The inputs that may belong to a subtask, by index, as far as the facts tell.
Region problem_region(Arena *arena, const Problem *problem, size_t subtask);
// The subtasks that a test counts in: those it belongs to, and those that need them.
SubtaskSet problem_counted_in(const Problem *problem, SubtaskSet members);
// The limits and the checker in force for an entry's tests.
Limits problem_limits(const Problem *problem, const TestEntry *entry);
const Checker *problem_checker(const Problem *problem, const TestEntry *entry);
// The interactor for an entry's tests. A Kattis interactor is also the checker, so it is given the
// arguments that the entry has for its checker.
Tool problem_interactor(const Problem *problem, const TestEntry *entry);
// The generator for one of an entry's tests: its arguments have the number in place of "$i".
Tool generator_numbered(Arena *arena, const Tool *generator, size_t number);
// The letters, digits and underscores at the start of a text: the name of a "$name".
Slice placeholder_name(const char *after_dollar);
// Rounds away the error of summing, so that nine parts of 100/9 make 100.
double points_round(double points);
// The entry that stands for the default plan, or null.
const TestEntry *problem_default_entry(const Problem *problem);
