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
  /** The metric that a third one took the place of, and its value. */
  displacedMetric: "",
  displacedValue: "",
  drag: "",
  quadraticDrag: "",
  jitter: "",
  tick: "",
  ownTicks: "",
  ledge: "",
  rates: "30,60,144",
  playedRate: "30",
  integrators: "explicit-euler,semi-implicit-euler,velocity-verlet",
  correction: "none",
  within: "1%",
  language: "",
  logName: "",
  /** Where the browser keeps the log. */
  logKey: "",
  /** The log itself, only if the link is to include it. */
  log: "",
  logProcess: "",
  logColumn: "",
  logUnit: "",

  rule: "",
  hasRule: "",
  hold: "",
  loopRates: "30,60,144",
  designRate: "60",
  loopHeight: "",
  /** A line for each constant that a control moved: its name, its value, and the rule's own. */
  overrides: "",
  /** The rule and its overrides before they were replaced. */
  unmended: "",
  unmendedOverrides: "",
  replacedBy: "mending",
  isUndone: "",

  /** Where the browser keeps the script or the project. */
  projectKey: "",
  script: "",
  scriptOverrides: "",
  scriptValues: "",
  scriptHeight: "",
};

export type State = typeof INITIAL;
export type Key = keyof State;

/** These would tell of the user's project, so no link has them. */
export const UNLINKED: readonly string[] = [
  "script",
  "scriptOverrides",
  "scriptValues",
  "scriptHeight",
] satisfies Key[];

/** The changes that put another rule in the editor, in a way that can be undone. */
export function replacingRule(state: State, rule: string, replacedBy: "mending" | "loading"): Partial<State> {
  return { rule, overrides: "", unmended: state.rule, unmendedOverrides: state.overrides, replacedBy, isUndone: "" };
}

export class Store {
  private readonly listeners: ((changed: Set<Key>) => void)[] = [];

  constructor(readonly state: State) {}

  update(changes: Partial<State>): void {
    const changed = new Set((Object.keys(changes) as Key[]).filter((key) => changes[key] !== this.state[key]));
    Object.assign(this.state, changes);
    if (changed.size > 0) for (const listener of this.listeners) listener(changed);
  }

  /** With no keys, on any change. */
  watch(keys: readonly Key[], listener: () => void): void {
    this.listeners.push((changed) => {
      if (keys.length === 0 || keys.some((key) => changed.has(key))) listener();
    });
  }
}
