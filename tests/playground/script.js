// "My script": a game's own files in the page.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { settle, typeRule } from "./browser.js";
import {
  copied,
  CSHARP,
  diagnosed,
  dropFile,
  field,
  fill,
  job,
  linked,
  mainJob,
  native,
  paste,
  press,
  saved,
  words,
} from "./jobs.js";

const GDSCRIPT = `extends CharacterBody2D
@export var jump_speed = 400.0
func _process(delta):
\tif Input.is_action_just_pressed("jump") and is_on_floor():
\t\tvelocity.y = -jump_speed
\tvelocity.y += 1000 * delta
\tmove_and_slide()
`;
const SCENE =
  '[gd_scene format=3]\n[ext_resource type="Script" path="res://hero/hero.gd" id="1"]\n[node name="Hero" type="CharacterBody2D"]\nscript = ExtResource("1")\njump_speed = 500.0\n';

mainJob(
  "a pasted script gets its findings, its values and what was assumed, and stays out of the link",
  async (page) => {
    await page.getByRole("tab", { name: "My script" }).click();
    await page.getByRole("textbox", { name: "Your script" }).click();
    await page.keyboard.insertText(CSHARP);
    await diagnosed(page);
    assert.match(await words(page, "script-diagnosis"), /jumpHeight is 2, but the jump peaks at 1\.854 at 30 Hz/);
    assert.match(await words(page, "script-arcs"), /Assumed: no move is dropped/);
    assert.match(await page.locator("#script .cm-lintRange-warning").first().textContent(), /^body\.Move/);
    await fill(page, "jumpHeight", "3");
    assert.match(await words(page, "script-diagnosis"), /jumpHeight is 3/);
    assert.doesNotMatch(await linked(page), /Hero|jumpHeight|motion/);
    await page.reload();
    await diagnosed(page);
    assert.equal(await field(page, "jumpHeight").inputValue(), "3");
  },
);

job("a dropped script's patch is the program's, with its own line ends", async (page) => {
  const text = CSHARP.replaceAll("\n", "\r\n");
  await dropFile(page, "Hero.cs", text);
  await diagnosed(page);
  await fill(page, "Height to reach", "2");
  const patch = String(await saved(page, "Save jump.patch"));
  assert.match(patch, /\+ +var oldMotionY = motion\.y;\r\n/);
  assert.ok(
    native("diagnose --game Hero.cs --hz 30,60,144 --height 2".split(" "), { "Hero.cs": text })
      .out.replaceAll("\r", "")
      .includes(patch.replaceAll("\r", "")),
  );
});

function afterPatch(text, patch) {
  const cwd = mkdtempSync(join(tmpdir(), "jumpbench-"));
  writeFileSync(join(cwd, "Hero.cs"), text);
  execFileSync("git", ["apply"], { cwd, input: patch, stdio: "pipe" });
  const patched = readFileSync(join(cwd, "Hero.cs"), "utf8");
  rmSync(cwd, { recursive: true });
  return patched;
}

for (const view of ["script", "loop"])
  job(
    `the patch of a Windows script pasted into My ${view} applies, and gives the script that is offered`,
    async (page) => {
      const text = CSHARP.replaceAll("\n", "\r\n");
      await page.getByRole("tab", { name: `My ${view}` }).click();
      await paste(page, `Your ${view}`, text);
      if (view === "loop") await press(page, "Read it as a C# or GDScript file");
      await diagnosed(page);
      const patched = afterPatch(text, await saved(page, "Save jump.patch"));
      assert.notEqual(patched, text);
      assert.equal(await copied(page, "Copy the whole mended Hero.cs"), patched);
      await field(page, "Your file's line ends").selectOption({ index: 0 });
      await settle(page);
      assert.equal(afterPatch(CSHARP, await saved(page, "Save jump.patch")), patched.replaceAll("\r", ""));
    },
  );

job("a folder is read with its scene's values", async (page) => {
  const folder = mkdtempSync(join(tmpdir(), "jumpbench-"));
  mkdirSync(join(folder, "hero"));
  for (const [path, text] of [
    ["project.godot", "config_version=5\n"],
    ["hero/hero.gd", GDSCRIPT],
    ["hero/hero.tscn", SCENE],
  ])
    writeFileSync(join(folder, path), text);
  await page.getByRole("tab", { name: "My script" }).click();
  await page.locator("input[webkitdirectory]").setInputFiles(folder);
  await diagnosed(page);
  rmSync(folder, { recursive: true });
  assert.equal(await field(page, "jump_speed").inputValue(), "500");
  assert.match(await page.locator("#script-mend .diff").textContent(), /--- a\/hero\/hero\.gd/);
  await press(page, "Remove");
  // No card is busy while the store is being emptied, so `settle` alone would not wait for that.
  await page.locator("#script td").first().waitFor({ state: "detached" });
  await settle(page);
  assert.equal(await page.locator("#script td").count(), 0);
});

job("a script in the rule's editor is led to its own view, where a refusal has its line", async (page) => {
  await typeRule(page, GDSCRIPT.replace("1000", "randf()"));
  assert.doesNotMatch(await page.locator("#loop .mistake").textContent(), /--|\.md/);
  await press(page, "Read it as a C# or GDScript file");
  await page.waitForSelector("#script .cm-lintRange-error");
  assert.match(await page.locator("#script .mistake").textContent(), /player\.gd, line 6: .*randf/);
});
