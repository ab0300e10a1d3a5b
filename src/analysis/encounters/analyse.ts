/**
 * Searches a bestiary for line-ups of a given grade, using pressure as a surrogate model (see pressure.ts).
 * 1. Rate each creature's pressure (`rateFoe`).
 * 2. List candidate line-ups, predicting each one's pressure as the sum of its members'.
 * 3. For each kind of line-up, screen the most promising candidates on a few fights (`LineUpSearch`).
 * 4. Confirm the best by a sequential test on separate fights, and accept it only if its whole interval has the grade.
 */

import { GRADES } from '../../scenario/grade-scale.js';
import { InputError } from '../../scenario/input-error.js';
import { readFlag } from '../../scenario/read-flag.js';
import type { Matchup } from '../../scenario/scenario.js';
import { readChoice } from '../../schema/fields.js';
import { lookUpName, quote, splitNames, suggestFix } from '../../schema/spelling.js';
import { roomForFoes, runsWithin, THOROUGH_BUDGET } from '../../search/crowd-budget.js';
import { Sample } from '../../search/sample.js';
import { geometricSchedule, sampleUntil } from '../../search/sequential.js';
import { hasManyTimeouts } from '../../search/timeouts.js';
import type { Simulator } from '../../simulate/simulator.js';
import { needsTraining } from '../../simulate/training/plan.js';
import { binomialInterval, wilsonInterval } from '../../stats/intervals.js';
import { mapSequentially, minBy, sumOf } from '../../stats/lists.js';
import { READERS } from '../../systems/all-readers.js';
import { type Arena, type LineUp, singleFoeMatchups } from '../arena/arena.js';
import { type PartyAndFoes, readMaxFoes } from '../arena/party-and-foes.js';
import { gradeOfSummary, isEven } from '../metrics/grades.js';
import { type Difficulty, labelOf, type SummaryRow } from '../metrics/result.js';
import { summarise } from '../metrics/summary.js';
import { goalOf, type LineUpGoal } from './goal.js';
import { LineUpSearch } from './line-up-search.js';
import { areNearlySame, candidateLineUps, type LineUpCandidate, rateFoe } from './line-ups.js';
import { distanceFromTarget, measureRoughly, pressureOf, targetPressure } from './pressure.js';
import { type EncountersResult, LINE_UP_KINDS, type LineUpKind, type LineUpResult, membersYaml } from './result.js';

/** This many fights give each rate to two percentage points, which is enough to grade a fight. */
const DEFAULT_RUNS = 2500;
/** A line-up that is shown has at least this many, which give its rates to about four points. */
const FIRST_CONFIRMING_RUNS = 625;
const SCREENING_RUNS = 256;
const DEFAULT_MAX_FOES = 20;
/** Progress reports assume that this many fights rate a creature, and that this many line-ups are confirmed. */
const FIGHTS_PER_CREATURE = 150;
const CONFIRMED_LINE_UPS = 7;
/** A line-up stops growing once its predicted pressure exceeds the target by this factor. */
const MAX_PRESSURE_FACTOR = 3;
/** A proposal's danger must be this many standard errors inside its grade. */
const CONFIRMATION_Z = 3;

interface EncounterRequest {
  grade: Difficulty;
  /** The creatures that every line-up must include. */
  required: readonly string[];
  maxFoes: number;
  /** This caps the scenario's runs. */
  maxRuns: number;
}

/** A request in one arena. `maxRuns` also allows for the scenario's own runs. */
interface SearchTerms extends EncounterRequest {
  goal: LineUpGoal;
}

/** A line-up's results on fights that were not used to choose it. */
export interface ConfirmedLineUp {
  kind: LineUpKind;
  lineUp: LineUp;
  matchup: Matchup;
  runs: number;
  summary: SummaryRow[];
  /** The rate that the search's goal is a range of. */
  danger: number;
  grade: LineUpResult['grade'];
  pressure: number;
  timesOutTooOften: boolean;
  /** True if running the scenario on another seed would almost certainly give the requested grade. */
  isAccepted: boolean;
  /** True if its runs reached their limit while it was neither accepted nor ruled out. */
  isUnsettled: boolean;
}

export interface EncounterProposals extends EncounterRequest, Pick<EncountersResult, 'tooFewRuns'> {
  goal: LineUpGoal;
  /** The kinds for which the limit on runs kept a promising line-up from being confirmed. */
  unsettledKinds: LineUpKind[];
  /** The party against one of the first creature. The report takes its labels and settings from this. */
  matchup: Matchup;
  /** There is at most one line-up of each kind. */
  found: ConfirmedLineUp[];
  /** The nearest miss, which is set only if `found` is empty. */
  nearest?: ConfirmedLineUp;
  leftOut: string[];
  /** The creatures that were skipped because the party's fight against just one of them is a stalemate. */
  stalemates: string[];
}

