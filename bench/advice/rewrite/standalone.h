// Writes into a rule all that it would take from the command line: its jump, and its forces.
#pragma once

#include "bench/advice/rewrite/edit.h"
#include "bench/core/model/settings.h"

#define HANG_NAME "hang_speed"
#define HANG_SHARE_NAME "hang_share"
#define MAX_FALL_NAME "max_fall_speed"

// The launch and gravity are worked out from the metrics that the user gave, so that a designer can
// tune those. It has no constant that it does not use.
struct rule *standalone_rule(const struct rule *rule, const struct settings *settings);
