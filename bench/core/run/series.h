// An integrator under some settings, with the lag that it has there.
#pragma once

#include "bench/base/text.h"
#include "bench/core/run/run.h"

struct series series_of(const struct settings *settings, const struct integrator *integrator,
                        enum precision precision, struct correction correction);

// Uncorrected, in its own precision.
struct series series_plain(const struct settings *settings, const struct integrator *integrator);

// Its integrator's name, with its precision if that is not its own. The caller frees it.
char *series_name(const struct series *series);

// As it is typed: its name, or its factor.
struct numeral series_correction_text(struct correction correction);

// Runs it at each rate, in lanes. The caller frees the runs, which point to the series.
struct run *series_run_at(const struct series *series, const struct values *hz);
