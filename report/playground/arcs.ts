// A rule's arcs at several rates: over distance if it moves sideways, and else over time.
import * as Plot from "@observablehq/plot";
import { atMost, bottomAxis, type Drawing, groupBy, ink, leftAxis, lookOf } from "./chart";
import type { Row } from "./result";
import { plain } from "./table";

const MAX_ARCS = 10;
const MAX_POINTS = 300;
const MARKERS = 12;

/** Those that are drawn, evenly picked, and how many there are in all. */
export function drawnRates(frames: Row[]): [rates: string[], all: number] {
  const rates = [...groupBy(frames, "hz").keys()];
  const count = Math.min(MAX_ARCS, rates.length);
  return [
    Array.from({ length: count }, (_, i) => rates[Math.round((i * (rates.length - 1)) / Math.max(1, count - 1))] ?? ""),
    rates.length,
  ];
}

/** Each set of frames gets a panel under its title, on the same axes. */
export function drawArcs(panels: [title: string, frames: Row[]][], width: number): Drawing {
  const x = panels.every(([, frames]) => typeof frames[0]?.x === "number") ? "x" : "t";
  const [rates] = drawnRates(panels[0]?.[1] ?? []);
  const looks = rates.map((hz, i) => lookOf(`${plain(Number(hz))} Hz`, i));
  const isStacked = width < 520;
  const marks = panels.flatMap(([title, frames], panel) => {
    const place = panels.length > 1 ? { [isStacked ? "fy" : "fx"]: () => panel } : {};
    const runs = groupBy(frames, "hz");
    const arcs = looks.flatMap(({ colour, shape }, i) => {
      const run = runs.get(rates[i] ?? "") ?? [];
      return [
        Plot.line(atMost(MAX_POINTS, run), { ...place, x, y: "y", stroke: colour, strokeWidth: 2 }),
        Plot.dot(atMost(MARKERS - i, run), { ...place, x, y: "y", fill: colour, symbol: shape, r: 3.2 }),
      ];
    });
    return [...arcs, Plot.text([title], { ...place, frameAnchor: "top", dy: -4, fontWeight: 600 })];
  });
  return {
    description: `The arcs at ${looks.map((look) => look.label).join(", ")}`,
    key: looks,
    options: {
      height: isStacked && panels.length > 1 ? 440 : 290,
      x: bottomAxis(x === "x" ? "distance" : "time (s)", isStacked ? width : width / panels.length),
      y: { ...leftAxis("height"), insetTop: 16, ticks: 6, nice: false },
      fx: { axis: null },
      fy: { axis: null },
      marks: [Plot.ruleY([0], { stroke: ink("faint") }), ...marks],
    },
  };
}
