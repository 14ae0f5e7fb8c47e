// Some engines step on a tick of their own. A command has one tick, so each tick gets a command.
import { flagsOf, singleFlagsOf } from "./program";
import type { Catalog } from "./result";
import type { State } from "./state";
import { plain } from "./table";

export const LOOP_KEYS = ["integrators", "correction", "tick", "ownTicks"] as const;

const ownTick = (catalog: Catalog, name: string): number => catalog.native?.[name]?.tick ?? 0;

/** The value of --tick for this integrator, or "" to leave that flag out. */
function tickOf(state: State, catalog: Catalog, name: string): string {
  if (state.tick.trim()) return state.tick.trim();
  if (!ownTick(catalog, name)) return "";
  return state.ownTicks ? String(ownTick(catalog, name)) : "none";
}

/** The flags that choose the integrators, for each tick among them. */
export function loopsByTick(state: State, catalog: Catalog, correction = state.correction): string[][] {
  const byTick = new Map<string, string[]>();
  for (const name of state.integrators.split(",")) {
    const tick = tickOf(state, catalog, name);
    byTick.set(tick, [...(byTick.get(tick) ?? []), name]);
  }
  return [...byTick].map(([tick, names]) => [
    ...flagsOf({ integrator: names.join(), correction: correction === "none" ? "" : correction }),
    ...singleFlagsOf({ tick }),
  ]);
}

function shownStep(state: State): string {
  const given = state.tick.trim();
  if (given) return given === "none" ? "the frame rate instead" : "the fixed tick that you gave";
  return state.ownTicks
    ? "that tick"
    : "the frame rate instead. To change that, choose “On their own tick” under “Engines step”";
}

/** Says how the engines that have a tick are stepped. */
export function tickNotes(state: State, catalog: Catalog): string[] {
  const ticked = state.integrators.split(",").filter((name) => ownTick(catalog, name));
  const list = ticked
    .map((name) => `${name} steps on a fixed tick of ${plain(ownTick(catalog, name))} Hz`)
    .join(", and ");
  return list ? [`In a game, ${list}. Shown here: ${shownStep(state)}`] : [];
}
