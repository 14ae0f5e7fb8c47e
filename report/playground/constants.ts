// A control for each constant of a loop. It moves the constant with --set, and leaves the text alone.
import { element } from "./dom";
import { Field, textField, textInput } from "./fields";
import { singleFlagsOf } from "./program";
import type { Row } from "./result";
import type { Key, Store } from "./state";

const SLIDER_STEPS = 200;
const LONGEST_HOLD = 0.6;

/** Beside a field, which takes any value. It runs from 0 to `reach`. */
class Slider {
  readonly root = element("input", { type: "range", min: "0", max: String(SLIDER_STEPS) });
  reach = 1;

  constructor(
    label: string,
    private readonly input: HTMLInputElement,
    emptiesAtEnd = false,
  ) {
    this.root.ariaLabel = `${label}, as a slider`;
    this.root.oninput = () => {
      const share = this.root.valueAsNumber / SLIDER_STEPS;
      input.value = emptiesAtEnd && share === 1 ? "" : String(Number((share * this.reach).toPrecision(6)));
      input.dispatchEvent(new Event("input"));
    };
    input.addEventListener("input", () => this.follow());
  }

  follow(): void {
    const { value, placeholder } = this.input;
    this.root.valueAsNumber =
      value.trim() && Number.isFinite(Number(value)) ? (Number(value) / this.reach) * SLIDER_STEPS : SLIDER_STEPS;
    this.root.ariaValueText = value || placeholder;
  }
}

/** The far end of its slider is "throughout". */
export function holdField(store: Store): Field {
  const hold = textField(store, "hold", "Button held for (s)", "hold", "throughout");
  const slider = new Slider("Button held for", hold.control as HTMLInputElement, true);
  slider.reach = LONGEST_HOLD;
  hold.control.after(slider.root);
  store.watch(["hold"], () => slider.follow());
  slider.follow();
  return hold;
}

const valuesOf = (rows: Row[]): Map<string, string> =>
  new Map(rows.map((row) => [String(row.name), String(row.value ?? "")]));

export class Constants {
  readonly root = element("div", { className: "constants" });
  fields: Field[] = [];
  private own = new Map<string, string>();
  private readonly controls = new Map<string, { input: HTMLInputElement; slider: Slider }>();

  constructor(
    private readonly store: Store,
    private readonly key: Key,
  ) {}

  /** Takes the loop's own values. A constant that was retyped or removed there forgets its control. */
  adopt(rows: Row[]): void {
    this.own = valuesOf(rows);
    if ([...this.own.keys()].join() !== [...this.controls.keys()].join()) this.makeControls();
    this.keep(this.moved());
    for (const [name, value] of this.moved()) this.show(name, value);
  }

  /** Takes the values that were used, as one constant may be worked out from another that was moved. */
  showValues(rows: Row[]): void {
    const moved = this.moved();
    for (const [name, value] of valuesOf(rows)) if (!moved.has(name)) this.show(name, value);
  }

  hide(): void {
    this.own.clear();
    this.makeControls();
  }

  flags(): string[] {
    return [...this.moved()].flatMap(([name, value]) => singleFlagsOf({ set: `${name}=${value}` }));
  }

  private makeControls(): void {
    this.controls.clear();
    this.fields = [...this.own.keys()].map((name) => {
      const input = textInput();
      const slider = new Slider(name, input);
      input.addEventListener("input", () => this.move(name, input.value));
      this.controls.set(name, { input, slider });
      return new Field(name, input, `set ${name}`, slider.root);
    });
    this.root.replaceChildren(...this.fields.map((field) => field.root));
  }

  private show(name: string, value: string): void {
    const control = this.controls.get(name);
    if (!control) return;
    control.input.placeholder = value || "from the jump";
    if (document.activeElement !== control.input) control.input.value = value;
    control.slider.reach = 2 * Number(this.own.get(name)) || 1;
    control.slider.follow();
  }

  private moved(): Map<string, string> {
    const lines = this.store.state[this.key].split("\n").map((line) => line.split("\t"));
    return new Map(
      lines.flatMap(([name = "", value = "", own]) =>
        own !== undefined && this.own.get(name) === own ? [[name, value]] : [],
      ),
    );
  }

  private keep(moved: Map<string, string>): void {
    this.store.update({
      [this.key]: [...moved].map(([name, value]) => [name, value, this.own.get(name)].join("\t")).join("\n"),
    });
  }

  private move(name: string, typed: string): void {
    const moved = this.moved();
    const value = typed.replaceAll("\t", " ").trim();
    if (value) moved.set(name, value);
    else moved.delete(name);
    this.keep(moved);
  }
}
