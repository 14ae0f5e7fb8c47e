// What the page and its worker say to each other.

/** One run of the program: its arguments, and the files in its folder. */
export interface Command {
  args: string[];
  files?: Record<string, string>;
}

export interface Result {
  status: number;
  out: string;
  err: string;
  /** Those that it wrote. */
  files: Record<string, string>;
}

export interface Request {
  id: number;
  module: WebAssembly.Module;
  command: Command;
}

export interface Reply {
  id: number;
  result: Result;
}
