// "My loop": the user's rule, its arcs, its diagnosis and its mend.
import { drawArcs } from "./arcs";
import { Card, notesList, refresher } from "./card";
import { Chart } from "./chart";
import { Constants, sliderFor } from "./constants";
import { button, download, element, sentence } from "./dom";
import { Editor } from "./editor";
import { blame, Field, group, textField } from "./fields";
import { flagsOf, notesOf, partsOf, Program, type Row } from "./program";
import type { Command } from "./protocol";
import type { Store } from "./state";
import { percent, plain, tableOf } from "./table";

const RULE_FILE = "loop.rule";
const MENDED_FILE = "mended.rule";
const FIRST_EXAMPLE = "forgot-dt";
const USUAL_HOLD = 0.3;

const examples = new Map([...document.querySelectorAll<HTMLElement>("[data-example]")].map((example) => [example.dataset.example ?? "", example.textContent]));

function startingMenu(store: Store, catalog: Row[]): Field {
  const program = new Program();
  const options = (label: string, names: string[]): HTMLElement => element("optgroup", { label }, ...names.map((name) => element("option", { value: name }, name)));
  const named = (...groups: string[]): string[] => catalog.flatMap((row) => (groups.includes(String(row.group)) ? [String(row.name)] : []));
  const menu = element(
    "select",
    {},
    element("option", { value: "" }, "Choose…"),
    options("Examples", [...examples.keys()]),
    options("Engines", named("engines")),
    options("Methods", named("builtin", "extra")),
  );
  menu.onchange = async () => {
    if (menu.value) store.update({ rule: examples.get(menu.value) ?? (await program.run({ args: ["show", menu.value] })).out, overrides: "", unmended: "" });
  };
  menu.onblur = () => (menu.value = "");
  return new Field("Start from", menu, "");
}

function diffOf(text: string): HTMLElement {
  const kinds: Record<string, "ins" | "del"> = { "+": "ins", "-": "del" };
  return element("pre", { className: "diff", tabIndex: 0 }, ...text.split("\n").map((line) => element(kinds[line.charAt(0)] ?? "span", {}, line)));
}

