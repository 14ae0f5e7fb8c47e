// Logs and projects stay in the browser's own storage. The address has only a key, which says nothing of them.
import { del, delMany, entries, get, keys, set } from "idb-keyval";
import { notify } from "./dom";
import type { Project } from "./project";

const MOST_KEPT = 20;

/** A log, or a project. */
export type Stored = Blob | Project;

const inMemory = new Map<string, Stored | undefined>();

/** It has a "change" after each write. */
export const shelfEvents = new EventTarget();
const tellOfChange = (): void => void shelfEvents.dispatchEvent(new Event("change"));

/** Keys sort by age. */
export function newKey(): string {
  return `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 8)}`;
}

async function store(key: string, value: Stored): Promise<void> {
  await set(key, value);
  const others = (await keys<string>()).filter((other) => other !== key);
  await Promise.all(
    others
      .sort()
      .slice(0, -MOST_KEPT)
      .map((old) => del(old)),
  );
}

export function shelve(key: string, value: Stored): void {
  inMemory.set(key, value);
  store(key, value).then(tellOfChange, () =>
    notify("This browser would not store your file, so a reload will lose it."),
  );
}

/** Undefined if it was kept in another browser, or no longer is. */
export async function shelved<Value extends Stored>(key: string): Promise<Value | undefined> {
  if (key && !inMemory.has(key)) inMemory.set(key, await get<Stored>(key).catch(() => undefined));
  return inMemory.get(key) as Value | undefined;
}

/** A browser that stores nothing has nothing to list. */
export function allShelved(): Promise<[key: string, value: Stored][]> {
  return entries<string, Stored>().catch(() => []);
}

export async function countShelved(): Promise<number> {
  return (await keys().catch(() => [])).length;
}

export async function discard(doomed: string[]): Promise<void> {
  for (const key of doomed) inMemory.delete(key);
  await delMany(doomed).catch(() => undefined); // then they were never stored
  tellOfChange();
}
