// The C program, as the page calls it. Every number and sentence of a result comes through here.
import { fromBase64, transform } from "./bytes";
import { byId } from "./dom";
import type { Command, Exit, Reply, Request } from "./protocol";
import type { Message, Result, Row } from "./result";
import { inWords } from "./wording";

// Most commands end well within this, and a worker is not worth replacing for them.
const PATIENCE_MS = 80;
const RESULT_FILE = "jumpbench-result.json";

const compiled = transform(fromBase64(byId("program").textContent.trim()), new DecompressionStream("gzip")).then(
  (bytes) => WebAssembly.compile(bytes),
);
const workerAddress = URL.createObjectURL(new Blob([byId("worker").textContent], { type: "text/javascript" }));

export class Cancelled extends Error {}

/** The program would not, or could not, do it. */
export class Refusal extends Error {
  constructor(readonly error: Message) {
    super(error.message);
  }
}

/** Runs commands and reads their results. A failed check is still a result, and bad input is a Refusal. */
export class Runner {
  constructor(private readonly attempt: (command: Command) => Promise<Exit>) {}

  async run(command: Command): Promise<Result & { out: string }> {
    const { out, err, files } = await this.attempt({ ...command, args: [...command.args, "--result", RESULT_FILE] });
    const text = files[RESULT_FILE];
    if (!text) throw new Refusal({ message: err }); // the worker says why the program never ended
    const result = JSON.parse(text) as Result;
    if (result.error) throw new Refusal(result.error);
    return { ...result, out };
  }

  /** The first command's result, with the rows and the notes of them all. */
  async table(...commands: Command[]): Promise<Result & { rows: Row[] }> {
    const results = await Promise.all(
      commands.map((command) => this.run({ ...command, args: [...command.args, "--format", "json"] })),
    );
    return {
      ...(results[0] as Result),
      notes: results.flatMap(({ notes }) => notes),
      rows: results.flatMap(({ out }) => JSON.parse(out) as Row[]),
    };
  }
}

/** A worker of its own, so that slow work in one part of the page holds up no other. */
export class Program {
  private worker?: Worker;
  private lastId = 0;
  private round = 0;
  private readonly waiting = new Map<
    number,
    { request: Request; round: number; resolve: (exit: Exit) => void; reject: (reason: Error) => void }
  >();

  /** Cancels all that was asked before. */
  cancel(): void {
    const round = ++this.round;
    for (const job of this.waiting.values()) job.reject(new Cancelled());
    if (this.waiting.size === 0) return;
    setTimeout(() => {
      if ([...this.waiting.values()].some((job) => job.round < round)) this.replaceWorker();
    }, PATIENCE_MS);
  }

  /** One whose commands all fail after the next `cancel`, even those that it is given later. */
  runner(): Runner {
    const round = this.round;
    return new Runner((command) => this.attempt(command, round));
  }

  /** Whatever its exit code. */
  async attempt(command: Command, round = this.round): Promise<Exit> {
    const request = { id: ++this.lastId, module: await compiled, command };
    if (round !== this.round) throw new Cancelled();
    return new Promise((resolve, reject) => {
      this.waiting.set(request.id, { request, round, resolve, reject });
      this.post(request);
    });
  }

  private post(request: Request): void {
    if (!this.worker) {
      this.worker = new Worker(workerAddress);
      this.worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        this.waiting.get(data.id)?.resolve(data.exit);
        this.waiting.delete(data.id);
      };
      this.worker.onerror = () => {
        for (const job of this.waiting.values())
          job.reject(new Refusal({ message: "The program stopped, perhaps for want of memory" }));
        this.waiting.clear();
        this.replaceWorker();
      };
    }
    this.worker.postMessage(request);
  }

  private replaceWorker(): void {
    this.worker?.terminate();
    this.worker = undefined;
    for (const [id, job] of this.waiting)
      if (job.round === this.round) this.post(job.request);
      else this.waiting.delete(id);
  }
}

export function wordsOf(notes: Message[]): string[] {
  return notes.map(({ message }) => inWords(message));
}

/** Those that have a value. One that starts with a dash is joined on, so that it stays a value. */
export function flagsOf(values: Record<string, string>): string[] {
  return Object.entries(values).flatMap(([name, typed]) => {
    const value = typed.trim();
    if (!value) return [];
    return value.startsWith("-") ? [`--${name}=${value}`] : [`--${name}`, value];
  });
}

/** A flag takes a list or a range, but a drawing has room for one value of these. */
export function singleFlagsOf(values: Record<string, string>): string[] {
  for (const [name, value] of Object.entries(values))
    if (/[,:]/.test(value))
      throw new Refusal({ message: `--${name} ${value.trim()}: give one value here, with a point for its decimals` });
  return flagsOf(values);
}

/** As it would be typed into a shell. */
export function spell(command: Command): string {
  const quote = (word: string): string => (/^[\w+.,:/=%-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
  return ["jumpbench", ...command.args].map(quote).join(" ");
}
