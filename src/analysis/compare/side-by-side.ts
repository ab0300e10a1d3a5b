/** The analysis behind plain `compare`, which pairs up matchups and tests the difference in each of their metrics. */

import { sidesOf } from '../../scenario/encounter.js';
import { InputError } from '../../scenario/input-error.js';
import { FIGHT_SUBJECT, PACE_METRICS } from '../../scenario/metric-names.js';
import { metricsOf } from '../../scenario/metrics.js';
import type { Matchup, Scenario } from '../../scenario/scenario.js';
import type { Simulator } from '../../simulate/simulator.js';
import type { Ratio } from '../../stats/block-ratios.js';
import type { Estimate } from '../../stats/intervals.js';
import { sumOf } from '../../stats/lists.js';
import { chooseMetric, encounterWithMetric } from '../metrics/choose-metric.js';
import { matchupDifference } from '../metrics/differences.js';
import { metricRatio } from '../metrics/ratios.js';
import { type Difference, figureOf, labelOf, type SummaryRow } from '../metrics/result.js';
import { estimateOf, estimateRow, summarise } from '../metrics/summary.js';
import { allMatchups } from './all-matchups.js';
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

/** One metric in both matchups of a pair. A figure is undefined where the metric has no value. */
interface MetricGap {
  /** The subject's name in the second matchup of the pair. */
  subject: string;
  metric: string;
  before: Estimate | undefined;
  after: Estimate | undefined;
  difference: Difference | undefined;
}

export interface ComparedPair {
  /** Two matchups differ in system, or else they are two versions: different variants or files. */
  across: 'systems' | 'versions';
  before: Matchup;
  after: Matchup;
  /** The first is the lead metric, which the report's headline is about. */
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
  /** The subject as `--metric` named it, which is used for a matchup that lacks the side. */
  namedSubject?: string;
}

const ofFirstSide = (...metrics: string[]): MetricKey[] => metrics.map((metric) => ({ side: 0, metric }));

const DEFAULT_METRICS: readonly MetricKey[] = [
  ...ofFirstSide('death_or_wipe_rate', 'win_rate', 'any_down_rate', 'any_death_rate', 'wipe_rate'),
  { side: null, metric: 'rounds_mean' },
  ...ofFirstSide('score_mean', 'hp_lost_share', ...PACE_METRICS),
];
/** Unless `--metric` chooses another, systems are compared by death or wipe, and versions by win rate. */
const DEFAULT_LEADS = { systems: DEFAULT_METRICS[0], versions: DEFAULT_METRICS[1] };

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
  const pairsAcross = (across: ComparedPair['across'], groupOf: (matchup: Matchup) => string) => {
    const firstOfGroup = new Map(matchups.toReversed().map((matchup) => [groupOf(matchup), matchup]));
    return matchups.flatMap((after) => {
      const before = firstOfGroup.get(groupOf(after)) ?? after;
      return before === after ? [] : [{ across, before, after }];
    });
  };
  const systems = pairsAcross('systems', ({ scenario, variant }) => JSON.stringify([scenario, variant]));
  const versions = pairsAcross('versions', ({ system }) => system);
  // A matchup that is still unpaired, as with one file for each system, is compared with the very first.
  const paired = [...systems.flatMap(({ before, after }) => [before, after]), ...versions.map(({ after }) => after)];
  const unpaired = matchups.slice(1).filter((matchup) => !paired.includes(matchup));
  const withFirst = unpaired.map((after) => ({ across: 'systems' as const, before: matchups[0], after }));
  return [...withFirst, ...systems, ...versions];
}

type Measured = Omit<ComparedMatchup, 'lead'> & { ratios: ReadonlyMap<MetricKey, Ratio | undefined> };

