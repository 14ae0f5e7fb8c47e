// Some engines step on a tick of their own. A command has one tick, so each tick gets a command.
import { flagsOf } from "./program";
import type { Catalog } from "./result";
import type { State } from "./state";
import { plain } from "./table";

export const LOOP_KEYS = ["integrators", "correction", "tick", "ownTicks"] as const;

const ownTick = (catalog: Catalog, name: string): number => catalog.native?.[name]?.tick ?? 0;

/** The flags that choose the integrators, for each tick among them. */
export function loopsByTick(state: State, catalog: Catalog, correction = state.correction): string[][] {
  const byTick = new Map<string, string[]>();
  for (const name of state.integrators.split(",")) {
    const tick =
      state.tick.trim() || String((state.ownTicks && ownTick(catalog, name)) || (ownTick(catalog, name) ? "none" : ""));
    byTick.set(tick, [...(byTick.get(tick) ?? []), name]);
  }
  return [...byTick].map(([tick, names]) =>
    flagsOf({ integrator: names.join(), correction: correction === "none" ? "" : correction, tick }),
  );
}

/** Says how the engines that have a tick are stepped. */
export function tickNotes(state: State, catalog: Catalog): string[] {
  const shown = state.tick.trim()
    ? "the fixed tick that you gave"
    : state.ownTicks
      ? "that tick"
      : "the frame rate instead. To change that, choose “On their own tick” under “Engines step”";
  const ticked = state.integrators.split(",").filter((name) => ownTick(catalog, name));
  const list = ticked
    .map((name) => `${name} steps on a fixed tick of ${plain(ownTick(catalog, name))} Hz`)
    .join(", and ");
  return list ? [`In a game, ${list}. Shown here: ${shown}`] : [];
}
