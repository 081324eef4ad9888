#include "base/file.h"
#include "base/install.h"
#include "base/path.h"
#include "base/translate.h"
#include "cli/commands.h"

// Copies a file or a whole folder, and appends the path of each new file to `written`.
static bool copy_tree(Session *session, const char *from, const char *to, json_t *written) {
    Arena *arena = &session->arena;
    if (file_kind(from) != FILE_FOLDER) {
        SCOPED_BUFFER Buffer contents = {0};
        json_array_append_new(written, value_text(to));
        return file_read(from, MIB, &contents, &session->error) &&
               file_write(to, buffer_slice(&contents), 0666, &session->error);
    }
    Listing listing;
    bool copied = folder_list(arena, from, &listing, &session->error);
    for (size_t i = 0; copied && i < listing.count; i++) {
        const char *name = listing.entries[i].name;
        copied =
            copy_tree(session, path_join(arena, from, name), path_join(arena, to, name), written);
    }
    return copied;
}

static bool is_missing_or_empty(Arena *arena, const char *folder) {
    FileKind kind = file_kind(folder);
    if (kind != FILE_FOLDER) {
        return kind == FILE_MISSING;
    }
    Listing listing = {0};
    Error ignored;
    return folder_list(arena, folder, &listing, &ignored) && listing.count == 0;
}

static bool check_name(Session *session, const char *folder) {
    if (*folder && is_missing_or_empty(&session->arena, folder)) {
        return true;
    }
    error_set(&session->error, FAULT_INPUT,
              *folder ? _("`%s` exists already") : _("`%s` is not a name"), folder);
    return error_remedy(&session->error, _("choose another name"));
}

static bool run(Session *session) {
    Arena *arena = &session->arena;
    const char *folder = session->arguments.operands[0];
    json_auto_t *written = json_array();
    if (!check_name(session, folder)) {
        return false;
    }
    if (!copy_tree(session, install_data_path(arena, "data/template"), folder, written) ||
        !copy_tree(session, install_data_path(arena, "data/problem.schema.json"),
                   path_join(arena, folder, "problem.schema.json"), written)) {
        return false;
    }
    if (session->json) {
        writer_members(session->json, json_pack("{sO}", "files", written));
        return true;
    }
    for (size_t i = 0; i < json_array_size(written); i++) {
        console_print(&session->out, STYLE_PLAIN, "%s\n",
                      json_string_value(json_array_get(written, i)));
    }
    console_print(
        &session->out, STYLE_PLAIN,
        _("\nEdit problem.yaml to say what your statement says, then run `setjudge check` in "
          "that folder.\n"));
    return true;
}

const Command new_command = {
    .name = "new",
    .operands = "NAME",
    .least_operands = 1,
    .most_operands = 1,
    .summary = N_("Start a problem"),
    .details =
        N_("Creates the folder NAME, with a commented problem.yaml, a sample and two solutions.\n"
           "It passes `setjudge check` as it is.\n"),
    .run = run,
};
