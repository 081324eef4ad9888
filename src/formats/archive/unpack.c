#include "formats/archive/unpack.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "base/translate.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BLOCK_SIZE = 256 << 10 };

typedef struct {
    const char *path;
    const char *target;
    bool symbolic;
} Link;

typedef struct {
    Arena arena;
    const char *path;
    const char *code_page;    // or null
    const char *foreign_name; // the first that is not UTF-8 and was left so; or null
    const char *folder;       // null while the archive is only being measured
    Error *error;
    struct archive *archive;
    int64_t bytes;
    size_t entry_count;
    Link *links; // made last, so that no file is ever written through one
    size_t link_count;
    char *block;
} Unpacking;

static size_t ending_length(const char *name) {
    static const char *const endings[] = {".zip", ".kpp",    ".tar.gz", ".tar.bz2", ".tar.zst",
                                          ".tgz", ".tar.xz", ".tar",    ".7z",      ".rar"};
    size_t length = strlen(name);
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        size_t ending = strlen(endings[i]);
        if (length > ending && strcasecmp(name + length - ending, endings[i]) == 0) {
            return ending;
        }
    }
    return 0;
}

bool unpack_accepts(const char *path) {
    return ending_length(path_name(path)) > 0;
}

const char *unpack_stem(Arena *arena, const char *path) {
    const char *name = path_name(path);
    return arena_copy(arena, (Slice){name, strlen(name) - ending_length(name)});
}

static bool damaged(const Unpacking *unpacking) {
    const char *cause = archive_error_string(unpacking->archive);
    error_in(unpacking->error, unpacking->path, _("cannot unpack it: %s"),
             cause ? translate_library_text(cause) : _("it is damaged"));
    return error_remedy(unpacking->error, _("pack it again, as a zip without a password"));
}

static bool refuse_entry(Unpacking *unpacking, const char *name, const char *cause) {
    error_in(unpacking->error, unpacking->path, _("its entry `%s` %s"),
             text_printable(&unpacking->arena, slice_of(name), 200), cause);
    return error_remedy(unpacking->error, _("pack the folder again, with only plain files in it"));
}

static bool count_bytes(Unpacking *unpacking, int64_t bytes) {
    unpacking->bytes += MIN(MAX(bytes, 0), UNPACK_SIZE_LIMIT + 1);
    if (unpacking->bytes <= UNPACK_SIZE_LIMIT && unpacking->entry_count <= UNPACK_FILE_LIMIT) {
        return true;
    }
    error_in(unpacking->error, unpacking->path,
             _("it unpacks to more than the limit of %lld GiB or %d files"),
             UNPACK_SIZE_LIMIT / GIB, UNPACK_FILE_LIMIT);
    return error_remedy(unpacking->error,
                        _("if you trust it, unpack it yourself and give the folder"));
}

static bool decode_name(Unpacking *unpacking, Arena *arena, const char **name) {
    if (text_is_utf8(slice_of(*name))) {
        return true;
    }
    if (!unpacking->code_page) {
        if (!unpacking->foreign_name) {
            unpacking->foreign_name = text_composed(&unpacking->arena, *name);
        }
        return true;
    }
    SCOPED_BUFFER Buffer text = {0};
    buffer_add_text(&text, *name);
    if (!text_decode(&text, unpacking->code_page)) {
        error_in(unpacking->error, unpacking->path, _("the name `%s` cannot be read as %s"),
                 text_composed(arena, *name), unpacking->code_page);
        return error_remedy(unpacking->error,
                            _("give --code-page one that `iconv -l` lists, such as CP1258"));
    }
    *name = arena_copy(arena, buffer_slice(&text));
    return true;
}

// Sets `clean` to an entry's name with forward slashes, or to "" if the entry is to be skipped.
// Fails for a name that leads out of the archive.
static bool clean_name(Unpacking *unpacking, Arena *arena, const char *name, const char **clean) {
    if (!decode_name(unpacking, arena, &name)) {
        return false;
    }
    char *path = arena_string(arena, name);
    for (char *slash = strchr(path, '\\'); slash; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    bool outside = path[0] == '/';
    bool litter = false;
    size_t depth = 0;
    for (Slice rest = slice_of(path); rest.size; depth++) {
        const char *part = arena_copy(arena, slice_cut(&rest, '/'));
        outside |= strcmp(part, "..") == 0;
        litter |= strcmp(part, "__MACOSX") == 0 || strcmp(part, ".git") == 0;
    }
    *clean = litter ? "" : path;
    if (outside || depth > UNPACK_DEPTH_LIMIT) {
        return refuse_entry(unpacking, name,
                            outside ? _("leads outside the archive")
                                    : _("lies too many folders deep"));
    }
    return true;
}

static bool cannot_create(Unpacking *unpacking, const char *name) {
    if (errno == EEXIST || errno == ENOTDIR || errno == EISDIR || errno == ENOENT ||
        errno == EPERM) {
        return refuse_entry(unpacking, name, _("clashes with another, or links to a missing one"));
    }
    if (errno == ENAMETOOLONG) {
        return refuse_entry(unpacking, name, _("has too long a name"));
    }
    return error_system(unpacking->error, FAULT_JUDGE, _("cannot unpack %s"), unpacking->path);
}

static bool write_file(Unpacking *unpacking, const char *name, const char *path, time_t changed) {
    SCOPED_FD int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0644);
    if (fd < 0) {
        return cannot_create(unpacking, name);
    }
    la_ssize_t got = 0;
    for (;;) {
        got = archive_read_data(unpacking->archive, unpacking->block, BLOCK_SIZE);
        if (got <= 0) {
            break;
        }
        if (!count_bytes(unpacking, got)) {
            return false;
        }
        if (!file_write_all(fd, (Slice){unpacking->block, (size_t)got})) {
            return cannot_create(unpacking, name);
        }
    }
    // The date is kept because, of a contestant's two sources for one task, the newer is judged.
    futimens(fd, (struct timespec[]){{0, UTIME_OMIT}, {changed, 0}});
    return got == 0 || damaged(unpacking);
}

