// What is shown is what was computed.
import assert from "node:assert/strict";
import { replaceRule, settle, typeRule } from "./browser.js";
import { column, dropFile, EULER, field, fill, job, LOG, pick, press, words } from "./jobs.js";

const DERIVED = "const h = 3\nconst jump = 2*h/0.4\nlaunch { v = jump }\nv -= 37.5*dt\ny += v*dt";

job("a constant follows the one that it is worked out from, and an old value never returns", async (page) => {
  await typeRule(page, DERIVED);
  await fill(page, "h", "4");
  assert.equal(await field(page, "jump").inputValue(), "20");
  await typeRule(page, DERIVED.replace("3", "5"));
  await typeRule(page, DERIVED);
  assert.equal(await field(page, "h").inputValue(), "3");
  assert.doesNotMatch(await words(page, "arcs"), /--set/);
});

job("the hold's slider returns to throughout", async (page) => {
  await typeRule(page, EULER);
  await field(page, "Button held for, as a slider").press("Home");
  await field(page, "Button held for, as a slider").press("End");
  assert.equal(await field(page, "Button held for (s)").inputValue(), "");
});

job("the arcs and the diagnosis use the frame rates", async (page) => {
  await typeRule(page, EULER);
  await fill(page, "Frame rates (Hz)", "20,25,30,40,50,60,90,120,144");
  assert.equal((await page.locator("#arcs svg").textContent()).match(/\d+ Hz/g).length, 9);
  assert.match(await words(page, "diagnosis"), /at 20 Hz/);
  await fill(page, "Frame rates (Hz)", "30:49");
  assert.match(await words(page, "arcs"), /Of the 20 rates, 10 are drawn/);
});

job("a run with no result is not a miss, and nor is a ledge below the launch", async (page) => {
  await dropFile(page, "log.csv", LOG);
  await page.waitForSelector("#log td");
  await pick(page, "unity");
  await fill(page, "Drag", "1");
  assert.equal((await column(page, "log", 2)).at(-1), "no result");
  await fill(page, "Ledge height", "-1");
  assert.doesNotMatch(await page.locator("#log table").innerText(), /%/);
});

job("the advice minds the ledge, and is in the chosen language", async (page) => {
  await fill(page, "Ledge height", "2.9");
  await field(page, "Language").selectOption("gdscript");
  await settle(page);
  assert.match(await words(page, "advice"), /func [^]*--min-apex 2\.9/);
  await typeRule(page, EULER);
  assert.match(await page.locator("#mend .code").textContent(), /func /);
});

job("an engine steps on its own tick if asked, and the page says which is shown", async (page) => {
  await pick(page, "unity");
  assert.match(await words(page, "apexes"), /unity steps on a fixed tick of 50 Hz\. Shown here: the frame rate/);
  assert.doesNotMatch(await words(page, "errors"), /without the jitter or the tick/);
  await field(page, "Engines step").selectOption("yes");
  await settle(page);
  assert.deepEqual((await column(page, "apexes", 4)).slice(-3), ["2.8500", "2.8500", "2.8500"]);
  assert.equal((await column(page, "apexes", 4))[3], "2.7500");
  assert.deepEqual((await column(page, "apexes", 3)).slice(-4), ["–", "50", "50", "50"]);
  assert.match(await words(page, "apexes"), /Shown here: that tick/);
});

job("a correction that does harm points to Matched", async (page) => {
  await field(page, "Correction").selectOption("half-step");
  await settle(page);
  assert.match(await words(page, "jumps"), /makes explicit-euler, velocity-verlet miss by more.*Matched/);
});

job("quake3 has its own gravity, and a position that is not x is named", async (page) => {
  await typeRule(page, `${EULER}\nplace += 3*dt`);
  assert.match(await words(page, "diagnosis"), /place is not measured/);
  await field(page, "Start from").selectOption("quake3");
  await press(page, "Load");
  await page.waitForFunction(() => document.querySelector("#arcs .command").textContent.includes("--gravity 800"));
});

job("a stale mend cannot be applied", async (page) => {
  await typeRule(page, EULER);
  await replaceRule(page, "y +=");
  await settle(page);
  assert.ok(await page.getByRole("button", { name: "Apply the mend" }).isDisabled());
});
