// Elements are built from nodes and plain text alone, so nothing that a user gives can become markup.

const COPIED_MS = 2000;

export type Child = Node | string | false | undefined;

export function present(children: Child[]): (Node | string)[] {
  return children.filter((child): child is Node | string => Boolean(child));
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...present(children));
  return made;
}

export function byId(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

export function button(
  text: string,
  onclick: () => unknown,
  properties: Partial<HTMLButtonElement> = {},
): HTMLButtonElement {
  const made = element("button", { type: "button", ...properties }, text);
  made.onclick = () => void (made.ariaDisabled || onclick());
  return made;
}

// navigator.clipboard does not exist over plain HTTP, and this does.
function copy(text: string): boolean {
  const supply = (event: ClipboardEvent): void => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("copy", supply, { capture: true });
  const isCopied = document.execCommand("copy");
  removeEventListener("copy", supply, { capture: true });
  return isCopied;
}

export function copyButton(what: string, text: string | (() => string), label = "Copy"): HTMLButtonElement {
  const made = button(label, () => {
    const isCopied = copy(typeof text === "string" ? text : text());
    made.textContent = isCopied ? "Copied" : "Not copied";
    byId("status").textContent = `${made.textContent}: ${what}`;
    setTimeout(() => (made.textContent = label), COPIED_MS);
  });
  made.ariaLabel = `Copy ${what}`;
  return made;
}

export function codeBlock(what: string, code: string): HTMLElement {
  return element(
    "div",
    { className: "code" },
    element("pre", { tabIndex: 0, ariaLabel: what }, code),
    copyButton(what, code),
  );
}

/** Above the views, until it is closed. */
export function notify(text: string): void {
  const notice = byId("notice");
  const close = button("Close", () => {
    notice.replaceChildren();
    document.querySelector<HTMLElement>("[role=tab][aria-selected=true]")?.focus();
  });
  notice.replaceChildren(element("span", {}, text), close);
  notice.scrollIntoView({ block: "nearest" });
}

export function download(name: string, content: Blob): void {
  const link = element("a", { href: URL.createObjectURL(content), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
