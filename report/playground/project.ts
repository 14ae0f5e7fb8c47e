// A game's files as the page holds them: one script, or what the program would read of a folder.
import { readText } from "./bytes";

const MAX_PROJECT_BYTES = 100e6;
const IS_READ =
  /(\.(gd|tscn|tres|godot|gdignore|cs|prefab|unity|asset|anim|inputactions)(\.meta|\.uid)?|\.(fbx|FBX)\.meta|\/(ProjectVersion\.txt|override\.cfg))$/;
const IS_GENERATED = /^(\.(?!gdignore$).*|Library|Temp|Logs|obj)$/;

export const isScript = (path: string): boolean => /\.(cs|gd)$/.test(path);

// No rule has a line that starts like these.
const SCRIPT_LINE =
  /^\s*((using|namespace|extends|class_name|class|func|public|private|protected|static|void)[ \t]+\w|@\w|\[[A-Z])/m;

export const looksLikeScript = (text: string): boolean => SCRIPT_LINE.test(text);

export interface Project {
  /** Empty for a script on its own. */
  folder: string;
  /** By their paths inside the folder. */
  files: Record<string, string>;
  isPasted?: boolean;
}

export type Picked = [path: string, file: File];

export function pastedProject(text: string): Project {
  const name = /^\s*(extends|func|class_name)\s/m.test(text)
    ? "player.gd"
    : `${/\bclass\s+(\w+)\s*:/.exec(text)?.[1] ?? "Player"}.cs`;
  return { folder: "", files: { [name]: text }, isPasted: true };
}

/** Each file under a dropped entry. */
export async function walk(entry: FileSystemEntry): Promise<Picked[]> {
  if (entry.isFile)
    return IS_READ.test(entry.fullPath)
      ? [
          [
            entry.fullPath.slice(1),
            await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)),
          ],
        ]
      : [];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Picked[][] = [];
  // A reader gives its entries in batches, and then none.
  for (
    let batch;
    (batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject))).length > 0;
  )
    found.push(...(await Promise.all(batch.filter(({ name }) => !IS_GENERATED.test(name)).map(walk))));
  return found.flat();
}

/** Throws an error whose message is for the user. */
export async function readProject(picked: Picked[]): Promise<Project> {
  const wanted = picked.filter(
    ([path]) =>
      IS_READ.test(path) &&
      !path
        .split("/")
        .slice(1)
        .some((part) => IS_GENERATED.test(part)),
  );
  if (!wanted.some(([path]) => isScript(path))) throw new Error("There is no .cs or .gd file in that.");
  if (wanted.reduce((sum, [, file]) => sum + file.size, 0) > MAX_PROJECT_BYTES)
    throw new Error(
      "Its scripts and scenes are over the page's limit of 100 MB. The program itself reads larger projects.",
    );
  const top = wanted[0]?.[0].split("/")[0] ?? "";
  const isOneFolder = wanted.every(([path]) => path.startsWith(`${top}/`));
  const files = await Promise.all(
    wanted.map(
      async ([path, file]) => [isOneFolder ? path.slice(top.length + 1) : path, await readText(file)] as const,
    ),
  );
  return { folder: isOneFolder ? top : wanted.length > 1 ? "project" : "", files: Object.fromEntries(files) };
}
