#include "trial/outcome.h"

// The two verdicts and the flags are packed into one number.
enum {
    VERDICT_MASK = 0xff,
    UNTIMED_SHIFT = 8,
    FLAG_STOPPED = 1 << 16,
    FLAG_BORDERLINE = 1 << 17,
    FLAG_ALONE = 1 << 18,
    FLAG_FOREIGN = 1 << 19,
    FLAG_HANDED_IN = 1 << 20,
};

double outcome_credit(const Outcome *outcome) {
    return outcome->verdict == VERDICT_AC || outcome->verdict == VERDICT_PC ? outcome->credit : 0;
}

bool outcome_is_zero(const Outcome *outcome) {
    return outcome->known && outcome->verdict != VERDICT_SK && outcome->verdict != VERDICT_JE &&
           outcome_credit(outcome) == 0;
}

Outcome outcome_handed_in(Verdict verdict, const char *message) {
    return (Outcome){.verdict = verdict,
                     .untimed = verdict,
                     .message = message,
                     .known = true,
                     .handed_in = true};
}

bool outcome_has_figures(const Outcome *outcome) {
    return outcome->verdict != VERDICT_SK && !outcome->handed_in;
}

void outcome_write(const Outcome *outcome, Buffer *out) {
    int64_t packed = outcome->verdict | outcome->untimed << UNTIMED_SHIFT;
    packed |= outcome->stopped ? FLAG_STOPPED : 0;
    packed |= outcome->borderline ? FLAG_BORDERLINE : 0;
    packed |= outcome->alone ? FLAG_ALONE : 0;
    packed |= outcome->foreign ? FLAG_FOREIGN : 0;
    packed |= outcome->handed_in ? FLAG_HANDED_IN : 0;
    wire_put_number(out, packed);
    wire_put_real(out, outcome->credit);
    wire_put_number(out, outcome->cpu_us);
    wire_put_number(out, outcome->wall_us);
    wire_put_number(out, outcome->memory_kib);
    wire_put_text(out, outcome->message);
    wire_put_bytes(out, slice_of(outcome->host));
    excerpts_write(outcome->excerpts, out);
}

bool outcome_read(Wire *wire, Arena *arena, const char *usual_host, Outcome *outcome) {
    int64_t packed = wire_number(wire);
    Outcome read = {.verdict = (Verdict)(packed & VERDICT_MASK),
                    .untimed = (Verdict)(packed >> UNTIMED_SHIFT & VERDICT_MASK),
                    .stopped = packed & FLAG_STOPPED,
                    .borderline = packed & FLAG_BORDERLINE,
                    .alone = packed & FLAG_ALONE,
                    .foreign = packed & FLAG_FOREIGN,
                    .handed_in = packed & FLAG_HANDED_IN,
                    .known = true};
    read.credit = wire_real(wire);
    read.cpu_us = wire_number(wire);
    read.wall_us = wire_number(wire);
    read.memory_kib = wire_number(wire);
    read.message = wire_text(wire, arena);
    Slice host = wire_bytes(wire);
    read.host = slice_equal(host, slice_of(usual_host)) ? usual_host : arena_copy(arena, host);
    read.excerpts = excerpts_read(wire, arena);
    if (wire->broken || read.verdict >= VERDICT_COUNT || read.untimed >= VERDICT_COUNT) {
        return false;
    }
    *outcome = read;
    return true;
}
