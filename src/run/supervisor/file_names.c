#include "run/supervisor/file_names.h"

#include "run/protocol/scratch.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>

typedef struct {
    uint64_t name; // an address in the program
    int flags;
} CallArguments;

typedef enum { CASE_KEPT, CASE_LOWER, CASE_UPPER, CASE_TITLE, CASE_COUNT } LetterCase;

// Finds the file name and the flags among the arguments of a paused call.
static CallArguments describe(const struct seccomp_data *data) {
    switch (data->nr) {
#ifdef SYS_open
    case SYS_open:
        return (CallArguments){data->args[0], (int)data->args[1]};
    case SYS_creat:
        return (CallArguments){data->args[0], O_WRONLY | O_CREAT | O_TRUNC};
    case SYS_stat:
    case SYS_lstat:
    case SYS_access:
        return (CallArguments){data->args[0], NOT_OPENING};
#endif
    case SYS_openat:
        return (CallArguments){data->args[1], (int)data->args[2]};
    default:
        return (CallArguments){data->args[1], NOT_OPENING};
    }
}

void file_names_read_call(const Supervisor *supervisor, SupervisedRun *run,
                          const struct seccomp_notif *notice, FileCall *call) {
    CallArguments arguments = describe(&notice->data);
    // Where there may be several processes, each call may come from another one.
    if (run->memory < 0 || run_may_fork(supervisor, run->request)) {
        char path[32];
        snprintf(path, sizeof path, "%d/mem", (pid_t)notice->pid);
        close(run->memory);
        run->memory = (int)TRUSTED(supervisor->token, SYS_openat, supervisor->proc, path,
                                   O_RDONLY | O_CLOEXEC);
    }
    // Enough for a name in the work folder or in a subfolder of it. A longer one is cut short.
    size_t wanted = MIN(strlen(supervisor->home) + 2 * (size_t)NAME_MAX, (size_t)PATH_MAX - 1);
    ssize_t size = pread(run->memory, call->name, wanted, (off_t)arguments.name);
    call->name[MAX(size, 0)] = '\0';
    call->flags = arguments.flags;
    call->has_name = run->memory >= 0;
}

// The name relative to the work folder, or null if it lies elsewhere.
static const char *within_work(const Supervisor *supervisor, const char *name) {
    if (name[0] == '/') {
        size_t length = strlen(supervisor->home);
        if (strncmp(name, supervisor->home, length) != 0 ||
            strncmp(name + length, "/work", 5) != 0 ||
            (name[length + 5] && name[length + 5] != '/')) {
            return NULL;
        }
        name += length + 5;
    }
    while (name[0] == '/' || (name[0] == '.' && (name[1] == '/' || !name[1]))) {
        name++;
    }
    return name;
}

// Makes a relative name absolute, by the program's current folder. It stays as it is if that fails.
static void follow_current_folder(const Supervisor *supervisor, pid_t pid, char name[PATH_MAX]) {
    char link[32];
    char whole[PATH_MAX];
    snprintf(link, sizeof link, "%d/cwd", pid);
    long length =
        TRUSTED(supervisor->token, SYS_readlinkat, supervisor->proc, link, whole, sizeof whole);
    size_t size = strlen(name) + 1;
    if (length > 0 && (size_t)length + 1 + size <= sizeof whole) {
        whole[length] = '/';
        memcpy(whole + length + 1, name, size);
        memcpy(name, whole, (size_t)length + 1 + size);
    }
}

// Writes the input into the work folder under a name.
static void copy_input(const Supervisor *supervisor, SupervisedRun *run, const char *name) {
    run->input_written = true;
    int file = (int)TRUSTED(supervisor->token, SYS_openat, supervisor->work, name,
                            O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0644);
    bool copied = file >= 0;
    for (off_t done = 0; copied && done < run->request->input_bytes;) {
        copied = TRUSTED(supervisor->token, SYS_sendfile, file, supervisor->input, &done,
                         run->request->input_bytes - done) > 0;
    }
    if (!copied && errno != EEXIST) {
        failure_set(&run->reply->failure, "write the input file");
    }
    close(file);
}

