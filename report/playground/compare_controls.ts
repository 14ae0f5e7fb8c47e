// The controls of "Compare integrators", and the flags that they stand for.
import { groupBy } from "./chart";
import { element } from "./dom";
import { Field, group, menuField, textField, textInput } from "./fields";
import { flagsOf, type Runner, singleFlagsOf } from "./program";
import type { Row } from "./result";
import { METRICS, type State, type Store } from "./state";
import { plain } from "./table";

const SHAPE_KEYS = ["fallGravity", "hang", "hangGravity", "maxFall", "cut", "cutHold"] as const;
export const JUMP_KEYS = [...METRICS, ...SHAPE_KEYS, "drag", "quadraticDrag", "ledge"] as const;

export function jumpFlags(state: State): string[] {
  const { height, time, velocity, gravity, drag, hang, cut } = state;
  return singleFlagsOf({
    height,
    time,
    velocity,
    gravity,
    drag,
    "quadratic-drag": state.quadraticDrag,
    "fall-gravity": state.fallGravity,
    hang,
    "hang-gravity": state.hangGravity,
    "max-fall": state.maxFall,
    cut,
    hold: state.cutHold,
  });
}

/** The whole jump, with no cut. The program reads the fields, as they may have units. The ledge is 0 if there is none. */
export async function solveJump(
  program: Runner,
  state: State,
): Promise<{ metrics: Row; height: number; ledge: number }> {
  const jump = jumpFlags({ ...state, cut: "", cutHold: "" });
  const [metrics = {}] = (await program.table({ args: ["solve", ...jump] })).rows;
  const height = Number(metrics.height);
  const ledge = singleFlagsOf({ "land-at": state.ledge });
  if (ledge.length === 0) return { metrics, height, ledge: 0 };
  const oneRun = flagsOf({ integrator: "rk4", hz: "60", columns: "land_at" });
  const { rows } = await program.table({ args: ["sweep", ...jump, ...ledge, ...oneRun] });
  return { metrics, height, ledge: Number(rows[0]?.land_at) };
}

// A third metric takes the place of the older of the other two, which comes back if the third is emptied.
function giveMetric(store: Store, metric: (typeof METRICS)[number], value: string): void {
  const { state } = store;
  const others = METRICS.filter((other) => other !== metric && state[other]);
  const displaced =
    value && others.length > 1 ? (others.find((other) => other !== state.latestMetric) ?? others[0]) : undefined;
  const returning =
    !value && others.length < 2 && metric === state.latestMetric
      ? METRICS.find((other) => other === state.displacedMetric && other !== metric && !state[other])
      : undefined;
  store.update({
    [metric]: value,
    latestMetric: returning ? others[0] : metric,
    ...(metric !== state.latestMetric && { displacedMetric: "", displacedValue: "" }),
    ...(displaced && { [displaced]: "", displacedMetric: displaced, displacedValue: state[displaced] }),
    ...(returning && { [returning]: state.displacedValue, displacedMetric: "", displacedValue: "" }),
  });
}

const GROUPS = { builtin: "Methods", engines: "Engines", extra: "More methods", gsl: "GSL steppers" };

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
    if (name === "engines") rows.sort((a, b) => String(a.name).localeCompare(String(b.name)));
    const labels = rows.map((row) => {
      const box = element("input", { type: "checkbox", onchange: () => pick(String(row.name), box) });
      boxes.set(String(row.name), box);
      return element("label", { title: String(row.summary ?? "") }, box, String(row.name));
    });
    const open = rows.some((row) => chosen().includes(String(row.name)));
    return element(
      "details",
      { className: "picker", open },
      element("summary", {}, title),
      element("div", {}, ...labels),
    );
  });
  const show = (): void => boxes.forEach((box, name) => (box.checked = chosen().includes(name)));
  store.watch(["integrators"], show);
  show();
  const search = new Field("Find an engine or a method", textInput("such as Unity"), "");
  search.root.classList.add("wide");
  search.control.oninput = () => {
    const wanted = search.control.value.trim().toLowerCase();
    for (const list of lists) {
      const labels = [...list.querySelectorAll("label")];
      for (const label of labels) label.hidden = !`${label.textContent} ${label.title}`.toLowerCase().includes(wanted);
      list.hidden = labels.every((label) => label.hidden);
      list.open = Boolean(wanted || list.querySelector(":checked"));
    }
  };
  return [search.root, ...lists];
}

export class CompareControls {
  readonly root: HTMLElement;
  readonly fields: Field[];
  private readonly metrics: Field[];

  constructor(store: Store, catalog: Row[]) {
    const labels = { height: "Height", time: "Time to apex (s)", velocity: "Launch velocity", gravity: "Gravity" };
    this.metrics = METRICS.map((metric) =>
      textField(store, metric, labels[metric], metric, "", (value) => giveMetric(store, metric, value)),
    );
    const shape = [
      textField(store, "fallGravity", "Fall gravity (×)", "fall-gravity", "1"),
      textField(store, "maxFall", "Top falling speed", "max-fall", "none"),
      textField(store, "hang", "Hang speed", "hang", "none"),
      textField(store, "hangGravity", "Hang gravity (×)", "hang-gravity", "0.5"),
      textField(store, "cut", "Cut on release (×)", "cut", "none"),
      textField(store, "cutHold", "Button held for (s)", "hold", "throughout"),
    ];
    const world = [
      textField(store, "drag", "Drag", "drag", "0"),
      textField(store, "quadraticDrag", "Quadratic drag", "quadratic-drag", "0"),
      textField(store, "ledge", "Ledge height", "land-at", "none"),
    ];
    const frames = [
      textField(store, "rates", "Frame rates (Hz)", "hz"),
      textField(store, "jitter", "Jitter", "jitter", "such as 20%"),
      textField(store, "tick", "Fixed tick (Hz)", "tick", "none"),
      menuField(store, "ownTicks", "Engines step", "", {
        "": "At the frame rate",
        yes: "On their own tick, if they have one",
      }),
    ];
    const correction = menuField(store, "correction", "Correction", "correction", {
      none: "None: v = u",
      "half-step": "Half step: v = u + g·dt/2",
      "full-step": "Full step: v = u + g·dt",
      matched: "Matched to each one's lag",
    });
    for (const wide of [correction, frames[0], frames[3]]) wide?.root.classList.add("wide");
    this.fields = [...this.metrics, ...shape, ...world, ...frames, correction];
    this.root = element(
      "div",
      { className: "controls" },
      group("The jump: give any two", ...this.metrics),
      group("Integrators", correction, ...integratorPicker(store, catalog)),
      group("A platformer's jump", ...shape),
      group("Frames", ...frames),
      group("The world", ...world),
    );
  }

  /** The metrics that were not given show what the program made of them, if it could. */
  showSolved(jump?: Row): void {
    for (const field of this.metrics)
      (field.control as HTMLInputElement).placeholder = jump ? plain(Number(jump[field.flag])) : "";
  }
}
