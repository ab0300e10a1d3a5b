import { yaml } from '@codemirror/lang-yaml';
import { type Diagnostic, lintGutter, setDiagnostics } from '@codemirror/lint';
import { basicSetup, EditorView } from 'codemirror';
import { useEffect, useRef } from 'preact/hooks';
import { printable } from '../../report/formats/printable.js';
import type { Workbench } from './workbench.js';

/** The editor has one kind of line end. */
const plainly = (text: string): string => text.replace(/\r\n?/g, '\n');

/** Those of `messages` that begin with a place in `file`. */
function diagnosticsOf(
  { state: { doc } }: EditorView,
  file: string,
  messages: readonly string[],
  severity: Diagnostic['severity'],
): Diagnostic[] {
  return messages.flatMap((told) => {
    const [, line, column, message] =
      (told.startsWith(file) && /^:(\d+):(\d+): (.*)/.exec(told.slice(file.length))) || [];
    if (message === undefined) return [];
    const { from, to } = doc.line(Math.min(doc.lines, Number(line)));
    return { from: Math.min(to, from + Number(column) - 1), to, severity, message };
  });
}

/** The scenario as text, in step with the fields. */
export function TextView({ bench }: { bench: Workbench }) {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const { main, files } = bench.drafts.shelf;
  const text = files[main];
  const { problems } = bench.drafts.faults;
  const { scenario } = bench.drafts.edition;

  useEffect(() => {
    const heed = EditorView.updateListener.of(({ docChanged, state }) => {
      const now = bench.drafts.shelf.files[bench.drafts.shelf.main];
      const typed = state.doc.toString();
      if (docChanged)
        bench.typeText(typed === plainly(now) ? now : typed.replaceAll('\n', /\r\n?|\n/.exec(now)?.[0] ?? '\n'));
    });
    const label = EditorView.contentAttributes.of({ 'aria-label': 'The text of the scenario', tabindex: '0' });
    const view = new EditorView({
      parent: parent.current as HTMLDivElement,
      doc: plainly(text),
      extensions: [basicSetup, yaml(), lintGutter(), EditorView.lineWrapping, label, heed],
    });
    editor.current = view;
    return () => view.destroy();
  }, []);

  useEffect(() => {
    const view = editor.current as EditorView;
    if (bench.isTypingText) return;
    if (view.state.doc.toString() !== plainly(text))
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: plainly(text) } });
    const warnings = problems.length > 0 ? [] : scenario.warnings;
    view.dispatch(
      setDiagnostics(view.state, [
        ...diagnosticsOf(view, main, problems, 'error'),
        ...diagnosticsOf(view, main, warnings, 'warning'),
      ]),
    );
  }, [text, problems, bench.isTypingText]);

  const others = Object.keys(files).filter((name) => name !== main);
  return (
    <>
      <div ref={parent} class="editor" />
      {others.length > 0 && !bench.drafts.isEmbedded && (
        <p class="note">It includes {printable(others.join(', '))}, so save it beside the original.</p>
      )}
    </>
  );
}
