import { sidesOf } from '../../scenario/encounter.js';
import { InputError } from '../../scenario/input-error.js';
import { FIGHT_SUBJECT, PACE_METRICS } from '../../scenario/metric-names.js';
import { metricsOf } from '../../scenario/metrics.js';
import type { Matchup } from '../../scenario/scenario.js';
import type { Simulator } from '../../simulate/simulator.js';
import type { Ratio } from '../../stats/block-ratios.js';
import type { Estimate } from '../../stats/intervals.js';
import { sumOf } from '../../stats/lists.js';
import { chooseMetric, encounterWithMetric } from '../metrics/choose-metric.js';
import { difference, NO_DIFFERENCE, playIdentically } from '../metrics/differences.js';
import { metricRatio } from '../metrics/ratios.js';
import type { Difference, SummaryRow } from '../metrics/result.js';
import { estimateOf, estimateRow, summarise } from '../metrics/summary.js';
import { paceRatios, type SurvivalRow, survivalOf } from './lethality.js';

export interface ComparedMatchup {
  matchup: Matchup;
  runs: number;
  /** The summary that `run` gives, plus the pace metrics. */
  summary: SummaryRow[];
  survival: SurvivalRow[];
  /** This matchup's value of the first pair's lead metric. */
  lead: Estimate | undefined;
}

export interface MetricGap {
  /** The subject's name in the second matchup of the pair. */
  subject: string;
  metric: string;
  before: Estimate | undefined;
  after: Estimate | undefined;
  difference: Difference | undefined;
}

/** Two matchups that differ in system, or else in variant or file. The first gap is the lead metric's. */
export interface ComparedPair {
  across: 'systems' | 'versions';
  before: Matchup;
  after: Matchup;
  gaps: MetricGap[];
}

export interface MatchupComparison {
  results: ComparedMatchup[];
  pairs: ComparedPair[];
}

/** Identifies a metric by its side's index (null for the whole fight), since files may name their sides differently. */
interface MetricKey {
  side: number | null;
  member?: string;
  metric: string;
  /** The subject as `--metric` named it. */
  namedSubject?: string;
}

const ofFirstSide = (...metrics: string[]): MetricKey[] => metrics.map((metric) => ({ side: 0, metric }));

const DEFAULT_METRICS: readonly MetricKey[] = [
  ...ofFirstSide('death_or_wipe_rate', 'win_rate', 'any_down_rate', 'any_death_rate', 'wipe_rate'),
  { side: null, metric: 'rounds_mean' },
  ...ofFirstSide('score_mean', 'hp_lost_share', ...PACE_METRICS),
];

/** Returns undefined for the second side of an adventure, which has only one. */
function subjectOf({ encounter }: Matchup, { side, member }: MetricKey): string | undefined {
  if (side === null) return FIGHT_SUBJECT;
  const name = sidesOf(encounter).at(side)?.name;
  return name === undefined || member === undefined ? name : `${name}.${member}`;
}

function metricKeyNamed(matchups: readonly Matchup[], text: string): MetricKey {
  const encounter = encounterWithMetric(matchups, text);
  const chosen = chooseMetric(encounter, text);
  const { metric, subject: namedSubject } = chosen;
  if (chosen.scope !== 'member') return { side: chosen.scope === 'side' ? chosen.side : null, metric, namedSubject };
  const side = sidesOf(encounter).findIndex(({ members }) => members.includes(chosen.member));
  return { side, member: chosen.member.name, metric, namedSubject };
}

/** Pairs each system with the first of the same variant, and each version with the first of the same system. */
function pairUp(matchups: readonly Matchup[]): Omit<ComparedPair, 'gaps'>[] {
  const pairs = (across: ComparedPair['across'], groupOf: (matchup: Matchup) => string) => {
    const firstOfGroup = new Map(matchups.toReversed().map((matchup) => [groupOf(matchup), matchup]));
    return matchups.flatMap((after) => {
      const before = firstOfGroup.get(groupOf(after)) ?? after;
      return before === after ? [] : [{ across, before, after }];
    });
  };
  const found = [
    ...pairs('systems', ({ scenario, variant }) => JSON.stringify([scenario, variant])),
    ...pairs('versions', ({ system }) => system),
  ];
  // A matchup that is still unpaired, as with one file for each system, is compared with the very first.
  const paired = found.flatMap(({ across, before, after }) => (across === 'systems' ? [before, after] : [after]));
  const unpaired = matchups.slice(1).filter((matchup) => !paired.includes(matchup));
  return [...unpaired.map((after) => ({ across: 'systems' as const, before: matchups[0], after })), ...found];
}

