#include "run/entry.h"

#include "base/file.h"
#include "base/path.h"
#include "base/wire.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

// The checksum goes piece by piece, so that checking a file needs no fresh memory.
enum { PIECE_SIZE = 64 << 10 };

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

void entry_encode(const Entry *entry, Buffer *bytes) {
    Trailer trailer = {.executable_size = bytes->size};
    wire_put_digest(bytes, entry->key);
    wire_put_text(bytes, entry->language);
    wire_put_number(bytes, entry->compiled);
    wire_put_number(bytes, entry->sanitized);
    wire_put_number(bytes, entry->dynamic);
    wire_put_text(bytes, entry->main);
    wire_put_text(bytes, entry->messages);
    wire_put_text(bytes, entry->windows_hint);
    wire_put_text(bytes, entry->spellings);
    wire_put_number(bytes, (int64_t)entry->file_count);
    for (size_t i = 0; i < entry->file_count; i++) {
        wire_put_text(bytes, entry->files[i].name);
        wire_put_bytes(bytes, entry->files[i].data);
    }
    buffer_add(bytes, (Slice){(char *)&trailer.executable_size, sizeof trailer.executable_size});
    trailer.checksum = checksum_of(buffer_slice(bytes));
    buffer_add(bytes, (Slice){(char *)&trailer.checksum, sizeof trailer.checksum});
}

static bool decode(Arena *arena, Slice description, Entry *entry) {
    Wire wire = {.rest = description};
    entry->key = wire_digest(&wire);
    entry->language = wire_text(&wire, arena);
    entry->compiled = wire_number(&wire);
    entry->sanitized = wire_number(&wire);
    entry->dynamic = wire_number(&wire);
    entry->main = wire_text(&wire, arena);
    entry->messages = wire_text(&wire, arena);
    entry->windows_hint = wire_text(&wire, arena);
    entry->spellings = wire_text(&wire, arena);
    entry->file_count = wire_count(&wire);
    entry->files = ARENA_NEW(arena, RunFile, entry->file_count);
    bool named = entry->language && entry->main && entry->messages;
    for (size_t i = 0; i < entry->file_count; i++) {
        entry->files[i].name = wire_text(&wire, arena);
        entry->files[i].data = wire_bytes(&wire);
        named = named && entry->files[i].name;
    }
    return named && !wire.broken;
}

static bool read_at(int fd, void *bytes, size_t size, size_t offset) {
    return pread(fd, bytes, size, (off_t)offset) == (ssize_t)size;
}

static bool is_intact(int fd, size_t size, Digest expected) {
    char piece[PIECE_SIZE];
    Digest checksum = {0};
    for (size_t at = 0; at < size; at += PIECE_SIZE) {
        size_t length = MIN(size - at, sizeof piece);
        if (!read_at(fd, piece, length, at)) {
            return false;
        }
        digest_add_bytes(&checksum, (Slice){piece, length});
    }
    return digest_equal(checksum, expected);
}

// Takes over the descriptor if it succeeds and the entry has an executable.
static bool read_entry(Arena *arena, int *fd, Entry *entry) {
    *entry = (Entry){0};
    Trailer trailer;
    off_t end = lseek(*fd, 0, SEEK_END);
    size_t body = (size_t)end - sizeof trailer;
    if (end < (off_t)sizeof trailer || !read_at(*fd, &trailer, sizeof trailer, body) ||
        trailer.executable_size > body ||
        !is_intact(*fd, (size_t)end - sizeof trailer.checksum, trailer.checksum)) {
        return false;
    }
    size_t size = body - trailer.executable_size;
    char *description = arena_alloc_raw(arena, size, 1);
    if (!read_at(*fd, description, size, trailer.executable_size) ||
        !decode(arena, (Slice){description, size}, entry)) {
        return false;
    }
    if (trailer.executable_size) {
        entry->executable_size = trailer.executable_size;
        entry->executable = *fd;
        *fd = -1;
    }
    return true;
}

