#include "formats/contestants.h"

#include "base/path.h"
#include "base/text.h"
#include "base/translate.h"
#include "formats/archive/unpack.h"
#include "formats/common/reader.h"
#include "formats/output_files.h"

#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum { FOLDER_LIMIT = 1000, SHOWN_MISNAMED = 5 };

typedef struct {
    const char *name; // within the contestant's folder
    size_t depth;
    bool is_source;
    bool refused; // a link that leads out or nowhere, a device or a pipe
    size_t task;  // that it is named after, or SIZE_MAX
    // Otherwise, for a source: the task that the nearest such folder above it is named after.
    size_t folder_task;
    bool is_settled; // it is judged, or a warning says why not
} ScannedFile;

// The scan of one contestant's folder.
typedef struct {
    const Contest *contest;
    Tree tree; // bounded by the contestant's own folder
    Contestant *contestant;
    ScannedFile *files;
    size_t file_count;
    size_t folder_count;
    bool has_refused; // some entry was refused or not looked at, so the headers cannot be trusted
} Scan;

#define warn_contestant(scan, code, ...)                                                           \
    notes_add((scan)->tree.arena, &(scan)->contestant->notes, NOTE_WARNING, code, __VA_ARGS__)

// The index of the task with this name, or SIZE_MAX. The name in a task's own settings counts as
// well as its folder's, unless several tasks have that name.
static size_t task_named(const Contest *contest, const char *name) {
    SCOPED_ARENA Arena arena = {0};
    name = arena_copy(&arena, slice_trim(slice_of(name)));
    const Task *task = contest_find(contest, name);
    if (task) {
        return (size_t)(task - contest->tasks);
    }
    const char *key = text_folded(&arena, name);
    size_t found = SIZE_MAX;
    size_t count = 0;
    for (size_t i = 0; i < contest->task_count; i++) {
        const Problem *problem = contest->tasks[i].problem;
        if (problem && strcmp(key, text_folded(&arena, problem->name)) == 0) {
            found = i;
            count++;
        }
    }
    return count == 1 ? found : SIZE_MAX;
}

// The same for a file, whose folder and extension do not count.
static size_t task_of(const Contest *contest, const char *file) {
    SCOPED_ARENA Arena arena = {0};
    return task_named(contest, path_stem(&arena, file));
}

// The task that the nearest such folder in a file's path is named after, or SIZE_MAX.
static size_t task_of_folders(const Contest *contest, const char *file) {
    SCOPED_ARENA Arena arena = {0};
    size_t task = SIZE_MAX;
    while (task == SIZE_MAX && strchr(file, '/')) {
        file = path_parent(&arena, file);
        task = task_named(contest, path_name(file));
    }
    return task;
}

static void add_file(Scan *scan, const char *name, size_t depth, bool refused) {
    ScannedFile file = {.name = name,
                        .depth = depth,
                        .is_source = reader_is_source(&scan->tree, name),
                        .refused = refused,
                        .task = refused ? SIZE_MAX : task_of(scan->contest, name),
                        .folder_task = SIZE_MAX};
    if (file.is_source && !refused && file.task == SIZE_MAX) {
        file.folder_task = task_of_folders(scan->contest, name);
    }
    *ARENA_PUSH(scan->tree.arena, scan->files, scan->file_count) = file;
}

// Lists the files below a folder. Hidden entries are not listed, but their links are checked too,
// since a source could include a header through one.
static bool search(Scan *scan, const char *relative, size_t depth, bool hidden) {
    const Tree *tree = &scan->tree;
    Listing listing;
    if (!folder_list(tree->arena, path_join(tree->arena, tree->folder, relative), &listing,
                     tree->error)) {
        scan->has_refused = true;
        return false;
    }
    for (size_t i = 0; i < listing.count; i++) {
        const FolderEntry *entry = &listing.entries[i];
        const char *name = path_join(tree->arena, relative, entry->name);
        bool litter = hidden || tree_is_litter(entry->name);
        bool refused = (entry->is_link || entry->kind == FILE_OTHER) &&
                       !tree_holds(tree, path_join(tree->arena, tree->folder, name));
        scan->has_refused |= refused;
        if (entry->kind == FILE_FOLDER && !entry->is_link) {
            if (depth == TREE_DEPTH_LIMIT || ++scan->folder_count > FOLDER_LIMIT) {
                scan->has_refused = true;
            } else if (!search(scan, name, depth + 1, litter) && !litter) {
                warn_contestant(scan, "unreadable", "%s", tree->error->cause);
            }
        } else if (!litter && (entry->kind != FILE_FOLDER || refused)) {
            add_file(scan, name, depth, refused);
        }
    }
    return true;
}

