// What the page and its worker say to each other.

/** By path. A blob reaches the worker without being copied, which suits a large log. */
export type Files = Record<string, string | Blob>;

/** One run of the program: its arguments, and the files in its folder. */
export interface Command {
  args: string[];
  files?: Files;
}

export interface Exit {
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
  exit: Exit;
}
