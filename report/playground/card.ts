// One result on the page. It shows when it is being worked out, and when it is out of date.
import { button, type Child, download, element, sentence } from "./dom";
import { Cancelled, Program, Refusal, spell } from "./program";
import type { Command } from "./protocol";

export class Card {
  readonly body = element("div", { className: "body" });
  readonly tools = element("div", { className: "tools" });
  readonly root: HTMLElement;
  private readonly command = element("code");
  private readonly trouble = element("p", { className: "message", role: "alert" });

  constructor(id: string, title: string, ...above: Child[]) {
    const copy = button("Copy", () => navigator.clipboard.writeText(this.command.textContent), { ariaLabel: `Copy the command for: ${title}` });
    this.root = element(
      "section",
      { className: "card", id, ariaLabel: title },
      element("header", {}, element("h2", {}, title), element("span", { className: "working" }, "Working…"), element("span", { className: "old-mark" }, "Out of date"), this.tools),
      ...above,
      this.trouble,
      this.body,
      element("div", { className: "command" }, this.command, copy),
    );
  }

  start(): void {
    this.root.ariaBusy = "true";
  }

  /** The result is up to date, and this command gives it. */
  finish(command?: Command): void {
    this.root.ariaBusy = "false";
    this.root.classList.remove("old");
    this.trouble.textContent = "";
    this.command.textContent = command ? spell(command) : "";
  }

  /** Keeps the last good result. */
  fail(message: string): void {
    this.root.ariaBusy = "false";
    this.root.classList.toggle("old", this.body.childElementCount > 0);
    this.trouble.textContent = message && sentence(message);
  }

  /** The program writes the file, from the command that filled the card. */
  offerCsv(name: string, command: () => Command | undefined): void {
    const save = async (): Promise<void> => {
      const asked = command();
      if (asked) download(`${name}.csv`, new Blob([(await saver.attempt({ ...asked, args: [...asked.args, "--format", "csv"] })).out], { type: "text/csv" }));
    };
    this.tools.append(button("CSV", save, { ariaLabel: `Download ${name} as CSV` }));
  }
}

const saver = new Program();

/**
 * Makes a function that fills some cards anew, and cancels its own last try. `place` is told each refusal, and ""
 * when there is none; it is true if it showed the message by its cause.
 */
export function refresher(cards: Card[], work: (program: Program) => Promise<void>, place: (message: string) => boolean): () => void {
  const program = new Program();
  return () => {
    const start = performance.now();
    program.cancel();
    for (const card of cards) card.start();
    work(program).then(
      () => {
        place("");
        performance.measure(cards[0]?.root.id ?? "", { start });
      },
      (error: unknown) => {
        if (error instanceof Cancelled) return;
        const message = error instanceof Refusal ? error.message : `The page failed: ${String(error)}`;
        const isPlaced = place(message);
        cards.filter((card) => card.root.ariaBusy === "true").forEach((card, i) => card.fail(isPlaced || i > 0 ? "" : message));
      },
    );
  };
}

export function notesList(notes: string[]): Child {
  return notes.length > 0 && element("ul", { className: "notes" }, ...[...new Set(notes)].map((note) => element("li", {}, sentence(note))));
}
