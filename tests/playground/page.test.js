// Each job of the page, done as a user would.
import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { setTimeout as wait } from "node:timers/promises";
import { open, PAGE, replaceRule, settle, typeRule } from "./browser.js";
import {
  ADDRESS_WAIT_MS,
  browser,
  column,
  CSHARP,
  EULER,
  field,
  fill,
  job,
  LOG,
  mainJob,
  native,
  press,
  ruleOf,
  saved,
} from "./jobs.js";
import "./script.js";
import "./keeping.js";
import "./truth.js";
import "./privacy.js";
import "./one_result.js";

mainJob("the module prints what the native program does", async (page) => {
  const files = { "own.rule": `# é\n${EULER}\nx += 3*dt`, "log.txt": LOG, "Hero.cs": CSHARP };
  const commands = [
    "--version",
    "list",
    "solve --velocity -400 --gravity 980 --land-at 20",
    "sweep --integrator builtin,extra,engines,gsl-rk4 --correction none,matched --hz 30,144 --format csv",
    "sweep --integrator gsl --jitter 0.2 --trials 3 --hz 60",
    "sweep --frames log.txt --height 3 --time 0.4 --min-apex 2.9 --summary --format csv",
    "trace --rule own.rule --hold 0.1 --tick 50 --format json",
    "diagnose --rule own.rule --format csv",
    "diagnose --seen 30=2.75,60=2.875",
    "choose --hz 30:60 --columns integrator,correction,worst_error,meets",
    "verify --integrator unity",
    "order",
    "tune --height 3 --time 0.4 --hz 50 --integrator semi-implicit-euler",
    "show own --rule own.rule --constants",
    "sweep --height três",
    "diagnose --game Hero.cs --format csv",
  ];
  for (const args of commands.map((command) => command.split(" "))) {
    const { status, out, err } = await page.evaluate((command) => window.jumpbench(command), { args, files });
    assert.deepEqual({ status, out, err }, native(args, files), args.join(" "));
  }
});

mainJob("it opens on the usual jump, in one small file", async (page) => {
  assert.deepEqual((await column(page, "apexes", 3)).slice(3, 6), ["2.7500", "2.8750", "2.9481"]);
  assert.match(await page.locator("#advice").innerText(), /Use average-velocity[^]*y \+= \(v_old \+ v\)\*dt\/2/);
  assert.match(await page.locator("footer").textContent(), /jumpbench\s+\d+\.\d+\.\d+[^]*GNU GENERAL PUBLIC LICENSE/);
  const licences = await page.locator("footer pre").textContent();
  for (const part of ["ICU", "tree-sitter", "tree-sitter-c-sharp", "tree-sitter-gdscript"])
    assert.match(licences, new RegExp(`== ${part} ====[^=]*Permission is hereby granted`));
  assert.ok(statSync(PAGE).size < 3e6);
});

job("it says that it is working until its first result", async (page) => {
  assert.equal(await page.locator("#starting").count(), 0);
  await page.addInitScript(() => (WebAssembly.compile = () => new Promise(() => {})));
  await page.reload();
  assert.ok(await page.getByText("Starting…").isVisible());
});

job("the half step puts the frames on the arc", async (page) => {
  const highestDot = (panel) =>
    page
      .locator("#jumps g:has(> [data-time])")
      .nth(panel)
      .evaluate(({ children }) => {
        const boxes = [...children].map((dot) => dot.getBoundingClientRect());
        return Math.min(...boxes.map((box) => box.y + box.height / 2));
      });
  assert.ok((await highestDot(1)) > (await highestDot(2)) + 5);
  await field(page, "Correction").selectOption("matched");
  await settle(page);
  assert.ok(Math.abs((await highestDot(1)) - (await highestDot(2))) < 0.01);
  assert.deepEqual((await column(page, "apexes", 3)).slice(3, 5), ["3.0000", "3.0000"]);
});

job("a third metric replaces the oldest, and any integrator can be picked", async (page) => {
  await fill(page, "Gravity", "-50");
  assert.equal(await field(page, "Height").inputValue(), "");
  assert.equal(await field(page, "Height").getAttribute("placeholder"), "4");
  await page.getByText("Engines", { exact: true }).click();
  await page.getByLabel("box2d3").check();
  await fill(page, "Ledge height", "3.9");
  assert.deepEqual((await column(page, "apexes", 3)).slice(3, 6), ["short", "short", "ok"]);
  assert.equal((await column(page, "apexes", 1)).at(-1), "box2d3");
});

