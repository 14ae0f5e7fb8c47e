// The statements that are not consistent: they change something when dt is 0, or are events that
// follow dt.
#ifndef BENCH_STUDY_DIAGNOSE_FIND_H
#define BENCH_STUDY_DIAGNOSE_FIND_H

#include "bench/study/diagnose/causes.h"
#include "bench/study/diagnose/replay.h"

enum flaw {
    NO_FLAW,
    LACKS_DT,        // a term or a factor that recurs, and stays when dt vanishes
    HAS_DT_TWICE,    // a term
    SIZED_BY_DT,     // a launch, an event or a limit
    ONE_FRAME_FORCE, // a value that is set once, and then multiplied by dt
    COUNTS_FRAMES,   // the name `frame`
};

struct suspect {
    enum cause cause;
    enum flaw flaw;
    uint32_t statement; // in which each node with that flaw is meant
    bool is_sideways;
    bool is_only_units; // sound together with the others that are, in units a frame
    struct harm harm;
};

struct suspects {
    struct suspect *items;
    size_t count, capacity;
};

// In the order of the text. Free `items` afterwards.
struct suspects find_suspects(const struct replay *replay);
// The next node after `node`, from 0, that has the suspect's flaw; or 0.
uint32_t find_next_node(const struct replay *replay, const struct suspect *suspect, uint32_t node);
// The term that multiplies a one-frame force by dt, or 0 if the node is no such force.
uint32_t find_use_of_force(const struct replay *replay, uint32_t node);
// Whether it is dt, or a temporary that has dt's value.
bool find_is_step(const struct replay *replay, uint32_t node);

#endif