static bool take_entry(Unpacking *unpacking, struct archive_entry *entry) {
    SCOPED_ARENA Arena arena = {0};
    const char *name = archive_entry_pathname(entry);
    const char *hard = archive_entry_hardlink(entry);
    const char *soft = archive_entry_symlink(entry);
    if (!name) {
        return refuse_entry(unpacking, "?", _("has a name in an unknown encoding"));
    }
    if (!clean_name(unpacking, &arena, name, &name) ||
        (hard && !clean_name(unpacking, &arena, hard, &hard))) {
        return false;
    }
    unpacking->entry_count++;
    if (!count_bytes(unpacking, unpacking->folder ? 0 : archive_entry_size(entry))) {
        return false;
    }
    if (!unpacking->folder || !*name) {
        return true;
    }
    const char *path = path_join(&arena, unpacking->folder, name);
    bool is_folder = archive_entry_filetype(entry) == AE_IFDIR || path[strlen(path) - 1] == '/';
    if (!folder_create(is_folder ? path : path_parent(&arena, path), unpacking->error)) {
        return cannot_create(unpacking, name);
    }
    if (hard || soft) {
        *ARENA_PUSH(&unpacking->arena, unpacking->links, unpacking->link_count) =
            (Link){arena_string(&unpacking->arena, name),
                   arena_string(&unpacking->arena, hard ? hard : soft), !hard};
        return true;
    }
    if (is_folder) {
        return true;
    }
    if (archive_entry_filetype(entry) != AE_IFREG) {
        return refuse_entry(unpacking, name, _("is a device or a pipe"));
    }
    return write_file(unpacking, name, path, archive_entry_mtime(entry));
}

static bool read_entries(Unpacking *unpacking) {
    struct archive *archive = archive_read_new();
    unpacking->archive = archive;
    archive_read_support_filter_gzip(archive);
    archive_read_support_filter_bzip2(archive);
    archive_read_support_filter_xz(archive);
    archive_read_support_filter_zstd(archive);
    archive_read_support_format_zip_seekable(archive);
    archive_read_support_format_tar(archive);
    archive_read_support_format_7zip(archive);
    archive_read_support_format_rar(archive);
    archive_read_support_format_rar5(archive);
    unpacking->bytes = 0;
    unpacking->entry_count = 0;
    bool going = archive_read_open_filename(archive, unpacking->path, BLOCK_SIZE) == ARCHIVE_OK ||
                 damaged(unpacking);
    while (going) {
        struct archive_entry *entry = NULL;
        int status = archive_read_next_header(archive, &entry);
        if (status == ARCHIVE_EOF) {
            break;
        }
        going = status == ARCHIVE_OK || status == ARCHIVE_WARN ? take_entry(unpacking, entry)
                                                               : damaged(unpacking);
    }
    archive_read_free(archive);
    return going;
}

// Makes the hard links, or the symbolic ones. The hard ones go first, so that none can reach out of
// the folder through a symbolic one. Where a symbolic link leads is checked when it is used.
static bool make_links(Unpacking *unpacking, bool symbolic) {
    for (size_t i = 0; i < unpacking->link_count; i++) {
        const Link *made = &unpacking->links[i];
        if (made->symbolic != symbolic) {
            continue;
        }
        const char *path = path_join(&unpacking->arena, unpacking->folder, made->path);
        int status = 0;
        if (symbolic) {
            status = symlink(made->target, path);
        } else {
            status = link(path_join(&unpacking->arena, unpacking->folder, made->target), path);
        }
        if (status != 0) {
            return cannot_create(unpacking, made->path);
        }
    }
    return true;
}

// Reads the archive twice: to check its names and its size, and then to write its files.
static bool check_and_unpack(Unpacking *unpacking, ScratchSource scratch) {
    if (!read_entries(unpacking)) {
        return false;
    }
    unpacking->folder = scratch.create(scratch.context, unpacking->error);
    if (!unpacking->folder || !read_entries(unpacking)) {
        return false;
    }
    return make_links(unpacking, false) && make_links(unpacking, true);
}

const char *unpack_archive(Arena *arena, const char *path, const char *code_page,
                           ScratchSource scratch, Notes *notes, Error *error) {
    Unpacking unpacking = {.path = path, .code_page = code_page, .error = error};
    unpacking.block = arena_alloc_raw(&unpacking.arena, BLOCK_SIZE, 1);
    locale_t before = unpack_enter_utf8();
    bool whole = check_and_unpack(&unpacking, scratch);
    unpack_leave_utf8(before);
    if (unpacking.foreign_name) {
        notes_add(arena, notes, NOTE_WARNING, "code_page",
                  _("%s has names that are not UTF-8, such as %s; name their code page, as in "
                    "--code-page CP1258 for Vietnamese Windows"),
                  path_name(path), unpacking.foreign_name);
    }
    arena_free(&unpacking.arena);
    return whole ? unpacking.folder : NULL;
}

locale_t unpack_enter_utf8(void) {
    return uselocale(newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL));
}

void unpack_leave_utf8(locale_t before) {
    locale_t used = uselocale(before);
    if (used != before) {
        freelocale(used);
    }
}
