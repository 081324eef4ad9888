#include "run/build/cached_program.h"

#include "base/file.h"
#include "base/path.h"
#include "base/wire.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

// The checksum is taken in pieces of this size, so that checking a file needs only a small buffer.
enum { PIECE_SIZE = 64 << 10 };

// The last bytes of the file.
typedef struct {
    uint64_t executable_size;
    Digest checksum; // of all that precedes it
} Trailer;

static Digest checksum_of(Slice bytes) {
    Digest checksum = {0};
    for (size_t at = 0; at < bytes.size; at += PIECE_SIZE) {
        digest_add_bytes(&checksum, slice_part(bytes, at, at + PIECE_SIZE));
    }
    return checksum;
}

void cached_program_encode(const CachedProgram *cached, Buffer *bytes) {
    Trailer trailer = {.executable_size = bytes->size};
    wire_put_digest(bytes, cached->key);
    wire_put_text(bytes, cached->language);
    wire_put_number(bytes, cached->compiled);
    wire_put_number(bytes, cached->sanitized);
    wire_put_number(bytes, cached->fast);
    wire_put_number(bytes, cached->dynamic);
    wire_put_text(bytes, cached->main);
    wire_put_text(bytes, cached->messages);
    wire_put_text(bytes, cached->windows_hint);
    wire_put_text(bytes, cached->quoted_names);
    wire_put_number(bytes, (int64_t)cached->file_count);
    for (size_t i = 0; i < cached->file_count; i++) {
        wire_put_text(bytes, cached->files[i].name);
        wire_put_bytes(bytes, cached->files[i].data);
    }
    buffer_add(bytes, (Slice){(char *)&trailer.executable_size, sizeof trailer.executable_size});
    trailer.checksum = checksum_of(buffer_slice(bytes));
    buffer_add(bytes, (Slice){(char *)&trailer.checksum, sizeof trailer.checksum});
}

static bool decode(Arena *arena, Slice description, CachedProgram *cached) {
    Wire wire = {.rest = description};
    cached->key = wire_digest(&wire);
    cached->language = wire_text(&wire, arena);
    cached->compiled = wire_number(&wire);
    cached->sanitized = wire_number(&wire);
    cached->fast = wire_number(&wire);
    cached->dynamic = wire_number(&wire);
    cached->main = wire_text(&wire, arena);
    cached->messages = wire_text(&wire, arena);
    cached->windows_hint = wire_text(&wire, arena);
    cached->quoted_names = wire_text(&wire, arena);
    cached->file_count = wire_count(&wire);
    cached->files = ARENA_NEW(arena, RunFile, cached->file_count);
    bool named = cached->language && cached->main && cached->messages;
    for (size_t i = 0; i < cached->file_count; i++) {
        cached->files[i].name = wire_text(&wire, arena);
        cached->files[i].data = wire_bytes(&wire);
        named = named && cached->files[i].name;
    }
    return named && !wire.broken;
}

static bool read_at(int fd, void *bytes, size_t size, size_t offset) {
    return pread(fd, bytes, size, (off_t)offset) == (ssize_t)size;
}

static bool matches_checksum(int fd, const CachedProgram *cached) {
    size_t size = cached->file_size - sizeof(Digest);
    char piece[PIECE_SIZE];
    Digest checksum = {0};
    for (size_t at = 0; at < size; at += PIECE_SIZE) {
        size_t length = MIN(size - at, sizeof piece);
        if (!read_at(fd, piece, length, at)) {
            return false;
        }
        digest_add_bytes(&checksum, (Slice){piece, length});
    }
    return digest_equal(checksum, cached->checksum);
}

// Checks and decodes an open file. If that succeeds and there is an executable, `cached` takes over
// the descriptor, and `*fd` becomes -1.
static bool read_cached_program(Arena *arena, int *fd, CachedProgram *cached) {
    *cached = (CachedProgram){0};
    Trailer trailer;
    struct stat status;
    if (fstat(*fd, &status) != 0 || status.st_size < (off_t)sizeof trailer) {
        return false;
    }
    size_t body = (size_t)status.st_size - sizeof trailer;
    if (!read_at(*fd, &trailer, sizeof trailer, body) || trailer.executable_size > body) {
        return false;
    }
    cached->file_size = (size_t)status.st_size;
    cached->checksum = trailer.checksum;
    cached->checked_at = status.st_ctim;
    if (!matches_checksum(*fd, cached)) {
        return false;
    }
    size_t size = body - trailer.executable_size;
    char *description = arena_alloc_raw(arena, size, 1);
    if (!read_at(*fd, description, size, trailer.executable_size) ||
        !decode(arena, (Slice){description, size}, cached)) {
        return false;
    }
    if (trailer.executable_size) {
        cached->executable_size = trailer.executable_size;
        cached->executable = *fd;
        *fd = -1;
    }
    return true;
}

// Whether the file can be run where it lies.
static bool may_execute(int fd) {
    struct stat status;
    struct statvfs disk;
    if (fstat(fd, &status) != 0 || fstatvfs(fd, &disk) != 0) {
        return false;
    }
    return (status.st_mode & S_IXUSR) && status.st_uid == geteuid() && !(disk.f_flag & ST_NOEXEC);
}

