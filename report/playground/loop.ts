// "My loop": a rule to edit, with examples to start from.
import type { View } from "./card";
import { button, byId, download, element, notify } from "./dom";
import { Editor } from "./editor";
import { Field, languageField } from "./fields";
import { adoptProject } from "./files";
import { goingBack, loadingRule } from "./own_rules";
import { flagsOf, Program, Refusal, type Runner } from "./program";
import { looksLikeScript, pastedProject } from "./project";
import type { Catalog } from "./result";
import type { Store } from "./state";
import { type Loaded, Study } from "./study";
import { inWords } from "./wording";

const RULE_FILE = "loop.rule";
const FIRST_EXAMPLE = "forgot-dt";
const USUAL_TIME = "0.4";

const examples = new Map(
  [...document.querySelectorAll<HTMLElement>("[data-example]")].map((example) => [
    example.dataset.example ?? "",
    example.textContent,
  ]),
);
const helper = new Program();

function startingMenu(store: Store, catalog: Catalog): HTMLElement[] {
  const options = (label: string, names: string[]): HTMLElement =>
    element("optgroup", { label }, ...names.map((name) => element("option", { value: name }, name)));
  const named = (...groups: string[]): string[] =>
    catalog.rows.flatMap((row) => (groups.includes(String(row.group)) ? [String(row.name)] : []));
  const menu = element(
    "select",
    {},
    options("Examples", [...examples.keys()]),
    options("Engines", named("engines").sort()),
    options("Methods", named("builtin", "extra")),
  );
  menu.value = FIRST_EXAMPLE;
  const load = async (): Promise<void> => {
    const rule = examples.get(menu.value) ?? (await helper.runner().run({ args: ["show", menu.value] })).out;
    store.update(loadingRule(store.state, rule, "menu"));
  };
  const back = button("Back to my rule", () => {
    store.update(goingBack(store.state));
    if (back.hidden) menu.focus();
  });
  const show = (): void => void (back.hidden = !store.state.earlierRules);
  store.watch(["earlierRules"], show);
  show();
  return [new Field("Start from", menu, "").root, button("Load", load), back];
}

/** It swaps the rule with the one before the mend, so that what was typed since can be had back. */
function undoButton(store: Store): HTMLButtonElement {
  const { state } = store;
  const undo = button("", () =>
    store.update({
      rule: state.unmended,
      overrides: state.unmendedOverrides,
      unmended: state.rule || "\n",
      unmendedOverrides: state.overrides,
      isUndone: state.isUndone ? "" : "yes",
    }),
  );
  const show = (): void => {
    undo.hidden = !state.unmended;
    undo.textContent = state.isUndone ? "Redo" : "Undo the mend";
  };
  store.watch(["unmended", "isUndone"], show);
  show();
  return undo;
}

/** It moves a script out of this view, and leaves the rule that the script was pasted over. */
function scriptButton(store: Store, editor: Editor): HTMLButtonElement {
  const { state } = store;
  let before = { rule: "", overrides: "", isBorrowed: "" };
  const move = button("Read it as a C# or GDScript file", () => {
    const project = pastedProject(state.rule.replace(/\r?\n/g, editor.pastedLineEnd));
    store.update({ ...before, ...(looksLikeScript(state.unmended) && { unmended: "" }) });
    editor.open(state.rule); // or Undo would bring the script back
    adoptProject(store, project);
  });
  const show = (): void => {
    move.hidden = !looksLikeScript(state.rule);
    if (move.hidden && state.rule.trim())
      before = { rule: state.rule, overrides: state.overrides, isBorrowed: state.isBorrowed };
  };
  store.watch(["rule", "overrides"], show);
  show();
  return move;
}

export function loopView(store: Store, catalog: Catalog): View {
  const { state } = store;
  const editor = new Editor("Your loop, as a rule", (rule) => store.update({ rule, isBorrowed: "" }));
  store.watch(["rule"], () => editor.replace(state.rule));
  editor.open(state.rule);
  const undo = undoButton(store);
  const asScript = scriptButton(store, editor);
  const loaded = (): Loaded => ({ args: ["--rule", RULE_FILE], files: { [RULE_FILE]: state.rule } });

  async function load(program: Runner): Promise<Loaded> {
    const { args, files } = loaded();
    const own = (await program.run({ args: ["list", ...args], files })).native?.loop;
    const loop = { args, files, frames: [] as string[], notes: [] as string[] };
    if (own?.gravity) {
      loop.frames.push(...flagsOf({ gravity: String(own.gravity), time: USUAL_TIME }));
      loop.notes.push(`This jump has the rule's own gravity, ${own.gravity}, and takes ${USUAL_TIME} s to its apex`);
    }
    // A diagnosis steps an engine on its own tick, so the arcs must too.
    if (own?.tick) {
      loop.frames.push("--tick", String(own.tick));
      loop.notes.push(`It steps on the rule's own tick of ${own.tick} Hz, at any frame rate`);
    }
    return loop;
  }

  const language = languageField(store);
  const study = new Study(store, {
    idPrefix: "",
    keys: ["rule", "language"],
    overridesKey: "overrides",
    heightKey: "loopHeight",
    fields: [language],
    diagnosisSettings: [language],
    load,
    mark: (messages, severity) => editor.mark(messages, severity),
    diagnoseFlags: () => flagsOf({ language: state.language }),
    actionsFor({ mended }) {
      const apply = (): void => {
        store.update({
          rule: mended ?? "",
          overrides: "",
          unmended: state.rule,
          unmendedOverrides: state.overrides,
          isUndone: "",
        });
        undo.focus();
      };
      return [button("Apply the mend", apply, { className: "primary", ariaLabel: "Apply the mend" })];
    },
  });

  async function save(): Promise<void> {
    const { args, files } = loaded();
    try {
      const moved = study.constants.flags();
      const shown =
        moved.length > 0 ? await helper.runner().run({ args: ["show", ...args, ...moved], files }) : undefined;
      download(RULE_FILE, new Blob([shown?.out ?? state.rule]));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      notify(`Nothing was saved, as the controls' values cannot be written into the rule. ${inWords(error.message)}`);
    }
  }

  const source = element(
    "div",
    { className: "controls" },
    element("div", { className: "inline" }, ...startingMenu(store, catalog), button(`Save ${RULE_FILE}`, save), undo),
    editor.root,
    study.mistake,
    asScript,
    (byId("reference") as HTMLTemplateElement).content,
    ...study.controls,
  );
  return {
    root: element("div", { className: "loop" }, study.answer.root, source, study.results),
    refresh: () =>
      state.hasRule
        ? study.refresh()
        : store.update({ hasRule: "yes", isBorrowed: "yes", rule: examples.get(FIRST_EXAMPLE) ?? "" }),
  };
}
