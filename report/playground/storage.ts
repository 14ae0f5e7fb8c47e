// Shows what the browser keeps, and removes a thing with all its earlier copies.
import { button, byId, element } from "./dom";
import { isScript, type Project } from "./project";
import { allShelved, countShelved, discard, shelfEvents, shelved, type Stored } from "./shelf";
import { NO_LOG, NO_PROJECT, type Store } from "./state";

function nameOf(stored: Stored): string {
  if (stored instanceof Blob) return stored instanceof File ? stored.name : "a frame-time log";
  return stored.folder || Object.keys(stored.files).join();
}

function sizeOf(stored: Stored): number {
  return (stored instanceof Blob ? stored : new Blob(Object.values(stored.files))).size;
}

function scriptLines({ files }: Project): Set<string> {
  const scripts = Object.entries(files).flatMap(([path, text]) => (isScript(path) ? [text] : []));
  return new Set(
    scripts.flatMap((text) => text.split("\n").map((line) => line.trim())).filter((line) => /\w/.test(line)),
  );
}

// Many games have a player.gd, so a name is not enough to tell a copy of a script by.
function isSameProject(first: Project, second: Project): boolean {
  const [lines, others] = [scriptLines(first), scriptLines(second)];
  const shared = [...lines].filter((line) => others.has(line)).length;
  const fewer = Math.min(lines.size, others.size);
  return shared === fewer || (nameOf(first) === nameOf(second) && shared >= fewer / 2);
}

async function isSameLog(first: Blob, second: Blob): Promise<boolean> {
  if (first instanceof File && nameOf(first) === nameOf(second)) return true;
  return first.size === second.size && (await first.text()) === (await second.text());
}

async function isCopy(first: Stored, second: Stored): Promise<boolean> {
  if (first instanceof Blob) return second instanceof Blob && isSameLog(first, second);
  return !(second instanceof Blob) && isSameProject(first, second);
}

async function removeKeys(store: Store, keys: string[]): Promise<void> {
  if (keys.includes(store.state.logKey)) store.update(NO_LOG);
  if (keys.includes(store.state.projectKey)) store.update(NO_PROJECT);
  await discard(keys);
}

/** `value` is for a log that came in a link, which has no key here. */
export async function removeWithCopies(store: Store, key: string, value?: Stored): Promise<void> {
  const removed = value ?? (await shelved(key));
  const keys = [key];
  for (const [otherKey, other] of await allShelved())
    if (removed && (await isCopy(removed, other))) keys.push(otherKey);
  await removeKeys(store, keys);
}

export function showStorage(store: Store): void {
  const summary = element("summary");
  const list = element("ul");
  const removeAll = button("Remove all", async () => {
    summary.focus();
    await removeKeys(
      store,
      (await allShelved()).map(([key]) => key),
    );
  });
  const itemOf = ([key, stored]: [string, Stored]): HTMLElement => {
    const when = new Date(parseInt(key, 36)).toLocaleString();
    const remove = async (): Promise<void> => {
      summary.focus();
      await removeWithCopies(store, key);
    };
    const words = `${nameOf(stored)}, ${Math.ceil(sizeOf(stored) / 1000)} kB, from ${when}`;
    return element("li", {}, element("span", {}, words), button("Remove", remove, { ariaLabel: `Remove ${words}` }));
  };
  const details = element("details", {}, summary, list, removeAll);
  // The items are read only while they are shown, as they may be large.
  const show = async (): Promise<void> => {
    const count = await countShelved();
    summary.textContent = `Stored in this browser: ${count || "nothing"}`;
    removeAll.hidden = count === 0;
    list.replaceChildren(...(details.open ? (await allShelved()).map(itemOf) : []));
  };
  shelfEvents.addEventListener("change", () => void show());
  details.ontoggle = () => void show();
  byId("stored").append(details);
  void show();
}
