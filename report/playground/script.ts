// "My script": a game's own C# or GDScript, pasted or in its project's folder.
import type { View } from "./card";
import { button, copyButton, download, element } from "./dom";
import { Editor } from "./editor";
import { Field, group, textField } from "./fields";
import { adoptProject, openProject } from "./files";
import { flagsOf } from "./program";
import { isScript, pastedProject, type Project } from "./project";
import type { Message } from "./result";
import { discard, shelve, shelved } from "./shelf";
import type { Store } from "./state";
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

export function scriptView(store: Store): View {
  const { state } = store;
  let project: Project | undefined;
  let [shownKey, shownPath] = ["", ""];

  function edit(text: string): void {
    if (!project) return adoptProject(store, pastedProject(text));
    const lineEnd = project.files[shownPath]?.includes("\r\n") ? "\r\n" : "\n";
    project = project.isPasted
      ? pastedProject(text)
      : { ...project, files: { ...project.files, [shownPath]: text.replaceAll("\n", lineEnd) } };
    shelve(state.projectKey, project);
    study.refresh();
  }

  const editor = new Editor("Your script", edit);
  const caption = element("strong");
  const menu = element("select", { oninput: () => store.update({ script: menu.value, scriptOverrides: "" }) });
  const player = new Field("The player's script", menu, "game");
  const values = textField(store, "scriptValues", "Other values", "set", "such as canJump=1");
  const remove = button("Remove", () => {
    discard(state.projectKey);
    store.update({ projectKey: "", script: "", scriptOverrides: "", scriptValues: "" });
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
    const given = state.scriptValues.split(/[\s;]+/).flatMap((value) => flagsOf({ set: value }));
    return {
      args: [...flagsOf({ game: path }), ...given],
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
    keys: ["projectKey", "script", "scriptValues"],
    overridesKey: "scriptOverrides",
    heightKey: "scriptHeight",
    fields: [values, player],
    load,
    mark,
    actionsFor: ({ patch }) =>
      patch
        ? [
            copyButton("the patch", patch, "Copy the patch"),
            button("Save jump.patch", () => download("jump.patch", new Blob([patch]))),
          ]
        : [],
  });
  store.watch(["script"], () => project?.folder && showFile(state.script));

  const source = element(
    "div",
    { className: "controls" },
    pickers(store),
    player.root,
    element("div", { className: "inline title" }, caption, remove),
    editor.root,
    study.mistake,
    ...study.controls,
    group("Flags that the jump needs", values),
  );
  return { root: element("div", { className: "loop" }, source, study.results), refresh: study.refresh };
}
