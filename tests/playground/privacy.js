// A script is never in a link, and Remove leaves nothing behind.
import assert from "node:assert/strict";
import { settle, typeRule } from "./browser.js";
import {
  CSHARP,
  diagnosed,
  dropFile,
  EULER,
  field,
  job,
  linked,
  linkTo,
  LOG,
  paste,
  press,
  ruleOf,
  words,
} from "./jobs.js";

// This uses the browser's own interface, and the names under which 1.3.0 stored things.
const inStore = (page, work, value) =>
  page.evaluate(
    async ([work, value]) => {
      const answer = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await answer(window.indexedDB.open("keyval-store"));
      const shelf = database.transaction("keyval", "readwrite").objectStore("keyval");
      if (work === "put") return answer(shelf.put(value.log ? new Blob([value.log]) : value.project, value.key));
      const all = await answer(shelf.getAll());
      return Promise.all(all.map((item) => (item instanceof Blob ? item.text() : JSON.stringify(item))));
    },
    [work, value],
  );

const storedCount = (page, count) => page.getByText(`Stored in this browser: ${count}`).waitFor();

job("a script pasted into My loop is in no link, and the rule that it replaced comes back", async (page) => {
  await typeRule(page, EULER);
  await paste(page, "Your loop", CSHARP);
  assert.doesNotMatch(await linked(page), /Hero|motion/);
  await press(page, "Read it as a C# or GDScript file");
  await diagnosed(page);
  assert.doesNotMatch(await linked(page), /Hero|motion/);
  await page.getByRole("tab", { name: "My loop" }).click();
  await page.getByRole("textbox", { name: "Your loop" }).press("ControlOrMeta+z");
  assert.equal(await ruleOf(page), EULER);
});

job("Remove takes each earlier copy of a script, and no other script", async (page) => {
  await dropFile(page, "Hero.cs", "class Hero : MonoBehaviour {\n int other;\n int game;\n}");
  await storedCount(page, 1);
  await dropFile(page, "Hero.cs", CSHARP);
  await storedCount(page, 2);
  await dropFile(page, "Hero.cs", CSHARP.replace("2f", "3f"));
  await storedCount(page, 3);
  await diagnosed(page);
  await press(page, "Remove");
  await storedCount(page, 1);
  assert.match(String(await inStore(page, "read")), /^(?!.*motion).*int other/);
  await page.getByText("Stored in this browser").click();
  await page.locator("#stored li", { hasText: "Hero.cs" }).waitFor();
  await press(page, "Remove all");
  await storedCount(page, "nothing");
  assert.deepEqual(await inStore(page, "read"), []);
});

job("Remove takes each earlier copy of a log", async (page) => {
  await inStore(page, "put", { key: "mf0-old", log: LOG });
  await dropFile(page, "run.csv", LOG);
  await page.waitForSelector("#log td");
  await field(page, "Include the log in the link").check();
  await storedCount(page, 2);
  await press(page, "Remove");
  await storedCount(page, "nothing");
  assert.deepEqual(await inStore(page, "read"), []);
  assert.doesNotMatch(await linked(page), /run\.csv|16000/);
});

job(
  "a log and a project that 1.3.0 stored still open",
  async (page) => {
    await inStore(page, "put", { key: "mf0-log", log: LOG });
    await inStore(page, "put", {
      key: "mf1-game",
      project: { folder: "", files: { "Hero.cs": CSHARP }, isPasted: true },
    });
    await page.reload();
    await page.waitForSelector("#log td");
    await page.getByRole("tab", { name: "My script" }).click();
    await diagnosed(page);
    await settle(page);
    assert.match(await words(page, "script-diagnosis"), /jumpHeight is 2/);
  },
  { hash: linkTo({ logKey: "mf0-log", logName: "run.csv", projectKey: "mf1-game" }) },
);
