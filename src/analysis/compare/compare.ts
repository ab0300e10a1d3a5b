import { sidesOf } from '../../scenario/encounter.js';
import { InputError } from '../../scenario/input-error.js';
import { FIGHT, metricsOf } from '../../scenario/metrics.js';
import type { Case } from '../../scenario/scenario.js';
import type { Simulator } from '../../simulate/simulator.js';
import type { Ratio } from '../../stats/blocks.js';
import type { Estimate } from '../../stats/intervals.js';
import { sumOf } from '../../stats/sum-of.js';
import { chooseMetric, encounterWith } from '../chosen-metric.js';
import { type Difference, difference, NO_DIFFERENCE, playAlike } from '../differences.js';
import { ratioOf } from '../ratios.js';
import { estimate, type SummaryRow, summarise } from '../summary.js';
import { PACE_METRICS, paceOf, type SurvivalRow, survivalOf } from './lethality.js';

export interface Contender {
  played: Case;
  runs: number;
  /** The summary of `run`, and the measures of pace. */
  summary: SummaryRow[];
  survival: SurvivalRow[];
  /** Its figure for what the first pair leads with. */
  lead: Estimate | undefined;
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
  /** What the user called the subject. */
  typedSubject?: string;
}

const LETHALITY: readonly Measure[] = [
  ...['death_or_wipe_rate', 'win_rate', 'any_down_rate', 'any_death_rate', 'wipe_rate'].map((metric) => ({
    side: 0,
    metric,
  })),
  { side: null, metric: 'rounds_mean' },
  ...['score_mean', 'hp_lost_share', ...PACE_METRICS].map((metric) => ({ side: 0, metric })),
];

/** Nothing, for the second side of an adventure. */
function subjectOf({ encounter }: Case, { side, member }: Measure): string | undefined {
  if (side === null) return FIGHT;
  const name = sidesOf(encounter).at(side)?.name;
  return name === undefined || member === undefined ? name : `${name}.${member}`;
}

function measureNamed(cases: readonly Case[], typed: string): Measure {
  const encounter = encounterWith(cases, typed);
  const chosen = chooseMetric(encounter, typed);
  const { metric, subject: typedSubject } = chosen;
  if (chosen.of !== 'member') return { side: chosen.of === 'side' ? chosen.side : null, metric, typedSubject };
  const side = sidesOf(encounter).findIndex(({ members }) => members.includes(chosen.member));
  return { side, member: chosen.member.name, metric, typedSubject };
}

/** Each system against the first under the same variant, and each version against the first under the same system. */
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

type Measured = Omit<Contender, 'lead'> & { ratios: ReadonlyMap<Measure, Ratio> };

async function measure(pool: Simulator, played: Case, measures: readonly Measure[]): Promise<Measured> {
  const { encounter, runs } = played;
  const tallies = await pool.simulate(played, runs);
  const pace = sidesOf(encounter).flatMap(({ name: subject }, side) =>
    paceOf(tallies, side).map(([metric, ratio]) => ({ subject, metric, ratio })),
  );
  const ratios = measures.flatMap((each) => {
    const isWanted = ({ subject, metric }: { subject: string; metric: string }): boolean =>
      subject === subjectOf(played, each) && metric === each.metric;
    const metric = metricsOf(encounter).find(isWanted);
    const ratio = metric ? ratioOf(tallies, metric) : pace.find(isWanted)?.ratio;
    return ratio ? [[each, ratio] as const] : [];
  });
  const paceRows = pace.flatMap(({ subject, metric, ratio }) => {
    const figure = estimate(ratio);
    return figure ? [{ subject, metric, ...figure }] : [];
  });
  const summary = [...summarise(tallies), ...paceRows];
  return { played, runs, summary, survival: survivalOf(tallies), ratios: new Map(ratios) };
}

/**
 * Sets cases side by side. All are played on the same fights: the first one's seed, and the most runs that any
 * asks for. `typedMetric` is what to lead with.
 */
export async function compareCases(pool: Simulator, given: readonly Case[], typedMetric?: string): Promise<Comparison> {
  if (given.length < 2) {
    const remedy = 'name a second file, add variants or a second system, or ask for --rulings or --tactics';
    throw new InputError(`there is only one thing to compare: ${remedy}`);
  }
  const runs = given.reduce((most, played) => Math.max(most, played.runs), 0);
  const cases = given.map((played) => ({ ...played, runs, seed: given[0].seed }));
  const chosen = typedMetric === undefined ? undefined : measureNamed(cases, typedMetric);
  const measures = [...(chosen ? [chosen] : []), ...LETHALITY];
  const measured = await pool.map(cases, (played) => measure(pool, played, measures));

  const byCase = new Map(measured.map(({ played, ratios }) => [played, ratios]));
  const ratioFor = (played: Case, each: Measure) => byCase.get(played)?.get(each);
  const figureFor = (played: Case, each: Measure) => {
    const ratio = ratioFor(played, each);
    return ratio && estimate(ratio);
  };
  const planned = pairUp(cases).map((pair) => {
    const lead = chosen ?? LETHALITY[pair.across === 'systems' ? 0 : 1];
    const rest = LETHALITY.filter(({ side, metric }) => side !== lead.side || metric !== lead.metric);
    const shared = rest.filter((each) => ratioFor(pair.before, each) && ratioFor(pair.after, each));
    return { ...pair, shown: [lead, ...shared] };
  });
  const rows = sumOf(planned, ({ shown }) => shown.length);
  const pairs = planned.map(({ shown, ...pair }) => {
    const alike = playAlike(pair.before, pair.after);
    const gaps = shown.map((each): Gap => {
      const [from, to] = [ratioFor(pair.before, each), ratioFor(pair.after, each)];
      const [before, after] = [figureFor(pair.before, each), figureFor(pair.after, each)];
      const subject = subjectOf(pair.after, each) ?? each.typedSubject ?? '';
      const moved = from && to && (alike ? NO_DIFFERENCE : difference(from, to, rows));
      return { subject, metric: each.metric, before, after, difference: before && after && moved };
    });
    return { ...pair, gaps };
  });
  const [lead] = planned[0].shown;
  return {
    contenders: measured.map(({ ratios: _, ...own }) => ({ ...own, lead: figureFor(own.played, lead) })),
    pairs,
  };
}
