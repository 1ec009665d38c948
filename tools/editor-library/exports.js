// What the editor uses of CodeMirror. The bundle has nothing else.
export { acceptCompletion, autocompletion, startCompletion } from "@codemirror/autocomplete";
export { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
export { bracketMatching, indentService, indentUnit } from "@codemirror/language";
export { diff } from "@codemirror/merge";
export { search, searchKeymap } from "@codemirror/search";
export { EditorState, StateEffect, StateField, Transaction } from "@codemirror/state";
export {
  Decoration, EditorView, WidgetType, highlightActiveLineGutter, highlightSpecialChars, hoverTooltip, keymap, lineNumbers,
} from "@codemirror/view";