// If a file has this name in another letter case, gives it this name too.
static void link_spelling(const Supervisor *supervisor, const char *name) {
    ScratchPath path;
    char found[NAME_MAX + 1];
    if (scratch_resolve(supervisor->token, supervisor->work, name, &path) &&
        scratch_find(supervisor->token, path.folder, path.leaf, found)) {
        TRUSTED(supervisor->token, SYS_linkat, path.folder, found, path.folder, path.leaf, 0);
    }
    scratch_release(&path);
}

static void respell(char *part, size_t length, LetterCase letter_case) {
    for (size_t i = 0; i < length && letter_case != CASE_KEPT; i++) {
        bool upper = letter_case == CASE_UPPER || (letter_case == CASE_TITLE && i == 0);
        int letter = (unsigned char)part[i];
        part[i] = (char)(upper ? toupper(letter) : tolower(letter));
    }
}

void file_names_write_input(const Supervisor *supervisor, SupervisedRun *run) {
    if (run->input_written || !run->input_name[0]) {
        return;
    }
    copy_input(supervisor, run, run->input_name);
    // Pairs each letter case of the stem with each of the extension. Pair 0 is the name as it is.
    for (int i = 1; i < CASE_COUNT * CASE_COUNT; i++) {
        char name[NAME_MAX + 1];
        snprintf(name, sizeof name, "%s", run->input_name);
        size_t stem = strcspn(name, ".");
        char *extension = name + stem + (name[stem] == '.');
        respell(name, stem, (LetterCase)(i / CASE_COUNT));
        respell(extension, strlen(extension), (LetterCase)(i % CASE_COUNT));
        TRUSTED(supervisor->token, SYS_linkat, supervisor->work, run->input_name, supervisor->work,
                name, 0);
    }
}

// Answers a read-only open of the input file with a new descriptor of the file behind standard
// input, which saves a copy. Returns its number in the program, or -1 for any other call.
static long lend_input(const Supervisor *supervisor, uint64_t id, int flags) {
    if (flags == NOT_OPENING || (flags & (O_ACCMODE | O_CREAT | O_DIRECTORY | O_PATH))) {
        return -1;
    }
    long file =
        TRUSTED(supervisor->token, SYS_openat, supervisor->proc, "self/fd/0", O_RDONLY | O_CLOEXEC);
    struct seccomp_notif_addfd loan = {
        .id = id, .srcfd = (uint32_t)file, .newfd_flags = (uint32_t)(flags & O_CLOEXEC)};
    long lent = TRUSTED(supervisor->token, SYS_ioctl, supervisor->listener,
                        SECCOMP_IOCTL_NOTIF_ADDFD, &loan);
    close((int)file);
    return lent;
}

long file_names_prepare(const Supervisor *supervisor, SupervisedRun *run,
                        const struct seccomp_notif *notice, FileCall *call) {
    if (!call->has_name) {
        file_names_write_input(supervisor, run);
        return -1;
    }
    // A checker for Themis may enter the folders that it is given. A solution has none.
    if (run->request->role == ROLE_TOOL && run->request->files_bytes && call->name[0] != '/') {
        follow_current_folder(supervisor, (pid_t)notice->pid, call->name);
    }
    const char *name = within_work(supervisor, call->name);
    if (!name) {
        return -1;
    }
    // The input becomes a file only once the program asks for it.
    bool input_waits = run->input_name[0] && !run->input_written;
    if (input_waits && scratch_same_name(name, run->input_name)) {
        long lent = lend_input(supervisor, notice->id, call->flags);
        if (lent < 0) {
            copy_input(supervisor, run, name);
        }
        return lent;
    }
    if (input_waits && !name[0] && call->flags != NOT_OPENING) {
        copy_input(supervisor, run, run->input_name); // the folder is about to be listed
    }
    link_spelling(supervisor, name);
    return -1;
}
