// Opens the built page in Debian's Chromium or Firefox. Tests run in build/playground.
import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import playwright from "playwright-core";

export const PAGE = resolve("../../out/playground.html");
export const NATIVE = process.env.JUMPBENCH ?? resolve("../jumpbench");

const pathOf = (program) => execFileSync("sh", ["-c", `command -v ${program}`], { encoding: "utf8" }).trim();

// Chromium's sandbox cannot start as root.
export const launch = () =>
  playwright.chromium.launch({ executablePath: pathOf("chromium"), chromiumSandbox: process.getuid() !== 0 });

// Playwright's usual driver needs a patched Firefox. This one speaks WebDriver BiDi.
export const launchFirefox = () => playwright._bidiFirefox.launch({ executablePath: pathOf("firefox-esr") });

/** Waits until no card that is shown is being worked out. */
export function settle(page, ...ids) {
  const cards = ids.length > 0 ? ids.map((id) => `#${id}`).join() : ".card";
  return page.waitForFunction((selector) => {
    const shown = [...document.querySelectorAll(selector)].filter((card) => !card.closest("[role=tabpanel]").hidden);
    return shown.length > 0 && shown.every((card) => card.ariaBusy === "false");
  }, cards);
}

/** `page.faults` gathers each error and each request for anything but the page. */
export async function open(browser, { hash = "", address = pathToFileURL(PAGE).href, ...options } = {}) {
  const page = await browser.newPage({ viewport: { width: 1360, height: 900 }, reducedMotion: "reduce", ...options });
  page.faults = [];
  page.on("pageerror", (error) => page.faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && page.faults.push(message.text()));
  page.on(
    "request",
    (request) => /^(blob:|data:|(file|http):.*playground\.html)/.test(request.url()) || page.faults.push(request.url()),
  );
  await page.goto(address + hash);
  await settle(page);
  return page;
}

/** By the keyboard: `fill` selects without telling the editor, whose next redraw then drops the selection. */
export async function replaceRule(page, text) {
  await page.getByRole("textbox", { name: "Your loop" }).press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

export async function typeRule(page, text) {
  await page.getByRole("tab", { name: "My loop" }).click();
  await replaceRule(page, text);
  await settle(page);
}
