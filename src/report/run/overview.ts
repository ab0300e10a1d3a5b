import type { RunResult } from '../../analysis/run/run.js';
import { figureOf } from '../../analysis/summary.js';
import { regulars, sidesOf } from '../../scenario/encounter.js';
import { FIGHT } from '../../scenario/metrics.js';
import type { Block } from '../report.js';
import { bareFigure, count, marginWords, type Namer } from '../words.js';
import { byDanger, gradeOfResult, ofParty, partyOf } from './verdict.js';

const RATES = { win_rate: 'Wins', any_down_rate: 'Someone down', any_death_rate: 'Someone dies' };

/** The member of the party who goes down most often, and how often it dies. */
function mostAtRisk(result: RunResult): string {
  const rateOf = (name: string, metric: string) => figureOf(result.summary, `${partyOf(result)}.${name}`, metric);
  const [name] = regulars(sidesOf(result.played.encounter)[0])
    .map((member) => member.name)
    .sort((one, other) => (rateOf(other, 'down_rate')?.value ?? 0) - (rateOf(one, 'down_rate')?.value ?? 0));
  const [down, dies] = ['down_rate', 'death_rate'].map((metric) => rateOf(name, metric));
  return down && dies
    ? `${name} ${bareFigure('down_rate', down, true)} / ${bareFigure('death_rate', dies, true)}`
    : '–';
}

/** A line for each result. Of more than `most`, only the hardest and the easiest. */
export function overviewOf(results: readonly RunResult[], nameOf: Namer, most = results.length): Block[] {
  const sorted = byDanger(results);
  const shown = results.length > most ? [...sorted.slice(0, most / 2), ...sorted.slice(-most / 2)] : results;
  const rows = shown.map((result) => [
    nameOf(result.played),
    gradeOfResult(result),
    ...Object.keys(RATES).map((metric) => bareFigure(metric, ofParty(result, metric))),
    mostAtRisk(result),
    (figureOf(result.summary, FIGHT, 'rounds_mean')?.value ?? 0).toFixed(1),
    result.careless ? bareFigure('win_rate', result.careless.wins, true) : '–',
  ]);
  const margin = marginWords(
    'win_rate',
    shown.flatMap((result) => Object.keys(RATES).map((metric) => ofParty(result, metric))),
  );
  const cut = shown === results ? '' : `These are the hardest and the easiest of ${count(results.length)}. `;
  return [
    {
      head: [`For ${partyOf(results[0])}`, 'Grade', ...Object.values(RATES), 'Most down / dies', 'Rounds', 'Careless'],
      rows,
      labels: 2,
    },
    { text: `${cut}${margin} Careless is the wins of a careless party, from fewer fights.` },
  ];
}
