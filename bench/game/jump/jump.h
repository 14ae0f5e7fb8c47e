// From a project to its jump: finding the player, letting it rest, and slicing a frame into a rule.
#pragma once

#include "bench/core/run/run.h"
#include "bench/game/eval/reader.h"
#include "bench/game/patch/scripts.h"

#define UNKNOWN_WAIT "unknown_wait" // the constant that shared.gd makes for one

// The body rests at these frame rates too, to show which values follow dt.
enum { SLOW_RESTING_HZ = 30, FAST_RESTING_HZ = 120 };

// One frame of the jump, and what of it can move the body.
struct slice {
    struct step *parts[CLOCK_PARTS];
    unsigned id;
    struct {
        struct cell **items;
        size_t count, capacity;
    } cells;
    bool has_distance;
    double wait; // for the body to leave the ground, in seconds
};

// find.c. NULL, with the project failed, unless there is just one.
struct file *find_player(struct reader *reader);
bool can_be_player(const struct project *project, const struct class *class);

// player.c. `entity` is where a scene has it, or NULL.
void player_create(struct reader *reader, struct class *class, struct entity *entity);

// Fails the project at a syntax error, and returns false.
bool player_refuse_mistake(struct project *project, const struct ast *mistake);

// scenario.c. NULL, with the project failed, if it has no jump that can be followed.
struct rule *scenario_read_jump(struct reader *reader);
// One jump at the usual rate. With a wait above 0, each wait of unknown length takes so long.
struct run scenario_try(struct rule *rule, double hold, double wait);

enum slice_outcome { SLICED, ASSUMED_MORE, LACKS_A_VALUE };
// slice.c. Marks the steps that the height depends on, and those of the distance if that is known.
// It adds unknown conditions among them to those that are assumed, after which the frame must be
// read again. Otherwise `lack` is any unknown that is left.
enum slice_outcome slice_frame(struct reader *reader, struct slice *slice,
                               const struct unknown **lack);
// Whether the frame can read the value that the cell had before the jump.
bool slice_needs_start(const struct slice *slice, const struct cell *cell);

// assemble.c. NULL if it is past the limits of a rule.
struct rule *assemble_rule(struct reader *reader, const struct slice *slice);

// scripts.c. What a rule keeps of the scripts: first all that does not depend on its text, and then
// the outline of each of its files.
struct game_scripts *scripts_create(struct reader *reader);
void scripts_add_outline(struct game_scripts *scripts, const struct ast *script, uint32_t offset);

// press_risks.c. Adds them to the rule's scripts.
void press_risks_find(struct reader *reader, struct rule *rule);

// A variable of the engine's model.
static inline struct value reader_model_value(struct reader *reader, const char *name) {
    return variable_read(reader, object_field(reader, reader->api->statics, name));
}

static inline struct cell *reader_place(struct reader *reader, int axis) {
    return object_field(reader, reader->api->statics, "place")->cells[axis];
}
