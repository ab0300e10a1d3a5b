/**
 * Searches a bestiary for line-ups of a given grade, using pressure as a surrogate model (see pressure.ts).
 * 1. Rate each creature's pressure, by fixed-point iteration on its count.
 * 2. List candidate line-ups, predicting each one's pressure as the sum of its members'.
 * 3. For each kind of line-up, screen the most promising candidates on a few fights (`LineUpSearch`).
 * 4. Confirm the best on separate fights, and accept it only if its whole interval has the grade.
 */

import { type Encounter, headcount, sidesOf } from '../../scenario/encounter.js';
import { InputError } from '../../scenario/input-error.js';
import type { Matchup } from '../../scenario/scenario.js';
import { LIMITS } from '../../schema/fields.js';
import { lookUpName, quote, splitNames, suggestFix } from '../../schema/spelling.js';
import type { Simulator } from '../../simulate/simulator.js';
import type { Tallies } from '../../simulate/tally/tallies.js';
import { EMPTY_PLAN, needsTraining, withPlans } from '../../simulate/training/plan.js';
import { wilsonInterval } from '../../stats/intervals.js';
import { READERS } from '../../systems/all-readers.js';
import { type Arena, type LineUp, singleFoeMatchups } from '../arena/arena.js';
import { GRADE_WIN_RATES, type Grade, gradeOf } from '../metrics/grades.js';
import { timeoutRateOf, winRateOf } from '../metrics/ratios.js';
import { type SummaryRow, summarise } from '../metrics/summary.js';
import { crowdBudget, maxFoeCount } from '../search/crowd-budget.js';
import { LineUpSearch, type ScreenedLineUp } from './line-up-search.js';
import {
  areNearlySame,
  candidateLineUps,
  LINE_UP_KINDS,
  type LineUpCandidate,
  type LineUpKind,
  type RatedFoe,
} from './line-ups.js';
import { pressureAt, pressureOf } from './pressure.js';

const RATING_RUNS = 64;
const SCREENING_RUNS = 256;
const MAX_RATING_STEPS = 3;
/** A line-up stops growing once its predicted pressure exceeds the target by this factor. */
const MAX_PRESSURE_FACTOR = 3;
/** A line-up that times out at least this often is a stalemate, and is never proposed. */
const STALEMATE_TIMEOUT_RATE = 0.05;
/** A proposal's win rate must be this many standard errors inside its grade. */
const CONFIRMATION_Z = 3;

export interface EncounterRequest {
  grade: Grade;
  /** The creatures that every line-up must include, as the user wrote them. */
  required: readonly string[];
  maxFoes: number;
  /** Caps the scenario's runs. */
  maxRuns: number;
}

/** A line-up's results on fights that were not used to choose it. */
export interface ConfirmedLineUp {
  kind: LineUpKind;
  lineUp: LineUp;
  matchup: Matchup;
  runs: number;
  summary: SummaryRow[];
  winRate: number;
  grade: Grade;
  isStalemate: boolean;
}

export interface EncounterProposals {
  /** The party against one of the first creature, for the report's labels and settings. */
  sampleMatchup: Matchup;
  required: readonly string[];
  /** At most one line-up of each kind. */
  found: ConfirmedLineUp[];
  /** The nearest miss. Set only if `found` is empty. */
  nearest?: ConfirmedLineUp;
  leftOut: readonly string[];
  /** The creatures that were skipped because the party's fights against just one of them mostly time out. */
  stalling: string[];
}

/** Resolves the names given to `--with` to the bestiary's spelling. */
export function resolveRequired(
  { creatures, leftOut, system }: Arena,
  { required, maxFoes }: EncounterRequest,
): string[] {
  const names = splitNames(required, [...creatures, ...leftOut]).map((text) => {
    const name = lookUpName(text, [...creatures, ...leftOut]);
    if (name === undefined)
      throw new InputError(`--with: the bestiary has no ${quote(text)}. ${suggestFix(text, creatures)}`);
    if (leftOut.includes(name))
      throw new InputError(
        `--with: ${quote(name)} has no stats for ${READERS[system].title}. Choose another --system.`,
      );
    return name;
  });
  const distinct = [...new Set(names)];
  if (distinct.length > maxFoes)
    throw new InputError(`--with names ${distinct.length} creatures, and --max-foes allows ${maxFoes}`);
  return distinct;
}

/** An expert with an empty plan plays sensibly, which saves the cost of training. */
const withoutTraining = (encounter: Encounter): Encounter => withPlans(encounter, [EMPTY_PLAN, EMPTY_PLAN]);

/** Returns true if running the scenario on another seed would almost certainly give this grade too. */
function isReliablyGraded(grade: Grade, { winRate, runs, matchup, isStalemate }: ConfirmedLineUp): boolean {
  const { low, high } = wilsonInterval(winRate, 1 / (1 / runs + 1 / matchup.runs), CONFIRMATION_Z);
  return !isStalemate && gradeOf(low) === grade && gradeOf(high) === grade;
}