job(
  "the jumps play, pause and step",
  async (page) => {
    const ahead = () => page.locator("#jumps .ahead").count();
    await page.waitForFunction(() => document.querySelector("#jumps .ahead"));
    await page.getByRole("button", { name: "Pause" }).click();
    await field(page, "Time").fill("100");
    const before = await ahead();
    await page.getByRole("button", { name: "Next frame" }).press("Enter");
    assert.equal(await ahead(), before - 3);
  },
  { reducedMotion: "no-preference" },
);

job(
  "nothing moves for those who turn motion off, and a phone needs no sideways scroll",
  async (page) => {
    assert.ok(await page.getByRole("button", { name: "Play", exact: true }).isVisible());
    for (let view = 0; view < 3; view++) {
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 360));
      const unlabelled = await page.evaluate(
        () =>
          [...document.querySelectorAll("input, select")].filter(
            (control) => !control.labels.length && !control.ariaLabel,
          ).length,
      );
      assert.equal(unlabelled, 0);
      await page.getByRole("tab", { selected: true }).press("ArrowRight");
      await settle(page);
    }
    assert.equal(await page.evaluate(() => getComputedStyle(document.documentElement).colorScheme), "dark");
  },
  { viewport: { width: 360, height: 740 }, colorScheme: "dark" },
);

job("bad input gets the program's message by its field, and the picture stays", async (page) => {
  await fill(page, "Drag", "<b>lots");
  const message = page.locator(`#${await field(page, "Drag").getAttribute("aria-describedby")}`);
  assert.match(await message.textContent(), /^Drag: .*number/);
  assert.equal(await field(page, "Drag").getAttribute("aria-invalid"), "true");
  assert.equal(await page.locator("#jumps.old svg").count(), 1);
  await fill(page, "Drag", "");
  assert.equal(await page.locator(".old").count(), 0);
});

job("downloads are what the shown command gives", async (page) => {
  const command = await page.locator("#apexes .command code").textContent();
  assert.equal(
    String(await saved(page, "Download apexes as CSV")),
    native([...command.split(" ").slice(1), "--format", "csv"]).out,
  );
  assert.match(
    String(await saved(page, "Download apex-error as SVG")),
    /^<svg[^>]*><rect[^>]*fill="#fff[^>]*><text[^>]*>Apex error against the step<[^]*semi-implicit-euler/,
  );
  assert.equal((await saved(page, "Download jumps as PNG")).toString("latin1", 1, 4), "PNG");
});

mainJob("a log shows how often the ledge is missed, and its name stays text", async (page) => {
  await fill(page, "Ledge height", "2.8");
  const name = "<img src=x>é.csv";
  await page
    .locator("input[type=file]")
    .setInputFiles({ name, mimeType: "text/csv", buffer: Buffer.from(`\uFEFF${LOG}`, "utf16le") });
  await page.waitForSelector("#log td");
  const rows = JSON.parse(
    native("sweep --height 3 --time 0.4 --frames log --min-apex 2.8 --summary --format json".split(" "), { log: LOG })
      .out,
  );
  assert.deepEqual(
    await column(page, "log", 3),
    rows.slice(0, 3).map((row) => String(row.misses)),
  );
  assert.equal(await page.locator("#log strong").textContent(), name);
  await page.reload();
  await page.waitForSelector("#log td");
});

mainJob("a rule's mistakes and findings are marked on their lines", async (page) => {
  await typeRule(page, "launch { v = 7 }\nv -= 0.3\ny += v*dt; x += 2*dt");
  assert.equal(await page.locator(".cm-lintRange-warning").first().textContent(), "v -= 0.3");
  assert.deepEqual(await column(page, "diagnosis", 1), ["gravity-without-dt", "lag"]);
  assert.match(await page.locator("#arcs svg").textContent(), /distance/);
  await typeRule(page, "launch { v = 7 }\ny += v*delta");
  assert.equal(await page.locator(".cm-lintRange-error").textContent(), "delta");
  assert.match(await page.locator("#loop .mistake").textContent(), /Line 2: .*did you mean dt\?/);
  assert.equal(await page.locator("#arcs.old svg").count(), 1);
  await field(page, "Start from").selectOption("box2d");
  await press(page, "Load");
  await page.waitForFunction(() => document.querySelector(".cm-content").textContent.includes("Box2D"));
});

