// Labelled controls that are tied to the state, each with a place for the program's message.
import { type Child, element } from "./dom";
import type { Message } from "./result";
import type { Key, Store } from "./state";
import { inWords } from "./wording";

let count = 0;

export class Field {
  readonly root: HTMLElement;
  editedAt = 0;
  private readonly message = element("p", { className: "message", id: `message-${++count}`, role: "alert" });

  /** `flag` is the one that the program's messages about it start with. */
  constructor(
    label: string,
    readonly control: HTMLInputElement | HTMLSelectElement,
    readonly flag: string,
    ...extras: Child[]
  ) {
    control.id = `field-${count}`;
    control.addEventListener("input", () => (this.editedAt = performance.now()));
    control.setAttribute("aria-describedby", this.message.id);
    this.root = element(
      "div",
      { className: "field" },
      element("label", { htmlFor: control.id }, label),
      control,
      ...extras,
      this.message,
    );
  }

  says(text: string): boolean {
    return this.message.textContent === text;
  }

  say(text: string): void {
    if (this.message.textContent !== text) this.message.textContent = text;
    this.control.ariaInvalid = text ? "true" : null;
  }
}

function bind(
  store: Store,
  key: Key,
  control: HTMLInputElement | HTMLSelectElement,
  change: (value: string) => void,
): void {
  const show = (): void => {
    if (control.value !== store.state[key]) control.value = store.state[key];
  };
  control.oninput = () => change(control.value);
  store.watch([key], show);
  show();
}

export function textInput(placeholder = ""): HTMLInputElement {
  return element("input", { type: "text", placeholder, spellcheck: false, autocomplete: "off" });
}

export function textField(
  store: Store,
  key: Key,
  label: string,
  flag: string,
  placeholder = "",
  change = (value: string): void => store.update({ [key]: value }),
): Field {
  const control = textInput(placeholder);
  bind(store, key, control, change);
  return new Field(label, control, flag);
}

export function menuField(store: Store, key: Key, label: string, flag: string, choices: Record<string, string>): Field {
  const control = element(
    "select",
    {},
    ...Object.entries(choices).map(([value, text]) => element("option", { value }, text)),
  );
  bind(store, key, control, (value) => store.update({ [key]: value }));
  return new Field(label, control, flag);
}

export function languageField(store: Store): Field {
  return menuField(store, "language", "Language", "language", {
    "": "Rule",
    csharp: "C#",
    gdscript: "GDScript",
    c: "C",
    javascript: "JavaScript",
  });
}

export function group(legend: string, ...children: (Field | Child)[]): HTMLElement {
  return element(
    "fieldset",
    {},
    element("legend", {}, legend),
    ...children.map((child) => (child instanceof Field ? child.root : child)),
  );
}

// A message may name several flags, such as two that cannot go together. The last edit is what brought it.
function culpritOf(fields: Field[], message: string): Field | undefined {
  const placeOf = ({ flag }: Field): number =>
    flag ? message.search(new RegExp(`--${flag.replace(/[^\w -]/g, ".")}(?![\\w-])`)) : -1;
  const named = fields.filter((field) => placeOf(field) >= 0).sort((a, b) => placeOf(a) - placeOf(b));
  const lastEdit = Math.max(...fields.map(({ editedAt }) => editedAt));
  return (
    named.find((field) => field.says(inWords(message))) ??
    named.find(({ editedAt }) => editedAt === lastEdit) ??
    named[0]
  );
}

/** Puts a message beside the field that caused it, and clears the rest. False if it names none. */
export function blame(fields: Field[], error?: Message): boolean {
  const culprit = error && culpritOf(fields, error.message);
  for (const field of fields) field.say(error && field === culprit ? inWords(error.message) : "");
  return Boolean(culprit);
}
