// The exact motion under each force. docs/maths.md derives the formulas.
#pragma once

#include "bench/core/model/jump.h"

struct motion {
    // Fills in the two of height, time, velocity and gravity that are 0.
    bool (*complete)(struct jump *jump, struct error *error);
    double (*rise)(const struct jump *jump, double time);
    // The distance fallen from rest, and the time that it takes to fall a distance.
    double (*drop)(const struct jump *jump, double gravity, double time);
    double (*fall_time)(const struct jump *jump, double gravity, double distance);
};

extern const struct motion motion_without_drag, motion_with_linear_drag, motion_with_quadratic_drag,
    motion_in_pieces;
