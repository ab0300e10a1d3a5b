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
import type { Matchup } from '../../../scenario/scenario.js';
import { withArticle } from '../../../schema/spelling.js';
import { BlockList } from '../../components/blocks.js';
import { Button } from '../../components/button.js';
import { tuneField } from '../simulation/tune-field.js';
import { editOf } from '../state/actions.js';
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

/** Finds the value of one field that gives a target win rate. The choice of field follows the last one focused. */
export function TargetForm({ store, fields }: { store: Store; fields: readonly EditableField[] }) {
  const [percent, setPercent] = useState('70');
  const [chosen, setChosen] = useState({ path: '', focusedPath: '' });
  const [latest, setLatest] = useState<SearchAnswer>();
  const [isBusy, setBusy] = useState(false);
  const numeric = [
    ...new Map(fields.filter(({ value }) => /^[-+]?\d+$/.test(value)).map((item) => [item.path, item])).values(),
  ];
  const focusedPath = store.focusedPath.value;
  const wantedPath = chosen.focusedPath === focusedPath ? chosen.path : focusedPath;
  const field =
    numeric.find(({ path }) => path === wantedPath) ?? numeric.find(({ path }) => path === chosen.path) ?? numeric[0];
  const [matchup] = store.matchups.value;
  const answer = latest?.matchup === matchup ? latest : undefined;
  const showAnswer = (blocks: Block[], apply?: () => void): void =>
    setLatest({ matchup: store.matchups.value[0], blocks, apply });

  async function search(event: Event): Promise<void> {
    event.preventDefault();
    store.apply(commit);
    setBusy(true);
    showAnswer([{ kind: 'paragraph', text: `Trying values of ${field.label}…` }]);
    try {
      const { axes, tuning } = await tuneField(store, field, `${percent.replace('%', '')}%`);
      const details = [targetDetails([{ ...axes[0], path: field.label }], tuning, RAW_PATHS), searchFooter(tuning)];
      const blocks = textBlocksOf(details).filter((block) => block.kind !== 'heading');
      const apply = (): void => store.apply(setField, editOf(store, field, tuning.best.values[0]));
      if (tuning.met) apply();
      showAnswer([...blocks, terms('interval'), playTerms(tuning.best.matchups)], tuning.met ? undefined : apply);
    } catch (error) {
      const { name, message } = error as Error;
      const abortedMessage = 'The search was dropped, since something was changed.';
      const text = name === 'AbortError' ? abortedMessage : message.replace(/^--target/, 'Target');
      showAnswer([{ kind: 'paragraph', text }]);
    }
    setBusy(false);
  }

  return (
    <form class="ask" onSubmit={search}>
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
        {numeric.map(({ path, label }) => (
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