static int64_t changed_at(const Scan *scan, const ScannedFile *file) {
    struct stat status;
    const char *path = path_join(scan->tree.arena, scan->tree.folder, file->name);
    return stat(path, &status) == 0 ? status.st_mtim.tv_sec : 0;
}

// Of two sources for one task, the one nearer the top of the folder is judged, or else the newer.
static bool is_better(const Scan *scan, const ScannedFile *file, const ScannedFile *other) {
    return file->depth != other->depth ? file->depth < other->depth
                                       : changed_at(scan, file) > changed_at(scan, other);
}

// Copies a source into an empty folder, and gives the copy's path or null. The compiler may read
// the headers beside a source, and in this contestant's folder one might be a link that leads out.
static const char *copy_alone(Scan *scan, const char *path) {
    const Tree *tree = &scan->tree;
    ScratchSource scratch = tree->context.scratch;
    SCOPED_BUFFER Buffer bytes = {0};
    const char *folder = NULL;
    if (file_read(path, CONTESTANT_SOURCE_LIMIT, &bytes, tree->error)) {
        folder = scratch.create(scratch.context, tree->error);
    }
    const char *copy = folder ? path_join(tree->arena, folder, path_name(path)) : NULL;
    if (copy && file_write(copy, buffer_slice(&bytes), 0600, tree->error)) {
        return copy;
    }
    notes_add(tree->arena, &scan->contestant->notes,
              tree->error->fault == FAULT_JUDGE ? NOTE_FAILURE : NOTE_WARNING, "unreadable", "%s",
              tree->error->cause);
    return NULL;
}

// The source of a project folder that is named after the task, such as the SUM/main.cpp that
// Code::Blocks saves: the only one at the least depth there. Null if there is none, or several.
static ScannedFile *find_project_source(Scan *scan, size_t task, bool is_needed) {
    size_t depth = SIZE_MAX;
    for (const ScannedFile *file = scan->files; file < scan->files + scan->file_count; file++) {
        depth = file->folder_task == task ? MIN(depth, file->depth) : depth;
    }
    ScannedFile *found = NULL;
    size_t count = 0;
    SCOPED_BUFFER Buffer names = {0};
    for (ScannedFile *file = scan->files; file < scan->files + scan->file_count; file++) {
        if (file->folder_task == task && file->depth == depth) {
            buffer_format(&names, "%s%s", count++ ? ", " : "", file->name);
            file->is_settled = is_needed;
            found = file;
        }
    }
    if (count > 1 && is_needed) {
        warn_contestant(scan, "two_sources",
                        _("%zu sources for %s (%s), and none is named after it, so none is judged"),
                        count, scan->contest->tasks[task].name, buffer_string(&names));
    }
    return count == 1 ? found : NULL;
}

// A source that is named after the task comes before that of a project folder.
static const ScannedFile *find_source(Scan *scan, size_t task) {
    const ScannedFile *best = NULL;
    size_t count = 0;
    SCOPED_BUFFER Buffer names = {0};
    for (ScannedFile *file = scan->files; file < scan->files + scan->file_count; file++) {
        if (file->task == task && file->is_source) {
            buffer_format(&names, "%s%s", count++ ? ", " : "", file->name);
            file->is_settled = true;
            best = !best || is_better(scan, file, best) ? file : best;
        }
    }
    ScannedFile *project = find_project_source(scan, task, !best);
    if (!best) {
        return project;
    }
    if (project) {
        buffer_format(&names, ", %s", project->name);
        project->is_settled = true;
        count++;
    }
    if (count > 1) {
        warn_contestant(scan, "two_sources", _("%zu sources for %s (%s); %s is judged"), count,
                        scan->contest->tasks[task].name, buffer_string(&names), best->name);
    }
    return best;
}

