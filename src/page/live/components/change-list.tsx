import { useComputed } from '@preact/signals';
import { useState } from 'preact/hooks';
import { printable } from '../../../report/text/printable.js';
import { Button, Collapsible } from '../../components/common.js';
import { changeCommands } from '../state/change-commands.js';
import { changesOf, isEmbedded } from '../state/history.js';
import type { Store } from '../state/store.js';

function CopyButton({ text }: { text: string }) {
  // The message is shown only while the text is still the one that was copied.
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
      <Button label="Copy as --set flags" onClick={copy} />{' '}
      <span aria-live="polite">{outcome?.text === text && outcome.message}</span>
    </p>
  );
}

/** Lists the user's edits, and shows them as commands that the scenario's author can run on the original file. */
export function ChangeList({ store }: { store: Store }) {
  const commands = useComputed(() => {
    const { scenario, original } = store.parsed.value;
    const shownVariants = store.matchups.value.map(({ variant }) => variant);
    const source = isEmbedded(store.history.value) ? store.source : undefined;
    return original ? changeCommands(original.scenario, scenario, shownVariants, source) : [];
  }).value;
  const changes = changesOf(store.history.value);
  const text = commands.flatMap(({ command }) => command ?? []).join('\n');
  if (changes.length === 0) return null;
  return (
    <Collapsible heading="What you have changed" isOpen>
      <ol>
        {changes.map((change, index) => (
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
