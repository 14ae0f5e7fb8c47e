// No plugin can be loaded here, so there is none to guard against.
#include "bench/cli/plugin_guard.h"

void plugin_guard_install(void) {
}

void plugin_guard_announce(const char *name) {
    (void)name;
}
