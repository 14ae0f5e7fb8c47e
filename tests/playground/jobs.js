// What the page's tests share.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";
import { launch, launchFirefox, NATIVE, open, settle } from "./browser.js";

export const browser = await launch();
const firefox = await launchFirefox();
after(() => Promise.all([browser.close(), firefox.close()]));

export function job(name, work, options, within = browser) {
  test(name, async () => {
    const page = await open(within, options);
    await work(page);
    assert.deepEqual(page.faults, []);
    await page.close();
  });
}

/** In both browsers. */
export function mainJob(name, work, options) {
  job(name, work, options);
  job(`in Firefox, ${name}`, work, options, firefox);
}

export function native(words, files = {}) {
  const cwd = mkdtempSync(join(tmpdir(), "jumpbench-"));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  const { status, stdout, stderr } = spawnSync(NATIVE, words, { cwd, encoding: "utf8" });
  rmSync(cwd, { recursive: true });
  return { status, out: stdout, err: stderr.replace(`${cwd}/`, "this folder") };
}

export const field = (page, label) => page.getByLabel(label, { exact: true }).locator("visible=true");
export const column = (page, card, number) => page.locator(`#${card} td:nth-child(${number})`).allTextContents();
export const ruleOf = async (page) => (await page.locator("#loop .cm-line").allTextContents()).join("\n");

export async function fill(page, label, value) {
  await field(page, label).fill(value);
  await settle(page);
}

export async function pick(page, name) {
  await field(page, "Find an engine or a method").fill(name);
  await field(page, name).check();
  await settle(page);
}

export async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name }).click()]);
  return readFileSync(await download.path());
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const words = (page, card) => page.locator(`#${card}`).innerText();

export const ADDRESS_WAIT_MS = 1000;
export { CSHARP, EULER, LOG } from "./samples.js";

export async function dropFile(page, name, text) {
  await page.evaluate(
    ([name, text]) => {
      const dataTransfer = new window.DataTransfer();
      dataTransfer.items.add(new window.File([text], name));
      // Firefox ignores one that is given to a DragEvent.
      document.body.dispatchEvent(
        Object.assign(new window.Event("drop", { bubbles: true, cancelable: true }), { dataTransfer }),
      );
    },
    [name, text],
  );
}

export const linkTo = (state) => `#1.${deflateSync(JSON.stringify(state)).toString("base64url")}`;

/** All that a link would carry, as text. */
export async function linked(page) {
  await page.waitForTimeout(ADDRESS_WAIT_MS);
  return String(inflateSync(Buffer.from((await page.evaluate(() => location.hash)).slice(3), "base64url")));
}

/** What a Copy button hands to the clipboard. */
export async function copied(page, name) {
  await page.evaluate(() => {
    window.DataTransfer.prototype.setData = (_, text) => (window.copiedText = text);
  });
  await page.getByRole("button", { name }).click();
  return page.evaluate(() => window.copiedText);
}

/** As from the clipboard, which keeps the text's own line ends. */
export async function paste(page, editor, text) {
  const box = page.getByRole("textbox", { name: editor });
  await box.press("ControlOrMeta+a");
  await box.evaluate((target, text) => {
    const clipboardData = new window.DataTransfer();
    clipboardData.setData("text/plain", text);
    target.dispatchEvent(new window.ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

export async function diagnosed(page) {
  await page.waitForSelector("#script-diagnosis td");
  await settle(page);
}