// Opens a file in memory again, read-only, since a file that is open for writing cannot be run.
static int seal_in_memory(int writable) {
    SCOPED_ARENA Arena arena = {0};
    fchmod(writable, 0500);
    return open(arena_format(&arena, "/proc/self/fd/%d", writable), O_RDONLY | O_CLOEXEC);
}

static int copy_to_memory(Slice bytes) {
    SCOPED_FD int memory = memfd_create("program", MFD_CLOEXEC);
    if (memory < 0 || !file_write_all(memory, bytes)) {
        return -1;
    }
    return seal_in_memory(memory);
}

void cached_program_map_executable(CachedProgram *cached) {
    void *image = mmap(NULL, cached->file_size, PROT_READ, MAP_PRIVATE, cached->executable, 0);
    if (image != MAP_FAILED) {
        cached->image = image;
        file_close(&cached->executable);
    }
}

int cached_program_copy_image(const CachedProgram *cached) {
    int copy = copy_to_memory((Slice){cached->image, cached->file_size});
    if (copy >= 0 && !matches_checksum(copy, cached)) {
        file_close(&copy);
        errno = EFAULT;
    }
    return copy;
}

bool cached_program_is_intact(const CachedProgram *cached, struct timespec *checked_at) {
    struct stat status;
    // A mapped executable runs from a copy, which was checked when it was made.
    if (!cached->executable_size || cached->image || fstat(cached->executable, &status) != 0) {
        return true;
    }
    if (status.st_ctim.tv_sec == checked_at->tv_sec &&
        status.st_ctim.tv_nsec == checked_at->tv_nsec) {
        return true;
    }
    if (!matches_checksum(cached->executable, cached)) {
        return false;
    }
    *checked_at = status.st_ctim;
    return true;
}

// Replaces the executable with a copy in memory, as for a cache on a disk mounted noexec.
static bool move_to_memory(CachedProgram *cached) {
    cached_program_map_executable(cached);
    int copy = cached->image ? cached_program_copy_image(cached) : -1;
    size_t size = cached->executable_size;
    cached_program_close(cached);
    cached->executable = copy;
    cached->executable_size = size;
    return copy >= 0;
}

bool cached_program_exists(const char *folder, Digest key) {
    SCOPED_ARENA Arena arena = {0};
    return file_kind(path_join(&arena, folder, digest_hex(key).text)) == FILE_REGULAR;
}

bool cached_program_load(Arena *arena, const char *folder, Digest key, CachedProgram *cached) {
    SCOPED_FD int fd =
        open(path_join(arena, folder, digest_hex(key).text), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0) {
        return false;
    }
    futimens(fd, NULL);
    bool usable = read_cached_program(arena, &fd, cached) && digest_equal(cached->key, key);
    if (usable && cached->executable_size && !may_execute(cached->executable)) {
        usable = move_to_memory(cached);
    }
    if (!usable) {
        cached_program_close(cached);
    }
    return usable;
}

bool cached_program_store(const char *folder, Digest key, Slice bytes, Error *error) {
    SCOPED_ARENA Arena arena = {0};
    const char *path = path_join(&arena, folder, digest_hex(key).text);
    if (file_kind(path) != FILE_MISSING && file_kind(path) != FILE_REGULAR) {
        folder_remove(path);
    }
    return file_write(path, bytes, 0555, error);
}

bool cached_program_from_bytes(Arena *arena, const char *folder, Slice bytes, CachedProgram *cached,
                               Error *error) {
    SCOPED_FD int fd = copy_to_memory(bytes);
    if (fd < 0) {
        return error_system(error, FAULT_JUDGE, "cannot hold a built program in memory");
    }
    if (!read_cached_program(arena, &fd, cached)) {
        return error_set(error, FAULT_JUDGE, "a built program arrived damaged");
    }
    if (!folder) {
        return true;
    }
    if (!cached_program_store(folder, cached->key, bytes, error)) {
        cached_program_close(cached);
        return false;
    }
    // Use the stored file from now on. If the cache was cleared just now, the copy in memory
    // serves.
    CachedProgram stored = {0};
    if (cached->executable_size && cached_program_load(arena, folder, cached->key, &stored)) {
        cached_program_close(cached);
        *cached = stored;
    }
    return true;
}

bool cached_program_to_bytes(const CachedProgram *cached, Buffer *bytes, Error *error) {
    size_t size = cached->executable_size;
    bytes->size = 0;
    if (cached->image) {
        buffer_add(bytes, (Slice){cached->image, size});
    } else if (size && !read_at(cached->executable, buffer_reserve(bytes, size), size, 0)) {
        return error_system(error, FAULT_JUDGE, "cannot read a built program from the cache");
    }
    bytes->size = size;
    cached_program_encode(cached, bytes);
    return true;
}

void cached_program_close(CachedProgram *cached) {
    if (cached->image) {
        munmap((void *)cached->image, cached->file_size);
    } else if (cached->executable_size) {
        file_close(&cached->executable);
    }
    cached->image = NULL;
    cached->executable_size = 0;
}
