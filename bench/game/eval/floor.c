// Which tag, name or layer is the floor's. The files do not say where the player stands, so that is
// an assumption. A name that speaks of a floor is tried first, and if the player cannot jump then,
// game.c tries each of the others in turn.
#include "bench/game/eval/reader.h"

#include <math.h>

#define FLOOR_WORDS "ground|floor|platform|terrain|tile|land|solid|walkable|suelo|chao|boden"
#define LAYERS 32

static bool is_taken_for_floor(const struct reader *reader, const char *name) {
    return contains_any(name, FLOOR_WORDS) || same(name, reader->floor_name);
}

bool floor_has_name(struct reader *reader, const char *name, struct site site) {
    bool is_worth_a_try =
        !reader->is_outside && !contains_any(name, "water|lava|ladder|enem|hazard");
    if (!is_worth_a_try && !is_taken_for_floor(reader, name))
        return false;
    if (!is_taken_for_floor(reader, name)) {
        remark_add(reader, &reader->floor_names, name, site);
        return false;
    }
    remark_add(reader, &reader->assumptions,
               project_format(reader->project, "the floor is what \"%s\" finds", name), site);
    return true;
}

static const char *layer_name(struct reader *reader, int layer) {
    const char *path = project_format(reader->project, "TagManager/layers.Array.data[%d]", layer);
    void **name = project_slot(reader->project, &reader->floor_names, path, strlen(path));
    if (!*name)
        *name = (void *)scene_text(reader->project, reader->settings, path);
    return *name;
}

// With no layer that is named for it, the floor is on the default one.
double floor_layers(struct reader *reader, double wanted) {
    if (!layer_name(reader, 0))
        return -1;
    uint32_t mask = fabs(wanted) < 0x1p53 ? (uint32_t)(int64_t)wanted : 0, found = 0;
    for (int layer = 0; layer < LAYERS; layer++)
        found |= (uint32_t)is_taken_for_floor(reader, layer_name(reader, layer)) << layer;
    if (!found)
        found = 1;
    for (int layer = 0; layer < LAYERS && !(mask & found); layer++)
        if (mask >> layer & 1 && layer_name(reader, layer) && *layer_name(reader, layer))
            floor_has_name(reader, layer_name(reader, layer), reader->expression);
    return mask & found;
}
