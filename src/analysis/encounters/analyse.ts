/**
 * Searches a bestiary for line-ups of a given grade, using pressure as a surrogate model (see pressure.ts).
 * 1. Rate each creature's pressure (`rateFoe`).
 * 2. List candidate line-ups, predicting each one's pressure as the sum of its members'.
 * 3. For each kind of line-up, screen the most promising candidates on a few fights (`LineUpSearch`).
 * 4. Confirm the best on separate fights, and accept it only if its whole interval has the grade.
 */

import { InputError } from '../../scenario/input-error.js';
import { readFlag } from '../../scenario/read-flag.js';
import type { Matchup } from '../../scenario/scenario.js';
import { readChoice, readInteger } from '../../schema/fields.js';
import { lookUpName, quote, splitNames, suggestFix } from '../../schema/spelling.js';
import { roomForFoes, runsWithin, THOROUGH_BUDGET } from '../../search/crowd-budget.js';
import { timesOutTooOftenToPropose } from '../../search/timeouts.js';
import type { Simulator } from '../../simulate/simulator.js';
import { needsTraining } from '../../simulate/training/plan.js';
import { wilsonInterval } from '../../stats/intervals.js';
import { mapSequentially, minBy, sumOf } from '../../stats/lists.js';
import { READERS } from '../../systems/all-readers.js';
import { type Arena, type LineUp, singleFoeMatchups } from '../arena/arena.js';
import { type PartyAndFoes, runsPerMatchup } from '../arena/party-and-foes.js';
import { GRADES, type Grade, gradeOf } from '../metrics/grades.js';
import { labelOf, type SummaryRow } from '../metrics/result.js';
import { summarise } from '../metrics/summary.js';
import { LineUpSearch } from './line-up-search.js';
import { areNearlySame, candidateLineUps, type LineUpCandidate, rateFoe } from './line-ups.js';
import { measureRoughly, pressureOf, targetPressure } from './pressure.js';
import { type EncountersResult, LINE_UP_KINDS, type LineUpKind, type LineUpResult, membersYaml } from './result.js';

/** This many fights give each rate to two percentage points, which is enough to grade a fight. */
const DEFAULT_RUNS = 2500;
const SCREENING_RUNS = 256;
const DEFAULT_MAX_FOES = 20;
const MAX_FOES_LIMIT = 100;
/** Progress reports assume that this many fights rate a creature, and that this many line-ups are confirmed. */
const FIGHTS_PER_CREATURE = 150;
const CONFIRMED_LINE_UPS = 7;
/** A line-up stops growing once its predicted pressure exceeds the target by this factor. */
const MAX_PRESSURE_FACTOR = 3;
/** A proposal's win rate must be this many standard errors inside its grade. */
const CONFIRMATION_Z = 3;

interface EncounterRequest {
  grade: Grade;
  /** The creatures that every line-up must include. */
  required: readonly string[];
  maxFoes: number;
  /** This caps the scenario's runs. */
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
  pressure: number;
  timesOutTooOften: boolean;
  /** True if running the scenario on another seed would almost certainly give the requested grade. */
  isAccepted: boolean;
}

export interface EncounterProposals extends EncounterRequest {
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
  { grade, maxRuns }: EncounterRequest,
  { kind, lineUp }: LineUpCandidate,
): Promise<ConfirmedLineUp> {
  const matchup = arena.matchupAgainst(lineUp);
  const budget = runsWithin(THOROUGH_BUDGET, matchup.encounter, Math.min(matchup.runs, maxRuns));
  const tallies = await simulator.simulate(matchup, budget);
  const { runs, winRate, timeoutRate } = tallies;
  const timesOutTooOften = timesOutTooOftenToPropose(timeoutRate);
  // The interval allows for the sampling error of both this measurement and the user's own run.
  const { low, high } = wilsonInterval(winRate, 1 / (1 / runs + 1 / matchup.runs), CONFIRMATION_Z);
  return {
    kind,
    lineUp,
    matchup,
    runs,
    summary: summarise(tallies),
    winRate,
    grade: gradeOf(winRate),
    pressure: pressureOf(tallies),
    timesOutTooOften,
    isAccepted: !timesOutTooOften && gradeOf(low) === grade && gradeOf(high) === grade,
  };
}