// A file that may have been meant as the task's source, such as SUM.cpp.txt; or null. The files
// that a trial run or an editor leaves are not.
static const char *find_lookalike(const Scan *scan, const Task *task) {
    static const char *const leftovers[] = {".inp", ".in",     ".out",    ".o",
                                            ".cbp", ".depend", ".layout", NULL};
    const char *found = NULL;
    for (const ScannedFile *file = scan->files; file < scan->files + scan->file_count; file++) {
        if (!file->is_source && !unpack_accepts(file->name) &&
            !words_have_extension(leftovers, file->name) &&
            strncasecmp(path_name(file->name), task->name, strlen(task->name)) == 0) {
            found = file->name;
        }
    }
    return found;
}

static void choose_source(Scan *scan, size_t index) {
    Arena *arena = scan->tree.arena;
    Contestant *contestant = scan->contestant;
    const Task *task = &scan->contest->tasks[index];
    const ScannedFile *best = find_source(scan, index);
    const char *lookalike = best ? NULL : find_lookalike(scan, task);
    if (best) {
        const char *path = path_join(arena, scan->tree.folder, best->name);
        contestant->sources[index] = scan->has_refused ? copy_alone(scan, path) : path;
        contestant->files[index] = text_composed(arena, best->name);
    } else if (lookalike) {
        contestant->lookalikes[index] = text_composed(arena, lookalike);
        warn_contestant(scan, "missing_source", _("no source for %s; %s is in no known language"),
                        task->name, lookalike);
    } else {
        warn_contestant(scan, "missing_source", _("no source for %s"), task->name);
    }
}

static bool takes_outputs(const Task *task) {
    return task->problem && task->problem->task == TASK_OUTPUT_ONLY;
}

// The task with the longest name that a file's name starts with, as in SUM03.out; or SIZE_MAX.
static size_t task_of_prefix(const Contest *contest, const char *file) {
    SCOPED_ARENA Arena arena = {0};
    char *name = arena_string(&arena, path_name(file));
    size_t task = SIZE_MAX;
    for (size_t size = strlen(name); size > 0 && task == SIZE_MAX; size--) {
        name[size] = '\0';
        task = task_named(contest, name);
    }
    return task;
}

// The task that an output or an archive is for, or SIZE_MAX. One that is named after no task is for
// the contest's only output-only task.
static size_t task_of_output(const Contest *contest, const char *file) {
    size_t task = task_of_folders(contest, file);
    task = task != SIZE_MAX ? task : task_of_prefix(contest, file);
    if (task != SIZE_MAX) {
        return task;
    }
    size_t count = 0;
    for (size_t i = 0; i < contest->task_count; i++) {
        if (takes_outputs(&contest->tasks[i])) {
            task = i;
            count++;
        }
    }
    return count == 1 ? task : SIZE_MAX;
}

