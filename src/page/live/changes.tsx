import { useMemo, useState } from 'preact/hooks';
import { printable } from '../../report/formats/printable.js';
import { Fold } from '../page.js';
import { changeCommands } from './change-commands.js';
import type { Workbench } from './workbench.js';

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

/** Lists the reader's changes, and gives them as commands that the author can run on the original file. */
export function Changes({ bench }: { bench: Workbench }) {
  const { history, edition, source, isEmbedded } = bench.drafts;
  const { scenario, written } = edition;
  const shown = bench.stage.cases.map(({ variant }) => variant);
  const commands = useMemo(
    () => (written ? changeCommands(written.scenario, scenario, shown, isEmbedded ? source : undefined) : []),
    [edition, JSON.stringify(shown)],
  );
  const text = commands.flatMap(({ command }) => command ?? []).join('\n');
  if (history.changes.length === 0) return null;
  return (
    <Fold heading="What you have changed" isOpen>
      <ol>
        {history.changes.map((change, at) => (
          <li key={at}>{printable(change)}</li>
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
    </Fold>
  );
}
