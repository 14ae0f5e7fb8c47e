// The steps of a diagnosis: finding a misplaced dt, mending it, mending the lag, and naming what is
// left.
#pragma once

#include "bench/advice/diagnose/diagnosis.h"
#include "bench/advice/diagnose/replay.h"
#include "bench/advice/rewrite/edit.h"

// ---- find.c: statements that change something when dt is 0, and events that follow dt ----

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

// ---- mend_dt.c: the edit for each flaw, which changes nothing at the design rate ----

struct mender {
    struct edit edit;
    const struct replay *replay;
    uint32_t rate; // a node for R, the steps in a second at the design rate
};
// In a function with a `mender`.
#define FORM(...) QUOTE(&mender->edit, __VA_ARGS__)

struct mender mender_begin(const struct replay *replay);
struct rule *mender_finish(struct mender *mender);
// How to rewrite a product. Set the fields that apply.
struct rewrite {
    uint32_t node, symbol; // the factor to replace, without what is added to it
    uint32_t replacement;  // or 0 to leave it out
    unsigned design_steps; // above 0: its dt becomes 1/(this × R)
    bool is_for_launch;    // so it can use no temporary of the frame
    bool is_rising;        // so each ?: is what it is on the way up
};
struct signed_node {
    int sign; // 0 if the term has no such form
    uint32_t node;
};
struct signed_node mend_rewrite(struct mender *mender, uint32_t term, struct rewrite rewrite);
// The last factor of a term that is dt, or 0.
uint32_t mend_step_in(const struct replay *replay, uint32_t term);
// Scales gravity for a damping that keeps `share` in a design frame, and `kept` in this one.
void mend_weigh_term(struct mender *mender, uint32_t term, uint32_t share, uint32_t kept,
                     bool is_damped_after);

// Each of these makes a new rule from that of the replay. The first mends the suspects, apart from
// `except` if that is not NULL. The second is for a loop with no jump to keep.
struct rule *mend_dt(struct check *check, const struct replay *replay,
                     const struct suspects *suspects, const struct suspect *except);
struct rule *mend_by_plain_dt(const struct replay *replay, const struct suspects *suspects);

// ---- moves.c: where a frame moves the body, and where its forces and impulses stand ----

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
uint32_t moves_branch_with_forces(const struct replay *replay, const struct move *move,
                                  const struct node *test);
// The statement of the move's list that holds a node, or 0.
uint32_t moves_statement_with(const struct rule *rule, const struct move *move, uint32_t node);

// ---- mend_lag.c: a move that stays on one arc, however long the frames are ----

enum axis_of_jump { UPWARDS, SIDEWAYS, AXES };

struct lag_edit {
    struct rule *rule;  // NULL if there is no edit
    struct span span;   // of the statement that is at fault
    uint32_t added_at;  // where a new statement stands for the edit; or 0
    uint32_t launch_at; // where the launch stands, if the edit changes that too; or 0
    bool ends_launch;   // the edit is one new statement, at the end of the launch block
    const char *fault, *advice;
};

// Its axes follow each other, so the second has the edits of the first.
struct lag_mend {
    struct lag_edit edits[AXES];
    bool is_clean;        // no force on the way up is an impulse too
    struct survey survey; // of the best rule
    bool is_enough;
};

// Tries each form of the move, plainest first. `depth` is IN_FULL, or BRIEFLY for an experiment.
struct lag_mend mend_lag(struct check *check, struct rule *rule, enum depth depth);
// The last of its edits, or else `rule`.
struct rule *mend_lag_result(const struct lag_mend *mend, struct rule *rule);
void mend_lag_free(struct lag_mend *mend);
// The plain half step. It keeps the jump that high rates tend to, and not the tuned one.
struct lag_edit mend_lag_exactly(struct check *check, struct rule *rule);

// ---- mend_safely.c: the lag again, with edits that add to a loop and take nothing from it ----

