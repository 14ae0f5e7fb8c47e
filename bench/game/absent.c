// Stands in for the rest of this folder, in a build that lacks the parsers.
#include "bench/game/game.h"

bool game_read(struct game *game, const struct game_request *request, struct error *error) {
    (void)request;
    *game = (struct game){0};
    return FAIL(error,
                "this build cannot read games, as it was made without tree-sitter or libyaml; run "
                "scripts/run.sh, or install libyaml and run scripts/parts.sh and make");
}

void game_free(struct game *game) {
    (void)game;
}