export async function proposeEncounters(
  pool: Simulator,
  arena: Arena,
  request: EncounterRequest,
): Promise<EncounterProposals> {
  const { creatures, leftOut, matchupAgainst } = arena;
  const required = resolveRequired(arena, request);
  const singles = singleFoeMatchups(arena);
  const [sampleMatchup] = singles;
  const maxCombatants = LIMITS.combatants - headcount(sidesOf(sampleMatchup.encounter)[0].members);
  const runs = Math.min(sampleMatchup.runs, request.maxRuns);
  const { low, high } = GRADE_WIN_RATES[request.grade];
  const target = pressureAt((low + high) / 2);

  // Confirmation uses fights 1 to `runs`, so that it matches `run` on the same seed. Rough fights come after those.
  const simulateRoughly = ({ encounter, seed }: Matchup, fights: number): Promise<Tallies> =>
    pool.simulate({ encounter: withoutTraining(encounter), seed }, crowdBudget(encounter, fights).initial, {
      counters: false,
      first: runs + 1,
    });

  async function rateFoe(single: Matchup, index: number): Promise<RatedFoe & { stalls: boolean }> {
    const creature = creatures[index];
    const combatants = headcount(sidesOf(single.encounter)[1].members);
    const first = await simulateRoughly(single, RATING_RUNS);
    const pressureAlone = pressureOf(first);
    const stalls = timeoutRateOf(first) >= 0.5;
    const maxCount = stalls ? 1 : Math.min(request.maxFoes, maxFoeCount(single.encounter));
    const pressureByCount = new Map([[1, pressureAlone]]);
    let pressureEach = pressureAlone;
    while (pressureByCount.size < MAX_RATING_STEPS) {
      const count = Math.max(1, Math.min(maxCount, Math.round(target / pressureEach)));
      if (pressureByCount.has(count)) break;
      pressureEach = pressureOf(await simulateRoughly(matchupAgainst([[creature, count]]), RATING_RUNS)) / count;
      pressureByCount.set(count, pressureEach);
    }
    return {
      creature,
      pressureAlone,
      each: pressureEach,
      combatants,
      maxCount,
      stalls: stalls && !required.includes(creature),
    };
  }

  async function screen(candidate: LineUpCandidate): Promise<ScreenedLineUp> {
    const tallies = await simulateRoughly(matchupAgainst(candidate.lineUp), SCREENING_RUNS);
    return { candidate, pressure: pressureOf(tallies), isStalemate: timeoutRateOf(tallies) >= STALEMATE_TIMEOUT_RATE };
  }

  async function confirm({ kind, lineUp }: LineUpCandidate): Promise<ConfirmedLineUp & { pressure: number }> {
    const matchup = matchupAgainst(lineUp);
    const tallies = await pool.simulate(matchup, crowdBudget(matchup.encounter, runs).max);
    const winRate = winRateOf(tallies);
    return {
      kind,
      lineUp,
      matchup,
      runs: tallies.runs,
      summary: summarise(tallies),
      winRate,
      grade: gradeOf(winRate),
      isStalemate: timeoutRateOf(tallies) >= STALEMATE_TIMEOUT_RATE,
      pressure: pressureOf(tallies),
    };
  }

  const foes = await pool.map(singles, rateFoe);
  const candidates = candidateLineUps(
    foes.filter(({ stalls }) => !stalls),
    { required, maxFoes: request.maxFoes, maxCombatants, maxPressure: MAX_PRESSURE_FACTOR * target },
  );
  const fits = (pressure: number): boolean =>
    (high === 1 || pressure >= pressureAt(high)) && (low === 0 || pressure <= pressureAt(low));
  const searches = LINE_UP_KINDS.map(
    (kind) =>
      new LineUpSearch(
        candidates.filter((candidate) => candidate.kind === kind),
        target,
        fits,
      ),
  );
  const found = new Map<LineUpSearch, ConfirmedLineUp>();
  const missed: (ConfirmedLineUp & { pressure: number })[] = [];
  const latest = new Map<LineUpSearch, LineUp>();

  // All searches advance in lockstep and choose in a fixed order, so the result is the same for any number of workers.
  for (let active = searches; active.length > 0; ) {
    const steps = active.flatMap((search) => {
      latest.delete(search);
      const step = search.next(new Set([...latest.values()].flat().map(([creature]) => creature)));
      if (step === undefined) return [];
      latest.set(search, ('screen' in step ? step.screen : step.confirm.candidate).lineUp);
      return [{ search, step }];
    });
    const failures = await pool.map(steps, async ({ search, step }) => {
      if ('screen' in step) search.record(await screen(step.screen));
      else {
        const result = await confirm(step.confirm.candidate);
        if (isReliablyGraded(request.grade, result)) found.set(search, result);
        else {
          search.reject(step.confirm, needsTraining(result.matchup.encounter) ? result.pressure : undefined);
          return [result];
        }
      }
      return [];
    });
    missed.push(...failures.flat());
    active = steps.map(({ search }) => search).filter((search) => !found.has(search));
  }

  const stalling = foes.filter(({ stalls }) => stalls).map(({ creature }) => creature);
  const common = { sampleMatchup, required, leftOut, stalling };
  const distinct: ConfirmedLineUp[] = [];
  for (const proposal of searches.flatMap((search) => found.get(search) ?? []))
    if (!distinct.some(({ lineUp }) => areNearlySame(lineUp, proposal.lineUp))) distinct.push(proposal);
  if (distinct.length > 0) return { ...common, found: distinct };
  const [closest] = searches
    .flatMap((search) =>
      search.nearest ? { ...search.nearest, distance: search.distance(search.nearest.pressure) } : [],
    )
    .sort((a, b) => a.distance - b.distance);
  if (closest) missed.push(await confirm(closest.candidate));
  const distance = ({ pressure }: { pressure: number }): number => Math.abs(Math.log(pressure / target));
  const [nearest] = missed.filter(({ isStalemate }) => !isStalemate).sort((a, b) => distance(a) - distance(b));
  return nearest && isReliablyGraded(request.grade, nearest)
    ? { ...common, found: [nearest] }
    : { ...common, found: [], nearest };
}
