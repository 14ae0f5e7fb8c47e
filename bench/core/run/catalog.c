#include "bench/core/run/catalog.h"

#include "bench/base/text.h"
#include "bench/core/rule/rule.h"
#include "bench/core/run/kernels.h"
#include "bench/core/run/lag.h"
#include "integrators/gsl.h"
#include "integrators/plugin_file.h"

#include <gsl/gsl_errno.h>
#include <limits.h>
#include <string.h>

#define COSTLY_STEP_NS 100

const char *const catalog_group_names[GROUP_COUNT] = {"builtin", "extra",   "gsl",
                                                      "engines", "plugins", "rules"};

// The Makefile turns each file of integrators/engines into one of these.
static const struct {
    const char *name, *text;
} engine_files[] = {
#include "engine_files.h"
};

// The names that a plugin could never have. It may take any other, so that a name which a later
// release adds breaks no plugin.
static const char reserved_names[] =
    " all builtin gsl engines plugins explicit-euler semi-implicit-euler velocity-verlet verlet "
    "position-verlet rk4 box2d box2d3 chipmunk bullet ode godot-rigid godot-character unity "
    "quake3 ";

static int place_of(const struct integrator *integrator) {
    return integrator->rank > 0 ? integrator->rank : INT_MAX;
}

static bool comes_after(const struct integrator *a, const struct integrator *b) {
    return a->group != b->group ? a->group > b->group : place_of(a) > place_of(b);
}

// Only methods arrive out of order, before anything points into the catalog.
static void insert(struct catalog *catalog, const struct integrator *integrator) {
    size_t place = catalog->count++;
    for (;
         !integrator->is_users && place > 0 && comes_after(&catalog->items[place - 1], integrator);
         place--) {
        catalog->items[place] = catalog->items[place - 1];
        catalog->items[place].index = place;
    }
    catalog->items[place] = *integrator;
    catalog->items[place].index = place;
    if (!integrator->origin && integrator->method.create)
        catalog->items[place].origin = &integrator->method;
}

// The tests hold each engine to the lag in its header, which saves measuring it at every start.
static void add_engine(struct catalog *catalog, const char *name, const char *text) {
    struct error error;
    struct rule *rule = rule_parse(name, text, &error);
    if (!rule)
        abort();
    struct integrator engine = kernels_describe_rule(name, rule);
    const struct rule_header *header = &rule->header;
    engine.group = GROUP_ENGINES;
    engine.is_users = engine.may_wait = false;
    engine.method.lag = header->lag;
    engine.method.flags |= (isnan(header->lag) ? 0 : JUMPBENCH_HAS_LAG) |
                           (header->lag_needs_even_steps ? JUMPBENCH_LAG_NEEDS_EVEN_STEPS : 0);
    engine.lag_tolerance = header->lag_tolerance;
    insert(catalog, &engine);
}

struct catalog *catalog_create(void) {
    struct catalog *catalog = memory_allocate(1, sizeof *catalog);
    gsl_set_error_handler_off(); // the default one aborts
    struct integrator method;
    for (size_t i = 0; kernels_describe_method(i, &method); i++)
        insert(catalog, &method);
    for (size_t i = 0; gsl_integrator(i); i++)
        insert(catalog, gsl_integrator(i));
    for (size_t i = 0; i < COUNT_OF(engine_files); i++)
        add_engine(catalog, engine_files[i].name, engine_files[i].text);
    return catalog;
}

void catalog_free(struct catalog *catalog) {
    for (struct integrator *item = catalog->items; item < catalog->items + catalog->count; item++) {
        if (item->is_users && item->rule)
            free((char *)item->method.name);
        rule_free(item->rule);
        free((char *)item->path);
    }
    free(catalog);
}

static bool has_room(const struct catalog *catalog, struct error *error) {
    return catalog->count < MAX_INTEGRATORS ||
           FAIL(error, "there is room for %d integrators in all; load fewer", MAX_INTEGRATORS);
}

static bool is_taken(const struct catalog *catalog, const char *name) {
    const struct integrator *holder = catalog_find(catalog, name);
    return text_is_listed(reserved_names, name, strlen(name)) ||
           (holder && (holder->is_users || holder->method.step));
}

static bool add_plugins(struct catalog *catalog, struct plugin_file *file, struct error *error) {
    for (uint32_t index = 0;; index++) {
        struct integrator plugin;
        if (catalog->announce)
            catalog->announce(file->path);
        enum plugin_reading reading = plugin_file_read(file, index, &plugin);
        if (reading == PLUGIN_REFUSED)
            return FAIL(error, "%s", file->fault);
        if (reading == PLUGIN_ENDED)
            return index > 0 || FAIL(error, "it offers no integrator; return one for index 0");
        if (is_taken(catalog, plugin.method.name))
            return FAIL(error,
                        "duplicate name '%s'; give each integrator a name of its own, and return "
                        "NULL after the last",
                        plugin.method.name);
        if (!has_room(catalog, error))
            return false;
        plugin.path = text_create("%s", file->path);
        plugin.announce = catalog->announce;
        if (!integrator_has(&plugin, JUMPBENCH_HAS_LAG))
            lag_adopt_measured(&plugin);
        insert(catalog, &plugin);
    }
}

bool catalog_load_plugin(struct catalog *catalog, const char *path, struct error *error) {
    struct plugin_file file;
    if (catalog->announce)
        catalog->announce(path);
    bool opened = plugin_file_open(&file, path);
    bool loaded = opened ? add_plugins(catalog, &file, error) : FAIL(error, "%s", file.fault);
    if (catalog->announce)
        catalog->announce(NULL);
    if (opened)
        free(file.path);
    return loaded;
}

// Its lag is always measured: a header that was copied with an engine may no longer be true.
bool catalog_add_rule(struct catalog *catalog, const char *name, const char *path,
                      struct rule *rule, struct error *error) {
    const struct integrator *holder = catalog_find(catalog, name);
    if (holder && holder->is_users)
        error_set(error, "there is already a rule or plugin called '%s'; rename the file", name);
    if ((holder && holder->is_users) || !has_room(catalog, error)) {
        rule_free(rule);
        return false;
    }
    struct integrator integrator = kernels_describe_rule(text_create("%s", name), rule);
    integrator.path = path ? text_create("%s", path) : NULL;
    integrator.budget = catalog->budget;
    if (!integrator.brings_constants)
        lag_adopt_measured(&integrator);
    insert(catalog, &integrator);
    return true;
}

const struct integrator *catalog_find(const struct catalog *catalog, const char *name) {
    for (const struct integrator *item = catalog->items + catalog->count;
         item-- > catalog->items;) {
        bool named = strcmp(name, item->method.name) == 0;
        for (int i = 0; i < MAX_ALIASES && item->aliases[i]; i++)
            named |= strcmp(name, item->aliases[i]) == 0;
        if (named)
            return item;
    }
    return NULL;
}

void catalog_select(struct selection *selection, const struct integrator *integrator) {
    for (size_t i = 0; i < selection->count; i++)
        if (selection->items[i] == integrator)
            return;
    selection->items[selection->count++] = integrator;
}

void catalog_select_group(const struct catalog *catalog, struct selection *selection,
                          enum group group) {
    for (size_t i = 0; i < catalog->count; i++)
        if (catalog->items[i].group == group)
            catalog_select(selection, &catalog->items[i]);
}

bool catalog_is_costly(const struct selection *selection) {
    for (size_t i = 0; i < selection->count; i++)
        if (selection->items[i]->step_ns >= COSTLY_STEP_NS)
            return true;
    return false;
}
