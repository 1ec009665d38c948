// The text editor for a game file, on CodeMirror. It fills its container, whose size the page sets.
//
//   const editor = openEditor(container, { onChange(text), onSave() });
//   editor.setText(text);    // it changes only what differs, and neither calls onChange nor can be undone here
//   editor.setWords(words);  // from completions.words_of(game)
//   editor.setFaults([{ line, message, isWarning }]);  // in place of those before; one with no line stands at the top
//   editor.goTo(line);       // and takes the focus
//   editor.text;  editor.hasFocus;
//
// It gives and takes "\n". Tab leaves it, unless it accepts a completion. A key that it uses goes no further.

function openEditor(container, { onChange = () => {}, onSave = () => {} } = {}) {
  const { Decoration, EditorState, EditorView, StateEffect, StateField, Transaction, WidgetType } = CodeMirror;
  const [newWords, newFaults] = [StateEffect.define(), StateEffect.define()];
  const effectOf = (transaction, kind) => transaction.effects.findLast((each) => each.is(kind))?.value;
  const lineOf = (doc, number) => doc.line(Math.min(Math.max(number ?? 1, 1), doc.lines));
  let words = new GameWords(), wordsGiven = "";

  function element(tag, className, ...children) {
    const node = Object.assign(document.createElement(tag), { className });
    node.append(...children);
    return node;
  }

  // A docstring has code between backticks.
  function explanation(word) {
    const about = word.about.split("`").map((part, at) => (at % 2 ? element("code", "", part) : part));
    return element("div", "cm-meaning", element("b", "", word.spelling), element("div", "", ...about));
  }

  const tokens = StateField.define({
    create: () => [],
    update: (old, { docChanged, newDoc }) => (docChanged ? readToml(newDoc.toString()).tokens : old),
  });

  // Only what is in view is coloured.
  const colours = EditorView.decorations.of(({ state, viewport }) => {
    const text = state.doc.toString();
    const seen = state.field(tokens).filter((each) => each.to >= viewport.from && each.from <= viewport.to);
    const parts = seen.flatMap((token) => [...words.colours(token, text)]).filter(([from, to]) => from < to);
    return Decoration.set(parts.map(([from, to, colour]) => Decoration.mark({ class: `cm-is-${colour}` }).range(from, to)));
  });

  // The rest of a wrapped line stands further in than its start, so that it is not taken for a new one.
  const hanging = EditorView.decorations.of(({ state: { doc }, viewport }) => {
    const marks = [];
    for (let number = doc.lineAt(viewport.from).number; number <= doc.lineAt(viewport.to).number; number++) {
      const { from, text } = doc.line(number), indent = Math.min(text.match(/^ */)[0].length, 24);
      if (indent) marks.push(Decoration.line({ attributes: { style: `--hanging: ${indent + 2}ch` } }).range(from));
    }
    return Decoration.set(marks);
  });

  class FaultNote extends WidgetType {
    constructor(message, level) {
      super();
      Object.assign(this, { message, level });
    }
    eq(other) {
      return other.message === this.message && other.level === this.level;
    }
    toDOM() {
      return element("div", `cm-note cm-${this.level}`, this.message);
    }
  }

  function faultMarks({ line, message, isWarning }, doc) {
    const level = isWarning ? "warning" : "error", at = lineOf(doc, line);
    const note = Decoration.widget({ widget: new FaultNote(message, level), block: true, side: line ? 1 : -1 });
    return line ? [Decoration.line({ class: `cm-${level}-line` }).range(at.from), note.range(at.to)] : [note.range(0)];
  }

  const faults = StateField.define({
    create: () => [],
    update(old, transaction) {
      const { startState, changes, newDoc } = transaction;
      const moved = (line) => newDoc.lineAt(changes.mapPos(lineOf(startState.doc, line).from, 1)).number;
      const kept = () => old.map((fault) => ({ ...fault, line: fault.line && moved(fault.line) }));
      return effectOf(transaction, newFaults) ?? (transaction.docChanged ? kept() : old);
    },
  });

  const faultsShown = EditorView.decorations.compute([faults], (state) => {
    return Decoration.set(state.field(faults).flatMap((each) => faultMarks(each, state.doc)), true);
  });

  function complete({ state, pos, explicit }) {
    const found = words.completions(state.doc.toString(), pos, explicit);
    const options = found?.options.map((each) => (each.word ? { ...each, info: () => explanation(each.word) } : each));
    return found && { from: found.from, options };
  }

  const meanings = CodeMirror.hoverTooltip(({ state }, offset) => {
    const found = words.meanings(state.doc.toString(), offset);
    const create = () => ({ dom: element("div", "", ...found.words.slice(0, 3).map(explanation)) });
    return found?.words.length ? { pos: found.from, end: found.to, create } : null;
  });

  // A line after a colon is indented, and any other as the one before.
  const indentation = CodeMirror.indentService.of((context, offset) => {
    const { text } = context.lineAt(offset, -1);
    return text.match(/^ */)[0].length + (/^[^#]*:\s*$/.test(text) ? 4 : 0);
  });

  const keys = [
    { key: "Mod-s", scope: "editor search-panel", run: () => (onSave(), true) },
    { key: "Tab", run: CodeMirror.acceptCompletion },
    ...CodeMirror.searchKeymap,
    ...CodeMirror.historyKeymap.map((each) => ({ ...each, preventDefault: true })),
    ...CodeMirror.defaultKeymap,
  ];

  const view = new EditorView({
    parent: container,
    extensions: [
      tokens, colours, hanging, faults, faultsShown, meanings, indentation,
      CodeMirror.lineNumbers(), CodeMirror.highlightActiveLineGutter(), CodeMirror.bracketMatching(), EditorView.lineWrapping,
      // TOML takes none of these for a space.
      CodeMirror.highlightSpecialChars({ addSpecialChars: /[\u00a0\u2000-\u200d\u202f\u2060]/ }),
      CodeMirror.history(), CodeMirror.search({ top: true }), CodeMirror.keymap.of(keys), CodeMirror.indentUnit.of("    "),
      CodeMirror.autocompletion({
        override: [complete], icons: false, optionClass: (each) => `cm-is-${each.type}`,
        activateOnCompletion: (each) => each.leadsOn,
      }),
      EditorState.languageData.of(() => [{ commentTokens: { line: "#" } }]),
      EditorState.lineSeparator.of("\n"), // or a stray carriage return would become a line end
      EditorView.clipboardInputFilter.of((text) => text.replace(/\r\n?/g, "\n")),
      EditorView.scrollMargins.of(() => ({ bottom: 80 })), // room for a fault under the line that is being typed
      EditorView.contentAttributes.of({ "aria-label": "The game's file" }),
      EditorView.updateListener.of(({ transactions, state }) => {
        if (transactions.some((each) => each.docChanged && !each.annotation(Transaction.remote))) onChange(state.doc.toString());
      }),
      EditorView.theme(EDITOR_STYLE),
    ],
  });
  view.dom.addEventListener("keydown", (event) => event.defaultPrevented && event.stopPropagation());

  return {
    get text() {
      return view.state.doc.toString();
    },
    get hasFocus() {
      return view.dom.contains(document.activeElement);
    },
    setText(given) {
      const text = given.replaceAll("\r\n", "\n");
      const differences = CodeMirror.diff(this.text, text, { scanLimit: 5000, timeout: 100 });
      if (!differences.length) return;
      const change = ({ fromA, toA, fromB, toB }) => ({ from: fromA, to: toA, insert: text.slice(fromB, toB) });
      const changes = view.state.changes(differences.map(change));
      const effects = view.scrollDOM.scrollTop ? view.scrollSnapshot().map(changes) : [];
      view.dispatch({ changes, effects, annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)] });
    },
    setWords(given) {
      if (JSON.stringify(given) === wordsGiven) return;
      [words, wordsGiven] = [new GameWords(given ?? undefined), JSON.stringify(given)];
      view.dispatch({ effects: newWords.of(null) });
    },
    setFaults(given) {
      const known = new Set(view.state.field(faults).map((each) => each.message));
      const fresh = given.filter((each) => !known.has(each.message)).map((each) => EditorView.announce.of(each.message));
      view.dispatch({ effects: [newFaults.of(given), ...fresh] });
    },
    goTo(line) {
      const { from } = lineOf(view.state.doc, line);
      view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
      view.focus();
    },
  };
}

