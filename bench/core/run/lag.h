// Finds an integrator's lag by watching it.
#pragma once

#include "bench/core/run/run.h"

// As a share of the height. Loose enough for a step that works in floats without saying so.
#define LAG_FIT_TOLERANCE 2e-5

struct lag_fit {
    double lag;
    // How far the frames stray from the law with that lag, as a share of the height; NaN if the
    // jumps went wrong.
    double even_misfit, uneven_misfit;
    unsigned jumps;
};

// With these constants of a rule replaced, or none for NULL.
struct lag_fit lag_fit(const struct integrator *integrator, const struct overrides *overrides);

// The lag that it has under these settings. NaN if the law does not describe it there.
double lag_under(const struct integrator *integrator, const struct settings *settings);

// Gives the integrator the lag that it shows, if it follows the law.
void lag_adopt_measured(struct integrator *integrator);

// Whether it makes the very same jump from different launches and gravities.
bool lag_ignores_jump(const struct integrator *integrator);

// Compares a run's frames with y = launch·t - g·t²/2 - lag·g·Σdtᵢ², as a share of the height.
struct law_watch {
    double lag;
    double launch; // 0 for the run's own
    bool rise_only;
    double time, squared_steps;
    double misfit; // the largest so far; NaN sticks
};

struct observer lag_law_observer(struct law_watch *watch);
// A user's loop may keep its velocity elsewhere than in v. This finds by stepping how a cut reaches
// it.
void lag_learn_cut(struct integrator *integrator);
