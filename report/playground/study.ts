// What "My loop" and "My script" share: the controls of a loop, its arcs, its diagnosis and its mend.
import { drawArcs, drawnRates } from "./arcs";
import { Answer, Card, notesList, refresher } from "./card";
import { Chart } from "./chart";
import { Constants, holdField } from "./constants";
import { type Child, codeBlock, element } from "./dom";
import { blame, type Field, group, textField } from "./fields";
import { flagsOf, type Runner, singleFlagsOf, wordsOf } from "./program";
import type { Command } from "./protocol";
import type { Finding, Message, Result, Row } from "./result";
import type { Key, Store } from "./state";
import { percent, tableOf } from "./table";
import { inWords } from "./wording";

const MENDED_FILE = "mended.rule";
const HEIGHT_LABEL = "Height to reach";

/** The flags and files that load a loop. */
export interface Loaded extends Command {
  /** Flags that each of its runs needs, such as an engine's own gravity or tick. */
  frames?: string[];
  notes?: string[];
}

export interface Source {
  /** Of its cards. */
  idPrefix: string;
  keys: Key[];
  overridesKey: Key;
  heightKey: Key;
  fields: Field[];
  /** Those of the fields that go above the diagnosis. */
  diagnosisSettings?: Field[];
  /** Undefined while there is nothing to study. */
  load: (program: Runner) => Promise<Loaded | undefined>;
  /** Puts the program's words on the user's lines. */
  mark: (messages: Message[], severity: "error" | "warning", script?: string) => void;
  diagnoseFlags?: () => string[];
  actionsFor: (diagnosis: Result) => Child[];
}

function diffOf(text: string): HTMLElement {
  const kinds: Record<string, "ins" | "del"> = { "+": "ins", "-": "del" };
  return element(
    "pre",
    { className: "diff", tabIndex: 0, ariaLabel: "The patch" },
    ...text
      .trimEnd()
      .split("\n")
      .map((line) => element(kinds[line.charAt(0)] ?? "span", {}, line)),
  );
}

function findingsOf(findings: Finding[], namesFiles: boolean): Child[] {
  const placeOf = ({ file, line }: Message): string => {
    if (!line) return "";
    return namesFiles ? `${file?.split("/").at(-1)}:${line}` : String(line);
  };
  const rows = findings.map((finding) => ({
    cause: finding.cause,
    place: placeOf(finding) || null,
    harms: finding.harms.join(", ") || null,
    before: finding.error_before,
    after: finding.error_after,
  }));
  const items = findings.map((finding) =>
    element(
      "li",
      {},
      element("strong", {}, finding.line ? `${namesFiles ? "" : "Line "}${placeOf(finding)}: ` : ""),
      inWords(finding.message),
      finding.fix ? ` Fix: ${inWords(finding.fix)}` : "",
    ),
  );
  return [
    findings.length > 0 && element("ul", { className: "findings" }, ...items),
    findings.length > 0 &&
      tableOf("Findings", rows, [
        ["cause", "Cause"],
        ["place", "Line"],
        ["before", "Before", percent],
        ["after", "After", percent],
        ["harms", "Harms"],
      ]),
  ];
}

export class Study {
  readonly answer: Answer;
  readonly results: HTMLElement;
  readonly controls: HTMLElement[];
  /** For a mistake that has a line. */
  readonly mistake = element("p", { className: "message mistake", role: "alert" });
  readonly constants: Constants;
  readonly refresh: () => void;
  private readonly fields: Field[];
  private readonly arcs: Card;
  private readonly diagnosis: Card;
  private readonly mend: Card;
  private readonly arcChart: Chart;
  private readonly mendChart: Chart;

  constructor(
    private readonly store: Store,
    private readonly source: Source,
  ) {
    this.constants = new Constants(store, source.overridesKey);
    const hold = holdField(store);
    const frames = [
      textField(store, "loopRates", "Frame rates (Hz)", "hz"),
      textField(store, "designRate", "Tuned at (Hz)", "design-hz", "60"),
    ];
    const height = textField(store, source.heightKey, HEIGHT_LABEL, "height", "as tuned");
    this.fields = [hold, ...frames, height, ...source.fields];
    this.controls = [
      group("Constants and the button", this.constants.root, element("div", { className: "constants" }, hold.root)),
      group("Frames", ...frames),
    ];

    this.arcs = new Card(`${source.idPrefix}arcs`, "Its arcs");
    this.diagnosis = new Card(
      `${source.idPrefix}diagnosis`,
      "Diagnosis",
      element("div", { className: "inline" }, ...[height, ...(source.diagnosisSettings ?? [])].map(({ root }) => root)),
    );
    this.mend = new Card(`${source.idPrefix}mend`, "The mend");
    this.answer = new Answer(this.diagnosis);
    this.arcChart = new Chart(this.arcs, "arcs");
    this.mendChart = new Chart(this.mend, "mend");
    this.diagnosis.offerCsv("findings");
    this.mend.root.hidden = true;
    this.results = element("div", { className: "results" }, this.arcs.root, this.diagnosis.root, this.mend.root);
    this.refresh = refresher(
      [this.arcs, this.diagnosis, this.mend],
      (program) => this.study(program),
      (error) => this.place(error),
    );
    store.watch(
      [...source.keys, source.overridesKey, source.heightKey, "hold", "loopRates", "designRate"],
      this.refresh,
    );
  }

