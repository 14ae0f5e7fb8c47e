// A rule that the user typed is never lost to one that is loaded.
import { looksLikeScript } from "./project";
import type { State } from "./state";

const MOST_KEPT = 10;

type OwnRule = [rule: string, overrides: string];

/** A link may hold anything here. */
function earlierRules(state: State): OwnRule[] {
  try {
    return (JSON.parse(state.earlierRules) as unknown[][]).map(([rule, moved]) => [String(rule), String(moved)]);
  } catch {
    return [];
  }
}

function currentIfOwn(state: State): OwnRule[] {
  const isOwn = !state.isBorrowed && state.rule.trim() && !looksLikeScript(state.rule);
  return isOwn ? [[state.rule, state.overrides]] : [];
}

function showing([rule, overrides]: OwnRule, earlier: OwnRule[]): Partial<State> {
  const earlierRules = earlier.length > 0 ? JSON.stringify(earlier.slice(-MOST_KEPT)) : "";
  return { rule, overrides, earlierRules, hasRule: "yes", unmended: "", unmendedOverrides: "", isUndone: "" };
}

/** The changes that put a rule from the menu, or from the user's file, in the editor. */
export function loadingRule(state: State, rule: string, from: "menu" | "file"): Partial<State> {
  const earlier = [...earlierRules(state), ...currentIfOwn(state)];
  return { ...showing([rule, ""], earlier), isBorrowed: from === "menu" ? "yes" : "" };
}

/** One that has been typed since goes to the far end, so that its turn comes again. */
export function goingBack(state: State): Partial<State> {
  const earlier = earlierRules(state);
  const latest = earlier.pop();
  return latest ? { ...showing(latest, [...currentIfOwn(state), ...earlier]), isBorrowed: "" } : {};
}
