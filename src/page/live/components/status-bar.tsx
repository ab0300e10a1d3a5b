import { findSummaryRow } from '../../../analysis/metrics/summary.js';
import { formatChange, formatCount, formatList, formatRate, systemTitle } from '../../../report/text/format.js';
import { printable } from '../../../report/text/printable.js';
import { sideName } from '../../../scenario/encounter.js';
import { INPUT_EXTENSIONS } from '../../../scenario/files/file-kinds.js';
import { type Estimate, strictlyContains } from '../../../stats/intervals.js';
import { Button, IntervalText } from '../../components/common.js';
import type { Run } from '../simulation/run.js';
import { redo, reset, undo } from '../state/editor.js';
import { openFiles, saveScenario } from '../state/files.js';
import { canMove, isEdited } from '../state/history.js';
import type { Store } from '../state/store.js';

const MAX_PROBLEMS = 3;

/** Describes the change in a figure. `fullMetric` has its subject, as in `party.win_rate`. */
export function describeDelta(fullMetric: string, delta: Estimate): string {
  const metric = fullMetric.slice(fullMetric.lastIndexOf('.') + 1);
  const noise = strictlyContains(delta, 0) ? ', within noise' : '';
  return `${formatChange(metric, delta)} from the file as written${noise}`;
}

export const FileInput = ({ store, label }: { store: Store; label: string }) => (
  <label>
    {label}{' '}
    <input
      type="file"
      multiple
      accept={INPUT_EXTENSIONS.join()}
      onChange={({ currentTarget }) => {
        openFiles(store, [...(currentTarget.files ?? [])]);
        // Clearing the input lets the user choose the same file again.
        currentTarget.value = '';
      }}
    />
  </label>
);

function statusText({ estimates, error }: Run, isStale: boolean, hasProblems: boolean): string {
  if (hasProblems || (error && isStale)) return 'The figures are those of the last good version.';
  if (isStale) return 'Playing… The figures are from before this change.';
  if (estimates === undefined) return 'As written.';
  const [{ matchup, runs, summary }, ...others] = estimates.results;
  const party = sideName(matchup.encounter, 0);
  const metric = `${party}.win_rate`;
  const delta = estimates.deltas[0]?.[metric];
  const change = delta ? `, ${describeDelta(metric, delta)}` : '';
  const fights = estimates.isFinal
    ? `${formatCount(runs)} fights`
    : `${formatCount(runs)} of ${formatCount(matchup.runs)} fights so far`;
  const name = others.length > 0 ? `${matchup.variant}, ${systemTitle(matchup.system)}. ` : '';
  const verb = matchup.encounter.kind === 'fight' ? 'Wins' : 'Finishes';
  const rate = formatRate(findSummaryRow(summary, party, 'win_rate') as Estimate);
  return `${name}${verb} ${rate}${change}. ${fights}.`;
}

/** Keeps the headline result and any errors in view while the user edits the fields. */
export function StatusBar({ store }: { store: Store }) {
  const { history, fieldEdits, openError } = store.editor.value;
  const { missing, problems: draftProblems } = store.errors.value;
  const run = store.run.value;
  const isStale = store.isStale.value;
  // While an include is missing, the bar asks for that file instead of listing the errors that its absence causes.
  const problems = [
    ...fieldEdits.flatMap(({ problem }) => problem ?? []),
    ...(missing.length > 0 ? [] : draftProblems.map(({ message }) => message)),
  ];
  const canUndo = canMove(history, -1);
  const canRedo = canMove(history, 1);
  const isHidden = !canUndo && !canRedo && !isStale && run.estimates === undefined && !openError;
  return (
    <aside class="status-bar" aria-label="Your changes" hidden={isHidden}>
      <div id="problems" role="alert">
        {problems.slice(0, MAX_PROBLEMS).map((problem) => (
          <p key={problem}>{printable(problem)}</p>
        ))}
        {missing.length > 0 && (
          <FileInput store={store} label={printable(`This scenario includes ${formatList(missing)}. Open it here:`)} />
        )}
        {openError && <p>{printable(openError)}</p>}
        {run.error && (
          <p>
            {printable(run.error)} <Button label="Try again" onClick={() => store.retries.value++} />
          </p>
        )}
      </div>
      <p role="status">
        <IntervalText text={statusText(run, isStale, problems.length + missing.length > 0)} />
      </p>
      <span>
        <Button label="Undo" disabled={!canUndo && fieldEdits.length === 0} onClick={() => store.apply(undo)} />{' '}
        <Button label="Redo" disabled={!canRedo} onClick={() => store.apply(redo)} />{' '}
        <Button label="Back to the original" disabled={!isEdited(history)} onClick={() => store.apply(reset)} />{' '}
        <Button label="Save YAML" onClick={() => saveScenario(store)} />
      </span>
    </aside>
  );
}