/** Resolves the names given to `--with` to the bestiary's spelling. */
function resolveRequired({ creatures, leftOut, system }: Arena, required: readonly string[], maxFoes: number) {
  const names = splitNames(required, [...creatures, ...leftOut]).map((text) => {
    const name = lookUpName(text, [...creatures, ...leftOut]);
    if (name === undefined)
      throw new InputError(`--with: the bestiary has no ${quote(text)}. ${suggestFix(text, creatures)}`);
    if (!leftOut.includes(name)) return name;
    throw new InputError(`--with: ${quote(name)} has no stats for ${READERS[system].title}. Choose another --system.`);
  });
  const distinct = [...new Set(names)];
  if (distinct.length > maxFoes)
    throw new InputError(`--with names ${distinct.length} creatures, and --max-foes allows ${maxFoes}`);
  return distinct;
}

/** Plays the scenario's own fights, so that the figures match `run` on the same seed. */
async function confirmLineUp(
  simulator: Simulator,
  arena: Arena,
  { grade, goal, maxRuns }: SearchTerms,
  { kind, lineUp }: LineUpCandidate,
): Promise<ConfirmedLineUp> {
  const matchup = arena.matchupAgainst(lineUp);
  const sample = new Sample(simulator, matchup);
  async function test(runs: number) {
    const tallies = await sample.growTo(runs);
    const danger = goal.dangerOf(tallies);
    const timesOutTooOften = hasManyTimeouts(tallies.timeoutRate);
    // The interval allows for the sampling error of both this measurement and the user's own run.
    const strict = wilsonInterval(danger, 1 / (1 / runs + 1 / matchup.runs), CONFIRMATION_Z);
    const isAccepted = !timesOutTooOften && goal.low <= strict.low && strict.high <= goal.high;
    const { low, high } = binomialInterval(danger, runs);
    const isRuledOut = timesOutTooOften || high < goal.low || low > goal.high;
    return { runs, danger, timesOutTooOften, isAccepted, isUnsettled: !isAccepted && !isRuledOut };
  }
  const schedule = geometricSchedule(FIRST_CONFIRMING_RUNS, runsWithin(THOROUGH_BUDGET, matchup.encounter, maxRuns), 2);
  const tested = await sampleUntil(schedule, test, ({ isUnsettled }) => !isUnsettled);
  const { tallies } = sample;
  const summary = summarise(tallies);
  return {
    kind,
    lineUp,
    matchup,
    summary,
    grade: grade === 'even' && isEven(tallies.winRate) ? grade : gradeOfSummary({ matchup, summary }),
    pressure: pressureOf(tallies, goal),
    ...tested,
  };
}

/**
 * Runs each search until it has an accepted line-up or gives up, and returns every confirmation. The searches advance
 * in lockstep and choose in a fixed order, so the result is the same for any number of workers.
 */
async function runSearches(simulator: Simulator, arena: Arena, request: SearchTerms, searches: LineUpSearch[]) {
  const confirmations: ConfirmedLineUp[] = [];
  // Each search prefers creatures that are not in the latest line-ups of the others, so that the proposals vary.
  const latest = new Map<LineUpSearch, LineUp>();
  let active = searches;
  while (active.length > 0) {
    const steps = active.flatMap((search) => {
      latest.delete(search);
      const step = search.next(new Set([...latest.values()].flat().map(([creature]) => creature)));
      if (step === undefined) return [];
      latest.set(search, ('screen' in step ? step.screen : step.confirm.candidate).lineUp);
      return [{ search, step }];
    });
    const results = await simulator.map(steps, async ({ search, step }) => {
      if ('screen' in step) {
        const matchup = arena.matchupAgainst(step.screen.lineUp);
        const { pressure, timeoutRate } = await measureRoughly(simulator, matchup, request.goal, SCREENING_RUNS);
        search.record({ candidate: step.screen, pressure, timesOutTooOften: hasManyTimeouts(timeoutRate) });
        return undefined;
      }
      const result = await confirmLineUp(simulator, arena, request, step.confirm.candidate);
      const trainedPressure = needsTraining(result.matchup.encounter) ? result.pressure : undefined;
      if (!result.isAccepted) search.reject(step.confirm, trainedPressure);
      return result;
    });
    confirmations.push(...results.filter((result) => result !== undefined));
    active = steps.filter((_, index) => !results[index]?.isAccepted).map(({ search }) => search);
  }
  return confirmations;
}

/** Returns the accepted line-ups in the order of their kinds, without any that nearly repeats an earlier one. */
function distinctProposals(confirmations: readonly ConfirmedLineUp[]): ConfirmedLineUp[] {
  const distinct: ConfirmedLineUp[] = [];
  for (const kind of LINE_UP_KINDS) {
    const proposal = confirmations.find((result) => result.isAccepted && result.kind === kind);
    if (proposal && !distinct.some(({ lineUp }) => areNearlySame(lineUp, proposal.lineUp))) distinct.push(proposal);
  }
  return distinct;
}