type Measured = Omit<ComparedMatchup, 'lead'> & { ratios: ReadonlyMap<MetricKey, Ratio> };

async function measure(simulator: Simulator, matchup: Matchup, keys: readonly MetricKey[]): Promise<Measured> {
  const { encounter, runs } = matchup;
  const tallies = await simulator.simulate(matchup, runs);
  const pace = sidesOf(encounter).flatMap(({ name: subject }, side) =>
    paceRatios(tallies, side).map(([metric, ratio]) => ({ subject, metric, ratio })),
  );
  const ratios = keys.flatMap((key) => {
    const isWanted = ({ subject, metric }: { subject: string; metric: string }): boolean =>
      subject === subjectOf(matchup, key) && metric === key.metric;
    const metric = metricsOf(encounter).find(isWanted);
    const ratio = metric ? metricRatio(tallies, metric) : pace.find(isWanted)?.ratio;
    return ratio ? [[key, ratio] as const] : [];
  });
  const paceRows = pace.flatMap(({ ratio, ...labels }) => estimateRow(labels, ratio));
  const summary = [...summarise(tallies), ...paceRows];
  return { matchup, runs, summary, survival: survivalOf(tallies), ratios: new Map(ratios) };
}

function gapBetween(from: Measured, to: Measured, key: MetricKey, comparisons: number): MetricGap {
  const [a, b] = [from.ratios.get(key), to.ratios.get(key)];
  const [before, after] = [estimateOf(a), estimateOf(b)];
  const change = playIdentically(from.matchup, to.matchup) ? NO_DIFFERENCE : a && b && difference(a, b, comparisons);
  const subject = subjectOf(to.matchup, key) ?? key.namedSubject ?? '';
  return { subject, metric: key.metric, before, after, difference: before && after && change };
}

/**
 * Compares matchups on common random numbers: all use the first one's seed, and the most runs that any asks for.
 * `metricName` chooses the lead metric.
 */
export async function compareMatchups(
  simulator: Simulator,
  requested: readonly Matchup[],
  metricName?: string,
): Promise<MatchupComparison> {
  if (requested.length < 2) {
    const remedy = 'name a second file, add variants or a second system, or ask for --rulings or --tactics';
    throw new InputError(`there is only one thing to compare: ${remedy}`);
  }
  const runs = requested.reduce((max, matchup) => Math.max(max, matchup.runs), 0);
  const matchups = requested.map((matchup) => ({ ...matchup, runs, seed: requested[0].seed }));
  const chosen = metricName === undefined ? undefined : metricKeyNamed(matchups, metricName);
  const keys = [...(chosen ? [chosen] : []), ...DEFAULT_METRICS];
  const measured = await simulator.map(matchups, (matchup) => measure(simulator, matchup, keys));

  const measuredFor = (matchup: Matchup): Measured => measured[matchups.indexOf(matchup)];
  const planned = pairUp(matchups).map((pair) => {
    const [before, after] = [measuredFor(pair.before), measuredFor(pair.after)];
    const lead = chosen ?? DEFAULT_METRICS[pair.across === 'systems' ? 0 : 1];
    const others = DEFAULT_METRICS.filter(({ side, metric }) => side !== lead.side || metric !== lead.metric);
    const shared = others.filter((key) => before.ratios.has(key) && after.ratios.has(key));
    return { pair, before, after, reported: [lead, ...shared] };
  });
  const comparisons = sumOf(planned, ({ reported }) => reported.length);
  const [lead] = planned[0].reported;
  return {
    results: measured.map(({ ratios, ...rest }) => ({ ...rest, lead: estimateOf(ratios.get(lead)) })),
    pairs: planned.map(({ pair, before, after, reported }) => ({
      ...pair,
      gaps: reported.map((key) => gapBetween(before, after, key, comparisons)),
    })),
  };
}
