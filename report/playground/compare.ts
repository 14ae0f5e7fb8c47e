// "Compare integrators": the jumps, their error against the step, and the table of apexes.
import * as Plot from "@observablehq/plot";
import { adviceCard } from "./advice";
import { Card, notesList, refresher } from "./card";
import { atMost, bottomAxis, Chart, type Drawing, groupBy, ink, leftAxis, type Look, lookOf } from "./chart";
import { CompareControls, JUMP_KEYS, jumpFlags, loopFlags } from "./compare_controls";
import { element } from "./dom";
import { blame, textField } from "./fields";
import { frameLogCard } from "./frame_log";
import { flagsOf, notesOf, type Program, Refusal, type Row } from "./program";
import type { Command } from "./protocol";
import { Stage } from "./stage";
import type { Store } from "./state";
import { decimalsFor, plain, signed, tableOf } from "./table";

const EXACT_POINTS_TO_APEX = 40;

function drawErrors(rows: Row[], look: (name: string) => Look, width: number): Drawing {
  const curves = [...groupBy(rows, "integrator")];
  const x = (row: Row): number => 1000 * Number(row.dt);
  return {
    description: "The apex error of each integrator against the step, with the law's prediction",
    key: [...curves.map(([name]) => look(name)), { label: "the law, lag·u·dt", colour: ink("ink") }],
    options: {
      height: 290,
      x: bottomAxis("step dt (ms)", width),
      y: leftAxis("apex error"),
      marks: curves.flatMap(([name, points], i) => [
        Plot.line(points, { x, y: "apex_error", stroke: look(name).colour, strokeWidth: 2.5 }),
        Plot.line(points, { x, y: "predicted_error", stroke: ink("ink"), strokeWidth: 1, strokeDasharray: "5 5" }),
        Plot.dot(atMost(6, points.slice((3 * i) % 18)), { x, y: "apex_error", fill: look(name).colour, symbol: look(name).shape, r: 4 }),
      ]),
    },
  };
}

function apexTable(rows: Row[], hasLedge: boolean): HTMLElement {
  const decimals = decimalsFor(Number(rows[0]?.height));
  const length = (value: number): string => value.toFixed(decimals);
  const isEventful = hasLedge || rows.some((row) => row.status !== "ok");
  return tableOf("Apexes", rows, [
    ["integrator", "Integrator"],
    ["hz", "Hz", plain],
    ["apex", "Apex", length],
    ["apex_error", "Error", signed(decimals)],
    ["predicted_error", "Predicted", signed(decimals)],
    ["shown_apex", "Drawn", length],
    [isEventful ? "status" : "", "Status"],
  ]);
}

export function compareView(store: Store, catalog: Row[]): { root: HTMLElement; refresh: () => void } {
  const { state } = store;
  const controls = new CompareControls(store, catalog);
  const jumps = new Card("jumps", "The jumps, frame by frame");
  const errors = new Card("errors", "Apex error against the step");
  const apexes = new Card("apexes", "Measured beside predicted");
  const playedRate = textField(store, "playedRate", "Rate (Hz)", "hz");
  const stage = new Stage(jumps, playedRate);
  const errorChart = new Chart(errors, "apex-error");
  const look = (name: string): Look => lookOf(name, Math.max(0, catalog.findIndex((row) => row.name === name)));
  let shownApexes: Command | undefined;
  let isTracing = false;
  apexes.offerCsv("apexes", () => shownApexes);

  async function measure(program: Program): Promise<void> {
    const [jump, loop] = [jumpFlags(state), loopFlags(state)];
    const ledge = flagsOf({ "land-at": state.ledge });
    const frames = flagsOf({ jitter: state.jitter, trials: state.jitter.trim() && "1", tick: state.tick });
    const sweep = { args: ["sweep", ...jump, ...ledge, ...loop, "--hz", state.rates, ...frames] };
    const trace = { args: ["trace", ...jump, ...ledge, ...loop, "--hz", state.playedRate, ...frames] };

    isTracing = false;
    const solved = (await program.table({ args: ["solve", ...jump] })).rows[0] ?? {};
    const table = await program.table(sweep);
    isTracing = true;
    const traced = await program.table(trace);
    if (groupBy(traced.rows, "hz").size > 1) throw new Refusal("--hz: the jumps play at one rate");
    isTracing = false;
    const rates = table.rows.map((row) => Number(row.hz));
    const range = `${rates.reduce((a, b) => Math.min(a, b), 24)}:${rates.reduce((a, b) => Math.max(a, b), 240)}:log120`;
    const dense = { args: ["sweep", ...jump, ...loop, "--hz", range, "--columns", "integrator,dt,apex_error,predicted_error"] };
    const fineStep = String(Number(solved.time) / EXACT_POINTS_TO_APEX);
    const [curves, exact, landing] = await Promise.all([
      program.table(dense),
      program.table({ args: ["trace", ...jump, ...ledge, "--integrator", "exponential", "--dt", fineStep, "--columns", "t,exact_y"] }),
      program.table({ args: ["sweep", ...jump, ...ledge, "--integrator", "rk4", "--dt", fineStep, "--columns", "land_at"] }),
    ]);

    controls.showSolved(solved);
    if (!jumps.body.firstChild) jumps.body.append(stage.chart.root);
    stage.show({ frames: traced.rows, exact: atMost(400, exact.rows), ledge: Number(landing.rows[0]?.land_at), lookOf: look });
    jumps.finish(trace);
    errors.body.replaceChildren(errorChart.root, element("p", { className: "aside" }, frames.length > 0 ? "On even steps, without the jitter or the tick." : ""));
    errorChart.show((width) => drawErrors(curves.rows, look, width));
    errors.finish(dense);
    const notes = [...(state.jitter.trim() ? ["These are the jumps of one trial of the jitter"] : []), ...notesOf(table)];
    apexes.body.replaceChildren(element("div", {}, apexTable(table.rows, ledge.length > 0), notesList(notes)));
    apexes.finish((shownApexes = sweep));
  }

  const refresh = refresher([jumps, errors, apexes], measure, (message) => {
    const isOfPlayedRate = isTracing && message.includes("--hz");
    playedRate.say(isOfPlayedRate ? message : "");
    return blame(controls.fields, isOfPlayedRate ? "" : message) || isOfPlayedRate;
  });
  store.watch([...JUMP_KEYS, "jitter", "rates", "playedRate", "integrators", "correction"], refresh);
  jumps.body.after(stage.controls);

  const [advice, log] = [adviceCard(store), frameLogCard(store)];
  const results = element("div", { className: "results" }, jumps.root, element("div", { className: "pair" }, errors.root, apexes.root), advice.card.root, log.card.root);
  return {
    root: element("div", { className: "compare" }, controls.root, results),
    refresh: () => [refresh, advice.refresh, log.refresh].forEach((each) => each()),
  };
}
