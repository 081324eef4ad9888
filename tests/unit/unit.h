// cmocka, with the headers that must come before it.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <stdlib.h>
#include <string.h>

// Like assert_true, in a form that tells the static analyser that a failure goes no further.
#define require(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fail_msg("%s", #condition);                                                            \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

static inline void assert_contains(const char *text, const char *part) {
    if (!text || !strstr(text, part)) {
        fail_msg("\"%s\" does not contain \"%s\"", text ? text : "(null)", part);
    }
}
