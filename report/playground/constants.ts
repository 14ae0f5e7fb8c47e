// A control for each constant of the rule. It moves the constant with --set, and leaves the text alone.
import { element } from "./dom";
import { Field, textInput } from "./fields";
import type { Row } from "./program";
import type { State, Store } from "./state";

const SLIDER_STEPS = 200;

function overridesOf(state: State): Map<string, { value: string; own: string }> {
  const lines = state.overrides.split("\n").filter(Boolean);
  return new Map(lines.map((line) => line.split("\t")).map(([name = "", value = "", own = ""]) => [name, { value, own }]));
}

/** A slider beside a field. It spans up to twice `usual`, and the field takes any value. */
export function sliderFor(label: string, input: HTMLInputElement, usual: number): { slider: HTMLInputElement; follow: () => void } {
  const reach = 2 * usual || 1;
  const slider = element("input", { type: "range", ariaLabel: `${label}, as a slider`, min: "0", max: String(SLIDER_STEPS) });
  const follow = (): void => {
    slider.valueAsNumber = input.value.trim() && Number.isFinite(Number(input.value)) ? (Number(input.value) / reach) * SLIDER_STEPS : SLIDER_STEPS;
    slider.ariaValueText = input.value;
  };
  slider.oninput = () => {
    input.value = String(Number(((slider.valueAsNumber / SLIDER_STEPS) * reach).toPrecision(6)));
    input.dispatchEvent(new Event("input"));
  };
  input.addEventListener("input", follow);
  follow();
  return { slider, follow };
}

export class Constants {
  readonly root = element("div", { className: "constants" });
  fields: Field[] = [];
  private own = new Map<string, string>();
  private shown = "";

  constructor(private readonly store: Store) {}

  /** Takes the rule's own values. A constant that was retyped in the rule no longer follows its control. */
  adopt(rows: Row[]): void {
    this.own = new Map(rows.map((row) => [String(row.name), String(row.value ?? "")]));
    if (this.shown === this.summary()) return;
    this.fields = [...this.own].map(([name, own]) => {
      const input = textInput(own || "from the jump");
      input.value = this.live().get(name) ?? own;
      const { slider } = sliderFor(name, input, Number(own));
      input.addEventListener("input", () => this.set(name, input.value));
      return new Field(name, input, `set ${name}`, slider);
    });
    this.root.replaceChildren(...this.fields.map((field) => field.root));
    this.shown = this.summary();
  }

  flags(): string[] {
    return [...this.live()].flatMap(([name, value]) => ["--set", `${name}=${value}`]);
  }

  private live(): Map<string, string> {
    return new Map([...overridesOf(this.store.state)].flatMap(([name, { value, own }]) => (this.own.get(name) === own ? [[name, value]] : [])));
  }

  private summary(): string {
    return JSON.stringify([[...this.own], this.store.state.overrides]);
  }

  private set(name: string, typed: string): void {
    const live = this.live();
    const value = typed.replaceAll("\t", " ").trim();
    if (value && value !== this.own.get(name)) live.set(name, value);
    else live.delete(name);
    this.store.update({ overrides: [...live].map(([each, its]) => [each, its, this.own.get(each)].join("\t")).join("\n") });
    this.shown = this.summary();
  }
}
