// Nothing is lost or shared unasked, and the page can be used by touch and over plain HTTP.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { open, PAGE, replaceRule, settle, typeRule } from "./browser.js";
import {
  browser,
  dropFile,
  EULER,
  field,
  fill,
  job,
  linked,
  linkTo,
  LOG,
  mainJob,
  press,
  ruleOf,
  saved,
  words,
} from "./jobs.js";

const focusedText = (page) =>
  page.evaluate(() => (document.activeElement === document.body ? "nothing" : document.activeElement.textContent));

job("a rule is replaced only when asked, and can be had back with all that was typed", async (page) => {
  await typeRule(page, EULER);
  await field(page, "Start from").press("ArrowDown");
  await settle(page);
  assert.equal(await ruleOf(page), EULER);
  await press(page, "Load");
  await press(page, "Back to my rule");
  await settle(page);
  await press(page, "Apply the mend");
  await replaceRule(page, `${EULER} # typed since`);
  await press(page, "Undo the mend");
  assert.equal(await ruleOf(page), EULER);
  await press(page, "Redo");
  assert.match(await ruleOf(page), /typed since/);
});

job("a saved rule has the constants that were moved", async (page) => {
  await typeRule(page, EULER);
  await fill(page, "gravity", "10");
  assert.equal(String(await saved(page, "Save loop.rule")).trim(), EULER.replace("20", "10"));
});

async function load(page, name) {
  const before = await ruleOf(page);
  await field(page, "Start from").selectOption(name);
  await press(page, "Load");
  while ((await ruleOf(page)) === before) await page.waitForTimeout(20);
}

job("the user's own rules come back, however many are loaded over them", async (page) => {
  await typeRule(page, EULER);
  await fill(page, "gravity", "10");
  await load(page, "short-hop");
  await load(page, "box2d");
  await press(page, "Back to my rule");
  await settle(page);
  assert.equal(await ruleOf(page), EULER);
  assert.equal(await field(page, "gravity").inputValue(), "10");
  await load(page, "short-hop");
  await replaceRule(page, "# a second of my own");
  await load(page, "box2d");
  await press(page, "Back to my rule");
  assert.equal(await ruleOf(page), "# a second of my own");
  await press(page, "Back to my rule");
  assert.equal(await ruleOf(page), EULER);
});

job(
  "a link of 1.3.0 still leads back to the rule that an example replaced",
  async (page) => {
    await press(page, "Back to my rule");
    assert.equal(await ruleOf(page), EULER);
  },
  { hash: linkTo({ view: "loop", hasRule: "yes", rule: "y += v*dt", unmended: EULER, replacedBy: "loading" }) },
);

job("Save writes values that make no jump, and refuses one that is no number", async (page) => {
  await typeRule(page, EULER);
  await fill(page, "gravity", "10");
  await fill(page, "jump", "0");
  assert.match(String(await saved(page, "Save loop.rule")), /^const jump = 0, gravity = 10\n/);
  await fill(page, "jump", "7,5");
  await press(page, "Save loop.rule");
  assert.match(await page.locator("#notice").innerText(), /Nothing was saved.*jump/);
});

job("a stray key in a third metric does not lose the height", async (page) => {
  await fill(page, "Height", "5");
  await fill(page, "Time to apex (s)", "0.5");
  await fill(page, "Gravity", "q");
  await fill(page, "Gravity", "");
  assert.equal(await field(page, "Height").inputValue(), "5");
});

mainJob("a log of 10 MB stays through a reload", async (page) => {
  await page.getByLabel("explicit-euler", { exact: true }).uncheck();
  await dropFile(page, "long.csv", `dt_ms,note\n${`16,${"x".repeat(5000)}\n`.repeat(2000)}`);
  await page.waitForSelector("#log td");
  const before = await page.locator("#log .body").innerText();
  assert.ok((await linked(page)).length < 500);
  await page.reload();
  await page.waitForSelector("#log td");
  assert.equal(await page.locator("#log .body").innerText(), before);
});

job("a log is in the link only when asked, and its settings end with it", async (page) => {
  await typeRule(page, EULER);
  await dropFile(page, "small.csv", LOG);
  await page.waitForSelector("#log td");
  assert.doesNotMatch(await linked(page), /16000/);
  await field(page, "Include the log in the link").check();
  assert.match(await linked(page), /16000/);
  await (await open(browser, { hash: new URL(page.url()).hash })).waitForSelector("#log td");
  await fill(page, "Column", "dt_µs");
  await dropFile(page, "other.csv", "frame_ms\n16\n17\n16\n");
  await page.waitForFunction(() => document.querySelector("#log strong").textContent === "other.csv");
  assert.equal(await field(page, "Column").inputValue(), "");
  assert.doesNotMatch(await linked(page), /16000|frame_ms/);
  await press(page, "Remove");
  assert.notEqual(await focusedText(page), "nothing");
});

job(
  "the notice of a damaged link can be closed",
  async (page) => {
    await press(page, "Close");
    assert.ok(await page.locator("#notice").isHidden());
    assert.equal(await focusedText(page), "Compare integrators");
  },
  { hash: "#1.cut" },
);

test("Copy works over plain HTTP, and says so", async () => {
  const context = await browser.newContext();
  await context.route("**/*", (route) => route.fulfill({ contentType: "text/html", body: readFileSync(PAGE) }));
  const page = await open(context, { address: "http://intranet.test/playground.html" });
  assert.equal(await page.evaluate(() => window.isSecureContext), false);
  const copy = page.getByRole("button", { name: "Copy the command for: Measured" });
  await copy.click();
  assert.equal(await copy.textContent(), "Copied");
  await field(page, "Drag").press("ControlOrMeta+v");
  assert.match(await field(page, "Drag").inputValue(), /^jumpbench sweep --height 3/);
  await context.close();
});

job(
  "on a phone, a loop is mended by touch, and verdicts are in view",
  async (page) => {
    await fill(page, "Ledge height", "2.9");
    await page.getByText("The whole ranking").tap();
    for (const verdict of ["td.status", "td.meets"])
      assert.ok(
        await page
          .locator(verdict)
          .first()
          .evaluate(
            (cell) => cell.getBoundingClientRect().right <= cell.closest(".table").getBoundingClientRect().right,
          ),
      );
    await page.getByRole("tab", { name: "My loop" }).tap();
    await settle(page);
    const heights = await page
      .locator("button, select, summary, input")
      .locator("visible=true")
      .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().height));
    assert.ok(Math.min(...heights) >= 44);
    await page.getByRole("button", { name: "Apply the mend" }).tap();
    await settle(page);
    assert.doesNotMatch(await words(page, "diagnosis"), /Fix:/);
  },
  { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true },
);
