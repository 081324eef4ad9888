#include "cli/output/recognize.h"

#include "base/file.h"
#include "language/language.h"
#include "report/scoreboard.h"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <regex.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { HEAD_SIZE = 4096 };

// How reports start. Users have files that start like this, so these outlive a change of format.
#define PAGE_START                                                                                 \
    "^<!DOCTYPE html>\n<html lang=[a-z]+>\n<head>\n<meta charset=utf-8>\n"                         \
    "<meta name=viewport content=\"width=device-width,initial-scale=1\">\n"
#define CSV_START "\xef\xbb\xbfRank,Name,\""
// A CSV in any language: only the tasks and the names are quoted, which no spreadsheet program
// does.
#define CSV_SHAPE                                                                                  \
    "^\xef\xbb\xbf[^\",\n]+,[^\",\n]+(,\"([^\",]|\"\")*\")+,[^\",\n]+,[^\",\n]+\r\n[0-9]*,\""
// In xl/workbook.xml: the one sheet of the first release, and the version that libxlsxwriter claims
// to be.
#define WORKBOOK_SHEETS "<sheets><sheet name=\"Scoreboard\" sheetId=\"1\" r:id=\"rId1\"/></sheets>"
#define WORKBOOK_WRITER "lastEdited=\"4\" lowestEdited=\"4\" rupBuild=\"4505\""

static Slice read_head(const char *path, char room[HEAD_SIZE]) {
    SCOPED_FD int fd = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t size = fd < 0 ? 0 : read(fd, room, HEAD_SIZE);
    return (Slice){room, size > 0 ? (size_t)size : 0};
}

// Whether the start of a file in a zip has the text.
static bool member_contains(const char *path, const char *member, const char *text) {
    char room[HEAD_SIZE];
    ssize_t size = 0;
    struct archive *zip = archive_read_new();
    struct archive_entry *entry = NULL;
    if (zip && archive_read_support_format_zip(zip) == ARCHIVE_OK &&
        archive_read_open_filename(zip, path, HEAD_SIZE) == ARCHIVE_OK) {
        while (size == 0 && archive_read_next_header(zip, &entry) == ARCHIVE_OK) {
            if (slice_equal(slice_of(archive_entry_pathname(entry)), slice_of(member))) {
                size = archive_read_data(zip, room, sizeof room);
            }
        }
    }
    archive_read_free(zip);
    return slice_contains((Slice){room, size > 0 ? (size_t)size : 0}, text);
}

static bool is_scoreboard_workbook(const char *path) {
    return member_contains(path, "xl/workbook.xml", WORKBOOK_WRITER) &&
           (member_contains(path, "docProps/custom.xml", WORKBOOK_MARK) ||
            member_contains(path, "xl/workbook.xml", WORKBOOK_SHEETS));
}

static bool matches(Slice text, const char *pattern) {
    SCOPED_ARENA Arena arena = {0};
    regex_t regex;
    if (regcomp(&regex, pattern, REG_EXTENDED | REG_NOSUB) != 0) {
        return false;
    }
    bool found = regexec(&regex, arena_copy(&arena, text), 0, NULL, 0) == 0;
    regfree(&regex);
    return found;
}

bool recognize_report(const char *path) {
    char room[HEAD_SIZE];
    Slice head = read_head(path, room);
    return matches(head, PAGE_START) || slice_starts_with(head, CSV_START) ||
           matches(head, CSV_SHAPE) ||
           (slice_starts_with(head, "PK") && is_scoreboard_workbook(path));
}

bool recognize_description(const char *path) {
    static const char *const extensions[] = {".yaml", ".yml",  ".cfg", ".config",
                                             ".xml",  ".json", NULL};
    return words_have_extension(extensions, path);
}

bool recognize_document(const char *path) {
    static const char *const extensions[] = {".md",  ".tex", ".html", ".htm", ".pdf",
                                             ".rtf", ".csv", ".sh",   NULL};
    char room[HEAD_SIZE];
    Slice head = read_head(path, room);
    return words_have_extension(extensions, path) || memchr(head.data, 0, head.size);
}

bool recognize_empty(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && status.st_size == 0;
}
