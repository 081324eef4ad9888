#include "formats/common/tree.h"

#include "base/path.h"
#include "base/text.h"
#include "base/translate.h"
#include "formats/archive/unpack.h"

#include <dirent.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

// Links between folders can make a small tree look like an enormous one.
enum { FOLDER_LINK_LIMIT = 1000 };

typedef struct {
    const Tree *tree;
    const char *start;
    Visitor *visitor;
    void *context;
    size_t entry_count;
    size_t folder_links;
} Walk;

bool tree_can_open(const char *path) {
    FileKind kind = file_kind(path);
    return kind == FILE_FOLDER || (kind == FILE_REGULAR && unpack_accepts(path));
}

bool tree_is_archive(const Tree *tree) {
    return tree->top != tree->origin;
}

bool tree_open(Arena *arena, const char *path, PackageContext context, Error *error, Tree *tree) {
    *tree = (Tree){.arena = arena, .error = error, .context = context, .origin = path, .top = path};
    tree->finder = name_finder_new(arena);
    FileKind kind = file_kind(path);
    if (!tree_can_open(path)) {
        error_set(error, FAULT_INPUT,
                  kind == FILE_MISSING ? _("there is no folder or archive %s")
                                       : _("%s is not a folder or an archive"),
                  path);
        return error_remedy(error, _("give the path of a folder, a .zip or a .tar.gz"));
    }
    if (kind != FILE_FOLDER) {
        tree->top =
            unpack_archive(arena, path, context.code_page, context.scratch, &tree->notes, error);
        if (!tree->top) {
            return false;
        }
    }
    tree->folder = tree->top;
    tree->bound = file_real_path(arena, tree->top);
    if (!tree->bound) {
        return error_system(error, FAULT_INPUT, _("cannot read %s"), path);
    }
    tree->name = text_composed(arena, kind == FILE_FOLDER ? path_name(tree->bound)
                                                          : unpack_stem(arena, path));
    return true;
}

Tree tree_enter(const Tree *tree, const char *name) {
    Tree inner = *tree;
    inner.folder = path_join(tree->arena, tree->folder, name);
    inner.name = text_composed(tree->arena, path_name(name));
    return inner;
}

bool tree_is_litter(const char *name) {
    return name[0] == '.' || strncmp(name, "~$", 2) == 0 || strcmp(name, "__MACOSX") == 0 ||
           strcmp(name, "__pycache__") == 0 || strcasecmp(name, "desktop.ini") == 0 ||
           strcasecmp(name, "thumbs.db") == 0;
}

bool tree_list(const Tree *tree, const char *folder, Listing *listing) {
    if (!folder_list(tree->arena, folder, listing, tree->error)) {
        return false;
    }
    size_t kept = 0;
    for (size_t i = 0; i < listing->count; i++) {
        if (!tree_is_litter(listing->entries[i].name)) {
            listing->entries[kept++] = listing->entries[i];
        }
    }
    listing->count = kept;
    return true;
}

bool tree_is_within(const char *path, const char *folder) {
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || !path[length]);
}

bool tree_loops(const char *parent, const char *folder) {
    SCOPED_ARENA Arena arena = {0};
    const char *here = file_real_path(&arena, parent);
    const char *there = file_real_path(&arena, folder);
    return !here || !there || tree_is_within(here, there);
}

bool tree_holds(const Tree *tree, const char *path) {
    SCOPED_ARENA Arena arena = {0};
    const char *real = file_real_path(&arena, path);
    if (real && tree_is_within(real, tree->bound) && file_kind(real) != FILE_OTHER) {
        return true;
    }
    const char *cause = _("this leads outside its folder or archive");
    if (!real) {
        cause = _("this link leads nowhere");
    } else if (tree_is_within(real, tree->bound)) {
        cause = _("this is a device or a pipe");
    }
    error_in(tree->error, tree_shown(tree, path), "%s", cause);
    return error_remedy(tree->error, _("put the file itself in its place"));
}

