// Most steps do not help, so the candidates that follow a rejected one can be known before it is
// tried. A loop is rehearsed as if none helped, its candidates are screened together, and the loop
// is then run in earnest, without asking again about those that were rejected. The steps that are
// taken are the same as without this.
#include "grammar/shrink/shrinker.h"

enum {
    LEAST_AHEAD = 2,
    VALUES_AHEAD = 1 << 20,  // in all the candidates of one rehearsal
    TRIES_PER_CANDIDATE = 4, // after which a rehearsal ends, since many steps give none
    REST_FACTOR = 8,         // a rehearsal that found nothing to share is not soon repeated
};

// The longer that nothing has helped, the further it looks. Returns the index at which to look
// again.
static size_t rehearse(Shrinker *shrinker, ShrinkStep *step, void *context, size_t first,
                       size_t count) {
    LookAhead *ahead = &shrinker->ahead;
    size_t wanted = MIN(LEAST_AHEAD + 2 * shrinker->rejections, SHRINK_MOST_AHEAD);
    wanted = MIN(wanted, VALUES_AHEAD / (shrinker->best->size + 1));
    if (wanted < LEAST_AHEAD) {
        return first + 1;
    }
    *ahead = (LookAhead){
        .rehearsing = true, .wanted = wanted, .tries_left = wanted * TRIES_PER_CANDIDATE};
    size_t wasted = shrinker->wasted;
    size_t index = first;
    for (; index < count && shrink_goes_on(shrinker); index++) {
        step(context, index);
    }
    shrinker->wasted = wasted;
    ahead->rehearsing = false;
    ahead->rejected = shrinker->judge->screen(shrinker->judge->context);
    return first + (ahead->count < LEAST_AHEAD ? (index - first) * REST_FACTOR : 1);
}

void shrink_each(Shrinker *shrinker, size_t count, ShrinkStep *step, void *context) {
    const LookAhead *ahead = &shrinker->ahead;
    size_t due = shrinker->judge->screen ? 0 : count;
    for (size_t index = 0; index < count && shrink_goes_on(shrinker); index++) {
        if (index >= due && ahead->next == ahead->count) {
            due = rehearse(shrinker, step, context, index, count);
        }
        step(context, index);
    }
}
