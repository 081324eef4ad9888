#include "formats/themis/themis.h"

#include "base/translate.h"
#include "formats/common/writer.h"

static const char *find_obstacle(Arena *arena, const Export *export) {
    (void)arena;
    switch (export->problem->task) {
    case TASK_BATCH:
    case TASK_OUTPUT_ONLY:
    case TASK_COMMUNICATION:
        break;
    case TASK_INTERACTIVE:
        return _("an interactive problem");
    }
    return writer_find_scale_obstacle(export->problem, &export->problem->checker.program);
}

const Format themis_format = {
    .name = "Themis",
    .marker_file = "Settings.cfg",
    .read = themis_read,
    .matches_tests = themis_matches_tests,
    .read_tests = themis_read_tests,
    .export_names = (const char *const[]){"themis", NULL},
    .write = themis_write,
    .protocols = PROTOCOL_BIT(PROTOCOL_THEMIS),
    .bridges_testlib = true,
    .bridges_cms = true,
    .takes_any_credit = true,
    .find_obstacle = find_obstacle,
};
