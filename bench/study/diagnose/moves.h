// Where a frame moves the body, and where the forces and impulses on its velocity stand around
// that.
#ifndef BENCH_STUDY_DIAGNOSE_MOVES_H
#define BENCH_STUDY_DIAGNOSE_MOVES_H

#include "bench/study/diagnose/replay.h"

#define MAX_MOVES 8

// Statements of one list, or 0 for none.
struct stretch {
    uint32_t first, last;
};

struct move {
    uint32_t term, name; // that the position gains, and the name in it that holds the velocity
    uint32_t velocity;   // the variable
    bool is_ahead;       // the name is a temporary, with the velocity that the variable takes later
    bool is_refined;     // it allows for this frame's forces already

    // These are statements of the list that has both the move and the forces.
    uint32_t statement;
    struct stretch before, after; // the forces
    struct stretch late_impulses; // between those forces and the move
    uint32_t guard;               // an `if` that skips the forces on the launch frame alone
    uint32_t gravity, damping; // a plain term in dt, and a factor or a share: nodes, not statements
    bool has_one_gravity;      // nothing else touches the velocity, and the term is constant
    bool is_clean;             // no force is an impulse too
};

struct moves {
    struct move items[MAX_MOVES];
    size_t count;
};

struct moves moves_find(const struct replay *replay, uint32_t position);
// An assignment to the velocity that only ever changes it at once.
bool moves_is_impulse(const struct replay *replay, const struct move *move, uint32_t node);
// The statement of the move's list that holds a node, or 0.
uint32_t moves_statement_with(const struct rule *rule, const struct move *move, uint32_t node);

#endif
