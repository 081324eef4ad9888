#include "base/windows_path.h"

#include "base/file.h"
#include "base/translate.h"

#include <ctype.h>
#include <string.h>

bool windows_path_refuse(Phrase path, Error *error) {
    const char *text = path.text;
    if (!isalpha((unsigned char)text[0]) || text[1] != ':' || file_kind(text) != FILE_MISSING) {
        return true;
    }
    const char *rest = text + 2;
    bool is_whole = !*rest || *rest == '\\' || *rest == '/';
    if (!is_whole && !isupper((unsigned char)text[0])) {
        return true;
    }
    char drive = (char)tolower((unsigned char)text[0]);
    if (!is_whole) {
        error_at(error, path.place,
                 _("`%s` looks like a path of Windows, whose backslashes the shell has removed"),
                 text);
        return error_remedy(
            error,
            _("under WSL, drive %c: is the folder /mnt/%c, and folders are separated "
              "by /, as in /mnt/%c/Thi/Tasks"),
            text[0], drive, drive);
    }
    SCOPED_ARENA Arena arena = {0};
    char *converted = arena_format(&arena, "/mnt/%c%s", drive, rest);
    for (char *slash = strchr(converted, '\\'); slash; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    const char *quote = strpbrk(converted, " ()&;") ? "'" : "";
    error_at(error, path.place, _("`%s` is a path of Windows"), text);
    return error_remedy(error, _("under WSL, write it as %s%s%s"), quote, converted, quote);
}