static bool holds_below(const Tree *tree, const char *folder, size_t depth) {
    Listing listing;
    if (!folder_list(tree->arena, folder, &listing, tree->error)) {
        return false;
    }
    for (size_t i = 0; i < listing.count; i++) {
        const FolderEntry *entry = &listing.entries[i];
        const char *path = path_join(tree->arena, folder, entry->name);
        if ((entry->is_link || entry->kind == FILE_OTHER) && !tree_holds(tree, path)) {
            return false;
        }
        if (entry->kind == FILE_FOLDER && (entry->is_link || depth == TREE_DEPTH_LIMIT)) {
            error_in(tree->error, tree_shown(tree, path),
                     _("a program cannot hold a link to a folder, or more than %d levels"),
                     TREE_DEPTH_LIMIT);
            return error_remedy(tree->error, _("copy the files that it needs beside its source"));
        }
        if (entry->kind == FILE_FOLDER && !holds_below(tree, path, depth + 1)) {
            return false;
        }
    }
    return true;
}

bool tree_holds_all(const Tree *tree, const char *path) {
    return tree_holds(tree, path) && (file_kind(path) != FILE_FOLDER || holds_below(tree, path, 0));
}

const char *tree_look_up(const Tree *tree, const char *folder, const char *name) {
    SCOPED_ARENA Arena scratch = {0};
    char *relative = arena_string(&scratch, name);
    for (char *slash = strchr(relative, '\\'); slash; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    return name_finder_find(tree->finder, path_join(&scratch, folder, relative));
}

bool tree_find(const Tree *tree, const char *folder, const char *name, const char **path) {
    *path = tree_look_up(tree, folder, name);
    return !*path || tree_holds(tree, *path);
}

static bool walk_folder(Walk *walk, const char *relative, size_t depth);

static bool too_large(const Walk *walk, const char *what, int limit) {
    error_in(walk->tree->error, tree_shown(walk->tree, walk->start), _("it has more than %d %s"),
             limit, what);
    return error_remedy(walk->tree->error, _("name the folder that holds only the tests"));
}

// Handles an entry that readdir does not report as a plain file: a folder, a link, or anything on a
// file system that reports no types.
static bool walk_entry(Walk *walk, const char *path, Visit visit, size_t depth) {
    SCOPED_ARENA Arena arena = {0};
    const char *full = path_join(&arena, path, visit.name);
    struct stat status;
    visit.is_link =
        lstat(full, &status) != 0 || !(S_ISREG(status.st_mode) || S_ISDIR(status.st_mode));
    if (file_kind(full) != FILE_FOLDER) {
        return walk->visitor(walk->context, &visit);
    }
    if (visit.is_link) {
        if (!tree_holds(walk->tree, full)) {
            return false;
        }
        if (tree_loops(path, full)) {
            return true;
        }
        if (++walk->folder_links > FOLDER_LINK_LIMIT) {
            return too_large(walk, _("links to folders"), FOLDER_LINK_LIMIT);
        }
    }
    if (depth == TREE_DEPTH_LIMIT) {
        return too_large(walk, _("levels of folders"), TREE_DEPTH_LIMIT);
    }
    return walk_folder(walk, path_join(&arena, visit.folder, visit.name), depth + 1);
}

static bool walk_folder(Walk *walk, const char *relative, size_t depth) {
    SCOPED_ARENA Arena arena = {0};
    const char *path = *relative ? path_join(&arena, walk->start, relative) : walk->start;
    DIR *folder = opendir(path);
    if (!folder) {
        error_system(walk->tree->error, FAULT_INPUT, _("cannot read %s"),
                     tree_shown(walk->tree, path));
        return error_remedy(walk->tree->error, _("check its permissions"));
    }
    bool going = true;
    for (const struct dirent *found = readdir(folder); found && going; found = readdir(folder)) {
        Visit visit = {relative, found->d_name, false};
        if (++walk->entry_count > TREE_FILE_LIMIT) {
            going = too_large(walk, "files", TREE_FILE_LIMIT);
        } else if (!tree_is_litter(visit.name)) {
            going = found->d_type == DT_REG ? walk->visitor(walk->context, &visit)
                                            : walk_entry(walk, path, visit, depth);
        }
    }
    closedir(folder);
    return going;
}

bool tree_walk(const Tree *tree, const char *folder, Visitor *visitor, void *context) {
    return walk_folder(&(Walk){tree, folder, visitor, context, 0, 0}, "", 0);
}

const char *tree_shown(const Tree *tree, const char *path) {
    if (!tree_is_archive(tree) || !tree_is_within(path, tree->top)) {
        return path;
    }
    return arena_format(tree->arena, "%s%s", tree->origin, path + strlen(tree->top));
}

void tree_locate_error(const Tree *tree) {
    const char *shown = arena_string(tree->arena, tree_shown(tree, tree->error->file));
    snprintf(tree->error->file, sizeof tree->error->file, "%s", shown);
}
