// The editor of a rule or a script: highlighting, undo, and the program's words on their lines.
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { bracketMatching, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { Annotation, EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { element } from "./dom";
import type { Message } from "./result";

// Only for colour. The program's own parser says what a text means.
const TOKENS: [RegExp, string | null][] = [
  [/^(#|\/\/).*/, "comment"],
  [/^"[^"]*"?/, "string"],
  [/^(0x[\da-f]+|(\d+\.?\d*|\.\d+)(e[-+]?\d+)?f?|true\b|false\b)/i, "number"],
  [
    /^(if|else|repeat|const|launch|and|or|not|elif|for|return|var|func|extends|using|class|public|private|void|float|y down|precision|tick(?=\s*\())\b/,
    "keyword",
  ],
  [/^(dt|t|frame|held|released)\b(?!\.)/, "atom"],
  [/^\w+(?=\()/, "typeName"],
  [/^[\w.]+|^./, null],
];

const language = StreamLanguage.define({
  token: (stream) => TOKENS.find(([pattern]) => stream.match(pattern))?.[1] ?? null,
  languageData: { commentTokens: { line: "#" } },
});

const fromPage = Annotation.define<boolean>();

export class Editor {
  readonly root = element("div", { className: "editor" });
  private readonly view = new EditorView({ parent: this.root });
  private readonly extensions: Extension;
  /** That of the text last pasted in place of all. The editor itself gives only "\n". */
  pastedLineEnd = "\n";

  /** `onEdit` is told only of what the user types. */
  constructor(label: string, onEdit: (text: string) => void) {
    this.extensions = [
      lineNumbers(),
      lintGutter(),
      highlightActiveLineGutter(),
      history(),
      bracketMatching(),
      language,
      syntaxHighlighting(classHighlighter),
      keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap]),
      EditorView.lineWrapping,
      EditorView.domEventObservers({
        paste: (event) => this.notePasted(event.clipboardData?.getData("text/plain")),
        beforeinput: (event) => this.notePasted(event.data),
      }),
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.updateListener.of(
        ({ docChanged, transactions, state }) =>
          docChanged && !transactions.some((each) => each.annotation(fromPage)) && onEdit(state.doc.toString()),
      ),
    ];
    this.open("");
  }

  private notePasted(text?: string | null): void {
    const { doc, selection } = this.view.state;
    const rest = doc.sliceString(0, selection.main.from) + doc.sliceString(selection.main.to);
    if (text?.includes("\n") && !rest.trim()) this.pastedLineEnd = text.includes("\r\n") ? "\r\n" : "\n";
  }

  /** Another file, with no edits to undo. */
  open(text: string): void {
    this.view.setState(EditorState.create({ doc: text, extensions: this.extensions }));
  }

  /** As one edit, which can be undone. */
  replace(text: string): void {
    const { state } = this.view;
    if (!state.doc.eq(state.toText(text)))
      this.view.dispatch({
        changes: { from: 0, to: state.doc.length, insert: text },
        annotations: [isolateHistory.of("full"), fromPage.of(true)],
      });
  }

  focus(): void {
    this.view.focus();
  }

  hasFocus(): boolean {
    return this.view.hasFocus;
  }

  /** An error covers the word at its column, and a warning the rest of the line. */
  mark(messages: Message[], severity: "error" | "warning"): void {
    const { doc } = this.view.state;
    const diagnostics = messages.map(({ line, column, message }) => {
      const { from, to, text } = doc.line(Math.min(line ?? 1, doc.lines));
      const start = [...text].slice(0, (column ?? 1) - 1).join("").length;
      const length =
        severity === "error"
          ? (/^([\w.]+|.?)/u.exec(text.slice(start))?.[0].length ?? 0)
          : text.slice(start).search(/\s*(;|#|\/\/|$)/);
      return { from: from + start, to: Math.min(to, from + start + length), severity, message };
    });
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
    // By hand, since the editor's own way would scroll the whole page.
    if (diagnostics[0] && !this.hasFocus())
      this.view.scrollDOM.scrollTop =
        this.view.lineBlockAt(diagnostics[0].from).top - this.view.scrollDOM.clientHeight / 2;
  }
}
