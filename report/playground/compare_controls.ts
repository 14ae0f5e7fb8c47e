// The controls of "Compare integrators", and the flags that they stand for.
import { groupBy } from "./chart";
import { element } from "./dom";
import { type Field, group, menuField, textField } from "./fields";
import { flagsOf, type Row } from "./program";
import { METRICS, type State, type Store } from "./state";
import { plain } from "./table";

export const JUMP_KEYS = [...METRICS, "drag", "quadraticDrag", "tick", "ledge"] as const;

export function jumpFlags(state: State): string[] {
  const { height, time, velocity, gravity, drag } = state;
  return flagsOf({ height, time, velocity, gravity, drag, "quadratic-drag": state.quadraticDrag });
}

export function loopFlags(state: State): string[] {
  return flagsOf({ integrator: state.integrators, correction: state.correction === "none" ? "" : state.correction });
}

const GROUPS = { builtin: "Methods", extra: "More methods", gsl: "GSL steppers", engines: "Engines" };

function integratorPicker(store: Store, catalog: Row[]): HTMLElement[] {
  const chosen = (): string[] => store.state.integrators.split(",");
  const boxes = new Map<string, HTMLInputElement>();
  const pick = (name: string, box: HTMLInputElement): void => {
    const names = [...boxes].flatMap(([other, { checked }]) => (checked ? [other] : []));
    box.checked ||= names.length === 0; // there is nothing to show of none
    store.update({ integrators: names.join(",") || name });
  };
  const lists = Object.entries(GROUPS).map(([name, title]) => {
    const rows = groupBy(catalog, "group").get(name) ?? [];
    const labels = rows.map((row) => {
      const box = element("input", { type: "checkbox", onchange: () => pick(String(row.name), box) });
      boxes.set(String(row.name), box);
      return element("label", { title: String(row.summary ?? "") }, box, String(row.name));
    });
    const open = rows.some((row) => chosen().includes(String(row.name)));
    return element("details", { className: "picker", open }, element("summary", {}, title), element("div", {}, ...labels));
  });
  const show = (): void => boxes.forEach((box, name) => (box.checked = chosen().includes(name)));
  store.watch(["integrators"], show);
  show();
  return lists;
}

export class CompareControls {
  readonly root: HTMLElement;
  readonly fields: Field[];
  private readonly metrics: Field[];

  constructor(store: Store, catalog: Row[]) {
    const labels = { height: "Height", time: "Time to apex (s)", velocity: "Launch velocity", gravity: "Gravity" };
    // A third metric takes the place of the older of the two.
    const give = (metric: (typeof METRICS)[number], value: string): void => {
      const others = METRICS.filter((other) => other !== metric && store.state[other]);
      const dropped = value && others.length > 1 ? others.find((other) => other !== store.state.latestMetric) : undefined;
      store.update({ [metric]: value, latestMetric: metric, ...(dropped && { [dropped]: "" }) });
    };
    this.metrics = METRICS.map((metric) => textField(store, metric, labels[metric], metric, "", (value) => give(metric, value)));
    const world = [
      textField(store, "drag", "Drag", "drag", "0"),
      textField(store, "quadraticDrag", "Quadratic drag", "quadratic-drag", "0"),
      textField(store, "ledge", "Ledge height", "land-at", "none"),
    ];
    const frames = [
      textField(store, "rates", "Frame rates (Hz)", "hz"),
      textField(store, "jitter", "Jitter", "jitter", "such as 20%"),
      textField(store, "tick", "Fixed tick (Hz)", "tick", "none"),
    ];
    const correction = menuField(store, "correction", "Correction", "correction", {
      none: "None: v = u",
      "half-step": "Half step: v = u + g·dt/2",
      "full-step": "Full step: v = u + g·dt",
      matched: "Matched to each one's lag",
    });
    for (const wide of [correction, frames[0]]) wide?.root.classList.add("wide");
    this.fields = [...this.metrics, ...world, ...frames, correction];
    this.root = element(
      "div",
      { className: "controls" },
      group("The jump: give any two", ...this.metrics),
      group("Integrators", correction, ...integratorPicker(store, catalog)),
      group("Frames", ...frames),
      group("The world", ...world),
    );
  }

  /** The metrics that were not given show what the program made of them. */
  showSolved(jump: Row): void {
    for (const field of this.metrics) (field.control as HTMLInputElement).placeholder = plain(Number(jump[field.flag]));
  }
}
