#include "run/protocol/protocol.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>

// Room for the SCM_RIGHTS control message that carries descriptors, aligned for its header.
typedef union {
    struct cmsghdr header;
    char bytes[CMSG_SPACE(MESSAGE_FD_LIMIT * sizeof(int))];
} DescriptorMessage;

// Calls sendmsg or recvmsg, again if a signal interrupts it.
static ssize_t transfer(SyscallToken token, long call, int socket, struct msghdr *message,
                        int flags) {
    ssize_t size = 0;
    do {
        size = TRUSTED(token, call, socket, message, flags);
    } while (size < 0 && errno == EINTR);
    return size;
}

bool message_send(SyscallToken token, int socket, const void *data, size_t size,
                  const Descriptors *passed) {
    struct iovec part = {(void *)data, size};
    struct msghdr message = {.msg_iov = &part, .msg_iovlen = 1};
    DescriptorMessage control = {.bytes = {0}};
    if (passed && passed->count) {
        size_t bytes = passed->count * sizeof(int);
        control.header.cmsg_len = CMSG_LEN(bytes);
        control.header.cmsg_level = SOL_SOCKET;
        control.header.cmsg_type = SCM_RIGHTS;
        memcpy(control.bytes + CMSG_LEN(0), passed->fds, bytes);
        message.msg_control = &control;
        message.msg_controllen = CMSG_SPACE(bytes);
    }
    return transfer(token, SYS_sendmsg, socket, &message, MSG_NOSIGNAL) == (ssize_t)size;
}

ssize_t message_receive(SyscallToken token, int socket, void *data, size_t capacity,
                        Descriptors *passed) {
    struct iovec part = {data, capacity};
    DescriptorMessage control = {.bytes = {0}};
    struct msghdr message = {.msg_iov = &part, .msg_iovlen = 1};
    if (passed) {
        passed->count = 0;
        message.msg_control = &control;
        message.msg_controllen = sizeof control;
    }
    ssize_t size = transfer(token, SYS_recvmsg, socket, &message, MSG_CMSG_CLOEXEC);
    if (size <= 0 || !passed) {
        return size;
    }
    if (message.msg_controllen) {
        passed->count = (control.header.cmsg_len - CMSG_LEN(0)) / sizeof(int);
        memcpy(passed->fds, control.bytes + CMSG_LEN(0), passed->count * sizeof(int));
    }
    // The kernel drops descriptors for which this process has no room.
    if (message.msg_flags & MSG_CTRUNC) {
        descriptors_close(passed);
        errno = EMFILE;
        return -1;
    }
    return size;
}

void descriptors_close(Descriptors *descriptors) {
    while (descriptors->count) {
        descriptors->count--;
        close(descriptors->fds[descriptors->count]);
    }
}
