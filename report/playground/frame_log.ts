// How often the ledge is missed on the frames of a real game.
import { Card, notesList, refresher } from "./card";
import { JUMP_KEYS, jumpFlags, solveJump } from "./compare_controls";
import { button, element } from "./dom";
import { blame, Field, menuField, textField } from "./fields";
import { openLog } from "./files";
import { flagsOf, type Runner, wordsOf } from "./program";
import type { Catalog, Row } from "./result";
import { newKey, shelve, shelved } from "./shelf";
import type { State, Store } from "./state";
import { removeWithCopies } from "./storage";
import { decimalsFor, plain, tableOf } from "./table";
import { LOOP_KEYS, loopsByTick, tickNotes } from "./ticks";

// A longer one would make a link that nothing can carry.
const MAX_LINKED_BYTES = 200_000;
// As in the program's own figure of misses.
const USUAL_LEDGE_SHARE = 0.99;

async function logOf(state: State): Promise<Blob | undefined> {
  return state.log ? new File([state.log], state.logName) : shelved<Blob>(state.logKey);
}

function linkChoice(store: Store): { root: HTMLElement; show: (log: Blob) => void } {
  const { state } = store;
  const box = element("input", { type: "checkbox" });
  const words = element("span");
  box.onchange = async () => {
    const log = await logOf(state);
    const logKey = state.logKey || newKey();
    if (log) shelve(logKey, log); // one that came in a link is not stored yet
    store.update({ logKey, log: box.checked && log ? await log.text() : "" });
  };
  const show = (log: Blob): void => {
    box.checked = Boolean(state.log);
    box.disabled = !state.log && log.size > MAX_LINKED_BYTES;
    words.textContent = box.disabled ? "Too long for a link, so send its file too" : "Include the log in the link";
  };
  return { root: element("label", { className: "choice" }, box, words), show };
}

function missesTable(rows: Row[], height: number, countsMisses: boolean): HTMLElement {
  const length = (value: number): string => value.toFixed(decimalsFor(height));
  const verdictOf = (row: Row): Row =>
    row.max_apex === null ? { share: "no result", misses: null } : { share: Number(row.misses) / Number(row.runs) };
  return tableOf(
    "Misses",
    rows.map((row) => ({ ...row, ...verdictOf(row) })),
    [
      ["integrator", "Integrator"],
      [countsMisses ? "share" : "", "Missed", (share) => `${Number((100 * share).toPrecision(3))}%`],
      [countsMisses ? "misses" : "", "Misses", plain],
      ["runs", "Jumps", plain],
      ["min_apex", "Lowest", length],
      ["mean_apex", "Mean", length],
      ["max_apex", "Highest", length],
    ],
  );
}

export function frameLogCard(store: Store, catalog: Catalog): { card: Card; refresh: () => void } {
  const { state } = store;
  const picker = element("input", { type: "file" });
  const file = new Field(
    "Drop a frame-time log here, or choose one. It stays on your computer, unless you include it in the link.",
    picker,
    "frames",
  );
  const options = [
    textField(store, "logProcess", "Process", "process", "the game"),
    textField(store, "logColumn", "Column", "frames-column", "found by name"),
    menuField(store, "logUnit", "Unit", "frames-unit", { "": "From the log", s: "s", ms: "ms", us: "µs", ns: "ns" }),
  ];
  const name = element("strong");
  const link = linkChoice(store);
  const remove = button("Remove", async () => {
    picker.focus();
    await removeWithCopies(store, state.logKey, await logOf(state));
  });
  const settings = element(
    "div",
    { className: "inline" },
    name,
    ...options.map((field) => field.root),
    remove,
    link.root,
  );
  const card = new Card("log", "On a real game's frames", file.root, settings);
  file.root.classList.add("drop");
  card.offerCsv("misses");
  picker.onchange = () => {
    if (picker.files?.[0]) openLog(store, picker.files[0]);
    picker.value = "";
  };

  async function replay(program: Runner): Promise<void> {
    const log = await logOf(state);
    name.textContent = state.logName;
    settings.hidden = !log;
    if (!log) {
      card.fill(
        state.logName &&
          element("p", {}, `The log ${state.logName} is not in this link, or in this browser. Drop it in again.`),
      );
      return card.finish();
    }
    link.show(log);
    const { height, ledge } = await solveJump(program, state);
    const lowest = ledge < 0 ? "" : plain(ledge || USUAL_LEDGE_SHARE * height);
    const path = state.logName.replace(/[/\0]|^[-.]/g, "_").trim() || "log";
    const flags = flagsOf({
      frames: path,
      process: state.logProcess,
      "frames-column": state.logColumn,
      "frames-unit": state.logUnit,
      "min-apex": lowest,
    });
    const commands = loopsByTick(state, catalog).map((loop) => ({
      args: ["sweep", ...jumpFlags(state), ...loop, ...flags, "--summary"],
      files: { [path]: log },
    }));
    const { rows, notes } = await program.table(...commands);
    const rule = lowest
      ? `, and misses if it peaks below ${lowest}${ledge ? "" : ", which is 99% of the height since there is no ledge"}.`
      : ". The ledge is below the launch, so no jump is too low for it.";
    // The program's count of misses includes the runs that gave no result.
    const said = rows.some((row) => row.max_apex === null)
      ? notes.filter(({ message }) => !/ runs miss/.test(message))
      : notes;
    card.fill(
      element("p", {}, `One jump starts on each frame${rule}`),
      missesTable(rows, height, Boolean(lowest)),
      notesList([
        ...tickNotes(state, catalog),
        ...(state.jitter.trim() ? ["The log's frames take the place of the jitter"] : []),
        ...wordsOf(said),
      ]),
    );
    card.finish(...commands);
  }

  const refresh = refresher([card], replay, (error) => blame([file, ...options], error));
  store.watch(["logKey"], () => card.fill());
  store.watch([...JUMP_KEYS, ...LOOP_KEYS, "log", "logKey", "logProcess", "logColumn", "logUnit"], refresh);
  return { card, refresh };
}
