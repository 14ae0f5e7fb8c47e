// "My loop": a rule to edit, with examples to start from.
import type { View } from "./card";
import { button, byId, download, element } from "./dom";
import { Editor } from "./editor";
import { Field, languageField } from "./fields";
import { adoptProject } from "./files";
import { flagsOf, Program, type Runner } from "./program";
import { pastedProject } from "./project";
import type { Catalog } from "./result";
import { replacingRule, type Store } from "./state";
import { type Loaded, Study } from "./study";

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
    store.update(replacingRule(store.state, rule, "loading"));
  };
  return [new Field("Start from", menu, "").root, button("Load", load)];
}

/** It swaps the rule with the one that was replaced, so that what was typed since can be had back. */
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
    undo.textContent = state.isUndone ? "Redo" : state.replacedBy === "loading" ? "Back to my rule" : "Undo the mend";
  };
  store.watch(["unmended", "isUndone", "replacedBy"], show);
  show();
  return undo;
}

export function loopView(store: Store, catalog: Catalog): View {
  const { state } = store;
  const editor = new Editor("Your loop, as a rule", (rule) => store.update({ rule }));
  store.watch(["rule"], () => editor.replace(state.rule));
  editor.open(state.rule);
  const undo = undoButton(store);
  const asScript = button("Read it as a C# or GDScript file", () => adoptProject(store, pastedProject(state.rule)), {
    hidden: true,
  });
  const loaded = (): Loaded => ({ args: ["--rule", RULE_FILE], files: { [RULE_FILE]: state.rule } });

  async function load(program: Runner): Promise<Loaded> {
    const { args, files } = loaded();
    const gravity = (await program.run({ args: ["list", ...args], files })).native?.loop?.gravity;
    if (!gravity) return { args, files };
    const jump = flagsOf({ gravity: String(gravity), time: USUAL_TIME });
    return {
      args,
      files,
      jump,
      notes: [`This jump has the rule's own gravity, ${gravity}, and takes ${USUAL_TIME} s to its apex`],
    };
  }

  const study = new Study(store, {
    idPrefix: "",
    keys: ["rule", "language"],
    overridesKey: "overrides",
    heightKey: "loopHeight",
    fields: [],
    mendSettings: element("div", { className: "inline" }, languageField(store).root),
    load,
    mark(messages, severity) {
      editor.mark(messages, severity);
      asScript.hidden = severity !== "error" || !/^\s*(using|extends|func|(public )?class)\s/m.test(state.rule);
    },
    diagnoseFlags: () => flagsOf({ language: state.language }),
    actionsFor({ mended }) {
      const apply = (): void => {
        store.update(replacingRule(state, mended ?? "", "mending"));
        undo.focus();
      };
      return [button("Apply the mend", apply, { className: "primary", ariaLabel: "Apply the mend" })];
    },
  });

  // A rule with a mistake cannot take the moved values, and is saved as it is.
  async function save(): Promise<void> {
    const { args, files } = loaded();
    const moved = study.constants.flags();
    const shown = moved.length > 0 ? await helper.attempt({ args: ["show", ...args, ...moved], files }) : undefined;
    download(RULE_FILE, new Blob([shown?.status === 0 ? shown.out : state.rule]));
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
    root: element("div", { className: "loop" }, source, study.results),
    refresh: () =>
      state.hasRule ? study.refresh() : store.update({ hasRule: "yes", rule: examples.get(FIRST_EXAMPLE) ?? "" }),
  };
}
