// Takes out of a rule what a programmer would not have written.
#pragma once

#include "bench/advice/rewrite/edit.h"
#include "bench/core/model/jump.h"

// A copy with a() spelt out, and without the terms of any drag that the jump lacks.
struct rule *simplify_forces(const struct rule *rule, const struct forces *forces);
// A copy without the constants and assignments that nothing reads.
struct rule *simplify_unused(const struct rule *rule);
// Gathers our own numbers in each product that an edit made, as 2*dt*60 becomes 120*dt.
void simplify_products(struct edit *edit);
