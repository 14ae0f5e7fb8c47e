// The state in the address: "#1." and then deflated JSON in base 64. Deflate's checksum shows any damage.
import { fromBase64, toBase64, transform } from "./bytes";
import { looksLikeScript } from "./project";
import { INITIAL, type Key, type State, UNLINKED } from "./state";

const VERSION = 1;
const MAX_STATE_BYTES = 4e6;

export class DamagedLink extends Error {}

async function encode(state: State): Promise<string> {
  const shared = { ...state };
  // A script is private wherever it was pasted.
  if (looksLikeScript(state.rule)) Object.assign(shared, { rule: "", overrides: "", hasRule: "" });
  if (looksLikeScript(state.unmended)) shared.unmended = "";
  const kept = Object.entries(shared).filter(
    ([key, value]) => value !== INITIAL[key as Key] && !UNLINKED.includes(key),
  );
  const packed = await transform(
    new TextEncoder().encode(JSON.stringify(Object.fromEntries(kept))),
    new CompressionStream("deflate"),
  );
  return `#${VERSION}.${toBase64(new Uint8Array(packed))}`;
}

async function unpack(text: string): Promise<unknown> {
  try {
    return JSON.parse(
      new TextDecoder().decode(await transform(fromBase64(text), new DecompressionStream("deflate"), MAX_STATE_BYTES)),
    );
  } catch {
    return undefined;
  }
}

export async function readAddress(): Promise<State> {
  const state = { ...INITIAL };
  if (location.hash.length <= 1) return state;
  const [, version, packed] = /^#(\d+)\.(.*)$/.exec(location.hash) ?? [];
  if (Number(version) > VERSION)
    throw new DamagedLink("This link is from a newer playground, which this one cannot read.");
  const saved = Number(version) === VERSION ? await unpack(packed ?? "") : undefined;
  if (typeof saved !== "object" || !saved || Object.values(saved).some((value) => typeof value !== "string"))
    throw new DamagedLink("This link is damaged; it may have been cut short.");
  for (const [key, value] of Object.entries(saved) as [Key, string][])
    if (Object.hasOwn(INITIAL, key)) state[key] = value;
  // Links of 1.3.0 and before keep the rule that a loaded one replaced where an unmended one goes.
  if ("replacedBy" in saved && saved.replacedBy === "loading" && state.unmended) {
    if (!looksLikeScript(state.unmended))
      state.earlierRules = JSON.stringify([[state.unmended, state.unmendedOverrides]]);
    Object.assign(state, { unmended: "", unmendedOverrides: "", isUndone: "" });
  }
  return state;
}

// Packing takes a moment, so an edit just before a reload may not be in the address yet.
const UNWRITTEN = "jumpbench: not yet in the address";
// The address can still change while a host answers the reload, so the reload may bring any that the page has had.
// An address is known by its end, which holds the checksum.
const addressEnd = (): string => location.hash.slice(-16);
const pastAddresses = new Set([addressEnd()]);

export function keepForReload(state: State): void {
  try {
    sessionStorage.setItem(UNWRITTEN, JSON.stringify({ addresses: [...pastAddresses], state }));
  } catch {
    // Without storage, the address still has all but the last moment.
  }
}

export function takeKept(): Partial<State> {
  try {
    const kept = JSON.parse(sessionStorage.getItem(UNWRITTEN) ?? "{}") as {
      addresses?: string[];
      state?: Partial<State>;
    };
    sessionStorage.removeItem(UNWRITTEN);
    const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    return kept.addresses?.includes(addressEnd()) && navigation?.type === "reload" ? (kept.state ?? {}) : {};
  } catch {
    return {};
  }
}

let latest = 0;

export async function writeAddress(state: State): Promise<void> {
  const turn = ++latest;
  const hash = await encode(state);
  if (turn !== latest) return;
  history.replaceState(null, "", hash);
  pastAddresses.add(addressEnd());
}
