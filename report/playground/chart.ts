// A chart in a card: drawn to fit, in the theme's colours, with its key inside so that a download stands alone.
import * as Plot from "@observablehq/plot";
import type { Card } from "./card";
import { button, download, element } from "./dom";
import type { Row } from "./result";

// The style sheet has these, in the order of the program's own figures. A shape repeats what each says.
const COLOURS = 10;
const SHAPES = ["triangle", "circle", "square", "diamond", "wye", "star", "cross"] as const;
const FONT_PX = 12;
const KEY_LINE_PX = 19;
const PNG_SCALE = 2;
const TITLE_PX = 32;

export function ink(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

export interface Look {
  label: string;
  colour: string;
  shape?: (typeof SHAPES)[number];
}

export function lookOf(label: string, number: number): Look {
  return { label, colour: ink(`series-${number % COLOURS}`), shape: SHAPES[number % SHAPES.length] };
}

export function groupBy(rows: Row[], key: string): Map<string, Row[]> {
  const groups = new Map<string, Row[]>();
  for (const row of rows) {
    const name = String(row[key]);
    if (!groups.get(name)?.push(row)) groups.set(name, [row]);
  }
  return groups;
}

/** Evenly picked, with the last. */
export function atMost<Item>(count: number, items: Item[]): Item[] {
  const every = Math.ceil(items.length / count);
  return items.filter((_, i) => i % every === 0 || i === items.length - 1);
}

export interface Drawing {
  description: string;
  options: Plot.PlotOptions & { height: number; marks: Plot.Markish[] };
  /** An entry with no shape is a dashed line. */
  key?: Look[];
}

function keyMarks(key: Look[], width: number, left: number): { marks: Plot.Markish[]; height: number } {
  let [x, line] = [0, 0];
  const marks = key.flatMap((look) => {
    const room = 34 + 0.58 * FONT_PX * look.label.length;
    if (x > 0 && x + room > width - 10) [x, line] = [0, line + 1];
    const [dx, dy] = [(x += room) - room - left + 16, 52 + line * KEY_LINE_PX];
    const place = { frameAnchor: "bottom-left", lineAnchor: "middle", dy, ariaHidden: "true", facet: "super" } as const;
    return [
      look.shape
        ? Plot.dot([0], { ...place, dx, symbol: look.shape, fill: look.colour, r: 4 })
        : Plot.text(["– –"], { ...place, dx: dx - 10, fill: look.colour }),
      Plot.text([look.label], { ...place, dx: dx + 12 }),
    ];
  });
  return { marks, height: key.length ? (line + 1) * KEY_LINE_PX + 6 : 0 };
}

export class Chart {
  readonly root = element("div", { className: "chart" });
  private make?: (width: number) => Drawing;
  private drawnFor = "";
  onDraw = (): void => {};

  constructor(
    private readonly card: Card,
    name: string,
  ) {
    card.tools.append(
      button("SVG", () => download(`${name}.svg`, this.asSvg()), { ariaLabel: `Download ${name} as SVG` }),
      button("PNG", async () => download(`${name}.png`, await this.asPng()), { ariaLabel: `Download ${name} as PNG` }),
    );
    const refit = (): void => void requestAnimationFrame(() => this.drawnFor !== this.setting() && this.draw());
    new ResizeObserver(refit).observe(this.root);
    new MutationObserver(refit).observe(document.documentElement, { attributeFilter: ["data-theme"] });
  }

  /** The root must be on the page, since `make` is given its width. */
  show(make: (width: number) => Drawing): void {
    this.make = make;
    this.draw();
  }

  private setting(): string {
    return `${this.root.clientWidth} ${ink("paper")}`;
  }

  private draw(): void {
    const width = this.root.clientWidth;
    this.drawnFor = this.setting();
    if (!this.make || width === 0) return;
    const { description, options, key = [] } = this.make(width);
    const marginLeft = 48;
    const below = keyMarks(key, width, marginLeft);
    const svg = Plot.plot({
      marginLeft,
      marginTop: 28,
      marginRight: 14,
      ...options,
      width,
      height: options.height + below.height,
      marginBottom: 38 + below.height,
      style: {
        fontSize: `${FONT_PX}px`,
        fontFamily: "system-ui, sans-serif",
        color: ink("ink"),
        background: ink("card"),
      },
      marks: [...options.marks, ...below.marks],
    });
    svg.role = "img";
    svg.ariaLabel = description;
    this.root.replaceChildren(svg);
    this.onDraw();
  }

  // Away from its card, it needs a title and a background.
  private asSvg(): Blob {
    const plot = this.root.firstElementChild?.cloneNode(true) as SVGSVGElement;
    const [width, height] = [plot.width.baseVal.value, plot.height.baseVal.value + TITLE_PX];
    const shape = (
      tag: string,
      attributes: Record<string, string | number>,
      ...children: (Node | string)[]
    ): Element => {
      const made = document.createElementNS(plot.namespaceURI, tag);
      for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
      made.append(...children);
      return made;
    };
    plot.setAttribute("y", String(TITLE_PX));
    const title = shape(
      "text",
      { x: 12, y: 22, fill: ink("ink"), "font-family": "system-ui, sans-serif", "font-size": 15, "font-weight": 600 },
      this.card.title,
    );
    const whole = shape(
      "svg",
      { width, height, viewBox: `0 0 ${width} ${height}` },
      shape("rect", { width, height, fill: ink("card") }),
      title,
      plot,
    );
    return new Blob([new XMLSerializer().serializeToString(whole)], { type: "image/svg+xml" });
  }

  private async asPng(): Promise<Blob> {
    const image = element("img", { src: URL.createObjectURL(this.asSvg()) });
    await image.decode();
    const canvas = new OffscreenCanvas(PNG_SCALE * image.width, PNG_SCALE * image.height);
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    URL.revokeObjectURL(image.src);
    return canvas.convertToBlob();
  }
}

/** An axis whose label stays by its ticks, however tall the key below is. */
export function bottomAxis(label: string, width: number): Plot.ScaleOptions {
  return {
    label,
    labelAnchor: "center",
    labelArrow: false,
    labelOffset: 34,
    ticks: Math.max(3, Math.floor(width / 90)),
    grid: true,
  };
}

export function leftAxis(label: string): Plot.ScaleOptions {
  return { label, labelArrow: false, grid: true, nice: true };
}
