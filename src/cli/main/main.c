#include "cli/dispatch.h"

int main(int argc, char **argv) {
    cli_prepare_process();
    return cli_run(argc, argv, (EngineOptions){0});
}
