// How far the work has come. The work reports from any thread, and whoever owns the meter shows it.
#pragma once

struct progress_meter {
    _Atomic double done; // from 0 to 1
    const char *_Atomic label;
};

// A stretch of a meter. All zero reports to nobody.
struct progress {
    struct progress_meter *meter;
    double from, to;
};

// The part of `whole` between two shares of it.
struct progress progress_part(struct progress whole, double from, double to);

// `label` must outlive the work.
void progress_name(struct progress progress, const char *label);

// The share of this stretch that is done.
void progress_set(struct progress progress, double share);
