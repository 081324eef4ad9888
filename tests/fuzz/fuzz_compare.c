// The built-in comparisons. The first byte picks one, and a NUL parts the answer from the output.
#include "trial/compare.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0) {
        return 0;
    }
    SCOPED_ARENA Arena arena = {0};
    Checker checker = {.comparison = (Comparison)(data[0] & 3),
                       .ignore_case = data[0] & 4,
                       .tolerant = data[0] & 8,
                       .absolute_tolerance = 1e-6};
    Slice second = {(const char *)data + 1, size - 1};
    Slice first = slice_cut(&second, '\0');
    // With only an absolute tolerance, it cannot matter which of the two is the answer.
    if (!compare_output(&arena, &checker, first, second) !=
        !compare_output(&arena, &checker, second, first)) {
        abort();
    }
    return 0;
}
