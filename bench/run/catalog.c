#include "bench/run/catalog.h"

#include "bench/base/memory.h"
#include "bench/run/lag.h"
#include "integrators/gsl.h"
#include "integrators/plugin_file.h"

#include <gsl/gsl_errno.h>
#include <limits.h>
#include <string.h>

const char *const group_names[GROUP_COUNT] = {"builtin", "gsl", "engines", "plugins"};

// The Makefile lists the files of integrators/methods and integrators/engines in these two macros.
#include "integrator_files.h"

#ifdef __x86_64__
#define IF_AVX2(...) __VA_ARGS__
#else
#define IF_AVX2(...)
#endif

#define DECLARE_KERNELS(id, type)                                                                  \
    extern const struct kernel id##_##type##_scalar, id##_##type##_portable, id##_##type##_avx2;
#define DECLARE_METHOD(id) DECLARE_KERNELS(id, f64) DECLARE_KERNELS(id, f32)
#define DECLARE_ENGINE(id) extern const struct integrator engine_##id;
EACH_METHOD(DECLARE_METHOD)
EACH_ENGINE(DECLARE_ENGINE)

#define KERNELS(id, type)                                                                          \
    {                                                                                              \
        [LANES_SCALAR] = &id##_##type##_scalar, [LANES_PORTABLE] = &id##_##type##_portable,        \
        IF_AVX2([LANES_AVX2] = &id##_##type##_avx2)                                                \
    }
#define KERNEL_SET(id) {{[F64] = KERNELS(id, f64), [F32] = KERNELS(id, f32)}},
#define ENGINE(id) &engine_##id,
static const struct kernel_set methods[] = {EACH_METHOD(KERNEL_SET)};
static const struct integrator *const engines[] = {EACH_ENGINE(ENGINE) NULL};

static struct integrator catalog[MAX_INTEGRATORS];
static size_t count;

static int rank_of(const struct integrator *integrator) {
    return integrator->rank > 0 ? integrator->rank : INT_MAX;
}

// Groups arrive in order, so an entry only ever moves within its own.
static void insert(const struct integrator *integrator, const struct kernel_set *kernels) {
    size_t place = count++;
    for (; place > 0 && catalog[place - 1].group == integrator->group &&
           rank_of(&catalog[place - 1]) > rank_of(integrator);
         place--) {
        catalog[place] = catalog[place - 1];
        catalog[place].index = place;
    }
    catalog[place] = *integrator;
    catalog[place].index = place;
    catalog[place].kernels = kernels;
    if (!integrator->origin)
        catalog[place].origin = &integrator->method;
}

void catalog_init(void) {
    gsl_set_error_handler_off(); // the default one aborts
    for (size_t i = 0; i < COUNT_OF(methods); i++)
        insert(methods[i].kernel[F64][LANES_SCALAR]->about, &methods[i]);
    for (size_t i = 0; gsl_integrator(i); i++)
        insert(gsl_integrator(i), NULL);
    for (size_t i = 0; engines[i]; i++)
        insert(engines[i], NULL);
}

static bool is_taken(const char *name) {
    for (int group = 0; group < GROUP_COUNT; group++)
        if (strcmp(name, group_names[group]) == 0)
            return true;
    return strcmp(name, "all") == 0 || catalog_find(name);
}

static bool add_plugin(struct integrator *plugin, struct error *error) {
    if (is_taken(plugin->method.name))
        return FAIL(error,
                    "duplicate name '%s'; give each integrator a name of its own, and return "
                    "NULL after the last",
                    plugin->method.name);
    if (count == MAX_INTEGRATORS)
        return FAIL(error, "there is room for %d integrators in all; load fewer", MAX_INTEGRATORS);
    if (!integrator_has(plugin, JUMPBENCH_HAS_LAG))
        lag_adopt_measured(plugin);
    insert(plugin, NULL);
    return true;
}

bool catalog_load_plugin(const char *path, struct error *error) {
    static struct plugin_file file; // keeps the path of a refused plugin reachable
    if (!plugin_file_open(&file, path))
        return FAIL(error, "%s", file.fault);
    for (uint32_t index = 0;; index++) {
        struct integrator plugin;
        enum plugin_reading reading = plugin_file_read(&file, index, &plugin);
        if (reading == PLUGIN_REFUSED)
            return FAIL(error, "%s", file.fault);
        if (reading == PLUGIN_ENDED)
            return index > 0 || FAIL(error, "it offers no integrator; return one for index 0");
        if (!add_plugin(&plugin, error))
            return false;
    }
}

size_t catalog_count(void) {
    return count;
}

const struct integrator *catalog_at(size_t index) {
    return &catalog[index];
}

const struct integrator *catalog_find(const char *name) {
    for (size_t i = 0; i < count; i++)
        if (strcmp(name, catalog[i].method.name) == 0 ||
            (catalog[i].alias && strcmp(name, catalog[i].alias) == 0))
            return &catalog[i];
    return NULL;
}

void selection_add(struct selection *selection, const struct integrator *integrator) {
    for (size_t i = 0; i < selection->count; i++)
        if (selection->items[i] == integrator)
            return;
    selection->items[selection->count++] = integrator;
}

void selection_add_group(struct selection *selection, enum group group) {
    for (size_t i = 0; i < count; i++)
        if (catalog[i].group == group)
            selection_add(selection, &catalog[i]);
}

bool is_costly(const struct selection *integrators) {
    for (size_t i = 0; i < integrators->count; i++)
        if (integrators->items[i]->group == GROUP_GSL ||
            integrators->items[i]->group == GROUP_PLUGINS)
            return true;
    return false;
}

bool lanes_are_available(enum lanes lanes) {
    return lanes != LANES_AVX2 IF_AVX2(|| __builtin_cpu_supports("avx2"));
}

const struct kernel *kernel_for(const struct integrator *integrator, enum precision precision,
                                enum lanes lanes) {
    if (!integrator->kernels)
        return &callback_kernel;
    if (lanes == LANES_FASTEST)
        lanes = lanes_are_available(LANES_AVX2) ? LANES_AVX2 : LANES_PORTABLE;
    return integrator->kernels->kernel[precision][lanes];
}
