// One result on the page. It shows when it is being worked out, and when it is out of date.
import { button, type Child, copyButton, download, element, notify, present } from "./dom";
import { Cancelled, Program, Refusal, type Runner, spell } from "./program";
import type { Command } from "./protocol";
import type { Message } from "./result";
import { inWords, sentence } from "./wording";

export interface View {
  root: HTMLElement;
  refresh: () => void;
}

const saver = new Program();

export class Card {
  readonly body = element("div", { className: "body" });
  readonly tools = element("div", { className: "tools" });
  readonly root: HTMLElement;
  private commands: Command[] = [];
  private readonly commandText = element("code");
  private readonly trouble = element("p", { className: "message", role: "alert" });

  constructor(
    id: string,
    readonly title: string,
    ...above: Child[]
  ) {
    this.root = element(
      "section",
      { className: "card", id, ariaLabel: title, tabIndex: -1 },
      element(
        "header",
        {},
        element("h2", {}, title),
        element("span", { className: "working" }, "Working…"),
        element("span", { className: "old-mark" }, "Out of date"),
        this.tools,
      ),
      ...above,
      this.trouble,
      this.body,
      element(
        "div",
        { className: "command" },
        this.commandText,
        copyButton(`the command for: ${title}`, () => this.commandText.textContent),
      ),
    );
  }

  start(): void {
    this.root.ariaBusy = "true";
    this.allowActions(false);
  }

  /** Replaces the result. Focus that was in it goes to the same control, or else to the card. */
  fill(...children: Child[]): void {
    const focused = this.body.contains(document.activeElement) ? (document.activeElement as HTMLElement) : undefined;
    this.body.replaceChildren(...present(children));
    const successor = [...this.body.querySelectorAll<HTMLElement>("*")].find(
      (each) => each === focused || (each.ariaLabel && each.ariaLabel === focused?.ariaLabel),
    );
    if (focused) (successor ?? this.root).focus({ preventScroll: true });
  }

  /** Focus that was in it goes to the other card. */
  hide(other: Card): void {
    if (this.root.contains(document.activeElement)) other.root.focus({ preventScroll: true });
    this.root.hidden = true;
  }

  /** The result is up to date, and these commands give it. */
  finish(...commands: Command[]): void {
    this.root.ariaBusy = "false";
    this.root.classList.remove("old");
    this.trouble.textContent = "";
    this.commands = commands;
    this.commandText.textContent = commands.map(spell).join("\n");
    this.tools.hidden = commands.length === 0;
    this.allowActions(true);
  }

  /** The last good result stays in view, marked as old. It can no longer be saved, or its command copied. */
  fail(message: string): void {
    this.commands = [];
    this.commandText.textContent = "";
    this.tools.hidden = true;
    this.root.ariaBusy = "false";
    this.root.classList.toggle("old", this.body.childElementCount > 0);
    this.trouble.textContent = message;
  }

  /** The program writes the file, from the commands that filled the card. */
  offerCsv(name: string): void {
    const save = async (): Promise<void> => {
      const exits = await Promise.all(
        this.commands.map((command) => saver.attempt({ ...command, args: [...command.args, "--format", "csv"] })),
      );
      const failure = exits.find(({ status }) => status > 1);
      if (failure) return notify(`The CSV could not be made: ${failure.err}`);
      const underOneHeader = exits.map(({ out }, i) => (i === 0 ? out : out.slice(out.indexOf("\n") + 1)));
      download(`${name}.csv`, new Blob(underOneHeader, { type: "text/csv" }));
    };
    this.tools.append(button("CSV", save, { ariaLabel: `Download ${name} as CSV` }));
  }

  // Not `disabled`, which would drop the focus.
  private allowActions(allows: boolean): void {
    for (const action of this.root.querySelectorAll(":is(.body, .tools, .command) button"))
      action.ariaDisabled = allows ? null : "true";
  }
}

/**
 * Makes a function that fills some cards anew, and cancels its own last try. `place` is told each refusal, and
 * nothing when there is none. It is true if it showed the message beside its cause.
 */
export function refresher(
  cards: Card[],
  work: (program: Runner) => Promise<void>,
  place: (error?: Message) => boolean,
): () => void {
  const program = new Program();
  return () => {
    const start = performance.now();
    program.cancel();
    for (const card of cards) card.start();
    work(program.runner()).then(
      () => {
        place();
        performance.measure(cards[0]?.root.id ?? "", { start });
      },
      (thrown: unknown) => {
        if (thrown instanceof Cancelled) return;
        const error = thrown instanceof Refusal ? thrown.error : { message: `The page failed: ${String(thrown)}` };
        const isPlaced = place(error);
        cards
          .filter((card) => card.root.ariaBusy === "true")
          .forEach((card, i) => card.fail(isPlaced || i > 0 ? "" : inWords(error.message)));
      },
    );
  };
}

/** The gist of a view's result, for the top of a narrow screen. */
export class Answer {
  readonly root = element("p", { className: "answer" });

  /** It says that it is working for as long as the card is, and says nothing of an old result. */
  constructor(private readonly card: Card) {
    new MutationObserver(() => this.show()).observe(card.root, { attributeFilter: ["aria-busy", "class"] });
  }

  private show(): void {
    const { ariaBusy, classList } = this.card.root;
    const verdict = classList.contains("old") ? undefined : this.card.body.querySelector(".verdict")?.textContent;
    const hasFailed = Boolean(this.card.root.closest("[role=tabpanel]")?.querySelector(".message:not(:empty)"));
    this.root.classList.toggle("waiting", ariaBusy === "true");
    if (ariaBusy === "true") this.root.textContent = "Working…";
    else this.root.textContent = verdict ?? (hasFailed ? "There is no result. The message in red below says why." : "");
  }
}

export function notesList(notes: string[]): Child {
  return (
    notes.length > 0 &&
    element("ul", { className: "notes" }, ...[...new Set(notes)].map((note) => element("li", {}, sentence(note))))
  );
}