/** Only the ratios of `keys` are kept, because there may be very many matchups. */
async function measure(simulator: Simulator, matchup: Matchup, keys: readonly MetricKey[]): Promise<Measured> {
  const { encounter, runs } = matchup;
  const tallies = await simulator.simulate(matchup, runs);
  const pace = sidesOf(encounter).flatMap(({ name: subject }, side) =>
    paceRatios(tallies, side).map(([metric, ratio]) => ({ subject, metric, ratio })),
  );
  const all = [...metricsOf(encounter).map((metric) => ({ ...metric, ratio: metricRatio(tallies, metric) })), ...pace];
  const ratioOf = (key: MetricKey): Ratio | undefined =>
    all.find(({ subject, metric }) => metric === key.metric && subject === subjectOf(matchup, key))?.ratio;
  const ratios = new Map(keys.map((key) => [key, ratioOf(key)]));
  const summary = [...summarise(tallies), ...pace.flatMap(({ ratio, ...labels }) => estimateRow(labels, ratio))];
  return { matchup, runs, summary, survival: survivalOf(tallies), ratios };
}

function gapBetween(pair: readonly Measured[], key: MetricKey, comparisons: number): MetricGap {
  const [from, to] = pair.map(({ matchup, ratios }) => ({ matchup, ratio: ratios.get(key) }));
  const [before, after] = [from, to].map(({ ratio }) => estimateOf(ratio));
  const difference = before && after && matchupDifference(from, to, comparisons);
  const subject = subjectOf(to.matchup, key) ?? key.namedSubject ?? '';
  return { subject, metric: key.metric, before, after, difference };
}

/** Each pair reports its lead metric, and then the default metrics that both its matchups have. */
function comparePairs(measured: readonly Measured[], chosenLead: MetricKey | undefined): MatchupComparison {
  const matchups = measured.map(({ matchup }) => matchup);
  const planned = pairUp(matchups).map((pair) => {
    const both = [pair.before, pair.after].map((matchup) => measured[matchups.indexOf(matchup)]);
    const lead = chosenLead ?? DEFAULT_LEADS[pair.across];
    const others = DEFAULT_METRICS.filter(({ side, metric }) => side !== lead.side || metric !== lead.metric);
    return { pair, both, keys: [lead, ...others.filter((key) => both.every(({ ratios }) => ratios.get(key)))] };
  });
  const comparisons = sumOf(planned, ({ keys }) => keys.length);
  const [firstLead] = planned[0].keys;
  return {
    results: measured.map(({ ratios, ...rest }) => ({ ...rest, lead: estimateOf(ratios.get(firstLead)) })),
    pairs: planned.map(({ pair, both, keys }) => ({
      ...pair,
      gaps: keys.map((key) => gapBetween(both, key, comparisons)),
    })),
  };
}

/** Returns a row for each difference, as `--json` and differences.csv give it. Its keys are public. */
export const differenceRows = ({ pairs }: MatchupComparison) =>
  pairs.flatMap(({ before, after, gaps }) =>
    gaps.flatMap(({ subject, metric, difference }) => {
      if (difference === undefined) return [];
      return {
        ...labelOf(after),
        against_scenario: before.scenario,
        against_variant: before.variant,
        against_system: before.system,
        subject,
        metric,
        ...figureOf(difference),
        beyond_noise: difference.beyondNoise,
        runs: after.runs,
      };
    }),
  );

/**
 * Compares the scenarios' matchups on common random numbers: all use the first one's seed, and the most runs that any
 * asks for. `metric` chooses the lead metric. `result` is what `--json` prints.
 */
export async function compareSideBySide(
  simulator: Simulator,
  scenarios: readonly Scenario[],
  { metric }: { metric?: string } = {},
) {
  const requested = allMatchups(scenarios).map(({ matchup }) => matchup);
  if (requested.length < 2) {
    const remedy = 'name a second file, add variants or a second system, or ask for --rulings or --tactics';
    throw new InputError(`there is only one thing to compare: ${remedy}`);
  }
  const runs = requested.reduce((max, matchup) => Math.max(max, matchup.runs), 0);
  const { seed } = requested[0];
  const matchups = requested.map((matchup) => ({ ...matchup, runs, seed }));
  const chosen = metric === undefined ? undefined : metricKeyNamed(matchups, metric);
  const keys = chosen ? [chosen, ...DEFAULT_METRICS] : DEFAULT_METRICS;
  simulator.expectFights(matchups.length * runs);
  const measured = await simulator.map(matchups, (matchup) => measure(simulator, matchup, keys));
  const comparison = comparePairs(measured, chosen);
  const results = measured.map(({ matchup, summary }) => ({ ...labelOf(matchup), runs, seed, summary }));
  return { result: { results, differences: differenceRows(comparison) }, comparison };
}
