#include "bench/core/run/series.h"

#include "bench/core/run/lag.h"

#include <stdio.h>

struct series series_of(const struct settings *settings, const struct integrator *integrator,
                        enum precision precision, struct correction correction) {
    struct series series;
    run_init_series(&series, settings, integrator, precision, correction,
                    lag_under(integrator, settings));
    return series;
}

struct series series_plain(const struct settings *settings, const struct integrator *integrator) {
    return series_of(settings, integrator, integrator_precision(integrator),
                     CORRECTION(NO_CORRECTION));
}

char *series_name(const struct series *series) {
    char *name = text_create("%s", series->integrator->method.name);
    if (series->precision != integrator_precision(series->integrator))
        text_append(&name, " in %s", run_precision_names[series->precision]);
    return name;
}

struct numeral series_correction_text(struct correction correction) {
    struct numeral name = text_exact(correction.factor);
    if (correction.kind != GIVEN_FACTOR)
        snprintf(name.text, sizeof name.text, "%s", run_correction_names[correction.kind]);
    return name;
}

struct run *series_run_at(const struct series *series, const struct values *hz) {
    struct run *runs = memory_allocate(hz->count, sizeof *runs);
    struct flight **flights = memory_allocate(hz->count, sizeof(struct flight *));
    for (size_t i = 0; i < hz->count; i++) {
        run_prepare(&runs[i], series, rate_from_hz(hz->items[i]), 0);
        flights[i] = &runs[i].flight;
    }
    if (!series->unsupported_reason && hz->count > 0)
        run_simulate(flights, hz->count, NULL, NULL);
    free(flights);
    return runs;
}
