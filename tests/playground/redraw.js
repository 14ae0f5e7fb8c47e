// For the benchmark: the median time from an edit to its drawing, beside the native program on the same commands.
import { spawnSync } from "node:child_process";
import { launch, NATIVE, open, settle, typeRule } from "./browser.js";

const EDITS = 21;
const ruleWith = (jump) => `launch { v = ${jump} }; v -= 20; y += v*dt`;
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

async function report(page, label, measure, cards, edit) {
  const [drawn, native] = [[], []];
  for (let i = 1; i <= EDITS; i++) {
    await edit(i);
    await settle(page, ...cards);
    drawn.push(await page.evaluate((name) => performance.getEntriesByName(name).at(-1).duration, measure));
    const commands = await page.locator(cards.map((card) => `#${card} .command code`).join()).allTextContents();
    const start = performance.now();
    for (const command of commands)
      spawnSync(
        NATIVE,
        command
          .replace(/\w+\.rule/, "-")
          .split(" ")
          .slice(1),
        { input: ruleWith(500 + i) },
      );
    native.push(performance.now() - start);
  }
  console.log(
    `| ${label} | ${median(drawn).toFixed(0)} ms | ${median(native).toFixed(0)} ms | ${(median(drawn) / median(native)).toFixed(1)}× |`,
  );
}

const browser = await launch();
const page = await open(browser);
console.log("| An edit in the playground | To the drawing | Its commands, natively | Ratio |\n|---|---|---|---|");
await report(page, "The height, to three cards", "jumps", ["jumps", "errors", "apexes"], (i) =>
  page.getByLabel("Height", { exact: true }).fill(String(3 + i / 10)),
);
await report(page, "A rule, to its arcs", "first arcs", ["arcs"], (i) => typeRule(page, ruleWith(500 + i)));
await report(page, "A rule, to its arcs, diagnosis and mend", "arcs", ["arcs", "diagnosis", "mend"], (i) =>
  typeRule(page, ruleWith(600 + i)),
);
await browser.close();
