// "My script": a game's own C# or GDScript, pasted or in its project's folder.
import type { View } from "./card";
import { button, type Child, copyButton, download, element } from "./dom";
import { Editor } from "./editor";
import { Field, group, textField } from "./fields";
import { adoptProject, openProject } from "./files";
import { flagsOf, singleFlagsOf } from "./program";
import { isScript, pastedProject, type Project } from "./project";
import type { Message, Result } from "./result";
import { shelve, shelved } from "./shelf";
import type { Store } from "./state";
import { removeWithCopies } from "./storage";
import { type Loaded, Study } from "./study";

function pickers(store: Store): HTMLElement {
  const picker = (label: string, properties: Partial<HTMLInputElement>): HTMLElement => {
    const input = element("input", { type: "file", ...properties });
    input.onchange = () => {
      if (input.files?.length)
        openProject(
          store,
          [...input.files].map((file) => [file.webkitRelativePath || file.name, file]),
        );
      input.value = "";
    };
    return new Field(label, input, "").root;
  };
  return element(
    "div",
    { className: "drop" },
    element(
      "p",
      {},
      "Paste your player's script below, or drop your Unity or Godot 4 project here. It stays on your computer, and never goes into a link.",
    ),
    picker("A project's folder, for the values in its scenes", { webkitdirectory: true }),
    picker("Or one script", { accept: ".cs,.gd" }),
  );
}

function waysToTake({ patch, patched_files: files = {} }: Result): Child[] {
  if (!patch) return [];
  const wholeScripts = Object.entries(files).map(([path, text]) => {
    const name = `the whole mended ${path.split("/").at(-1)}`;
    return copyButton(name, text, `Copy ${name}`);
  });
  return [
    ...wholeScripts,
    copyButton("the patch", patch, "Copy the patch"),
    button("Save jump.patch", () => download("jump.patch", new Blob([patch]))),
    element(
      "p",
      { className: "aside" },
      `Apply the patch with git apply, in the folder that has ${Object.keys(files).join(" and ")}.`,
    ),
  ];
}

export function scriptView(store: Store): View {
  const { state } = store;
  let project: Project | undefined;
  let [shownKey, shownPath] = ["", ""];

  function edit(text: string): void {
    if (project && !project.isPasted) {
      const lineEnd = project.files[shownPath]?.includes("\r\n") ? "\r\n" : "\n";
      project = { ...project, files: { ...project.files, [shownPath]: text.replaceAll("\n", lineEnd) } };
    } else {
      const isNew = !project;
      project = pastedProject(text.replaceAll("\n", editor.pastedLineEnd));
      lineEnds.value = editor.pastedLineEnd;
      if (isNew) return adoptProject(store, project);
    }
    shelve(state.projectKey, project);
    study.refresh();
  }

  // A clipboard may change line ends, so the user has the last word.
  const lineEnds = element("select", {}, new Option("LF (Linux, macOS)", "\n"), new Option("CRLF (Windows)", "\r\n"));
  const lineEndsField = new Field("Your file's line ends", lineEnds, "");
  lineEnds.oninput = () => {
    editor.pastedLineEnd = lineEnds.value;
    edit(
      Object.values(project?.files ?? {})
        .join("")
        .replaceAll("\r\n", "\n"),
    );
  };
  const editor = new Editor("Your script", edit);
  const caption = element("strong");
  const menu = element("select", { oninput: () => store.update({ script: menu.value, scriptOverrides: "" }) });
  const player = new Field("The player's script", menu, "game");
  const values = textField(store, "scriptValues", "Other values", "set", "such as canJump=1");
  const jumpButton = textField(store, "scriptButton", "Jump button", "button", "found by name");
  const remove = button("Remove", async () => {
    await removeWithCopies(store, state.projectKey);
    editor.focus();
  });

  function showFile(path: string): void {
    const text = project?.files[path] ?? "";
    if (path !== shownPath && !project?.isPasted) editor.open(text);
    else editor.replace(text);
    shownPath = path;
    caption.textContent = project?.folder && !path ? project.folder : path;
    editor.root.hidden = Boolean(project && !path);
  }

  function showProject(): void {
    const scripts = Object.keys(project?.files ?? {})
      .filter(isScript)
      .sort();
    study.clear();
    menu.replaceChildren(
      element("option", { value: "" }, "Find it"),
      ...scripts.map((path) => element("option", { value: path }, path)),
    );
    menu.value = state.script;
    player.root.hidden = !project?.folder;
    remove.hidden = !project;
    lineEndsField.root.hidden = !project?.isPasted;
    editor.pastedLineEnd = lineEnds.value = project?.files[scripts[0] ?? ""]?.includes("\r\n") ? "\r\n" : "\n";
    shownPath = "?";
    showFile(project?.folder ? state.script : (scripts[0] ?? ""));
    if (state.projectKey && !project)
      caption.textContent =
        "A script is never part of a link, and this browser does not have it. Paste or drop it again.";
  }

  async function load(): Promise<Loaded | undefined> {
    const key = state.projectKey;
    const found = await shelved<Project>(key);
    if (key === state.projectKey && (key !== shownKey || !project)) {
      [shownKey, project] = [key, found];
      showProject();
    }
    const texts = Object.entries(project?.files ?? {});
    if (!project || texts.every(([, text]) => !text.trim())) return undefined;
    const prefix = project.folder && `${project.folder}/`;
    const path = project.folder ? prefix + state.script : (texts[0]?.[0] ?? "");
    const given = state.scriptValues.split(/[\s;]+/).flatMap((value) => singleFlagsOf({ set: value }));
    return {
      args: [...flagsOf({ game: path, button: state.scriptButton }), ...given],
      files: Object.fromEntries(texts.map(([name, text]) => [prefix + name, text])),
    };
  }

  // The program's paths start from the project's root, which may lie deeper than the folder.
  function ownPath(path?: string | null): string | undefined {
    return path ? Object.keys(project?.files ?? {}).find((own) => own === path || own.endsWith(`/${path}`)) : undefined;
  }

  function mark(messages: Message[], severity: "error" | "warning", script?: string): void {
    const wanted = ownPath(messages[0]?.file) ?? (shownPath ? undefined : ownPath(script));
    if (wanted && (!editor.hasFocus() || project?.isPasted)) showFile(wanted);
    editor.mark(
      messages.filter(({ file }) => ownPath(file) === shownPath),
      severity,
    );
  }

  const study = new Study(store, {
    idPrefix: "script-",
    keys: ["projectKey", "script", "scriptValues", "scriptButton"],
    overridesKey: "scriptOverrides",
    heightKey: "scriptHeight",
    fields: [values, jumpButton, player],
    load,
    mark,
    actionsFor: waysToTake,
  });
  store.watch(["script"], () => project?.folder && showFile(state.script));

  const source = element(
    "div",
    { className: "controls" },
    pickers(store),
    player.root,
    element("div", { className: "inline title" }, caption, lineEndsField.root, remove),
    editor.root,
    study.mistake,
    ...study.controls,
    group("What the jump needs", values, jumpButton),
  );
  return {
    root: element("div", { className: "loop" }, study.answer.root, source, study.results),
    refresh: study.refresh,
  };
}
