// The rule's editor: highlighting, undo, and the program's words on their lines.
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { bracketMatching, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { EditorView, highlightActiveLineGutter, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { Store } from "./state";

// Only for colour. The program's own parser says what a text means.
const TOKENS: [RegExp, string | null][] = [
  [/^(#|\/\/).*/, "comment"],
  [/^"[^"]*"?/, "string"],
  [/^(0x[\da-f]+|(\d+\.?\d*|\.\d+)(e[-+]?\d+)?f?|true\b|false\b)/i, "number"],
  [/^(if|else|repeat|const|launch|and|or|y down|precision|tick(?=\s*\())\b/, "keyword"],
  [/^(dt|t|frame|held|released)\b(?!\.)/, "atom"],
  [/^\w+(?=\()/, "typeName"],
  [/^[\w.]+|^./, null],
];

const language = StreamLanguage.define({
  token: (stream) => TOKENS.find(([pattern]) => stream.match(pattern))?.[1] ?? null,
  languageData: { commentTokens: { line: "#" } },
});

export interface Mark {
  line: number;
  /** From 1. Without it, the mark covers the line. */
  column?: number;
  severity: "error" | "warning";
  message: string;
}

export class Editor {
  private readonly view: EditorView;

  constructor(store: Store, parent: HTMLElement) {
    this.view = new EditorView({
      parent,
      doc: store.state.rule,
      extensions: [
        lineNumbers(),
        lintGutter(),
        highlightActiveLineGutter(),
        history(),
        bracketMatching(),
        language,
        syntaxHighlighting(classHighlighter),
        keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap]),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "Your loop, as a rule" }),
        EditorView.updateListener.of((update) => update.docChanged && store.update({ rule: update.state.doc.toString() })),
      ],
    });
    store.watch(["rule"], () => {
      const { doc } = this.view.state;
      if (doc.toString() !== store.state.rule)
        this.view.dispatch({ changes: { from: 0, to: doc.length, insert: store.state.rule }, annotations: isolateHistory.of("full") });
    });
  }

  mark(marks: Mark[]): void {
    const { doc } = this.view.state;
    const diagnostics = marks.map(({ line, column, severity, message }) => {
      const { from, to, text } = doc.line(Math.min(line, doc.lines));
      const start = column ? [...text].slice(0, column - 1).join("").length : text.search(/\S|$/);
      const length = column ? (/^([\w.]+|.?)/u.exec(text.slice(start))?.[0].length ?? 0) : text.slice(start).search(/\s*(#|\/\/|$)/);
      return { from: from + start, to: Math.min(to, from + start + length), severity, message };
    });
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }
}
