#include "bench/base/progress.h"

static double within(struct progress whole, double share) {
    return whole.from + (whole.to - whole.from) * share;
}

struct progress progress_part(struct progress whole, double from, double to) {
    return (struct progress){whole.meter, within(whole, from), within(whole, to)};
}

void progress_name(struct progress progress, const char *label) {
    if (progress.meter)
        progress.meter->label = label;
}

// Never backwards: a stretch may hold several sweeps.
void progress_set(struct progress progress, double share) {
    if (progress.meter && within(progress, share) > progress.meter->done)
        progress.meter->done = within(progress, share);
}