// For a game, and for the launch of any loop on a tick. With a patch of the game's scripts, if one
// holds, and with any new goal. `is_enough` is false if no such edit will do.
struct lag_mend mend_safely(struct diagnosis *diagnosis, struct rule *rule);

// ---- hand_over.c: a mend becomes text, which is read again and measured ----

// Whether a safe patch of a game's scripts makes that edit, and then meets the goal. The diagnosis
// keeps the patch.
bool hand_over_patch(struct diagnosis *diagnosis, const struct rule *edited);
// Sets the mended rule, the diff and what was measured of them; or else takes the mend back.
void hand_over_mend(struct diagnosis *diagnosis, const struct rule *edited);

// ---- misses.c: faults that no dt explains ----

// Opens `other` on the rule, and is true if that is the jump to aim at: it reaches a stated height,
// or no arc was ever tuned. The diagnosis then keeps a copy.
bool misses_aim_at(struct diagnosis *diagnosis, const struct rule *rule);
// Goes back from a stated height to the loop's own jump, as no mend reached it.
void misses_give_up_height(struct diagnosis *diagnosis);
// A finding for all that the loop misses by on even frames. `after` may be NULL.
struct finding *misses_add(struct diagnosis *diagnosis, enum cause cause, struct span span,
                           const struct drift *after);
// Each adds any findings of its kind.
void misses_find_lost_presses(struct diagnosis *diagnosis);
void misses_find_speed_reset(struct diagnosis *diagnosis, struct rule *start);
void misses_find_sampling(struct diagnosis *diagnosis);
void misses_find_wrong_arc(struct diagnosis *diagnosis);
// Whether the hang alone makes the jump drift. If so, it adds that finding.
bool misses_find_hang(struct diagnosis *diagnosis);
// Whether the jump that a mend keeps is as high as the user stated, if they did.
bool misses_goal_is_wanted(const struct diagnosis *diagnosis);

// ---- Each of these adds findings. If it returns a rule, that is the mend ----

// mend_rule.c, for a rule with no tick.
struct rule *mend_rule(struct diagnosis *diagnosis, struct rule *start);
// mend_rule.c, for one that makes no usable jump. The rule that it returns has dt, and may still
// lag.
struct rule *mend_missing_dt(struct diagnosis *diagnosis, struct rule *start);
// mend_rule.c. With a launch that recurs made to wait for a body that is not rising; or NULL.
struct rule *mend_relaunch(struct check *check, struct rule *start, struct span *test);
// mend_engine.c, for our model of an engine.
struct rule *mend_engine(struct diagnosis *diagnosis, struct rule *start);
// clocks.c, for a rule with a tick, whose fault must be in a line outside that.
struct rule *clocks_mend(struct diagnosis *diagnosis, struct rule *start);
// clocks.c. Against its own jump, since a line that moves onto the tick can only come near the old
// one. The gap to that is in `design_gap`.
struct survey clocks_survey(struct check *check, struct rule *rule, enum depth depth);
// clocks.c. The rule that it returns loses no time, and may have other faults.
struct rule *clocks_find_lost_time(struct diagnosis *diagnosis, struct rule *start);
// locate.c finds what is left, by experiments. `scaled` has its dt mended, and `best` its lag too.
void locate_causes(struct diagnosis *diagnosis, struct rule *scaled, struct rule *best);
// black_box.c names a cause from how the jump follows the rate. It returns NULL if it finds none.
struct finding *black_box_find_cause(struct diagnosis *diagnosis, const struct integrator *loop,
                                     const struct drift *drift, struct span span);
// black_box.c, for a plugin or a GSL stepper, whose mend is in words.
void black_box_mend(struct diagnosis *diagnosis);

// Notes each line that ties the jump to its tick. `check` is of the rule without the tick.
void mend_note_ties(struct diagnosis *diagnosis, struct check *check, struct rule *rule);
