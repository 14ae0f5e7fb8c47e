// What figures and their captions call a loop: the trade's name for it, or the author's own.
#pragma once

#include "bench/core/run/series.h"

// As in the middle of a sentence.
const char *label_of_integrator(const struct integrator *integrator);
// With any precision that is not its own. The caller frees it.
char *label_of_series(const struct series *series);
// The same, with its correction.
char *label_with_correction(const struct series *series);
char *label_of_correction(struct correction correction);
// Takes a label, and gives it a capital, unless it starts with the user's own words.
char *label_capitalised(char *label, const struct integrator *integrator);
