// "Compare integrators": the jumps, their error against the step, and the table of apexes.
import * as Plot from "@observablehq/plot";
import { adviceCard } from "./advice";
import { Answer, Card, notesList, refresher, type View } from "./card";
import { atMost, bottomAxis, Chart, type Drawing, groupBy, ink, leftAxis, type Look, lookOf } from "./chart";
import { CompareControls, JUMP_KEYS, jumpFlags, solveJump } from "./compare_controls";
import { element } from "./dom";
import { blame, textField } from "./fields";
import { frameLogCard } from "./frame_log";
import { flagsOf, Refusal, type Runner, singleFlagsOf, wordsOf } from "./program";
import type { Command } from "./protocol";
import type { Catalog, Message, Row } from "./result";
import { Stage } from "./stage";
import type { Store } from "./state";
import { decimalsFor, plain, signed, tableOf } from "./table";
import { LOOP_KEYS, loopsByTick, tickNotes } from "./ticks";

const EXACT_POINTS_TO_APEX = 40;
const LEAST_HARM = 1e-4; // of the height

function drawErrors(rows: Row[], look: (name: string) => Look, width: number): Drawing {
  const curves = [...groupBy(rows, "integrator")].filter(([, points]) => points.some((row) => row.apex_error !== null));
  const law = rows.some((row) => row.predicted_error !== null)
    ? [{ label: "predicted by the law", colour: ink("ink") }]
    : [];
  const x = (row: Row): number => 1000 * Number(row.dt);
  return {
    description: "The apex error of each integrator against the step, with the law's prediction",
    key: [...curves.map(([name]) => look(name)), ...law],
    options: {
      height: 290,
      x: bottomAxis("step dt (ms)", width),
      y: leftAxis("apex error"),
      marks: curves.flatMap(([name, points], i) => [
        Plot.line(points, { x, y: "apex_error", stroke: look(name).colour, strokeWidth: 2.5 }),
        Plot.line(points, { x, y: "predicted_error", stroke: ink("ink"), strokeWidth: 1, strokeDasharray: "5 5" }),
        Plot.dot(atMost(6, points.slice((3 * i) % 18)), {
          x,
          y: "apex_error",
          fill: look(name).colour,
          symbol: look(name).shape,
          r: 4,
        }),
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
    ["tick", "Tick", plain],
    [isEventful ? "status" : "", "Status"],
    ["apex", "Apex", length],
    ["apex_error", "Error", signed(decimals)],
    ["predicted_error", "Predicted", signed(decimals)],
    ["shown_apex", "Drawn", length],
  ]);
}

/** Why an integrator has no curve. */
function gapNotes(notes: Message[]): string[] {
  return wordsOf(notes.filter(({ message }) => message.includes("gave no result")));
}

/** Names the integrators whose worst miss is larger with the correction than without. */
function harmNotes(corrected: Row[], uncorrected: Row[]): string[] {
  const worst = (rows: Row[] = []): number =>
    Math.max(0, ...rows.map((row) => Math.abs(Number(row.apex_error) / Number(row.height))));
  const before = groupBy(uncorrected, "integrator");
  const harmed = [...groupBy(corrected, "integrator")].flatMap(([name, rows]) =>
    worst(rows) > worst(before.get(name)) + LEAST_HARM ? [name] : [],
  );
  return harmed.length > 0
    ? [
        `This correction makes ${harmed.join(", ")} miss by more than no correction does. Choose “Matched to each one's lag” instead`,
      ]
    : [];
}

export function compareView(store: Store, catalog: Catalog): View {
  const { state } = store;
  const controls = new CompareControls(store, catalog.rows);
  const jumps = new Card("jumps", "The jumps, frame by frame");
  const errors = new Card("errors", "Apex error against the step");
  const apexes = new Card("apexes", "Measured beside predicted");
  const playedRate = textField(store, "playedRate", "Rate (Hz)", "hz");
  const stage = new Stage(jumps, playedRate);
  const errorChart = new Chart(errors, "apex-error");
  // The textbook methods keep the colours of the program's figures, and the others take those that are left.
  const look = (name: string): Look => {
    const chosen = state.integrators.split(",");
    const textbook = catalog.rows.flatMap((row) => (row.group === "builtin" ? [String(row.name)] : []));
    const others = chosen.filter((each) => !textbook.includes(each));
    const places = textbook.map((each) => (chosen.includes(each) ? each : others.shift()));
    return lookOf(name, [...places, ...others].indexOf(name));
  };
  let isTracing = false;
  apexes.offerCsv("apexes");

  async function measure(program: Runner): Promise<void> {
    isTracing = false;
    const jump = jumpFlags(state);
    const ledge = flagsOf({ "land-at": state.ledge });
    const jitter = singleFlagsOf({ jitter: state.jitter, trials: state.jitter.trim() && "1" });
    const commands = (name: string, hz: string, correction?: string): Command[] =>
      loopsByTick(state, catalog, correction).map((loop) => ({
        args: [name, ...jump, ...ledge, ...loop, "--hz", hz, ...jitter],
      }));
    const [sweeps, traces] = [commands("sweep", state.rates), commands("trace", state.playedRate)];

    const solved = await solveJump(program, state);
    const table = await program.table(...sweeps);
    isTracing = true;
    const traced = await program.table(...traces);
    if (groupBy(traced.rows, "hz").size > 1) throw new Refusal({ message: "--hz: the jumps play at one rate" });
    isTracing = false;
    const rates = table.rows.map((row) => Number(row.hz));
    const range = `${rates.reduce((a, b) => Math.min(a, b), 24)}:${rates.reduce((a, b) => Math.max(a, b), 240)}:log120`;
    const [unticked = []] = loopsByTick({ ...state, tick: "none" }, catalog);
    const dense = {
      args: ["sweep", ...jump, ...unticked, "--hz", range, "--columns", "integrator,dt,apex_error,predicted_error"],
    };
    const fineStep = String(Number(solved.metrics.time) / EXACT_POINTS_TO_APEX);
    const [curves, exact, uncorrected] = await Promise.all([
      program.table(dense),
      program.table({
        args: ["trace", ...jump, ...ledge, "--integrator", "exponential", "--dt", fineStep, "--columns", "t,exact_y"],
      }),
      state.correction.endsWith("-step") ? program.table(...commands("sweep", state.rates, "none")) : table,
    ]);

    controls.showSolved(solved.metrics);
    jumps.fill(
      stage.chart.root,
      notesList([...gapNotes(traced.notes), ...tickNotes(state, catalog), ...harmNotes(table.rows, uncorrected.rows)]),
    );
    // A cut falls on a frame, so each run has an exact arc of its own.
    const isCut = Boolean(state.cut.trim() && state.cutHold.trim());
    stage.show({ frames: traced.rows, exact: isCut ? [] : atMost(400, exact.rows), ledge: solved.ledge, lookOf: look });
    jumps.finish(...traces);
    const isUneven = jitter.length > 0 || table.rows.some((row) => typeof row.tick === "number");
    errors.fill(
      errorChart.root,
      notesList([...gapNotes(curves.notes), ...(isUneven ? ["On even steps, without the jitter or the tick"] : [])]),
    );
    errorChart.show((width) => drawErrors(curves.rows, look, width));
    errors.finish(dense);
    const notes = [
      ...(jitter.length > 0 ? ["These are the jumps of one trial of the jitter"] : []),
      ...tickNotes(state, catalog),
      ...wordsOf(table.notes),
    ];
    apexes.fill(apexTable(table.rows, ledge.length > 0), notesList(notes));
    apexes.finish(...sweeps);
  }

  const refresh = refresher([jumps, errors, apexes], measure, (error) => {
    if (error) controls.showSolved();
    const isOfPlayedRate = blame([playedRate], isTracing ? error : undefined);
    return blame(controls.fields, isOfPlayedRate ? undefined : error) || isOfPlayedRate;
  });
  store.watch([...JUMP_KEYS, ...LOOP_KEYS, "jitter", "rates", "playedRate"], refresh);
  jumps.body.after(stage.controls);

  const [advice, log] = [adviceCard(store), frameLogCard(store, catalog)];
  const results = element(
    "div",
    { className: "results" },
    new Answer(advice.card).root,
    jumps.root,
    element("div", { className: "pair" }, errors.root, apexes.root),
    advice.card.root,
    log.card.root,
  );
  return {
    root: element("div", { className: "compare" }, controls.root, results),
    refresh: () => [refresh, advice.refresh, log.refresh].forEach((each) => each()),
  };
}
