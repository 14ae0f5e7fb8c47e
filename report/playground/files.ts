// Takes in what the user drops or picks, and turns to the view that shows it.
import { readText } from "./bytes";
import { notify } from "./dom";
import { loadingRule } from "./own_rules";
import { isScript, type Picked, type Project, readProject, walk } from "./project";
import { newKey, shelve } from "./shelf";
import { NO_LOG, NO_PROJECT, type Store } from "./state";

const MAX_LOG_BYTES = 100e6;

function reporting(work: Promise<void>): void {
  work.catch((error: unknown) => notify(error instanceof Error ? error.message : String(error)));
}

export function adoptProject(store: Store, project: Project): void {
  const projectKey = newKey();
  shelve(projectKey, project);
  store.update({ view: "script", ...NO_PROJECT, projectKey });
}

export function openProject(store: Store, picked: Picked[] | Promise<Picked[]>): void {
  reporting(
    Promise.resolve(picked)
      .then(readProject)
      .then((project) => adoptProject(store, project)),
  );
}

export function openLog(store: Store, file: File): void {
  if (file.size > MAX_LOG_BYTES) return notify("That log is over the page's limit of 100 MB; give a part of it.");
  const adopt = (text: string): void => {
    const logKey = newKey();
    shelve(logKey, new File([text], file.name));
    store.update({ view: "compare", ...NO_LOG, logKey, logName: file.name });
    document.getElementById("log")?.scrollIntoView({ block: "nearest" });
  };
  reporting(readText(file).then(adopt));
}

/** Anywhere on the page, since a near miss would open the file in the page's place. */
export function takeDrops(store: Store): void {
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  const take = (event: DragEvent): void => {
    const files = [...(event.dataTransfer?.files ?? [])];
    const entries = [...(event.dataTransfer?.items ?? [])].flatMap((item) => item.webkitGetAsEntry() ?? []);
    const [first] = files;
    if (!first) return;
    event.preventDefault();
    event.stopPropagation(); // or an editor would insert the file's text
    if (entries.some((entry) => entry.isDirectory))
      openProject(
        store,
        Promise.all(entries.map(walk)).then((found) => found.flat()),
      );
    else if (files.some((file) => isScript(file.name)))
      openProject(
        store,
        files.map((file) => [file.name, file]),
      );
    else if (first.name.endsWith(".rule"))
      reporting(
        readText(first).then((rule) => store.update({ view: "loop", ...loadingRule(store.state, rule, "file") })),
      );
    else openLog(store, first);
  };
  addEventListener("drop", take, { capture: true });
}
