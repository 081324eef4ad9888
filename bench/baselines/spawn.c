// The least that running a program can cost: one pinned process per CPU that only calls vfork and
// exec, with a file on standard input and nowhere for the output to go.
//
//     spawn PROCESSES STARTS PROGRAM INPUT [ARGUMENT]
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#include <fcntl.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static void pin(int index) {
    cpu_set_t allowed;
    sched_getaffinity(0, sizeof allowed, &allowed);
    for (int cpu = 0; cpu < CPU_SETSIZE; cpu++) {
        if (!CPU_ISSET(cpu, &allowed) || index-- != 0) {
            CPU_CLR(cpu, &allowed);
        }
    }
    sched_setaffinity(0, sizeof allowed, &allowed);
}

static int start_all(int starts, char *program, const char *input, char *argument) {
    char *arguments[] = {program, argument, NULL};
    char *environment[] = {NULL};
    dup2(open(input, O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDOUT_FILENO);
    for (int status = 0; starts > 0; starts--) {
        lseek(STDIN_FILENO, 0, SEEK_SET);
        if (vfork() == 0) { // NOLINT(clang-analyzer-security.insecureAPI.vfork)
            execve(program, arguments, environment);
            _exit(1);
        }
        if (wait(&status) < 0 || status != 0) {
            return 1;
        }
    }
    return 0;
}

int main(int argc, char **argv) {
    if (argc != 5 && argc != 6) {
        return 2;
    }
    int processes = atoi(argv[1]);
    for (int i = 0; i < processes; i++) {
        if (fork() == 0) {
            pin(i);
            return start_all(atoi(argv[2]) / processes, argv[3], argv[4], argv[5]);
        }
    }
    int failed = 0;
    for (int status = 0; wait(&status) > 0;) {
        failed |= status != 0;
    }
    return failed;
}
