import { yaml } from '@codemirror/lang-yaml';
import { type Diagnostic, lintGutter, setDiagnostics } from '@codemirror/lint';
import { basicSetup, EditorView } from 'codemirror';
import { useEffect, useRef } from 'preact/hooks';
import { printable } from '../../../report/text/printable.js';
import type { Problem } from '../../../scenario/input-error.js';
import { typeText } from '../state/editor.js';
import { isEmbedded } from '../state/history.js';
import { mainText } from '../state/parse-bundle.js';
import type { Store } from '../state/store.js';

/** CodeMirror uses `\n` throughout. The file's own line endings are restored when an edit is passed to the store. */
const toLf = (text: string): string => text.replace(/\r\n?/g, '\n');

/** Underlines each problem that has a position in `mainFile`, from there to the end of its line. */
function diagnosticsOf(
  { state: { doc } }: EditorView,
  mainFile: string,
  problems: readonly Problem[],
  severity: Diagnostic['severity'],
): Diagnostic[] {
  return problems.flatMap(({ file, line, column = 1, message }) => {
    if (file !== mainFile || line === undefined) return [];
    const { from, to } = doc.line(Math.min(doc.lines, line));
    const text = message.replace(`${file}:${line}:${column}: `, '');
    return { from: Math.min(to, from + column - 1), to, severity, message: text };
  });
}

/** A text editor for the scenario's YAML, kept in sync with the fields. */
export function YamlEditor({ store }: { store: Store }) {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const { main, files } = store.bundle.value;
  const text = files[main];
  const { problems } = store.errors.value;
  const { locatedWarnings } = store.parsed.value.scenario;
  const hasPendingText = store.editor.value.textEdit !== undefined;

  // This creates the editor, once, and passes what the user types to the store.
  useEffect(() => {
    const onUpdate = EditorView.updateListener.of(({ docChanged, state }) => {
      if (!docChanged) return;
      const current = mainText(store.bundle.value);
      const edited = state.doc.toString();
      const lineEnding = /\r\n?|\n/.exec(current)?.[0] ?? '\n';
      const typed = edited === toLf(current) ? current : edited.replaceAll('\n', lineEnding);
      store.apply(typeText, typed, performance.now());
    });
    const label = EditorView.contentAttributes.of({ 'aria-label': 'The text of the scenario', tabindex: '0' });
    const view = new EditorView({
      parent: parent.current as HTMLDivElement,
      doc: toLf(text),
      extensions: [basicSetup, yaml(), lintGutter(), EditorView.lineWrapping, label, onUpdate],
    });
    editor.current = view;
    return () => view.destroy();
  }, []);

  // This copies the store's text and problems into the editor, unless that would overwrite the user's typing.
  useEffect(() => {
    const view = editor.current as EditorView;
    if (hasPendingText) return;
    if (view.state.doc.toString() !== toLf(text))
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: toLf(text) } });
    const diagnostics =
      problems.length > 0
        ? diagnosticsOf(view, main, problems, 'error')
        : diagnosticsOf(view, main, locatedWarnings, 'warning');
    view.dispatch(setDiagnostics(view.state, diagnostics));
  }, [text, problems, hasPendingText]);

  const includes = Object.keys(files).filter((name) => name !== main);
  return (
    <>
      <div ref={parent} class="yaml-editor" />
      {includes.length > 0 && !isEmbedded(store.history.value) && (
        <p class="note">It includes {printable(includes.join(', '))}, so save it beside the original.</p>
      )}
    </>
  );
}