/**
 * Runs each search until it has an accepted line-up or gives up, and returns every confirmation. The searches advance
 * in lockstep and choose in a fixed order, so the result is the same for any number of workers.
 */
async function runSearches(simulator: Simulator, arena: Arena, request: EncounterRequest, searches: LineUpSearch[]) {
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
        const { pressure, timeoutRate } = await measureRoughly(simulator, matchup, SCREENING_RUNS);
        search.record({ candidate: step.screen, pressure, timesOutTooOften: timesOutTooOftenToPropose(timeoutRate) });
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
  request: EncounterRequest,
): Promise<EncounterProposals> {
  const { grade, required, maxFoes } = request;
  const [matchup] = singleFoeMatchups(arena);
  const target = targetPressure(grade);

  const foes = await simulator.map(arena.creatures, (creature) =>
    rateFoe(simulator, arena, creature, { target, maxFoes }),
  );
  const usable = foes.filter(({ creature, isStalemate }) => !isStalemate || required.includes(creature));
  const stalemates = foes.filter((foe) => !usable.includes(foe)).map(({ creature }) => creature);
  const maxCombatants = roomForFoes(matchup.encounter);
  const limits = { required, maxFoes, maxCombatants, maxPressure: MAX_PRESSURE_FACTOR * target };
  const candidates = candidateLineUps(usable, limits);
  const ofKind = (kind: LineUpKind) => candidates.filter((candidate) => candidate.kind === kind);
  const searches = LINE_UP_KINDS.map((kind) => new LineUpSearch(ofKind(kind), grade));
  const confirmations = await runSearches(simulator, arena, request, searches);
  const found = distinctProposals(confirmations);
  const proposals = { ...request, matchup, leftOut: arena.leftOut, stalemates, found };
  if (found.length > 0) return proposals;

  // Nothing has the grade, so the report shows what came nearest. This last confirmation may still be accepted.
  const unconfirmed = bestUnconfirmed(searches);
  if (unconfirmed) confirmations.push(await confirmLineUp(simulator, arena, request, unconfirmed));
  const playable = confirmations.filter(({ timesOutTooOften }) => !timesOutTooOften);
  const nearest = minBy(playable, ({ pressure }) => Math.abs(Math.log(pressure / target)));
  return nearest?.isAccepted ? { ...proposals, found: [nearest] } : { ...proposals, nearest };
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
  results.map(({ matchup, grade, found, nearest, leftOut, stalemates }) => ({
    ...labelOf(matchup),
    seed: matchup.seed,
    grade,
    encounters: found.map(lineUpResult),
    nearest: nearest ? lineUpResult(nearest) : null,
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
  const grade = readFlag('grade', options.grade ?? 'even', (text) => readChoice(text, GRADES));
  const maxFoesText = String(options.maxFoes ?? DEFAULT_MAX_FOES);
  const maxFoes = readFlag('max-foes', maxFoesText, (text) => readInteger(text, 1, MAX_FOES_LIMIT));
  const maxRuns = partyScenario.maxRuns(DEFAULT_RUNS);
  // Every arena's names are resolved first, so that a bad one is refused before any fight.
  const required = arenas.map((arena) => resolveRequired(arena, options.with ?? [], maxFoes));
  const confirmationRuns = CONFIRMED_LINE_UPS * runsPerMatchup(inputs, DEFAULT_RUNS);
  simulator.expectFights(sumOf(arenas, ({ creatures }) => creatures.length * FIGHTS_PER_CREATURE + confirmationRuns));
  const proposals = await mapSequentially(arenas, (arena, index) =>
    proposeEncounters(simulator, arena, { grade, required: required[index], maxFoes, maxRuns }),
  );
  return { result: encountersResults(proposals), proposals };
}