export function loopView(store: Store, catalog: Row[]): { root: HTMLElement; refresh: () => void } {
  const { state } = store;
  const constants = new Constants(store);
  const hold = textField(store, "hold", "Button held for (s)", "hold", "throughout");
  const holdSlider = sliderFor("Button held for", hold.control as HTMLInputElement, USUAL_HOLD);
  hold.control.after(holdSlider.slider);
  store.watch(["hold"], holdSlider.follow);
  const rates = [textField(store, "loopRates", "Frame rates (Hz)", "hz"), textField(store, "designRate", "Tuned at (Hz)", "design-hz", "60")];
  const mistake = element("p", { className: "message", id: "mistake", role: "alert" });
  const editorBox = element("div", { className: "editor" });
  const editor = new Editor(store, editorBox);

  const arcs = new Card("arcs", "Its arcs");
  const diagnosis = new Card("diagnosis", "Diagnosis");
  const mend = new Card("mend", "The mend");
  const [arcChart, mendChart] = [new Chart(arcs, "arcs"), new Chart(mend, "mend")];
  const undo = button("Undo the mend", () => {
    store.update({ rule: state.unmended, overrides: state.unmendedOverrides, unmended: "", unmendedOverrides: "" });
  });
  let shownDiagnosis: Command | undefined;
  let mended = "";
  const apply = button("Apply the mend", () => {
    if (mend.root.ariaBusy === "true" || mend.root.classList.contains("old")) return;
    store.update({ unmended: state.rule, unmendedOverrides: state.overrides, rule: mended, overrides: "" });
    undo.focus();
  }, { className: "primary" });
  diagnosis.offerCsv("findings", () => shownDiagnosis);
  mend.root.hidden = true;

  async function diagnose(program: Program, flags: string[], files: Record<string, string>, frames: Row[]): Promise<void> {
    const command = { args: ["diagnose", "--rule", RULE_FILE, ...flags, "--mended", MENDED_FILE], files };
    const result = await program.table(command);
    const parts = partsOf(result);
    const diff = parts.find((part) => !part.isNote)?.text;
    const words = parts.filter((part) => part.isNote && part.text.startsWith("At ")).map((part) => element("p", {}, sentence(part.text)));
    editor.mark(result.rows.flatMap((row) => (row.line ? [{ line: Number(row.line), severity: "warning", message: `${String(row.cause)}: ${String(row.explanation)}` }] : [])));
    diagnosis.body.replaceChildren(
      tableOf("Findings", result.rows, [
        ["cause", "Cause"],
        ["line", "Line", plain],
        ["harms", "Harms"],
        ["error_before", "Before", percent],
        ["error_after", "After", percent],
      ]),
      ...words,
    );
    diagnosis.finish((shownDiagnosis = command));
    mend.root.hidden = !diff;
    if (!diff) return mend.finish();

    const text = result.files[MENDED_FILE] ?? "";
    const trace = { args: ["trace", "--rule", MENDED_FILE, "--hz", state.loopRates, ...flags], files: { [MENDED_FILE]: text } };
    const after = await program.table(trace);
    mended = text;
    mend.body.replaceChildren(diffOf(diff), element("p", {}, apply), mendChart.root);
    mendChart.show((width) => drawArcs([["Before", frames], ["After", after.rows]], width));
    mend.finish(trace);
  }

  async function study(program: Program): Promise<void> {
    const start = performance.now();
    const files = { [RULE_FILE]: state.rule };
    undo.hidden = !state.unmended;
    constants.adopt((await program.table({ args: ["show", "loop", "--rule", RULE_FILE, "--constants"], files })).rows);
    editor.mark([]);
    const flags = [...constants.flags(), ...flagsOf({ hold: state.hold, "design-hz": state.designRate === "60" ? "" : state.designRate })];
    const trace = { args: ["trace", "--rule", RULE_FILE, "--hz", state.loopRates, ...flags], files };
    const traced = await program.table(trace);
    arcs.body.replaceChildren(arcChart.root, element("div", {}, notesList(notesOf(traced).filter((note) => !note.startsWith("--design-hz")))));
    arcChart.show((width) => drawArcs([["", traced.rows]], width));
    arcs.finish(trace);
    place("");
    performance.measure("first arcs", { start });
    await diagnose(program, flags, files, traced.rows);
  }

  function place(message: string): boolean {
    const [, line, column, words = ""] = /^loop\.rule:(\d+):(\d+): (.*)/.exec(message) ?? [];
    if (line) editor.mark([{ line: Number(line), column: Number(column), severity: "error", message: words }]);
    mistake.textContent = line ? `Line ${line}: ${sentence(words)}` : "";
    return blame([...constants.fields, hold, ...rates], line || !message.startsWith("--") ? "" : message) || Boolean(line);
  }

  const refresh = refresher([arcs, diagnosis, mend], study, place);
  store.watch(["rule", "overrides", "hold", "loopRates", "designRate"], refresh);
  const save = button(`Save ${RULE_FILE}`, () => download(RULE_FILE, new Blob([state.rule])));
  const source = element(
    "div",
    { className: "controls" },
    element("div", { className: "inline" }, startingMenu(store, catalog).root, save, undo),
    editorBox,
    mistake,
    element("p", { className: "aside" }, "Write what your game does on one frame to the height y and the velocity v, with dt for its length. launch { } runs once, held and released are the button, and x moves sideways."),
    group("Constants and the button", constants.root, element("div", { className: "constants" }, hold.root)),
    group("Frames", ...rates),
  );
  return {
    root: element("div", { className: "loop" }, source, element("div", { className: "results" }, arcs.root, diagnosis.root, mend.root)),
    refresh: () => (state.hasRule ? refresh() : store.update({ hasRule: "yes", rule: examples.get(FIRST_EXAMPLE) ?? "" })),
  };
}
