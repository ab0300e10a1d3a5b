import { figureOf } from '../../analysis/summary.js';
import { printable } from '../../report/formats/printable.js';
import { change, count, listed, rate, systemTitle } from '../../report/words.js';
import { sideName } from '../../scenario/encounter.js';
import { INPUT_ENDINGS } from '../../scenario/file-kinds.js';
import { standaloneText } from '../../scenario/standalone/standalone.js';
import { type Estimate, holds } from '../../stats/intervals.js';
import { save } from '../saving.js';
import { Text } from '../text.js';
import type { Workbench } from './workbench.js';

const MOST_PROBLEMS = 3;

export const moveWords = (metric: string, move: Estimate): string =>
  `${change(metric.slice(metric.lastIndexOf('.') + 1), move)} from the file as written${holds(move, 0) ? ', within noise' : ''}`;

/**
 * Saves the text in hand. If the reader has added files to the page's own scenario, what is used of them is written in,
 * so that the saved file still runs anywhere.
 */
export function saveScenario(bench: Workbench): void {
  bench.settle();
  const { shelf, edition, faults, isEmbedded } = bench.drafts;
  const hasAddedFiles = isEmbedded && Object.keys(shelf.files).length > 1 && faults.problems.length === 0;
  const text = (hasAddedFiles ? standaloneText(edition.scenario) : undefined) ?? shelf.files[shelf.main];
  save(shelf.main, new Blob([text], { type: 'application/yaml' }));
}

export const Opener = ({ bench, label }: { bench: Workbench; label: string }) => (
  <label class="opener">
    {label}{' '}
    <input
      type="file"
      multiple
      accept={INPUT_ENDINGS.join()}
      onChange={({ currentTarget }) => {
        bench.open([...(currentTarget.files ?? [])]);
        currentTarget.value = '';
      }}
    />
  </label>
);

function standing({ stage: { estimates, mishap }, isStale }: Workbench, hasProblems: boolean): string {
  if (hasProblems || (mishap && isStale)) return 'The figures are those of the last good version.';
  if (isStale) return 'Playing… The figures are from before this change.';
  if (estimates === undefined) return 'As written.';
  const [{ played, runs, summary }, ...others] = estimates.results;
  const party = sideName(played.encounter, 0);
  const move = estimates.moves[0]?.[`${party}.win_rate`];
  const fights = estimates.isFull ? `${count(runs)} fights` : `${count(runs)} of ${count(played.runs)} fights so far`;
  const name = others.length > 0 ? `${played.variant}, ${systemTitle(played.system)}. ` : '';
  return `${name}${played.encounter.kind === 'fight' ? 'Wins' : 'Finishes'} ${rate(figureOf(summary, party, 'win_rate') as Estimate)}${move ? `, ${moveWords('win_rate', move)}` : ''}. ${fights}.`;
}

/** Keeps the answer, and what is wrong, in sight while the reader is among the fields. */
export function Bar({ bench }: { bench: Workbench }) {
  const { drafts, stage, refusal } = bench;
  const { history } = drafts;
  const { missing } = drafts.faults;
  const problems = [
    ...[...bench.typed.values()].flatMap(({ problem }) => problem ?? []),
    ...(missing.length > 0 ? [] : drafts.faults.problems),
  ];
  const isIdle = !history.can(-1) && !history.can(1) && !bench.isStale && stage.estimates === undefined && !refusal;
  return (
    <aside class="bar" aria-label="Your changes" hidden={isIdle}>
      <div id="problems" role="alert">
        {problems.slice(0, MOST_PROBLEMS).map((problem) => (
          <p key={problem}>{printable(problem)}</p>
        ))}
        {missing.length > 0 && (
          <Opener bench={bench} label={printable(`This scenario includes ${listed(missing)}. Open it here:`)} />
        )}
        {refusal && <p>{printable(refusal)}</p>}
        {stage.mishap && (
          <p>
            {printable(stage.mishap)}{' '}
            <button type="button" onClick={() => bench.play()}>
              Try again
            </button>
          </p>
        )}
      </div>
      <p role="status">
        <Text text={standing(bench, problems.length + missing.length > 0)} />
      </p>
      <span>
        <button type="button" disabled={!history.can(-1) && bench.typed.size === 0} onClick={() => bench.go(-1)}>
          Undo
        </button>{' '}
        <button type="button" disabled={!history.can(1)} onClick={() => bench.go(1)}>
          Redo
        </button>{' '}
        <button type="button" disabled={!drafts.isEdited} onClick={() => bench.revert()}>
          Back to the original
        </button>{' '}
        <button type="button" onClick={() => saveScenario(bench)}>
          Save YAML
        </button>
      </span>
    </aside>
  );
}
