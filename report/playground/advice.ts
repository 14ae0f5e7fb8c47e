// What `choose` recommends for the jump. It is too slow for every keystroke, so it waits for a pause.
import { Card, notesList, refresher } from "./card";
import { JUMP_KEYS, jumpFlags, solveJump } from "./compare_controls";
import { codeBlock, element } from "./dom";
import { blame, languageField, textField } from "./fields";
import { flagsOf, type Runner, wordsOf } from "./program";
import type { Store } from "./state";
import { percent, plain, tableOf } from "./table";
import { inWords } from "./wording";

const PAUSE_MS = 350;

export function adviceCard(store: Store): { card: Card; refresh: () => void } {
  const { state } = store;
  const within = textField(store, "within", "Allowed error", "within", "1%");
  const card = new Card(
    "advice",
    "Which should I use?",
    element("div", { className: "inline" }, within.root, languageField(store).root),
  );
  const ranking = element("details", {}, element("summary", {}, "The whole ranking"), element("div"));
  card.offerCsv("ranking");

  async function choose(program: Runner): Promise<void> {
    await new Promise((resume) => setTimeout(resume, PAUSE_MS));
    const { height, ledge } = await solveJump(program, state);
    const asked = {
      "land-at": state.ledge,
      "min-apex": ledge > 0 ? String(ledge) : "",
      hz: state.rates,
      jitter: state.jitter,
      tick: state.tick,
      within: state.within,
      language: state.language,
    };
    const command = { args: ["choose", ...jumpFlags(state), ...flagsOf(asked)] };
    const { rows, advice = [], notes } = await program.table(command);
    const error = (length: number): string => percent(length / height);
    ranking.lastChild?.replaceWith(
      tableOf("Ranking", rows, [
        ["integrator", "Integrator"],
        ["meets", "Meets it"],
        ["correction", "Correction"],
        ["worst_error", "Worst error", error],
        ["jitter_error", "Under jitter", error],
        ["evaluations", "Evaluations", plain],
      ]),
    );
    const tips = advice.flatMap((tip, i) => [
      element("p", { className: i === 0 ? "verdict" : "" }, inWords(tip.message)),
      tip.code ? codeBlock(`the code of advice ${i + 1}`, tip.code) : undefined,
      tip.command ? element("p", { className: "aside" }, "To check it: ", element("code", {}, tip.command)) : undefined,
    ]);
    card.fill(...tips, notesList(wordsOf(notes)), ranking);
    card.finish(command);
  }

  const refresh = refresher([card], choose, (error) => blame([within], error));
  store.watch([...JUMP_KEYS, "tick", "jitter", "rates", "within", "language"], refresh);
  return { card, refresh };
}
