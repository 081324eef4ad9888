// testlib's report file. Given two more arguments, `report -appes`, a testlib checker or interactor
// writes its ruling there, and nothing else that it prints can be mistaken for it:
//
//     <?xml version="1.0" encoding="windows-1251"?><result outcome = "points" points =
//     "0.5">half</result>
#pragma once

#include "base/arena.h"
#include "base/slice.h"

#define TESTLIB_REPORT_FILE "report"
#define TESTLIB_REPORT_FLAG "-appes"

typedef enum {
    REPORT_ACCEPTED,
    REPORT_WRONG,
    REPORT_POINTS,  // quitp: `score` is a share
    REPORT_PERCENT, // quitf(_pc(N), ...): `score` is N
    REPORT_FAILED,
    // quitf(_points, "0.5 ..."), with the share in its text. testlib can print such a ruling, but
    // writes a failure of its own to the report.
    REPORT_UNWRITABLE,
} ReportKind;

typedef struct {
    ReportKind kind;
    Slice score;
    Slice message; // as testlib would have printed it, such as "wrong answer 2 is not 3"
} TestlibReport;

// False if the text is not a report.
bool testlib_report_read(Arena *arena, Slice text, TestlibReport *report);
