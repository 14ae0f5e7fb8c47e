// Logs and projects stay in the browser's own storage. The address has only a key, which says nothing of them.
import { del, get, keys, set } from "idb-keyval";
import { notify } from "./dom";

const MOST_KEPT = 20;
const inMemory = new Map<string, unknown>();

/** Keys sort by age. */
export function newKey(): string {
  return `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 8)}`;
}

async function store(key: string, value: unknown): Promise<void> {
  await set(key, value);
  const others = (await keys<string>()).filter((other) => other !== key);
  await Promise.all(
    others
      .sort()
      .slice(0, -MOST_KEPT)
      .map((old) => del(old)),
  );
}

export function shelve(key: string, value: unknown): void {
  inMemory.set(key, value);
  store(key, value).catch(() => notify("This browser would not store your file, so a reload will lose it."));
}

/** Undefined if it was kept in another browser, or no longer is. */
export async function shelved<Value>(key: string): Promise<Value | undefined> {
  if (key && !inMemory.has(key)) inMemory.set(key, await get(key).catch(() => undefined));
  return inMemory.get(key) as Value | undefined;
}

export function discard(key: string): void {
  inMemory.delete(key);
  del(key).catch(() => undefined); // then it was never stored
}
