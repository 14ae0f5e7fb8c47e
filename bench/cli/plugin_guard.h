// A plugin that crashes, or calls exit, ends the command with 3 and its name. Otherwise exit(0)
// would pass a build check that checked nothing.
#pragma once

// Call it once, before any plugin is loaded.
void plugin_guard_install(void);

// For the catalog: the plugin that this thread is about to run, and then NULL.
void plugin_guard_announce(const char *name);
