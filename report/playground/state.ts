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
  fallGravity: "",
  hang: "",
  hangGravity: "",
  maxFall: "",
  cut: "",
  cutHold: "",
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
  /** The rule and its overrides before they were mended. */
  unmended: "",
  unmendedOverrides: "",
  isUndone: "",
  /** The user's own rules that a loaded one took the place of, as JSON, with the latest last. */
  earlierRules: "",
  /** The rule was loaded from the menu, and has not been typed in since. */
  isBorrowed: "",

  /** Where the browser keeps the script or the project. */
  projectKey: "",
  script: "",
  scriptOverrides: "",
  scriptValues: "",
  scriptButton: "",
  scriptHeight: "",
};

export type State = typeof INITIAL;
export type Key = keyof State;

/** These would tell of the user's project, so no link has them. */
export const UNLINKED: readonly string[] = [
  "script",
  "scriptOverrides",
  "scriptValues",
  "scriptButton",
  "scriptHeight",
] satisfies Key[];

export const NO_LOG = { log: "", logKey: "", logName: "", logProcess: "", logColumn: "", logUnit: "" };
export const NO_PROJECT = {
  projectKey: "",
  script: "",
  scriptOverrides: "",
  scriptValues: "",
  scriptButton: "",
  scriptHeight: "",
};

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
