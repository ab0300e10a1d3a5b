import { sidesOf } from '../../scenario/encounter.js';
import { InputError } from '../../scenario/input-error.js';
import { FIGHT, metricsOf } from '../../scenario/metrics.js';
import type { Case } from '../../scenario/scenario.js';
import type { Simulator } from '../../simulate/pool.js';
import type { Ratio } from '../../stats/blocks.js';
import type { Estimate } from '../../stats/intervals.js';
import { type Difference, difference, NO_DIFFERENCE, playAlike } from '../differences.js';
import { chooseMetric, ratioOf } from '../ratios.js';
import { estimate, type SummaryRow, summarise } from '../summary.js';
import { PACE_METRICS, paceOf, type SurvivalRow, survivalOf } from './lethality.js';

export interface Contender {
  played: Case;
  runs: number;
  /** The summary of `run`, and the measures of pace. */
  summary: SummaryRow[];
  survival: SurvivalRow[];
}

export interface Gap {
  /** As the second of the pair calls it. */
  subject: string;
  metric: string;
  before: Estimate | undefined;
  after: Estimate | undefined;
  difference: Difference | undefined;
}

/** Two cases that differ in their system, or else in their variant or file. The first gap is the one to lead with. */
export interface Pair {
  across: 'systems' | 'versions';
  before: Case;
  after: Case;
  gaps: Gap[];
}

export interface Comparison {
  contenders: Contender[];
  pairs: Pair[];
}

/** A measure by the place of its side, since two files may name their sides differently. */
interface Measure {
  side: number | null;
  member?: string;
  metric: string;
}

const LETHALITY: readonly Measure[] = [
  ...['death_or_wipe_rate', 'win_rate', 'any_down_rate', 'any_death_rate', 'wipe_rate'].map((metric) => ({
    side: 0,
    metric,
  })),
  { side: null, metric: 'rounds_mean' },
  ...['score_mean', 'hp_lost_share', ...PACE_METRICS].map((metric) => ({ side: 0, metric })),
];

function subjectOf({ encounter }: Case, { side, member }: Measure): string {
  if (side === null) return FIGHT;
  const name = sidesOf(encounter)[side]?.name;
  return member === undefined ? name : `${name}.${member}`;
}

function measureNamed({ encounter }: Case, typed: string): Measure {
  const chosen = chooseMetric(encounter, typed);
  const { metric } = chosen;
  if (chosen.of !== 'member') return { side: chosen.of === 'side' ? chosen.side : null, metric };
  const side = sidesOf(encounter).findIndex(({ members }) => members.includes(chosen.member));
  return { side, member: chosen.member.name, metric };
}

/** Each system against the first under the same variant, and each variant or file against the first under the same system. */
function pairUp(cases: readonly Case[]): Omit<Pair, 'gaps'>[] {
  const pairs = (across: Pair['across'], groupOf: (played: Case) => string) => {
    const firsts = new Map(cases.toReversed().map((played) => [groupOf(played), played]));
    return cases.flatMap((after) => {
      const before = firsts.get(groupOf(after)) ?? after;
      return before === after ? [] : [{ across, before, after }];
    });
  };
  const found = [
    ...pairs('systems', ({ scenario, variant }) => JSON.stringify([scenario, variant])),
    ...pairs('versions', ({ system }) => system),
  ];
  // A case that shares neither with another, as in one file for each system, is set against the very first.
  const loners = cases
    .slice(1)
    .filter(
      (played) =>
        !found.some(({ after }) => after === played) &&
        !found.some(({ across, before }) => across === 'systems' && before === played),
    );
  return [...loners.map((after) => ({ across: 'systems' as const, before: cases[0], after })), ...found];
}

/**
 * Sets cases side by side. All are played on the same fights: the first one's seed, and the most runs that any
 * asks for. `typedMetric` is what to lead with.
 */
export async function compareCases(pool: Simulator, given: readonly Case[], typedMetric?: string): Promise<Comparison> {
  if (given.length < 2) {
    throw new InputError(
      'there is only one thing to compare: name a second file, add variants or a second system, or ask for --rulings or --tactics',
    );
  }
  const runs = given.reduce((most, played) => Math.max(most, played.runs), 0);
  const cases = given.map((played) => ({ ...played, runs, seed: given[0].seed }));
  const chosen = typedMetric === undefined ? undefined : measureNamed(cases[0], typedMetric);
  const measures = [...(chosen ? [chosen] : []), ...LETHALITY];
  const ratios = new Map<Case, Map<string, Ratio>>();
  const contenders = await pool.map(cases, async (played): Promise<Contender> => {
    const tallies = await pool.simulate(played, runs);
    const pace = sidesOf(played.encounter).flatMap(({ name: subject }, side) =>
      paceOf(tallies, side).map(([metric, ratio]) => ({ subject, metric, ratio })),
    );
    const wanted = new Set(measures.map((measure) => `${subjectOf(played, measure)}.${measure.metric}`));
    const all = [
      ...metricsOf(played.encounter)
        .filter(({ name }) => wanted.has(name))
        .map((metric) => [metric.name, ratioOf(tallies, metric)] as const),
      ...pace.map(({ subject, metric, ratio }) => [`${subject}.${metric}`, ratio] as const),
    ];
    ratios.set(played, new Map(all));
    const paceRows = pace.flatMap(({ subject, metric, ratio }) => {
      const figure = estimate(ratio);
      return figure ? [{ subject, metric, ...figure }] : [];
    });
    return { played, runs, summary: [...summarise(tallies), ...paceRows], survival: survivalOf(tallies) };
  });

  const ratioFor = (played: Case, measure: Measure) =>
    ratios.get(played)?.get(`${subjectOf(played, measure)}.${measure.metric}`);
  const planned = pairUp(cases).map((pair) => {
    const lead = chosen ?? LETHALITY[pair.across === 'systems' ? 0 : 1];
    const rest = LETHALITY.filter(({ side, metric }) => side !== lead.side || metric !== lead.metric);
    return {
      ...pair,
      shown: [lead, ...rest.filter((each) => ratioFor(pair.before, each) && ratioFor(pair.after, each))],
    };
  });
  const rows = planned.reduce((sum, { shown }) => sum + shown.length, 0);
  const pairs = planned.map(({ shown, ...pair }) => {
    const alike = playAlike(pair.before, pair.after);
    const gaps = shown.map((measure): Gap => {
      const [from, to] = [ratioFor(pair.before, measure), ratioFor(pair.after, measure)];
      return {
        subject: subjectOf(pair.after, measure) ?? subjectOf(pair.before, measure),
        metric: measure.metric,
        before: from && estimate(from),
        after: to && estimate(to),
        difference: alike ? NO_DIFFERENCE : from && to && difference(from, to, rows),
      };
    });
    return { ...pair, gaps };
  });
  return { contenders, pairs };
}
