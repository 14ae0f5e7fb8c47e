// All that the page remembers. Each value is kept as it was typed, and the program reads it.

export const METRICS = ["height", "time", "velocity", "gravity"] as const;

/** A link stores what differs from these, so neither a name nor its value here may ever change. */
export const INITIAL = {
  view: "compare",
  theme: "auto",

  height: "3",
  time: "0.4",
  velocity: "",
  gravity: "",
  latestMetric: "time",
  drag: "",
  quadraticDrag: "",
  jitter: "",
  tick: "",
  ledge: "",
  rates: "30,60,144",
  playedRate: "30",
  integrators: "explicit-euler,semi-implicit-euler,velocity-verlet",
  correction: "none",
  within: "1%",
  logName: "",
  log: "",
  logProcess: "",
  logColumn: "",
  logUnit: "",

  rule: "",
  hasRule: "",
  hold: "",
  loopRates: "30,60,144",
  designRate: "60",
  /** A line for each constant that a control moved: its name, its value, and the rule's own. */
  overrides: "",
  /** The rule and its overrides before the mend that can be undone. */
  unmended: "",
  unmendedOverrides: "",
};

export type State = typeof INITIAL;

export class Store {
  private readonly listeners: ((changed: Set<keyof State>) => void)[] = [];

  constructor(readonly state: State) {}

  update(changes: Partial<State>): void {
    const changed = new Set((Object.keys(changes) as (keyof State)[]).filter((key) => changes[key] !== this.state[key]));
    Object.assign(this.state, changes);
    if (changed.size > 0) for (const listener of this.listeners) listener(changed);
  }

  /** With no keys, on any change. */
  watch(keys: readonly (keyof State)[], listener: () => void): void {
    this.listeners.push((changed) => {
      if (keys.length === 0 || keys.some((key) => changed.has(key))) listener();
    });
  }
}
