// What `choose` recommends for the jump. It is too slow for every keystroke, so it waits for a pause.
import { Card, refresher } from "./card";
import { JUMP_KEYS, jumpFlags } from "./compare_controls";
import { element, sentence } from "./dom";
import { blame, textField } from "./fields";
import { Cancelled, flagsOf, partsOf, type Program } from "./program";
import type { Command } from "./protocol";
import type { Store } from "./state";
import { decimalsFor, plain, signed, tableOf } from "./table";

const PAUSE_MS = 350;

// A rule's lines are indented, and the command that checks it is not.
function codeOf(text: string): HTMLElement[] {
  const lines = text.split("\n");
  const rule = lines.flatMap((line) => (line.startsWith("    ") ? [line.slice(4)] : []));
  const checks = lines.filter((line) => !line.startsWith("    ")).map((line) => element("p", { className: "aside" }, element("code", {}, line)));
  return rule.length > 0 ? [element("pre", { tabIndex: 0 }, rule.join("\n")), ...checks] : checks;
}

export function adviceCard(store: Store): { card: Card; refresh: () => void } {
  const { state } = store;
  const within = textField(store, "within", "Allowed error", "within", "1%");
  const card = new Card("advice", "Which should I use?", element("div", { className: "inline" }, within.root));
  const ranking = element("details", {}, element("summary", {}, "The whole ranking"), element("div"));
  let shown: Command | undefined;
  let turn = 0;
  card.offerCsv("ranking", () => shown);

  async function choose(program: Program): Promise<void> {
    const own = ++turn;
    await new Promise((resume) => setTimeout(resume, PAUSE_MS));
    if (own !== turn) throw new Cancelled();
    const command = {
      args: ["choose", ...jumpFlags(state), ...flagsOf({ "land-at": state.ledge, hz: state.rates, jitter: state.jitter, tick: state.tick, within: state.within })],
    };
    const height = (await program.table({ args: ["solve", ...jumpFlags(state)] })).rows[0]?.height;
    const result = await program.table(command);
    const error = signed(decimalsFor(Number(height)));
    ranking.lastChild?.replaceWith(
      tableOf("Ranking", result.rows, [
        ["integrator", "Integrator"],
        ["correction", "Correction"],
        ["worst_error", "Worst error", error],
        ["jitter_error", "Under jitter", error],
        ["evaluations", "Evaluations", plain],
        ["meets", "Meets it"],
      ]),
    );
    const words = partsOf(result).flatMap(({ isNote, text }) => (isNote ? [element("p", {}, sentence(text))] : codeOf(text)));
    card.body.replaceChildren(...words, ranking);
    card.finish((shown = command));
  }

  // A fault in a field that it shares is shown there already.
  const refresh = refresher([card], choose, (message) => blame([within], message) || message.startsWith("--"));
  store.watch([...JUMP_KEYS, "jitter", "rates", "within"], refresh);
  return { card, refresh };
}
