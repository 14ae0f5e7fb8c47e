// Small games to read, written into the test's folder.
#ifndef TESTS_SUPPORT_GAMES_H
#define TESTS_SUPPORT_GAMES_H

// A CharacterBody2D that leaves the floor at 400 under a gravity of 1000. `members` and `frame` go
// into its script, the second just before it moves.
void write_godot_game(const char *members, const char *frame);
// A CharacterController with a jumpHeight of 2 in its script, and a gravity of -20.
void write_unity_game(void);
// A script Assets/Player.cs with these members, and its .meta.
void write_behaviour(const char *members);

#define PLAYER_GUID "0123456789abcdef0123456789abcdef"

// The closed forms of the frames of a jump, for a launch of u under a pull of g.
// Gravity comes before each move, or else before each but the first.
double apex_with_gravity_first(double u, double g, double hz);
double apex_with_move_first(double u, double g, double hz);

#endif
