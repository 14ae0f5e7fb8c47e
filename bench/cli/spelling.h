// A plan as the words that ask for it: for a check to paste, and for hyperfine.
#pragma once

#include "bench/advice/choose/tip.h"
#include "bench/cli/arguments.h"
#include "bench/core/run/plan.h"
#include "bench/core/run/summary.h"

// The whole command that was typed, quoted for a shell. The caller frees it.
char *spelling_of_command(const struct arguments *typed);
// "sweep --height 3 ... --summary", for a plan of one loop, quoted for a shell. A plan has a log's
// frames but not its flags, so those come from what was typed. The caller frees it.
char *spelling_of_sweep(const struct plan *plan, const struct arguments *typed);
// "check: jumpbench check ...", or "see: jumpbench sweep ..." for advice that misses its bounds.
char *spelling_of_tip(const struct tip *tip, const struct arguments *typed);
