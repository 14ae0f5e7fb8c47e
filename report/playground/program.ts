// The C program, as the page calls it. Every number and sentence of a result comes through here.
import { fromBase64, transform } from "./bytes";
import { byId } from "./dom";
import type { Command, Reply, Request, Result } from "./protocol";

// Most commands end well within this, and a worker is not worth replacing for them.
const PATIENCE_MS = 80;
const BAD_INPUT = 2;

const compiled = transform(fromBase64(byId("program").textContent.trim()), new DecompressionStream("gzip")).then((bytes) => WebAssembly.compile(bytes));
const workerAddress = URL.createObjectURL(new Blob([byId("worker").textContent], { type: "text/javascript" }));

export class Cancelled extends Error {}

/** The program would not, or could not, do it. Its message says why. */
export class Refusal extends Error {}

export type Row = Record<string, string | number | null>;

/** A worker of its own, so that slow work in one part of the page holds up no other. */
export class Program {
  private worker?: Worker;
  private lastId = 0;
  private round = 0;
  private readonly waiting = new Map<number, { request: Request; round: number; resolve: (result: Result) => void; reject: (reason: Error) => void }>();

  /** Cancels all that was asked before. */
  cancel(): void {
    const round = ++this.round;
    for (const job of this.waiting.values()) job.reject(new Cancelled());
    if (this.waiting.size === 0) return;
    setTimeout(() => {
      if ([...this.waiting.values()].some((job) => job.round < round)) this.replaceWorker();
    }, PATIENCE_MS);
  }

  /** Whatever its exit code. */
  async attempt(command: Command): Promise<Result> {
    const round = this.round;
    const request = { id: ++this.lastId, module: await compiled, command };
    if (round !== this.round) throw new Cancelled();
    return new Promise((resolve, reject) => {
      this.waiting.set(request.id, { request, round, resolve, reject });
      this.post(request);
    });
  }

  /** A failed check is still a result. */
  async run(command: Command): Promise<Result> {
    const result = await this.attempt(command);
    if (result.status >= BAD_INPUT) throw new Refusal(notesOf(result).at(-1));
    return result;
  }

  async table(command: Command): Promise<Result & { rows: Row[] }> {
    const result = await this.run({ ...command, args: [...command.args, "--format", "json"] });
    return { ...result, rows: JSON.parse(result.out) as Row[] };
  }

  private post(request: Request): void {
    if (!this.worker) {
      this.worker = new Worker(workerAddress);
      this.worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        this.waiting.get(data.id)?.resolve(data.result);
        this.waiting.delete(data.id);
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

const NOTE = "jumpbench: ";

/** Stderr in order: each note, and each run of the bare lines between them, which are code. */
export function partsOf(result: Result): { isNote: boolean; text: string }[] {
  const parts: { isNote: boolean; text: string }[] = [];
  for (const line of result.err.split("\n").filter(Boolean)) {
    const last = parts.at(-1);
    if (line.startsWith(NOTE)) parts.push({ isNote: true, text: line.slice(NOTE.length) });
    else if (last && !last.isNote) last.text += `\n${line}`;
    else parts.push({ isNote: false, text: line });
  }
  return parts;
}

export function notesOf(result: Result): string[] {
  return partsOf(result).flatMap((part) => (part.isNote ? [part.text] : []));
}

/** Those that have a value. One that starts with a dash is joined on, so that it stays a value. */
export function flagsOf(values: Record<string, string>): string[] {
  return Object.entries(values).flatMap(([name, typed]) => {
    const value = typed.trim();
    return !value ? [] : value.startsWith("-") ? [`--${name}=${value}`] : [`--${name}`, value];
  });
}

/** As it would be typed into a shell. */
export function spell(command: Command): string {
  const quote = (word: string): string => (/^[\w+.,:/=%-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
  return ["jumpbench", ...command.args].map(quote).join(" ");
}
