// The program's messages speak of flags. These say the same of the page's fields.

const LABELS: Record<string, string> = {
  height: "Height",
  time: "Time to apex",
  velocity: "Launch velocity",
  gravity: "Gravity",
  "fall-gravity": "Fall gravity",
  hang: "Hang speed",
  "hang-gravity": "Hang gravity",
  "max-fall": "Top falling speed",
  cut: "Cut on release",
  button: "Jump button",
  drag: "Drag",
  "quadratic-drag": "Quadratic drag",
  "land-at": "Ledge height",
  "min-apex": "Ledge height",
  integrator: "Integrators",
  correction: "Correction",
  hz: "Frame rates",
  jitter: "Jitter",
  tick: "Fixed tick",
  within: "Allowed error",
  frames: "Log",
  process: "Process",
  "frames-column": "Column",
  "frames-unit": "Unit",
  hold: "Button held for",
  "design-hz": "Tuned at",
  set: "Other values",
  language: "Language",
  game: "My script",
};

const FLAG = /(?<![\w-])--([a-z][a-z-]*)/g;

/** A name keeps its small letter. */
export function sentence(text: string): string {
  const begun = text.replace(/^(?=(the|this|no|it|assumed:|expected) )./, (letter) => letter.toUpperCase());
  return /[.?:]$/.test(begun) ? begun : `${begun.replace(/[;,]$/, "")}.`;
}

/** A clause about a flag that the page lacks is left out, unless nothing else is said. */
export function inWords(message: string): string {
  const clauses = message.split(/(?<=[.;]) /);
  const ours = clauses.filter((clause) => [...clause.matchAll(FLAG)].every(([, flag = ""]) => flag in LABELS));
  const text = (ours.length > 0 ? ours : clauses)
    .join(" ")
    .replace(/^--set ([^=\s]+)=.*?: /, "$1: ")
    .replace(/^--([a-z-]+)(?:[ =].*?)?: /, (_, flag: string) => (flag === "game" ? "" : `${LABELS[flag] ?? flag}: `))
    .replace(FLAG, (_, flag: string) => `“${LABELS[flag] ?? flag}”`);
  return sentence(text);
}