const EDITOR_STYLE = {
  "&": { height: "100%", color: "#1c2230", background: "#fff", fontSize: "13px" },
  "&.cm-focused": { outline: "2px solid #6a51a380", outlineOffset: "-1px" },
  ".cm-scroller": { fontFamily: "ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace", lineHeight: "1.5" },
  ".cm-content": { paddingBottom: "30vh" },
  ".cm-line": { paddingLeft: "calc(6px + var(--hanging, 2ch))", textIndent: "calc(-1 * var(--hanging, 2ch))" },
  ".cm-gutters": { color: "#6f7787", background: "#f6f5f1", border: "none", overflowWrap: "normal" },
  ".cm-activeLineGutter": { color: "#1c2230", background: "#e7e2f3" },
  ".cm-is-comment": { color: "#6b7280", fontStyle: "italic" },
  ".cm-is-header": { color: "#53388f", fontWeight: "700" },
  ".cm-is-key": { color: "#53388f" },
  ".cm-is-string, .cm-is-value": { color: "#1d6b3f" },
  ".cm-is-bare": { color: "#a1450b" },
  ".cm-is-quote": { color: "#8a919e" },
  ".cm-is-keyword": { color: "#a3215f" },
  ".cm-is-word": { color: "#1557b0" },
  ".cm-is-own": { color: "#0b6670", fontWeight: "700" },
  ".cm-error-line": { background: "#fdeceb" },
  ".cm-warning-line": { background: "#fff7e0" },
  ".cm-note": { padding: "4px 10px", font: "13px/1.4 system-ui, sans-serif", whiteSpace: "normal", borderLeft: "3px solid" },
  ".cm-error": { color: "#8f1d13", background: "#fbdcd9" },
  ".cm-warning": { color: "#6b4a00", background: "#ffedbd" },
  ".cm-tooltip": { background: "#fff", border: "1px solid #cfd3dc", borderRadius: "6px", boxShadow: "0 4px 14px #0002" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { maxWidth: "300px", maxHeight: "14em", minWidth: "170px" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "2px 8px" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]": { color: "#fff", background: "#6a51a3" },
  ".cm-completionDetail": { fontStyle: "normal", fontWeight: "400", opacity: "0.75" },
  ".cm-completionMatchedText": { textDecoration: "none", fontWeight: "700" },
  ".cm-tooltip.cm-completionInfo": { padding: "0", whiteSpace: "normal" },
  ".cm-meaning": { maxWidth: "300px", maxHeight: "14em", overflow: "auto", padding: "6px 10px", fontFamily: "system-ui" },
  ".cm-meaning b, .cm-meaning code": { font: "12px ui-monospace, monospace", color: "#1557b0" },
  ".cm-panels": { zIndex: "2", background: "#f6f5f1", fontSize: "13px" },
  ".cm-panel.cm-search :is(input, button, label)": { fontSize: "12px" },
  ".cm-button": { background: "#fff", borderRadius: "5px" },
  ".cm-textfield": { borderRadius: "5px" },
};
