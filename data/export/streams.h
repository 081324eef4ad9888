// Added by `setjudge export`: the program below opens its input and output by name, and this judge
// gives it the standard streams instead.
#ifdef __cplusplus
#include <cstdio>
#endif
#include <stdio.h>

static inline FILE *stream_fopen(const char *name, const char *mode) {
    (void)name;
    return mode[0] == 'r' ? stdin : stdout;
}

static inline FILE *stream_freopen(const char *name, const char *mode, FILE *stream) {
    (void)name, (void)mode;
    return stream;
}

#ifdef __cplusplus
namespace std {
using ::stream_fopen;
using ::stream_freopen;
} // namespace std
#endif
#define fopen stream_fopen
#define freopen stream_freopen
