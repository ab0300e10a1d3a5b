import { useState } from 'preact/hooks';
import { textBlocksOf } from '../../../report/exporters/text-blocks.js';
import { terms } from '../../../report/model/build.js';
import type { Block } from '../../../report/model/report.js';
import { playTerms } from '../../../report/sections/assumptions.js';
import { RAW_PATHS } from '../../../report/text/paths.js';
import { printable } from '../../../report/text/printable.js';
import { targetDetails } from '../../../report/tune/target.js';
import { searchFooter } from '../../../report/tune/tune.js';
import { sideName } from '../../../scenario/encounter.js';
import { readMetricValue } from '../../../scenario/metrics.js';
import type { Matchup } from '../../../scenario/scenario.js';
import { catchFieldError } from '../../../schema/fields.js';
import { withArticle } from '../../../schema/spelling.js';
import { BlockList } from '../../components/blocks.js';
import { Button } from '../../components/common.js';
import { tuneField } from '../simulation/tune-field.js';
import type { EditableField } from '../state/editable-fields.js';
import { commit, setField } from '../state/editor.js';
import type { Store } from '../state/store.js';

interface SearchAnswer {
  /** The answer is shown only while this is still the current matchup. */
  matchup: Matchup;
  blocks: Block[];
  /** Applies the nearest value. It is present only if no value met the target. */
  apply?: () => void;
}

/** Lists the fields that hold whole numbers. A creature that is on several sides has its fields listed once. */
function wholeNumberFields(fields: readonly EditableField[]): EditableField[] {
  const numeric = fields.filter(({ value }) => /^[-+]?\d+$/.test(value));
  return [...new Map(numeric.map((field) => [field.path, field])).values()];
}

/** Reads a win rate that was typed with or without its per cent sign. */
function readPercent(typed: string): number {
  const text = `${typed.replace('%', '')}%`;
  return catchFieldError(
    () => readMetricValue('win_rate', text.trim()),
    (message) => {
      throw new Error(`Target ${text}: ${message}`);
    },
  );
}

/** Finds the value of one field that gives a target win rate. */
export function TargetForm({ store, fields }: { store: Store; fields: readonly EditableField[] }) {
  const [percent, setPercent] = useState('70');
  // This is the choice in the drop-down, with the field that had last been focused when it was made.
  const [chosen, setChosen] = useState({ path: '', focusedPath: '' });
  const [latest, setLatest] = useState<SearchAnswer>();
  const [isBusy, setBusy] = useState(false);
  const options = wholeNumberFields(fields);
  const optionAt = (path: string) => options.find((option) => option.path === path);
  // The field to tune is the one that the user chose or focused most recently.
  const focusedPath = store.focusedPath.value;
  const newlyFocused = focusedPath === chosen.focusedPath ? undefined : optionAt(focusedPath);
  const field = newlyFocused ?? optionAt(chosen.path) ?? options[0];
  const [matchup] = store.matchups.value;
  const answer = latest?.matchup === matchup ? latest : undefined;
  // This reads the store again, because an edit that is applied during the search replaces `matchup`.
  const showAnswer = (blocks: Block[], apply?: () => void): void =>
    setLatest({ matchup: store.matchups.value[0], blocks, apply });

  async function onSubmit(event: Event): Promise<void> {
    event.preventDefault();
    store.apply(commit);
    setBusy(true);
    showAnswer([{ kind: 'paragraph', text: `Trying values of ${field.label}…` }]);
    try {
      const { axes, search } = await tuneField(store, field, readPercent(percent));
      // The answer is what `fairfight tune` would print, with the field's label in place of its path.
      const details = [targetDetails([{ ...axes[0], path: field.label }], search, RAW_PATHS), searchFooter(search)];
      const blocks = textBlocksOf(details).filter((block) => block.kind !== 'heading');
      const apply = (): void => store.apply(setField, store.editOf(field, search.best.values[0]));
      if (search.met) apply();
      showAnswer([...blocks, terms('interval'), playTerms(search.best.matchups)], search.met ? undefined : apply);
    } catch (error) {
      const { name, message } = error as Error;
      const text = name === 'AbortError' ? 'The search was dropped, since something was changed.' : message;
      showAnswer([{ kind: 'paragraph', text }]);
    }
    setBusy(false);
  }

  return (
    <form class="tool-form" onSubmit={onSubmit}>
      Make {printable(withArticle(sideName(matchup.encounter, 0)))}{' '}
      {matchup.encounter.kind === 'fight' ? 'win' : 'finish'}{' '}
      <input
        aria-label="Target, in per cent"
        inputMode="decimal"
        size={3}
        value={percent}
        onInput={({ currentTarget }) => setPercent(currentTarget.value)}
      />
      % by changing{' '}
      <select
        aria-label="What to change"
        value={field.path}
        onChange={({ currentTarget }) => setChosen({ path: currentTarget.value, focusedPath })}
      >
        {options.map(({ path, label }) => (
          <option key={path} value={path}>
            {printable(label)}
          </option>
        ))}
      </select>{' '}
      <button type="submit" disabled={isBusy || store.hasErrors.value}>
        Find it
      </button>
      <div aria-live="polite">
        {answer && <BlockList blocks={answer.blocks} />}
        {answer?.apply && <Button label="Take the nearest" onClick={answer.apply} />}
      </div>
    </form>
  );
}
