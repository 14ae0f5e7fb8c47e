// The jumps side by side, played frame by frame over the exact arc.
import * as Plot from "@observablehq/plot";
import type { Card } from "./card";
import { atMost, bottomAxis, Chart, type Drawing, groupBy, ink, leftAxis, type Look } from "./chart";
import { button, element } from "./dom";
import { Field } from "./fields";
import type { Row } from "./result";

const MAX_DOTS = 200;
const MIN_PANEL_PX = 210;
const PANEL_HEIGHT_PX = 215;
const REST_SECONDS = 0.9;
const STEPS_OF_SLIDER = 1000;

export interface Scene {
  frames: Row[];
  /** Empty where each run is drawn over the exact heights of its own frames. */
  exact: Row[];
  ledge: number;
  lookOf: (integrator: string) => Look;
}

function drawScene({ frames, exact, ledge, lookOf }: Scene, width: number): Drawing {
  const runs = [...groupBy(frames, "integrator")];
  const across = Math.max(1, Math.min(runs.length, Math.floor(width / MIN_PANEL_PX)));
  const top = [...frames.map((row) => Number(row.y)), ...exact.map((row) => Number(row.exact_y))].reduce(
    (a, b) => Math.max(a, b),
    0,
  );
  const panels = runs.flatMap(([name, rows], i) => {
    const place = { fx: () => i % across, fy: () => Math.floor(i / across) };
    const dots = atMost(MAX_DOTS, rows);
    const { colour, shape } = lookOf(name);
    // Each dot is told its time, so that playing only has to change classes.
    const render: Plot.RenderFunction = (index, scales, values, dimensions, context, next) => {
      const drawn = next?.(index, scales, values, dimensions, context) ?? null;
      index.forEach((dot, child) => drawn?.children[child]?.setAttribute("data-time", String(dots[dot]?.t)));
      return drawn;
    };
    return [
      exact.length > 0 ? null : Plot.line(dots, { ...place, x: "t", y: "exact_y", stroke: ink("faint"), clip: true }),
      Plot.dot(dots, { ...place, x: "t", y: "y", fill: colour, symbol: shape, r: dots.length > 60 ? 1.8 : 3, render }),
      Plot.text([name], { ...place, frameAnchor: "top", dy: -4, fontWeight: 600 }),
    ];
  });
  return {
    description: `The frames of ${runs.map(([name]) => name).join(", ")} over the exact arc`,
    options: {
      height: 50 + PANEL_HEIGHT_PX * Math.ceil(runs.length / across),
      x: bottomAxis("time (s); the line is the exact arc", width / across),
      y: { ...leftAxis("height"), insetTop: 16, domain: [Math.min(0, ledge) - 0.15 * top, top], nice: false, ticks: 5 },
      fx: { axis: null },
      fy: { axis: null },
      marks: [
        Plot.ruleY([0], { stroke: ink("faint") }),
        ledge ? Plot.ruleY([ledge], { stroke: ink("faint"), strokeDasharray: "5 4" }) : null,
        Plot.line(exact, { x: "t", y: "exact_y", stroke: ink("faint"), strokeWidth: 1.25 }),
        ...panels,
      ],
    },
  };
}

export class Stage {
  readonly chart: Chart;
  readonly controls: HTMLElement;
  private readonly toggle = button("Play", () => this.play(!this.isPlaying), { className: "primary" });
  private readonly speed = element(
    "select",
    {},
    ...[1, 0.25, 0.1].map((speed) =>
      element("option", { value: String(speed) }, speed === 1 ? "Real time" : `Slow, ${speed}×`),
    ),
  );
  private readonly slider = element("input", {
    type: "range",
    min: "0",
    max: String(STEPS_OF_SLIDER),
    value: String(STEPS_OF_SLIDER),
  });
  private dots: { dot: Element; time: number; next: number }[] = [];
  private times: number[] = [];
  private time = Infinity;
  private isPlaying = false;
  private animation = 0;

  constructor(card: Card, rate: Field) {
    this.chart = new Chart(card, "jumps");
    this.chart.onDraw = () => this.findDots();
    this.speed.value = "0.25";
    this.slider.oninput = () => this.seek((this.slider.valueAsNumber / STEPS_OF_SLIDER) * this.end());
    const step = button("Next frame", () => this.seek(this.times.find((time) => time > this.time) ?? 0));
    this.controls = element(
      "div",
      { className: "player" },
      this.toggle,
      step,
      new Field("Speed", this.speed, "").root,
      rate.root,
      new Field("Time", this.slider, "").root,
    );
    const calm = matchMedia("(prefers-reduced-motion: reduce)");
    calm.onchange = () => calm.matches && this.seek(Infinity);
    this.play(!calm.matches);
  }

  show(scene: Scene): void {
    this.times = [...new Set(scene.frames.map((row) => Number(row.t)))].sort((a, b) => a - b);
    this.chart.show((width) => drawScene(scene, width));
  }

  private end(): number {
    return this.times.at(-1) ?? 0;
  }

  private findDots(): void {
    const timeOf = (dot: Element | null): number => Number(dot?.getAttribute("data-time") ?? Infinity);
    this.dots = [...this.chart.root.querySelectorAll("[data-time]")].map((dot) => ({
      dot,
      time: timeOf(dot),
      next: timeOf(dot.nextElementSibling),
    }));
    this.paint();
  }

  private paint(): void {
    for (const { dot, time, next } of this.dots) {
      dot.classList.toggle("ahead", time > this.time);
      dot.classList.toggle("now", time <= this.time && this.time < next);
    }
    this.slider.valueAsNumber = this.time < this.end() ? (this.time / this.end()) * STEPS_OF_SLIDER : STEPS_OF_SLIDER;
    this.slider.ariaValueText = `${Math.min(this.time, this.end()).toFixed(3)} s`;
  }

  private seek(time: number): void {
    this.play(false);
    this.time = time;
    this.paint();
  }

  private play(plays: boolean): void {
    this.isPlaying = plays;
    this.toggle.textContent = plays ? "Pause" : "Play";
    cancelAnimationFrame(this.animation);
    let before = performance.now();
    const advance = (now: number): void => {
      const speed = Number(this.speed.value);
      this.time =
        this.time > this.end() + REST_SECONDS * speed ? 0 : this.time + (speed * Math.max(0, now - before)) / 1000;
      before = now;
      if (this.chart.root.offsetParent) this.paint();
      this.animation = requestAnimationFrame(advance);
    };
    if (plays) this.animation = requestAnimationFrame(advance);
  }
}
