#include "run/build/built_program.h"

#include <stdlib.h>

void built_program_free(Program *program) {
    cached_program_close(&program->cached);
    arena_free(&program->arena);
    free(program);
}