mainJob("controls move the constants and the hold, and a mend can be applied and undone", async (page) => {
  await typeRule(page, EULER);
  await fill(page, "gravity", "10");
  assert.match(await page.locator("#diagnosis").innerText(), /1\.347 high at 60 Hz/);
  await field(page, "Button held for, as a slider").press("Home");
  await settle(page);
  assert.match(await page.locator("#diagnosis").innerText(), /hold of 0 s|held for 0 s/);
  await fill(page, "Button held for (s)", "");
  await page.getByRole("button", { name: "Apply the mend" }).click();
  await settle(page);
  assert.match(await ruleOf(page), /gravity = 10[^]*old_v/);
  assert.deepEqual(await column(page, "diagnosis", 1), []);
  await page.getByRole("button", { name: "Undo the mend" }).click();
  await settle(page);
  assert.equal(await ruleOf(page), EULER);
  assert.equal(await field(page, "gravity").inputValue(), "10");
});

job("a slow run shows that it is working, and the next edit cancels it", async (page) => {
  await typeRule(page, EULER);
  await replaceRule(page, `launch { v = 1 }; y += v*dt\nrepeat (1000) { ${"p = pow(p + 2, 0.5);".repeat(200)} }`);
  await page.locator("#arcs .working").waitFor();
  await typeRule(page, EULER.replace("7", "8"));
  assert.match(await page.locator("#diagnosis").innerText(), /0\.8833 high at 60 Hz/);
});

job("the address holds the whole state", async (page) => {
  await fill(page, "Height", "5");
  const rule = `# </script><img src=x> é\n${EULER}`;
  await typeRule(page, rule);
  await field(page, "jump").fill("9");
  await page.reload();
  await settle(page);
  await page.waitForTimeout(ADDRESS_WAIT_MS);
  const other = await open(browser, { hash: new URL(page.url()).hash });
  assert.equal(await ruleOf(other), rule);
  assert.equal(await field(other, "jump").inputValue(), "9");
  await other.getByRole("tab", { name: "Compare" }).click();
  assert.equal(await field(other, "Height").inputValue(), "5");
  assert.deepEqual(other.faults, []);
  for (const [hash, words] of [
    [new URL(page.url()).hash.slice(0, -9), /damaged/],
    ["#2.abc", /newer/],
    ["#<b>", /damaged/],
  ])
    assert.match(await (await open(browser, { hash })).locator("#notice").textContent(), words);
});

job("a reload from a slow host loses no edit", async (page) => {
  await page.route("**/playground.html", (route) => wait(ADDRESS_WAIT_MS).then(() => route.continue()));
  await field(page, "Height").fill("4");
  await field(page, "Height").fill("5");
  await page.reload();
  await settle(page);
  assert.equal(await field(page, "Height").inputValue(), "5");
});

job("a link pasted into the tab replaces its state, and Back returns to that", async (page) => {
  const heightAfter = async (navigate) => {
    await Promise.all([page.waitForEvent("load"), navigate()]);
    await settle(page);
    return field(page, "Height").inputValue();
  };
  await fill(page, "Height", "4");
  await page.waitForTimeout(ADDRESS_WAIT_MS);
  const link = page.url();
  await fill(page, "Height", "5");
  await page.waitForTimeout(ADDRESS_WAIT_MS);
  assert.equal(await heightAfter(() => page.goto(link)), "4");
  assert.equal(await heightAfter(() => page.evaluate("history.back()")), "5");
});

// Never rewrite this link: it stands for those that users have kept.
mainJob(
  "a link of version 1 still opens",
  async (page) => {
    assert.equal(await ruleOf(page), "const jump = 7\nlaunch { v = jump }\nv -= 20*dt\ny += v*dt");
    assert.match(await page.locator("#arcs .command code").textContent(), /--set jump=9 --hz 25,50 --hold 0\.2/);
  },
  { hash: readFileSync("../../tests/released/link-1.url", "utf8").trim() },
);
