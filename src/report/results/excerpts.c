#include "report/results/excerpts.h"

#include "base/text.h"
#include "base/translate.h"
#include "problem/units.h"
#include "report/html.h"

#include <stdio.h>

typedef struct {
    const char *margin; // "12 |"; blank for a remark of ours
    const char *text;
    TextStyle style;
    bool is_marked;
} Line;

typedef struct {
    const char *title;
    Line lines[EXCERPT_LINES + 1];
    size_t count;
} Block;

enum { BLOCK_COUNT = 3 };

static Block block_of(Arena *arena, const char *title, const Excerpt *excerpt, int digits) {
    Block block = {.title = title};
    Slice rest = slice_of(excerpt->lines);
    size_t number = excerpt->first_line;
    for (; rest.size && block.count < EXCERPT_LINES; number++) {
        bool is_marked = number == excerpt->marked_line;
        block.lines[block.count++] =
            (Line){arena_format(arena, "%*zu %c", digits, number, is_marked ? '>' : '|'),
                   arena_copy(arena, slice_cut(&rest, '\n')), is_marked ? STYLE_BOLD : STYLE_PLAIN,
                   is_marked};
    }
    bool ends_at_mark = number == excerpt->marked_line;
    const char *remark = NULL;
    if (excerpt->whole_size == 0) {
        remark = _("(nothing)");
    } else if (excerpt->has_more) {
        remark =
            arena_format(arena, _("... %s in all"), figure_size((int64_t)excerpt->whole_size).text);
    } else if (ends_at_mark) {
        remark = _("(the end)");
    }
    if (remark) {
        block.lines[block.count++] =
            (Line){arena_format(arena, "%*s %c", digits, "", ends_at_mark ? '>' : ' '), remark,
                   STYLE_DIM, ends_at_mark};
    }
    return block;
}

// Gives how many of the blocks there are.
static size_t make_blocks(Arena *arena, const Excerpts *excerpts, Block *blocks) {
    if (!excerpts) {
        return 0;
    }
    const Excerpt *parts[BLOCK_COUNT] = {&excerpts->input, &excerpts->answer, &excerpts->output};
    const char *titles[BLOCK_COUNT] = {_("input"), C_("output", "expected"), C_("output", "found")};
    size_t first_line = MAX(excerpts->answer.first_line, excerpts->output.first_line);
    int digits = snprintf(NULL, 0, "%zu", first_line + EXCERPT_LINES);
    size_t count = 0;
    for (size_t i = 0; i < BLOCK_COUNT; i++) {
        if (parts[i]->lines) {
            blocks[count++] = block_of(arena, titles[i], parts[i], digits);
        }
    }
    return count;
}

void excerpts_print(const Console *console, const Excerpts *excerpts) {
    SCOPED_ARENA Arena arena = {0};
    Block blocks[BLOCK_COUNT];
    size_t count = make_blocks(&arena, excerpts, blocks);
    size_t width = 0;
    for (size_t b = 0; b < count; b++) {
        width = MAX(width, text_width(slice_of(blocks[b].title)));
    }
    for (size_t b = 0; b < count; b++) {
        for (size_t i = 0; i < blocks[b].count; i++) {
            const Line *line = &blocks[b].lines[i];
            const char *title = i == 0 ? blocks[b].title : "";
            console_print(console, STYLE_DIM, "  %s%*s  %s", title,
                          (int)(width - text_width(slice_of(title))), "", line->margin);
            console_print(console, line->style, "%s%s", *line->text ? " " : "", line->text);
            fputc('\n', console->stream);
        }
    }
}

void excerpts_add_to_page(Buffer *page, const Excerpts *excerpts) {
    SCOPED_ARENA Arena arena = {0};
    Block blocks[BLOCK_COUNT];
    size_t count = make_blocks(&arena, excerpts, blocks);
    if (count == 0) {
        return;
    }
    buffer_add_text(page, "<div class=excerpts>");
    for (size_t b = 0; b < count; b++) {
        buffer_add_text(page, "<figure>");
        html_element(page, "figcaption", "%s", blocks[b].title);
        for (const Line *line = blocks[b].lines; line < blocks[b].lines + blocks[b].count; line++) {
            buffer_add_text(page, line->is_marked ? "<div class=marked>" : "<div>");
            html_element(page, "i", "%s", line->margin);
            html_styled(page, "samp", line->style, "%s", line->text);
            buffer_add_text(page, "</div>");
        }
        buffer_add_text(page, "</figure>");
    }
    buffer_add_text(page, "</div>");
}
