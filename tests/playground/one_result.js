// All that is shown belongs to one result, and can be read on any screen.
import assert from "node:assert/strict";
import { settle, typeRule } from "./browser.js";
import { column, EULER, field, fill, job, native, pick, saved, words } from "./jobs.js";

const marked = (page) =>
  page.locator("[aria-invalid]").evaluateAll((all) => all.map((control) => control.labels[0].textContent));

job("neither the CSV nor the command of an earlier result is on offer", async (page) => {
  const isOffered = await field(page, "Height").evaluate((input) => {
    input.value = "4";
    input.dispatchEvent(new window.Event("input"));
    return [...document.querySelectorAll("#advice :is(.tools, .command) button")].map((each) => !each.ariaDisabled);
  });
  assert.deepEqual(isOffered, [false, false]);
  await field(page, "Language").selectOption("c");
  await settle(page);
  assert.match(String(await saved(page, "Download ranking as CSV")), /^integrator,/);
  await fill(page, "Height", "tall");
  assert.equal(await page.locator("#compare :is(.tools, .command) button").locator("visible=true").count(), 0);
});

job("each setting that is in force is in view", async (page) => {
  await field(page, "Language").selectOption("gdscript");
  await typeRule(page, "launch { v = 7 }; w = v - 20*dt; y += (v + w)/2*dt; v = w");
  assert.ok(await page.locator("#mend").isHidden());
  assert.equal(await field(page, "Language").inputValue(), "gdscript");
  await fill(page, "Button held for (s)", "0.1");
  await page.getByRole("tab", { name: "Compare" }).click();
  assert.doesNotMatch(await words(page, "compare"), /--hold/);
});

job("an engine with no drag is said to have none, wherever it is missing", async (page) => {
  await pick(page, "unity");
  await fill(page, "Drag", "1");
  for (const card of ["jumps", "errors", "apexes"]) assert.match(await words(page, card), /unity \(it has no drag\)/);
  assert.doesNotMatch(await page.locator("#errors svg").textContent(), /unity/);
});

// The highest frame of each rate, from the command that the arcs show.
async function drawnApexes(page, rule) {
  const command = (await page.locator("#arcs .command code").textContent()).split(" ").slice(1);
  const rows = JSON.parse(native([...command, "--format", "json"], { "loop.rule": rule }).out);
  return [30, 60, 144].map((hz) => Math.max(...rows.filter((row) => row.hz === hz).map((row) => row.y)));
}

job("the arcs are those of the headline: on an engine's tick, and of a short hop", async (page) => {
  const unity = native(["show", "unity"]).out;
  const damped = "launch { v = 7 }\nif (!held && v > 0) v *= 0.8\nw = v - 20*dt; y += (v + w)/2*dt; v = w";
  for (const rule of [unity, damped]) {
    await typeRule(page, rule);
    const height = Number(/The jump is ([\d.]+) high at 60 Hz/.exec(await words(page, "diagnosis"))[1]);
    assert.ok(Math.abs((await drawnApexes(page, rule))[1] / height - 1) < 1e-3);
  }
  assert.match(await words(page, "arcs"), /short hops/);
});

job("an error marks the field that caused it", async (page) => {
  for (const [label, value] of [
    ["Time to apex (s)", ""],
    ["Jitter", "0,2"],
    ["Ledge height", "high"],
    ["Fixed tick (Hz)", "-5"],
    ["Frame rates (Hz)", "fast"],
    ["Rate (Hz)", "30,60"],
    ["Cut on release (×)", "lots"],
    ["Allowed error", "some"],
  ]) {
    const before = await field(page, label).inputValue();
    await fill(page, label, value);
    assert.deepEqual(await marked(page), [label]);
    await fill(page, label, before);
  }
  await fill(page, "Drag", "1");
  for (const label of ["Quadratic drag", "Hang speed"]) {
    await fill(page, label, "2");
    assert.deepEqual(await marked(page), [label]);
    await fill(page, label, "");
  }
  await typeRule(page, EULER);
  for (const label of ["gravity", "Tuned at (Hz)", "Height to reach", "Button held for (s)"]) {
    await fill(page, label, "x");
    assert.deepEqual(await marked(page), [label]);
    await fill(page, label, "");
  }
});

job("Compare takes a platformer's jump, and gives its advice as code", async (page) => {
  const shape = {
    "Fall gravity (×)": "2",
    "Hang speed": "2",
    "Top falling speed": "18",
    "Cut on release (×)": "0.5",
    "Button held for (s)": "0.1",
  };
  for (const [label, value] of Object.entries(shape)) await fill(page, label, value);
  await field(page, "Language").selectOption("csharp");
  await settle(page);
  assert.match(await words(page, "advice"), /Use [^]*class Jump[^]*HANG[^]*CUT/);
  const flags = "--height 3 --time 0.4 --fall-gravity 2 --hang 2 --max-fall 18 --cut 0.5 --hold 0.1";
  const [row] = JSON.parse(native(`sweep ${flags} --hz 30 --format json`.split(" ")).out);
  assert.equal((await column(page, "apexes", 3))[0], row.apex.toFixed(4));
});

job(
  "on a phone the answer is on the first screen, and no table is cut off",
  async (page) => {
    const isOnFirstScreen = async (text) => {
      const { y, height } = await page.locator(".answer", { hasText: text }).boundingBox();
      return y + height < 740;
    };
    assert.ok(await isOnFirstScreen("Use average-velocity"));
    await fill(page, "Ledge height", "2.9");
    await fill(page, "Fixed tick (Hz)", "50");
    assert.ok(await page.locator("#apexes .table").evaluate((table) => table.scrollWidth <= table.clientWidth));
    await page.getByRole("tab", { name: "My loop" }).click();
    await settle(page);
    assert.ok(await isOnFirstScreen("The jump is 100 high"));
  },
  { viewport: { width: 360, height: 740 } },
);

for (const colorScheme of ["light", "dark"])
  job(
    `ten curves have ten colours that differ, in the ${colorScheme} theme`,
    async (page) => {
      for (const name of ["box2d", "unity", "rk4", "jolt", "gsl-rk2", "phaser", "avian"]) await pick(page, name);
      const strokes = await page
        .locator('#errors [aria-label=line][stroke-width="2.5"]')
        .evaluateAll((all) => all.map((line) => line.getAttribute("stroke")));
      const colours = strokes.map((hex) => [
        ...Buffer.from(hex.slice(1).replace(/^(.)(.)(.)$/, "$1$1$2$2$3$3"), "hex"),
      ]);
      assert.equal(colours.length, 10);
      for (const [i, colour] of colours.entries())
        for (const other of colours.slice(0, i))
          assert.ok(Math.hypot(...colour.map((part, j) => part - other[j])) > 60, String(strokes));
    },
    { colorScheme },
  );
