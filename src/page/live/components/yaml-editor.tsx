import { yaml } from '@codemirror/lang-yaml';
import { type Diagnostic, lintGutter, setDiagnostics } from '@codemirror/lint';
import { basicSetup, EditorView } from 'codemirror';
import { useEffect, useRef } from 'preact/hooks';
import { printable } from '../../../report/text/printable.js';
import type { EditorStore } from '../state/editor-store.js';

/** CodeMirror uses `\n` throughout. The file's own line endings are restored when an edit is passed to the store. */
const toLf = (text: string): string => text.replace(/\r\n?/g, '\n');

/** Converts the messages that begin with `file:line:column:` into editor diagnostics, and ignores the rest. */
function diagnosticsOf(
  { state: { doc } }: EditorView,
  file: string,
  messages: readonly string[],
  severity: Diagnostic['severity'],
): Diagnostic[] {
  return messages.flatMap((text) => {
    const [, line, column, message] =
      (text.startsWith(file) && /^:(\d+):(\d+): (.*)/.exec(text.slice(file.length))) || [];
    if (message === undefined) return [];
    const { from, to } = doc.line(Math.min(doc.lines, Number(line)));
    return { from: Math.min(to, from + Number(column) - 1), to, severity, message };
  });
}

/** A text editor for the scenario's YAML, kept in sync with the fields. */
export function YamlEditor({ store }: { store: EditorStore }) {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const { main, files } = store.drafts.bundle;
  const text = files[main];
  const { problems } = store.drafts.errors;
  const { scenario } = store.drafts.parsed;

  useEffect(() => {
    const onUpdate = EditorView.updateListener.of(({ docChanged, state }) => {
      const current = store.drafts.bundle.files[store.drafts.bundle.main];
      const edited = state.doc.toString();
      if (docChanged)
        store.editText(
          edited === toLf(current) ? current : edited.replaceAll('\n', /\r\n?|\n/.exec(current)?.[0] ?? '\n'),
        );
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

  useEffect(() => {
    const view = editor.current as EditorView;
    if (store.hasPendingText) return;
    if (view.state.doc.toString() !== toLf(text))
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: toLf(text) } });
    const warnings = problems.length > 0 ? [] : scenario.warnings;
    view.dispatch(
      setDiagnostics(view.state, [
        ...diagnosticsOf(view, main, problems, 'error'),
        ...diagnosticsOf(view, main, warnings, 'warning'),
      ]),
    );
  }, [text, problems, store.hasPendingText]);

  const includes = Object.keys(files).filter((name) => name !== main);
  return (
    <>
      <div ref={parent} class="editor" />
      {includes.length > 0 && !store.drafts.isEmbedded && (
        <p class="note">It includes {printable(includes.join(', '))}, so save it beside the original.</p>
      )}
    </>
  );
}
