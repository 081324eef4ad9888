#include "trial/outcome.h"

double outcome_credit(const Outcome *outcome) {
    return outcome->verdict == VERDICT_AC || outcome->verdict == VERDICT_PC ? outcome->credit : 0;
}

bool outcome_is_zero(const Outcome *outcome) {
    return outcome->known && outcome->verdict != VERDICT_SK && outcome->verdict != VERDICT_JE &&
           outcome_credit(outcome) == 0;
}

bool outcome_has_figures(const Outcome *outcome) {
    return outcome->verdict != VERDICT_SK;
}

void outcome_write(const Outcome *outcome, Buffer *out) {
    int flags =
        outcome->stopped | outcome->borderline << 1 | outcome->alone << 2 | outcome->foreign << 3;
    wire_put_number(out, outcome->verdict | outcome->untimed << 8 | (unsigned)flags << 16);
    wire_put_real(out, outcome->credit);
    wire_put_number(out, outcome->cpu_us);
    wire_put_number(out, outcome->wall_us);
    wire_put_number(out, outcome->memory_kib);
    wire_put_text(out, outcome->message);
    wire_put_bytes(out, slice_of(outcome->host));
}

bool outcome_read(Wire *wire, Arena *arena, const char *usual_host, Outcome *outcome) {
    int64_t packed = wire_number(wire);
    Outcome read = {.verdict = (Verdict)(packed & 0xff),
                    .untimed = (Verdict)(packed >> 8 & 0xff),
                    .stopped = packed >> 16 & 1,
                    .borderline = packed >> 17 & 1,
                    .alone = packed >> 18 & 1,
                    .foreign = packed >> 19 & 1,
                    .known = true};
    read.credit = wire_real(wire);
    read.cpu_us = wire_number(wire);
    read.wall_us = wire_number(wire);
    read.memory_kib = wire_number(wire);
    read.message = wire_text(wire, arena);
    Slice host = wire_bytes(wire);
    read.host = slice_equal(host, slice_of(usual_host)) ? usual_host : arena_copy(arena, host);
    if (wire->broken || read.verdict >= VERDICT_COUNT || read.untimed >= VERDICT_COUNT) {
        return false;
    }
    *outcome = read;
    return true;
}
