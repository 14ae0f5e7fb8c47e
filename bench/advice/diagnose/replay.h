// What each part of a rule does over a whole jump, and what is left of that when dt is tiny.
#pragma once

#include "bench/advice/diagnose/check.h"
#include "bench/core/rule/tree.h"

// How a part changes a variable z on its way from the start of a frame to the end.
enum role {
    NO_ROLE,
    ROLE_TERM,    // z + it, or the step of move_toward
    ROLE_FACTOR,  // z*it, or lerp(b, z, it)
    ROLE_DIVISOR, // z/it
    ROLE_SHARE,   // lerp(z, b, it)
};

// The power of dt that a change follows.
enum power { WITHOUT_DT, WITH_DT, WITH_DT_SQUARED, POWER_COUNT };

// When something happened.
struct history {
    uint64_t frames, first_frame;
    uint64_t last; // on a count that runs on from one jump to the next
    bool recurs;   // on two frames in a row
};

struct behaviour {
    struct history ran;
    double value, value_at_tiny_dt; // the first that was not 0
    uint32_t
        definition; // of a name: the assignment that it first read, if that was on the same frame
    bool has_dt;    // in it, or in a temporary that it reads

    bool first_truth;      // of a comparison
    uint64_t switch_frame; // the first on which it changed, or 0

    struct history continuous_changes; // of an assignment: those that vanish with dt
    struct history impulses;           // and those that do not
    bool follows_dt; // of a launch, a new value or a limit: it is largely made of dt

    enum role role;
    uint32_t variable;
    struct history acts[POWER_COUNT];
    int sign;                   // of a term
    bool is_scaled_after;       // a term that a factor of the same statement then multiplies
    bool reads_variable;        // a term that follows z
    uint32_t gap;               // of such a term: its factor that is z, or the gap from z to a goal
    bool gap_grows;             // so the term takes z further from that goal
    double largest, opening[2]; // a term's largest size, and its values on the first two frames
};

struct replay {
    const struct rule *rule;
    struct behaviour *nodes;
    bool is_state[MAX_SYMBOLS];            // frames change it, and read what the frame before left
    bool stands_for_position[MAX_SYMBOLS]; // y or x is copied from it, or gains its whole part on
                                           // each frame
    double mean_change[MAX_SYMBOLS];
    uint64_t frames, jumps; // that were played
    double step_rate;
    struct budget *budget;
};

// Over these holds. Of a rule with a tick, it follows the lines outside that. Free `nodes`
// afterwards.
void replay_rule(struct replay *replay, struct check *check, const struct rule *rule,
                 const double *holds, size_t count);
// Whether an expression reads the symbol, itself or through temporaries.
bool replay_reads(const struct replay *replay, uint32_t root, uint32_t symbol);
bool replay_reads_state(const struct replay *replay, uint32_t root);
// The value of the temporary that a name reads, or 0 for any other node.
uint32_t replay_temporary(const struct replay *replay, uint32_t node);

static inline bool replay_is_position(const struct replay *replay, uint32_t symbol) {
    return symbol == REGISTER_Y || symbol == replay->rule->program.sideways ||
           replay->stands_for_position[symbol];
}

static inline bool behaviour_recurs(const struct behaviour *behaviour, enum power power) {
    return behaviour->acts[power].recurs;
}
