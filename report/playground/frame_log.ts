// How often the ledge is missed on the frames of a real game.
import { decodeLog } from "./bytes";
import { Card, notesList, refresher } from "./card";
import { JUMP_KEYS, jumpFlags, loopFlags } from "./compare_controls";
import { button, element } from "./dom";
import { blame, Field, menuField, textField } from "./fields";
import { fitsInLink } from "./link";
import { flagsOf, notesOf, type Program } from "./program";
import type { Command } from "./protocol";
import type { Store } from "./state";
import { decimalsFor, plain, tableOf } from "./table";

const MAX_LOG_BYTES = 100e6;
// As in the program's own figure of misses.
const USUAL_LEDGE_SHARE = 0.99;

export function frameLogCard(store: Store): { card: Card; refresh: () => void } {
  const { state } = store;
  const picker = element("input", { type: "file" });
  const file = new Field("Drop a frame-time log here, or choose one. It stays on your computer.", picker, "frames");
  const options = [
    textField(store, "logProcess", "Process", "process", "the game"),
    textField(store, "logColumn", "Column", "frames-column", "found by name"),
    menuField(store, "logUnit", "Unit", "frames-unit", { "": "From the log", s: "s", ms: "ms", us: "µs", ns: "ns" }),
  ];
  const name = element("strong");
  const remove = button("Remove", () => store.update({ log: "", logName: "" }));
  const settings = element("div", { className: "inline" }, name, ...options.map((field) => field.root), remove);
  const card = new Card("log", "On a real game's frames", file.root, settings);
  let shown: Command | undefined;
  file.root.classList.add("drop");
  card.offerCsv("misses", () => shown);

  async function open(chosen: File | undefined): Promise<void> {
    if (chosen && chosen.size > MAX_LOG_BYTES) file.say("That log is over the page's limit of 100 MB; give a part of it.");
    else if (chosen) store.update({ logName: chosen.name, log: decodeLog(new Uint8Array(await chosen.arrayBuffer())) || "\n" });
    picker.value = "";
  }
  picker.onchange = () => open(picker.files?.[0]);
  // Anywhere on the page, since a near miss would open the file in its place.
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length || event.defaultPrevented) return;
    event.preventDefault();
    store.update({ view: "compare" });
    card.root.scrollIntoView({ block: "nearest" });
    void open(event.dataTransfer.files[0]);
  });

  async function replay(program: Program): Promise<void> {
    name.textContent = state.logName;
    settings.hidden = card.tools.hidden = !state.log;
    if (!state.log) {
      card.body.replaceChildren(state.logName && element("p", {}, `The log ${state.logName} was too long for the link. Drop it in again.`));
      return card.finish();
    }
    const height = Number((await program.table({ args: ["solve", ...jumpFlags(state)] })).rows[0]?.height);
    const hasLedge = /^[^-]*[1-9]/.test(state.ledge);
    const ledge = hasLedge ? state.ledge.trim() : plain(USUAL_LEDGE_SHARE * height);
    const path = state.logName.replace(/[/\0]|^[-.]/g, "_") || "log";
    const reading = flagsOf({ frames: path, process: state.logProcess, "frames-column": state.logColumn, "frames-unit": state.logUnit, tick: state.tick });
    const command = { args: ["sweep", ...jumpFlags(state), ...loopFlags(state), ...reading, "--min-apex", ledge, "--summary"], files: { [path.trim()]: state.log } };
    const result = await program.table(command);
    const length = (value: number): string => value.toFixed(decimalsFor(height));
    const rows = result.rows.map((row) => ({ ...row, share: Number(row.misses) / Number(row.runs) }));
    card.body.replaceChildren(
      element(
        "div",
        {},
        element("p", {}, `One jump starts on each frame, and misses if it peaks below ${ledge}${hasLedge ? "" : ", which is 99% of the height since there is no ledge"}.`),
        tableOf("Misses", rows, [
          ["integrator", "Integrator"],
          ["share", "Missed", (share) => `${Number((100 * share).toPrecision(3))}%`],
          ["misses", "Misses", plain],
          ["runs", "Jumps", plain],
          ["min_apex", "Lowest", length],
          ["mean_apex", "Mean", length],
          ["max_apex", "Highest", length],
        ]),
        notesList([...notesOf(result), ...(fitsInLink(state.log) ? [] : ["This log is too long for a link, so send its file too"])]),
      ),
    );
    card.finish((shown = command));
  }

  const refresh = refresher([card], replay, (message) => blame([file, ...options], message) || message.startsWith("--"));
  store.watch([...JUMP_KEYS, "integrators", "correction", "log", "logName", "logProcess", "logColumn", "logUnit"], refresh);
  return { card, refresh };
}