static bool may_execute(int fd) {
    struct stat status;
    struct statvfs disk;
    return fstat(fd, &status) == 0 && (status.st_mode & S_IXUSR) && status.st_uid == geteuid() &&
           fstatvfs(fd, &disk) == 0 && !(disk.f_flag & ST_NOEXEC);
}

// The descriptor is read-only, since a file that is open for writing cannot be run.
static int seal_in_memory(int writable) {
    SCOPED_ARENA Arena arena = {0};
    fchmod(writable, 0500);
    return open(arena_format(&arena, "/proc/self/fd/%d", writable), O_RDONLY | O_CLOEXEC);
}

static int copy_to_memory(Slice bytes) {
    SCOPED_FD int memory = memfd_create("program", MFD_CLOEXEC);
    return memory >= 0 && file_write_all(memory, bytes) ? seal_in_memory(memory) : -1;
}

void entry_spare_descriptor(Entry *entry) {
    void *image = mmap(NULL, entry->executable_size, PROT_READ, MAP_PRIVATE, entry->executable, 0);
    if (image != MAP_FAILED) {
        entry->image = image;
        file_close(&entry->executable);
    }
}

int entry_copy_image(const Entry *entry) {
    return copy_to_memory((Slice){entry->image, entry->executable_size});
}

// For a cache on a disk from which nothing may be run.
static bool move_to_memory(Entry *entry) {
    entry_spare_descriptor(entry);
    int copy = entry->image ? entry_copy_image(entry) : -1;
    size_t size = entry->executable_size;
    entry_close(entry);
    entry->executable = copy;
    entry->executable_size = size;
    return copy >= 0;
}

bool entry_load(Arena *arena, const char *folder, Digest key, Entry *entry) {
    SCOPED_FD int fd =
        open(path_join(arena, folder, digest_hex(key).text), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0) {
        return false;
    }
    futimens(fd, NULL);
    if (read_entry(arena, &fd, entry) && digest_equal(entry->key, key) &&
        (!entry->executable_size || may_execute(entry->executable) || move_to_memory(entry))) {
        return true;
    }
    entry_close(entry);
    return false;
}

bool entry_store(const char *folder, Digest key, Slice bytes, Error *error) {
    SCOPED_ARENA Arena arena = {0};
    const char *path = path_join(&arena, folder, digest_hex(key).text);
    if (file_kind(path) != FILE_MISSING && file_kind(path) != FILE_REGULAR) {
        folder_remove(path);
    }
    return file_write(path, bytes, 0555, error);
}

bool entry_adopt(Arena *arena, const char *folder, Slice bytes, Entry *entry, Error *error) {
    SCOPED_FD int fd = copy_to_memory(bytes);
    if (fd < 0) {
        return error_system(error, FAULT_JUDGE, "cannot hold a built program in memory");
    }
    if (!read_entry(arena, &fd, entry)) {
        return error_set(error, FAULT_JUDGE, "a built program arrived damaged");
    }
    if (!folder) {
        return true;
    }
    if (!entry_store(folder, entry->key, bytes, error)) {
        entry_close(entry);
        return false;
    }
    // The copy in memory stays in use only if the cache was cleared just now.
    Entry stored = {0};
    if (entry->executable_size && entry_load(arena, folder, entry->key, &stored)) {
        entry_close(entry);
        *entry = stored;
    }
    return true;
}

bool entry_export(const Entry *entry, Buffer *bytes, Error *error) {
    size_t size = entry->executable_size;
    bytes->size = 0;
    if (entry->image) {
        buffer_add(bytes, (Slice){entry->image, size});
    } else if (size && !read_at(entry->executable, buffer_reserve(bytes, size), size, 0)) {
        return error_system(error, FAULT_JUDGE, "cannot read a built program from the cache");
    }
    bytes->size = size;
    entry_encode(entry, bytes);
    return true;
}

void entry_close(Entry *entry) {
    if (entry->image) {
        munmap((void *)entry->image, entry->executable_size);
    } else if (entry->executable_size) {
        file_close(&entry->executable);
    }
    entry->image = NULL;
    entry->executable_size = 0;
}
