#include "bench/base/progress.h"

#include <stdatomic.h>
#include <time.h>

static struct progress_span span = {0, 1}; // changes only between sweeps
static _Atomic double done;
static const char *_Atomic current_label = "working";

static double within(struct progress_span whole, double share) {
    return whole.from + (whole.to - whole.from) * share;
}

struct progress_span progress_current_span(void) {
    return span;
}

void progress_enter(struct progress_span whole, double from, double to) {
    span = (struct progress_span){within(whole, from), within(whole, to)};
    progress_set(0);
}

void progress_restore(struct progress_span whole) {
    span = whole;
}

void progress_reset(void) {
    span = (struct progress_span){0, 1};
    done = 0;
}

void progress_name(const char *label) {
    current_label = label;
}

// Never backwards: a stretch may hold several sweeps.
void progress_set(double share) {
    double now = within(span, share);
    if (now > done)
        done = now;
}

double progress_done(void) {
    return done;
}

const char *progress_label(void) {
    return current_label;
}

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
