// How far the work has come. The work reports here from any thread; the command line draws it.
#ifndef BENCH_BASE_PROGRESS_H
#define BENCH_BASE_PROGRESS_H

// A stretch of the whole command, which spans 0 to 1.
struct progress_span {
    double from, to;
};

// The stretch that progress_set now moves through.
struct progress_span progress_current_span(void);

// Narrows the work to the part of `whole` between two shares of it.
void progress_enter(struct progress_span whole, double from, double to);

void progress_restore(struct progress_span whole);

// Starts a new piece of work, from nothing.
void progress_reset(void);

// `label` must outlive the command.
void progress_name(const char *label);

// The share of the current stretch that is done.
void progress_set(double share);

double progress_done(void);
const char *progress_label(void);

// On a clock that only runs forwards.
double seconds_now(void);

#endif