  /** For results that belong to another loop. */
  clear(): void {
    for (const card of [this.arcs, this.diagnosis, this.mend]) card.fill();
    this.mend.root.hidden = true;
    this.constants.hide();
  }

  private place(error?: Message): boolean {
    if (error?.line) this.source.mark([error], "error");
    const words = error?.message.replace(/^.*?:\d+:\d+: /, "").split("\n")[0] ?? "";
    this.mistake.textContent = error?.line
      ? `${this.source.idPrefix ? `${error.file}, line` : "Line"} ${error.line}: ${inWords(words)}`
      : "";
    return blame([...this.constants.fields, ...this.fields], error?.line ? undefined : error) || Boolean(error?.line);
  }

  private async study(program: Runner): Promise<void> {
    const start = performance.now();
    const { state } = this.store;
    const loop = await this.source.load(program);
    if (!loop) {
      this.clear();
      this.source.mark([], "warning");
      return [this.arcs, this.diagnosis, this.mend].forEach((card) => card.finish());
    }
    const listConstants = (...flags: string[]): ReturnType<Runner["table"]> =>
      program.table({ args: ["show", ...loop.args, "--constants", ...flags], files: loop.files });
    const own = await listConstants();
    this.source.mark([], "warning", own.script);
    this.constants.adopt(own.rows);
    const moved = this.constants.flags();
    this.constants.showValues(moved.length > 0 ? (await listConstants(...moved)).rows : own.rows);

    const frames = [
      ...(loop.frames ?? []),
      ...flagsOf({ hz: state.loopRates }),
      ...singleFlagsOf({
        hold: state.hold,
        "design-hz": state.designRate === "60" ? "" : state.designRate,
        height: state[this.source.heightKey],
      }),
    ];
    const run = { args: [...loop.args, ...moved, ...frames], files: loop.files };
    let arcs = await this.showArcs(program, run, loop.notes ?? []);
    this.place();
    performance.measure("first arcs", { start });

    const command = { ...run, args: ["diagnose", ...run.args, ...(this.source.diagnoseFlags?.() ?? [])] };
    const diagnosis = await program.run(command);
    // With no hold given it tries several, and its headline may be of a short hop.
    const hold = state.hold.trim() ? undefined : diagnosis.summary_hold?.toString();
    if (hold) {
      frames.push("--hold", hold);
      const notes = [...(loop.notes ?? []), `These are the short hops of the diagnosis, with a hold of ${hold} s`];
      arcs = await this.showArcs(program, { ...run, args: [...run.args, "--hold", hold] }, notes);
    }
    this.showDiagnosis(diagnosis, arcs.notes);
    this.diagnosis.finish(command);
    await this.showMend(program, diagnosis, frames, arcs.rows);
  }

  private async showArcs(program: Runner, run: Command, ownNotes: string[]): Promise<{ rows: Row[]; notes: string[] }> {
    const trace = { ...run, args: ["trace", ...run.args] };
    const { rows, notes: said } = await program.table(trace);
    const [drawn, all] = drawnRates(rows);
    const notes = [
      ...ownNotes,
      // These two are for the diagnosis, even where they change no arc.
      ...wordsOf(said.filter(({ flag }) => flag !== "--design-hz" && flag !== "--height")),
      ...(drawn.length < all ? [`Of the ${all} rates, ${drawn.length} are drawn. The diagnosis checks them all`] : []),
    ];
    this.arcs.fill(this.arcChart.root, notesList(notes));
    this.arcChart.show((width) => drawArcs([["", rows]], width));
    this.arcs.finish(trace);
    return { rows, notes };
  }

  private showDiagnosis(
    { summary = "", findings = [], remarks = [], notes, script }: Result,
    toldAlready: string[],
  ): void {
    this.source.mark(
      findings
        .filter(({ line }) => line)
        .map((finding) => ({ ...finding, message: `${finding.cause}: ${inWords(finding.message)}` })),
      "warning",
      script,
    );
    // The program's folders are not the user's.
    const isNews = (note: string): boolean => !toldAlready.includes(note) && !note.startsWith("apply the patch");
    this.diagnosis.fill(
      element("p", { className: "verdict" }, inWords(summary)),
      ...findingsOf(findings, Boolean(script)),
      ...remarks.map((remark) => element("p", {}, inWords(remark))),
      notesList(
        wordsOf(notes)
          .filter(isNews)
          .map((note) => note.replace("“Height”", `“${HEIGHT_LABEL}”`)),
      ),
    );
  }

  private async showMend(program: Runner, diagnosis: Result, frames: string[], before: Row[]): Promise<void> {
    const { passes, patch, mended, code, findings = [] } = diagnosis;
    const hasMend = Boolean(patch) || (!passes && findings.some(({ fix }) => fix));
    if (!hasMend || !mended) {
      this.mend.hide(this.diagnosis);
      return this.mend.finish();
    }
    const trace = { args: ["trace", "--rule", MENDED_FILE, ...frames], files: { [MENDED_FILE]: mended } };
    const after = await program.table(trace);
    this.mend.root.hidden = false;
    this.mend.fill(
      patch ? diffOf(patch) : codeBlock("the mended loop, as a rule", mended),
      element("div", { className: "inline" }, ...this.source.actionsFor(diagnosis)),
      code ? codeBlock("the whole loop", code) : undefined,
      this.mendChart.root,
    );
    this.mendChart.show((width) =>
      drawArcs(
        [
          ["Before", before],
          ["After", after.rows],
        ],
        width,
      ),
    );
    this.mend.finish(trace);
  }
}
