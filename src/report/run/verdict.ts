import { type Grade, gradeOf } from '../../analysis/grades.js';
import type { RunResult } from '../../analysis/run/run.js';
import { FAR_APART } from '../../analysis/stakes.js';
import { figureOf } from '../../analysis/summary.js';
import { headcount, regulars, sideName, sidesOf } from '../../scenario/encounter.js';
import { FIGHT } from '../../scenario/metrics.js';
import type { Estimate } from '../../stats/intervals.js';
import { timeoutsIn } from '../assumptions.js';
import { capitalised, count, listed, type Namer, percent, the } from '../words.js';

/** What a run comes to, in a sentence or two. */

/** Sampled or exact. */
export type Outcome = Pick<RunResult, 'played' | 'summary'> & Partial<Pick<RunResult, 'careless'>>;

/** With so many timeouts, few wins do not make a fight deadly. */
const STALEMATE = 0.3;

export const partyOf = ({ played }: Outcome): string => sideName(played.encounter, 0);

/** A figure that every result has for its party. */
export const ofParty = (result: Outcome, metric: string): Estimate =>
  figureOf(result.summary, partyOf(result), metric) as Estimate;

export const gradeOfResult = (result: Outcome): Grade | 'stalled' =>
  timeoutsIn(result.summary) >= STALEMATE ? 'stalled' : gradeOf(ofParty(result, 'win_rate').value);

/** A round figure that makes nothing certain or impossible. */
function roughly({ value, low, high }: Estimate): string {
  if (value < 0.005) return `under ${Math.max(1, Math.ceil(high * 100))}%`;
  return value > 0.995 ? `over ${Math.min(99, Math.floor(low * 100))}%` : percent(value, 0);
}

const winning = ({ played }: Outcome): string => (played.encounter.kind === 'fight' ? 'win' : 'finish');

export function hangsOnPlay(result: Outcome): boolean {
  const { careless } = result;
  const { value } = ofParty(result, 'win_rate');
  return careless !== undefined && Math.max(value - careless.wins.high, careless.wins.low - value) >= FAR_APART;
}

export function verdictOn(result: Outcome): string {
  const { played, summary, careless } = result;
  const wins = ofParty(result, 'win_rate');
  const grade = gradeOfResult(result);
  const other = [wins.low, wins.high].map(gradeOf).find((each) => each !== grade && grade !== 'stalled');
  const kind = `${/^e/.test(grade) ? 'An' : 'A'} ${grade} ${played.encounter.kind}${other ? `, on the edge of ${other}` : ''}.`;
  const rounds = Math.round(figureOf(summary, FIGHT, 'rounds_mean')?.value ?? 0);
  const length = played.encounter.kind === 'fight' ? `, in about ${rounds} round${rounds === 1 ? '' : 's'}` : '';
  const isLone = headcount(regulars(sidesOf(played.encounter)[0])) === 1;
  const play =
    hangsOnPlay(result) && careless
      ? ` Much hangs on play: a careless table would ${winning(result)} ${roughly(careless.wins)}.`
      : '';
  return (
    `${kind} ${capitalised(the(partyOf(result)))} would ${winning(result)} ${roughly(wins)} of the time${length}, ` +
    `and ${isLone ? 'die' : 'bury a friend'} in ${roughly(ofParty(result, 'any_death_rate'))}.${play}`
  );
}

/** The hardest first. */
export const byDanger = <Result extends Outcome>(results: readonly Result[]): Result[] =>
  results.toSorted((one, other) => ofParty(one, 'win_rate').value - ofParty(other, 'win_rate').value);

export function verdictOnAll(results: readonly Outcome[], nameOf: Namer): string {
  if (results.length === 2) {
    const graded = results.map((result) => `${gradeOfResult(result)} (${nameOf(result.played)})`);
    const wins = results.map((result) => roughly(ofParty(result, 'win_rate')));
    return `${capitalised(listed(graded))}. ${capitalised(the(partyOf(results[0])))} would ${winning(results[0])} ${listed(wins)} of the time.`;
  }
  const sorted = byDanger(results);
  const [hardest, easiest] = [sorted[0], sorted[sorted.length - 1]];
  const grades = sorted.map(gradeOfResult);
  const kinds = [...new Set(grades)];
  const sharing = (kind: string): number => grades.filter((each) => each === kind).length;
  const tally = listed(kinds.map((kind) => `${count(sharing(kind))} ${sharing(kind) === 1 ? 'is' : 'are'} ${kind}`));
  const at = (result: Outcome): string => `${roughly(ofParty(result, 'win_rate'))} (${nameOf(result.played)})`;
  return (
    `${kinds.length === 1 ? `All ${count(results.length)} results are ${kinds[0]}` : `Of ${count(results.length)} results, ${tally}`}. ` +
    `${capitalised(the(partyOf(hardest)))} would ${winning(hardest)} from ${at(hardest)} to ${at(easiest)}.`
  );
}
