import { findSummaryRow } from '../../../analysis/metrics/summary.js';
import { formatChange, formatCount, formatList, formatRate, systemTitle } from '../../../report/text/format.js';
import { printable } from '../../../report/text/printable.js';
import { sideName } from '../../../scenario/encounter.js';
import { INPUT_EXTENSIONS } from '../../../scenario/files/file-kinds.js';
import { standaloneText } from '../../../scenario/standalone/standalone.js';
import { type Estimate, strictlyContains } from '../../../stats/intervals.js';
import { download } from '../../charts/download.js';
import { IntervalText } from '../../components/interval-text.js';
import type { EditorStore } from '../state/editor-store.js';

const MAX_PROBLEMS = 3;

export const describeDelta = (metric: string, delta: Estimate): string =>
  `${formatChange(metric.slice(metric.lastIndexOf('.') + 1), delta)} from the file as written${strictlyContains(delta, 0) ? ', within noise' : ''}`;

/**
 * Downloads the current YAML. If the user has added files to the embedded scenario, the parts in use are inlined, so
 * that the saved file still runs on its own.
 */
export function saveScenario(store: EditorStore): void {
  store.commitEdits();
  const { bundle, parsed, errors, isEmbedded } = store.drafts;
  const hasAddedFiles = isEmbedded && Object.keys(bundle.files).length > 1 && errors.problems.length === 0;
  const text = (hasAddedFiles ? standaloneText(parsed.scenario) : undefined) ?? bundle.files[bundle.main];
  download(bundle.main, new Blob([text], { type: 'application/yaml' }));
}

export const FileInput = ({ store, label }: { store: EditorStore; label: string }) => (
  <label class="opener">
    {label}{' '}
    <input
      type="file"
      multiple
      accept={INPUT_EXTENSIONS.join()}
      onChange={({ currentTarget }) => {
        store.openFiles([...(currentTarget.files ?? [])]);
        currentTarget.value = '';
      }}
    />
  </label>
);

function statusText({ runner: { estimates, error }, isStale }: EditorStore, hasProblems: boolean): string {
  if (hasProblems || (error && isStale)) return 'The figures are those of the last good version.';
  if (isStale) return 'Playing… The figures are from before this change.';
  if (estimates === undefined) return 'As written.';
  const [{ matchup, runs, summary }, ...others] = estimates.results;
  const party = sideName(matchup.encounter, 0);
  const delta = estimates.deltas[0]?.[`${party}.win_rate`];
  const fights = estimates.isFinal
    ? `${formatCount(runs)} fights`
    : `${formatCount(runs)} of ${formatCount(matchup.runs)} fights so far`;
  const name = others.length > 0 ? `${matchup.variant}, ${systemTitle(matchup.system)}. ` : '';
  return `${name}${matchup.encounter.kind === 'fight' ? 'Wins' : 'Finishes'} ${formatRate(findSummaryRow(summary, party, 'win_rate') as Estimate)}${delta ? `, ${describeDelta('win_rate', delta)}` : ''}. ${fights}.`;
}

/** Keeps the headline result and any errors in view while the user edits the fields. */
export function StatusBar({ store }: { store: EditorStore }) {
  const { drafts, runner, openError } = store;
  const { history } = drafts;
  const { missing } = drafts.errors;
  const problems = [
    ...[...store.pendingEdits.values()].flatMap(({ problem }) => problem ?? []),
    ...(missing.length > 0 ? [] : drafts.errors.problems),
  ];
  const isHidden =
    !history.canMove(-1) && !history.canMove(1) && !store.isStale && runner.estimates === undefined && !openError;
  return (
    <aside class="bar" aria-label="Your changes" hidden={isHidden}>
      <div id="problems" role="alert">
        {problems.slice(0, MAX_PROBLEMS).map((problem) => (
          <p key={problem}>{printable(problem)}</p>
        ))}
        {missing.length > 0 && (
          <FileInput store={store} label={printable(`This scenario includes ${formatList(missing)}. Open it here:`)} />
        )}
        {openError && <p>{printable(openError)}</p>}
        {runner.error && (
          <p>
            {printable(runner.error)}{' '}
            <button type="button" onClick={() => store.rerun()}>
              Try again
            </button>
          </p>
        )}
      </div>
      <p role="status">
        <IntervalText text={statusText(store, problems.length + missing.length > 0)} />
      </p>
      <span>
        <button
          type="button"
          disabled={!history.canMove(-1) && store.pendingEdits.size === 0}
          onClick={() => store.undoOrRedo(-1)}
        >
          Undo
        </button>{' '}
        <button type="button" disabled={!history.canMove(1)} onClick={() => store.undoOrRedo(1)}>
          Redo
        </button>{' '}
        <button type="button" disabled={!drafts.isEdited} onClick={() => store.revert()}>
          Back to the original
        </button>{' '}
        <button type="button" onClick={() => saveScenario(store)}>
          Save YAML
        </button>
      </span>
    </aside>
  );
}
