#include "base/translate.h"
#include "cli/commands.h"
#include "problem/units.h"

#include <string.h>

static bool run(Session *session) {
    const Arguments *arguments = &session->arguments;
    bool clear = arguments->operand_count > 0;
    if (clear && strcmp(arguments->operands[0], "clear") != 0) {
        error_set(&session->error, FAULT_INPUT, _("`cache` cannot `%s`"), arguments->operands[0]);
        return error_remedy(&session->error, _("the usage is: setjudge cache [clear]"));
    }
    Cache *cache = session_cache(session);
    if (!cache) {
        return false;
    }
    if (clear && !cache_clear(cache, &session->error)) {
        return false;
    }
    CacheUsage usage = cache_usage(cache);
    int64_t total = usage.blob_bytes + usage.program_bytes + usage.result_bytes;
    if (session->json) {
        writer_members(session->json,
                       json_pack("{so sI sI}", "folder", value_text(cache->folder), "bytes",
                                 (json_int_t)total, "cap_bytes", (json_int_t)cache->cap));
        return true;
    }
    console_print(&session->out, STYLE_PLAIN,
                  _("%s: %s of %s (tests %s, programs %s, results %s)\n"), cache->folder,
                  figure_size(total).text, figure_size(cache->cap).text,
                  figure_size(usage.blob_bytes).text, figure_size(usage.program_bytes).text,
                  figure_size(usage.result_bytes).text);
    return true;
}

const Command cache_command = {
    .name = "cache",
    .operands = "[clear]",
    .most_operands = 1,
    .summary = N_("Show the size of the cache, or empty it"),
    .details =
        N_("The cache is $XDG_CACHE_HOME/setjudge, or ~/.cache/setjudge. It holds compiled\n"
           "programs, generated tests and results, all of which can be made again. It is kept\n"
           "under $SETJUDGE_CACHE_SIZE (default: 4GiB) by dropping what was used longest ago.\n"),
    .run = run,
};