// Gives each file that may be an output to its task. In a folder that is named after the task, any
// file may be one.
static void sort_outputs(Scan *scan, OutputFiles *outputs) {
    const Tree *tree = &scan->tree;
    const Contest *contest = scan->contest;
    size_t shown = 0;
    for (ScannedFile *file = scan->files; file < scan->files + scan->file_count; file++) {
        bool is_archive = unpack_accepts(file->name);
        bool is_likely = is_archive || output_name_is_likely(file->name);
        if (file->refused || file->is_source ||
            (!is_likely && task_of_folders(contest, file->name) == SIZE_MAX)) {
            continue;
        }
        size_t task = task_of_output(contest, file->name);
        const char *path = path_join(tree->arena, tree->folder, file->name);
        file->is_settled |= task == SIZE_MAX || takes_outputs(&contest->tasks[task]);
        if (task == SIZE_MAX) {
            if (shown++ < SHOWN_MISNAMED) {
                warn_contestant(scan, "misnamed_output",
                                _("%s is named after no task, so it is not judged"), file->name);
            }
        } else if (!takes_outputs(&contest->tasks[task])) {
            continue;
        } else if (!is_archive) {
            *ARENA_PUSH(tree->arena, outputs[task].files, outputs[task].count) =
                (OutputFile){file->name, path};
        } else if (!output_files_add(tree->arena, path, file->name, tree->context, &outputs[task],
                                     tree->error)) {
            notes_add(tree->arena, &scan->contestant->notes,
                      tree->error->fault == FAULT_JUDGE ? NOTE_FAILURE : NOTE_WARNING, "unreadable",
                      "%s: %s", file->name, tree->error->cause);
        }
    }
}

// The folder or archive that holds all the files, or else the first of them.
static const char *describe_outputs(Arena *arena, const OutputFiles *outputs) {
    const char *first = outputs->files[0].name;
    const char *top = arena_format(arena, "%.*s/", (int)strcspn(first, "/"), first);
    for (size_t i = 0; i < outputs->count; i++) {
        if (!slice_starts_with(slice_of(outputs->files[i].name), top)) {
            return outputs->count == 1 ? first : arena_format(arena, "%s, ...", first);
        }
    }
    return arena_copy(arena, (Slice){top, strlen(top) - 1});
}

static void choose_outputs(Scan *scan, size_t index, const OutputFiles *outputs) {
    Arena *arena = scan->tree.arena;
    Contestant *contestant = scan->contestant;
    for (ScannedFile *file = scan->files; file < scan->files + scan->file_count; file++) {
        // The program that made the outputs is no mistake.
        file->is_settled |= file->task == index || file->folder_task == index;
    }
    if (outputs->count == 0) {
        warn_contestant(scan, "missing_source", _("no outputs for %s"),
                        scan->contest->tasks[index].name);
        return;
    }
    contestant->outputs[index] = outputs;
    contestant->sources[index] = scan->tree.folder;
    contestant->files[index] = text_composed(arena, describe_outputs(arena, outputs));
}

static void choose_work(Scan *scan) {
    const Contest *contest = scan->contest;
    OutputFiles *outputs = NULL;
    for (size_t i = 0; i < contest->task_count; i++) {
        if (!takes_outputs(&contest->tasks[i])) {
            choose_source(scan, i);
            continue;
        }
        if (!outputs) {
            outputs = ARENA_NEW(scan->tree.arena, OutputFiles, contest->task_count);
            sort_outputs(scan, outputs);
        }
        choose_outputs(scan, i, &outputs[i]);
    }
}

static void warn_of_unused(Scan *scan) {
    bool lacks_source = notes_have(&scan->contestant->notes, "missing_source");
    size_t shown = 0;
    for (const ScannedFile *file = scan->files;
         file < scan->files + scan->file_count && shown < SHOWN_MISNAMED; file++) {
        if (file->refused) {
            warn_contestant(
                scan, "link_refused",
                _("%s is not a file within the contestant's folder, so it is not used, and nor "
                  "are their own headers"),
                file->name);
        } else if (file->is_source && !file->is_settled) {
            warn_contestant(scan, "misnamed_source",
                            _("%s is named after no task, so it is not judged"), file->name);
        } else if (lacks_source && !file->is_settled && unpack_accepts(file->name)) {
            warn_contestant(scan, "packed_source",
                            _("%s is an archive: unpack it there to have its sources judged"),
                            file->name);
        } else {
            continue;
        }
        shown++;
    }
}