/** Returns the screened line-up that is nearest to the target and has not been confirmed. */
function bestUnconfirmed(searches: readonly LineUpSearch[]): LineUpCandidate | undefined {
  const leaders = searches.flatMap((search) => (search.nearest ? { search, ...search.nearest } : []));
  return minBy(leaders, ({ search, pressure }) => search.distance(pressure))?.candidate;
}

export async function proposeEncounters(
  simulator: Simulator,
  arena: Arena,
  asked: EncounterRequest,
): Promise<EncounterProposals> {
  const { grade, required, maxFoes } = asked;
  const [matchup] = singleFoeMatchups(arena);
  const goal = goalOf(grade, matchup.grades);
  const request = { ...asked, goal, maxRuns: Math.min(asked.maxRuns, matchup.runs) };

  const foes = await simulator.map(arena.creatures, (creature) =>
    rateFoe(simulator, arena, creature, { goal, maxFoes }),
  );
  const usable = foes.filter(({ creature, isStalemate }) => !isStalemate || required.includes(creature));
  const stalemates = foes.filter((foe) => !usable.includes(foe)).map(({ creature }) => creature);
  const maxCombatants = roomForFoes(matchup.encounter);
  const limits = { required, maxFoes, maxCombatants, maxPressure: MAX_PRESSURE_FACTOR * targetPressure(goal) };
  const candidates = candidateLineUps(usable, limits);
  const ofKind = (kind: LineUpKind) => candidates.filter((candidate) => candidate.kind === kind);
  const searches = LINE_UP_KINDS.map((kind) => new LineUpSearch(ofKind(kind), goal));
  const confirmations = await runSearches(simulator, arena, request, searches);
  const proposals = (found: ConfirmedLineUp[]) => {
    const isCutShort = request.maxRuns < DEFAULT_RUNS;
    const unsettledKinds = LINE_UP_KINDS.filter(
      (kind) =>
        isCutShort &&
        !found.some((proposal) => proposal.kind === kind) &&
        confirmations.some((tested) => tested.kind === kind && tested.isUnsettled),
    );
    return {
      ...request,
      matchup,
      leftOut: arena.leftOut,
      stalemates,
      found,
      unsettledKinds,
      tooFewRuns: unsettledKinds.length > 0,
    };
  };
  const accepted = distinctProposals(confirmations);
  if (accepted.length > 0) return proposals(accepted);

  // Nothing has the grade, so the report shows what came nearest. This last confirmation may still be accepted.
  const unconfirmed = bestUnconfirmed(searches);
  if (unconfirmed) confirmations.push(await confirmLineUp(simulator, arena, request, unconfirmed));
  const playable = confirmations.filter(({ timesOutTooOften }) => !timesOutTooOften);
  const nearest = minBy(playable, ({ pressure }) => distanceFromTarget(pressure, goal));
  return nearest?.isAccepted ? proposals([nearest]) : { ...proposals([]), nearest };
}

const lineUpResult = ({ kind, lineUp, grade, runs, summary }: ConfirmedLineUp): LineUpResult => ({
  kind,
  members: Object.fromEntries(lineUp),
  lineUp: membersYaml(lineUp),
  grade,
  runs,
  summary,
});

const encountersResults = (results: readonly EncounterProposals[]): EncountersResult[] =>
  results.map(({ matchup, grade, found, nearest, tooFewRuns, leftOut, stalemates }) => ({
    ...labelOf(matchup),
    seed: matchup.seed,
    grade,
    encounters: found.map(lineUpResult),
    nearest: nearest ? lineUpResult(nearest) : null,
    tooFewRuns,
    leftOut,
    stalemates,
  }));

interface EncountersOptions {
  grade?: string;
  with?: readonly string[];
  maxFoes?: string | number;
}

/** Proposes line-ups of one grade in each arena. */
export async function analyseEncounters(simulator: Simulator, inputs: PartyAndFoes, options: EncountersOptions) {
  const { arenas, partyScenario } = inputs;
  const grade = readFlag('grade', options.grade ?? 'tense', (text) => readChoice(text, [...GRADES, 'even' as const]));
  const maxFoes = readMaxFoes(options.maxFoes ?? DEFAULT_MAX_FOES);
  const maxRuns = partyScenario.maxRuns(DEFAULT_RUNS);
  // Every arena's names are resolved first, so that a bad one is refused before any fight.
  const required = arenas.map((arena) => resolveRequired(arena, options.with ?? [], maxFoes));
  const confirmationRuns = CONFIRMED_LINE_UPS * Math.min(maxRuns, 2 * FIRST_CONFIRMING_RUNS);
  simulator.expectFights(sumOf(arenas, ({ creatures }) => creatures.length * FIGHTS_PER_CREATURE + confirmationRuns));
  const proposals = await mapSequentially(arenas, (arena, index) =>
    proposeEncounters(simulator, arena, { grade, required: required[index], maxFoes, maxRuns }),
  );
  return { result: encountersResults(proposals), proposals };
}
