import { useMemo, useState } from 'preact/hooks';
import { printable } from '../../../report/text/printable.js';
import { Collapsible } from '../../components/report-page.js';
import { changeCommands } from '../state/change-commands.js';
import type { EditorStore } from '../state/editor-store.js';

function CopyButton({ text }: { text: string }) {
  const [outcome, setOutcome] = useState<{ text: string; message: string }>();

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome({ text, message: 'Copied.' });
    } catch {
      setOutcome({ text, message: 'This browser does not allow that. Select the text above, and copy it.' });
    }
  }

  return (
    <p>
      <button type="button" onClick={copy}>
        Copy as --set flags
      </button>{' '}
      <span aria-live="polite">{outcome?.text === text && outcome.message}</span>
    </p>
  );
}

/** Lists the user's edits, and shows them as commands that the scenario's author can run on the original file. */
export function ChangeList({ store }: { store: EditorStore }) {
  const { history, parsed, source, isEmbedded } = store.drafts;
  const { scenario, original } = parsed;
  const shownVariants = store.runner.matchups.map(({ variant }) => variant);
  const commands = useMemo(
    () => (original ? changeCommands(original.scenario, scenario, shownVariants, isEmbedded ? source : undefined) : []),
    [parsed, JSON.stringify(shownVariants)],
  );
  const text = commands.flatMap(({ command }) => command ?? []).join('\n');
  if (history.changes.length === 0) return null;
  return (
    <Collapsible heading="What you have changed" isOpen>
      <ol>
        {history.changes.map((change, index) => (
          <li key={index}>{printable(change)}</li>
        ))}
      </ol>
      {text !== '' && (
        <div class="flags">
          <p>To try these changes on the original file, its author can run this in the file's folder:</p>
          <pre>{text.split('\n').map(printable).join('\n')}</pre>
          <CopyButton text={text} />
        </div>
      )}
      {commands
        .filter(({ command }) => command === undefined)
        .map(({ variant }) => (
          <p key={variant}>
            The changes to {printable(variant)} cannot be given as flags. Send the saved YAML instead.
          </p>
        ))}
    </Collapsible>
  );
}
