// Opens the state in the address, and keeps the two in step.
import { compareView } from "./compare";
import { byId, notify } from "./dom";
import { menuField } from "./fields";
import { takeDrops } from "./files";
import { DamagedLink, keepForReload, readAddress, takeKept, writeAddress } from "./link";
import { loopView } from "./loop";
import { Program } from "./program";
import type { Command, Exit } from "./protocol";
import { scriptView } from "./script";
import { INITIAL, type State, Store } from "./state";
import { showStorage } from "./storage";

// Browsers limit how often a page may change its address.
const ADDRESS_INTERVAL_MS = 350;

declare global {
  interface Window {
    /** Runs any command of the program, from the browser's console or from a test. */
    jumpbench: (command: Command) => Promise<Exit>;
  }
}

async function openAddress(): Promise<State> {
  try {
    return await readAddress();
  } catch (error) {
    if (!(error instanceof DamagedLink)) throw error;
    notify(`${error.message} This is the usual first screen instead.`);
    return { ...INITIAL };
  }
}

function keepAddress(store: Store): void {
  let [isResting, isDue] = [false, false];
  const write = (): void => {
    isDue = isResting;
    if (isResting) return;
    isResting = true;
    void writeAddress(store.state);
    setTimeout(() => {
      isResting = false;
      if (isDue) write();
    }, ADDRESS_INTERVAL_MS);
  };
  store.watch([], write);
  const keep = (): void => keepForReload(store.state);
  addEventListener("pagehide", keep);
  addEventListener("hashchange", () => {
    isDue = false;
    removeEventListener("pagehide", keep);
    location.reload();
  });
}

function keepTheme(store: Store): void {
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  const show = (): void => {
    const { theme } = store.state;
    document.documentElement.dataset.theme =
      theme === "dark" || (theme !== "light" && prefersDark.matches) ? "dark" : "light";
  };
  byId("theme").append(menuField(store, "theme", "Theme", "", { auto: "System", light: "Light", dark: "Dark" }).root);
  prefersDark.onchange = show;
  store.watch(["theme"], show);
  show();
}

async function start(): Promise<void> {
  const program = new Program();
  window.jumpbench = (command) => program.attempt(command);
  const store = new Store(await openAddress());
  keepTheme(store);
  keepAddress(store);
  store.update(takeKept());
  takeDrops(store);
  showStorage(store);
  const catalog = await program.runner().table({ args: ["list"] });
  const tabs = Object.entries({ compare: compareView, loop: loopView, script: scriptView }).map(([name, make]) => ({
    name,
    make,
    tab: byId(`${name}-tab`),
    panel: byId(name),
  }));

  const show = (): void => {
    const shown = tabs.find(({ name }) => name === store.state.view) ?? tabs[0];
    for (const { make, tab, panel } of tabs) {
      const isShown = tab === shown?.tab;
      if (!isShown && panel.contains(document.activeElement)) shown?.tab.focus();
      tab.ariaSelected = String(isShown);
      tab.tabIndex = isShown ? 0 : -1;
      panel.hidden = !isShown;
      if (isShown && !panel.firstChild) {
        const view = make(store, catalog);
        panel.append(view.root);
        view.refresh();
      }
    }
  };
  tabs.forEach(({ name, tab }, i) => {
    tab.onclick = () => store.update({ view: name });
    tab.onkeydown = ({ key }) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
      const other = step ? tabs.at((i + step) % tabs.length)?.tab : undefined;
      other?.click();
      other?.focus();
    };
  });
  store.watch(["view"], show);
  show();
}

start()
  .catch((error: unknown) => {
    notify(`The playground could not start: ${String(error)}. It needs a browser from 2023 or later.`);
  })
  .finally(() => byId("starting").remove());