static void read_contestant(const Tree *all, const Contest *contest, const char *name,
                            Contestant *contestant, Notes *notes) {
    Arena *arena = all->arena;
    Error error = {0};
    Tree outer = *all;
    outer.error = &error;
    Scan scan = {.contest = contest, .tree.arena = arena, .contestant = contestant};
    const char *path = path_join(arena, all->folder, name);
    bool packed = file_kind(path) == FILE_REGULAR;
    *contestant =
        (Contestant){.name = text_composed(arena, packed ? unpack_stem(arena, name) : name),
                     .sources = ARENA_NEW(arena, const char *, contest->task_count),
                     .files = ARENA_NEW(arena, const char *, contest->task_count),
                     .outputs = ARENA_NEW(arena, const OutputFiles *, contest->task_count),
                     .lookalikes = ARENA_NEW(arena, const char *, contest->task_count)};
    if (!tree_holds(&outer, path) || !tree_open(arena, path, all->context, &error, &scan.tree) ||
        !search(&scan, "", 0, false)) {
        notes_add(arena, error.fault == FAULT_JUDGE ? notes : &contestant->notes,
                  error.fault == FAULT_JUDGE ? NOTE_FAILURE : NOTE_WARNING, "unreadable", "%s: %s",
                  name, error.cause);
        contestant->unreadable = true;
        return;
    }
    notes_append(arena, &contestant->notes, &scan.tree.notes);
    contestant->absent = scan.file_count == 0;
    if (contestant->absent) {
        warn_contestant(&scan, "absent", _("absent: the folder is empty"));
        return;
    }
    choose_work(&scan);
    warn_of_unused(&scan);
}

// For a folder that is alone in its parent: whether it holds the contestants, rather than being the
// folder of the only contestant.
static bool is_wrapper(const Tree *inner, const Contest *contest) {
    Listing listing;
    size_t folders = 0;
    if (!tree_list(inner, inner->folder, &listing)) {
        return false;
    }
    for (size_t i = 0; i < listing.count; i++) {
        const FolderEntry *entry = &listing.entries[i];
        if (task_of(contest, entry->name) != SIZE_MAX || reader_is_source(inner, entry->name)) {
            return false;
        }
        folders += entry->kind == FILE_FOLDER;
    }
    // One subfolder alone might be a pupil's project folder, unless this is an archive's top folder
    // or is called Contestants.
    bool likely_wrapper = tree_is_archive(inner) || strcasecmp(inner->name, "contestants") == 0;
    return folders >= (likely_wrapper ? 1 : 2);
}

static bool list_contestants(Tree *tree, const Contest *contest, Listing *listing) {
    for (size_t depth = 0; tree_list(tree, tree->folder, listing); depth++) {
        if (depth == TREE_DEPTH_LIMIT || listing->count != 1 ||
            listing->entries[0].kind != FILE_FOLDER || listing->entries[0].is_link) {
            return true;
        }
        Tree inner = tree_enter(tree, listing->entries[0].name);
        if (!is_wrapper(&inner, contest)) {
            return true;
        }
        *tree = inner;
    }
    return false;
}

bool contestants_read(Arena *arena, const char *path, const Contest *contest,
                      PackageContext context, Contestant **contestants, size_t *count, Notes *notes,
                      Error *error) {
    Tree tree;
    Listing listing;
    if (!tree_open(arena, path, context, error, &tree) ||
        !list_contestants(&tree, contest, &listing)) {
        return false;
    }
    notes_append(arena, notes, &tree.notes);
    *contestants = ARENA_NEW(arena, Contestant, listing.count);
    *count = 0;
    for (size_t i = 0; i < listing.count; i++) {
        const FolderEntry *entry = &listing.entries[i];
        if (entry->kind == FILE_FOLDER || unpack_accepts(entry->name)) {
            read_contestant(&tree, contest, entry->name, &(*contestants)[(*count)++], notes);
        } else if (entry->is_link || reader_is_source(&tree, entry->name)) {
            notes_add(arena, notes, NOTE_WARNING, "loose_source",
                      _("%s is in no contestant's folder, so it is not judged"), entry->name);
        }
    }
    if (*count == 0) {
        error_in(error, path, _("there are no contestants here"));
        return error_remedy(error, _("give each a folder, with sources such as %s.cpp in it"),
                            contest->tasks[0].name);
    }
    return true;
}
