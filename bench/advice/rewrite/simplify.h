// Algebra that makes a rule read as a programmer would have written it.
#pragma once

#include "bench/advice/rewrite/edit.h"

// Writes out each a(), and drops the terms of whichever drag is 0.
void simplify_forces(struct edit *edit, bool has_linear_drag, bool has_quadratic_drag);
// Gathers the numbers of each new product: 20*dt*60/2 becomes 600*dt, and pull*dt*60 becomes
// pull*60*dt.
void simplify_products(struct edit *edit);
