// The parts of --result that the page reads. docs/result.md describes the format.

export type Row = Record<string, string | number | null>;

export interface Message {
  message: string;
  flag?: string | null;
  file?: string | null;
  line?: number | null;
  column?: number | null;
}

export interface Finding extends Message {
  cause: string;
  fix: string | null;
  harms: string[];
  error_before: number | null;
  error_after: number | null;
}

export interface Result {
  passes: boolean;
  error: Message | null;
  notes: Message[];
  /** Of a game: the player's. */
  script?: string;
  /** Of list, by name. A value of 0 is none. */
  native?: Record<string, { tick: number; gravity: number }>;
  /** Of choose. */
  advice?: { message: string; code: string | null; command: string | null }[];
  /** The rest are of diagnose. */
  summary?: string;
  summary_hold?: number | null;
  findings?: Finding[];
  remarks?: string[];
  patch?: string | null;
  patched_files?: Record<string, string>;
  mended?: string | null;
  code?: string | null;
}

/** The rows of `list`, with its result. */
export type Catalog = Result & { rows: Row[] };
