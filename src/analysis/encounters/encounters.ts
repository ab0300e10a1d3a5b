import { type Encounter, headcount, sidesOf } from '../../scenario/encounter.js';
import { InputError } from '../../scenario/input-error.js';
import type { Case } from '../../scenario/scenario.js';
import { LIMITS } from '../../schema/fields.js';
import { lookUp, quote, remedy, splitNames } from '../../schema/spelling.js';
import { isUnpractised, NO_PLAN, withPlans } from '../../simulate/expert/plan.js';
import type { Simulator } from '../../simulate/simulator.js';
import type { Tallies } from '../../simulate/tallies.js';
import { wilson } from '../../stats/intervals.js';
import { READERS } from '../../systems/all-readers.js';
import { type Arena, type LineUp, singlesOf } from '../arena.js';
import { mostOfCreature, runsForCrowd } from '../crowds.js';
import { type Grade, gradeOf, WIN_RATES } from '../grades.js';
import { timeoutRateOf, winRateOf } from '../ratios.js';
import { type SummaryRow, summarise } from '../summary.js';
import { areAlike, type Candidate, candidatesOf, type Foe, KINDS, type Kind } from './line-ups.js';
import { pressureAt, pressureOf } from './pressure.js';
import { KindSearch, type Screened } from './search.js';

/** Fights to weigh so many of a creature, and to screen a line-up. */
const TO_WEIGH = 64;
const TO_SCREEN = 256;
const MOST_WEIGHINGS = 3;
/** No line-up is thought of whose guessed pressure is more than so many times the aim. */
const MOST_OVER_AIM = 3;
/** A fight that runs out of rounds so often has no grade to speak of. */
const STALEMATE = 0.05;
/** A proposal is this many standard errors inside its grade. */
const SURE = 3;

export interface Wish {
  grade: Grade;
  /** Creatures that every line-up must have, as typed. */
  required: readonly string[];
  mostFoes: number;
  /** Caps the scenario's. */
  mostRuns: number;
}

/** A line-up, played on fights that had no part in choosing it. */
export interface Confirmed {
  kind: Kind;
  lineUp: LineUp;
  played: Case;
  runs: number;
  summary: SummaryRow[];
  winRate: number;
  grade: Grade;
  isStalemate: boolean;
}

export interface Proposals {
  /** The party against one of the first creature. */
  sample: Case;
  required: readonly string[];
  /** At most one of each kind. */
  found: Confirmed[];
  /** Only if none was found. */
  nearest?: Confirmed;
  leftOut: readonly string[];
  /** Creatures that were passed over, since the party's fights with one of them run out of rounds. */
  stalling: string[];
}

/** The creatures of `--with`, as the bestiary spells them. */
export function requiredIn({ creatures, leftOut, system }: Arena, { required, mostFoes }: Wish): string[] {
  const names = splitNames(required, [...creatures, ...leftOut]).map((typed) => {
    const name = lookUp(typed, [...creatures, ...leftOut]);
    if (name === undefined)
      throw new InputError(`--with: the bestiary has no ${quote(typed)}. ${remedy(typed, creatures)}`);
    if (leftOut.includes(name))
      throw new InputError(
        `--with: ${quote(name)} has no stats for ${READERS[system].title}. Choose another --system.`,
      );
    return name;
  });
  const distinct = [...new Set(names)];
  if (distinct.length > mostFoes)
    throw new InputError(`--with names ${distinct.length} creatures, and --max-foes allows ${mostFoes}`);
  return distinct;
}

/** An expert who has learnt nothing plays sensibly, and takes no time to practise. */
const unpractised = (encounter: Encounter): Encounter => withPlans(encounter, [NO_PLAN, NO_PLAN]);

/** Whether the scenario's own runs, on any other seed, would all but surely give this grade too. */
function isSurely(grade: Grade, { winRate, runs, played, isStalemate }: Confirmed): boolean {
  const { low, high } = wilson(winRate, 1 / (1 / runs + 1 / played.runs), SURE);
  return !isStalemate && gradeOf(low) === grade && gradeOf(high) === grade;
}

export async function propose(pool: Simulator, arena: Arena, wish: Wish): Promise<Proposals> {
  const { creatures, leftOut, stage } = arena;
  const required = requiredIn(arena, wish);
  const singles = singlesOf(arena);
  const [sample] = singles;
  const mostBodies = LIMITS.combatants - headcount(sidesOf(sample.encounter)[0].members);
  const runs = Math.min(sample.runs, wish.mostRuns);
  const { low, high } = WIN_RATES[wish.grade];
  const aim = pressureAt((low + high) / 2);

  // Rough fights are numbered after those that confirm, which `run` with the same seed plays too.
  const roughly = ({ encounter, seed }: Case, fights: number): Promise<Tallies> =>
    pool.simulate({ encounter: unpractised(encounter), seed }, runsForCrowd(encounter, fights).usual, {
      ledger: false,
      first: runs + 1,
    });

  async function weigh(single: Case, at: number): Promise<Foe & { stalls: boolean }> {
    const creature = creatures[at];
    const bodies = headcount(sidesOf(single.encounter)[1].members);
    const first = await roughly(single, TO_WEIGH);
    const alone = pressureOf(first);
    const stalls = timeoutRateOf(first) >= 0.5;
    const most = stalls ? 1 : Math.min(wish.mostFoes, mostOfCreature(single.encounter));
    const eachAmong = new Map([[1, alone]]);
    let each = alone;
    while (eachAmong.size < MOST_WEIGHINGS) {
      const count = Math.max(1, Math.min(most, Math.round(aim / each)));
      if (eachAmong.has(count)) break;
      each = pressureOf(await roughly(stage([[creature, count]]), TO_WEIGH)) / count;
      eachAmong.set(count, each);
    }
    return { creature, alone, each, bodies, most, stalls: stalls && !required.includes(creature) };
  }

  async function screen(candidate: Candidate): Promise<Screened> {
    const tallies = await roughly(stage(candidate.lineUp), TO_SCREEN);
    return { candidate, pressure: pressureOf(tallies), isStalemate: timeoutRateOf(tallies) >= STALEMATE };
  }

  async function confirm({ kind, lineUp }: Candidate): Promise<Confirmed & { pressure: number }> {
    const played = stage(lineUp);
    const tallies = await pool.simulate(played, runsForCrowd(played.encounter, runs).most);
    const winRate = winRateOf(tallies);
    return {
      kind,
      lineUp,
      played,
      runs: tallies.runs,
      summary: summarise(tallies),
      winRate,
      grade: gradeOf(winRate),
      isStalemate: timeoutRateOf(tallies) >= STALEMATE,
      pressure: pressureOf(tallies),
    };
  }

  const foes = await pool.map(singles, weigh);
  const candidates = candidatesOf(
    foes.filter(({ stalls }) => !stalls),
    { required, mostFoes: wish.mostFoes, mostBodies, mostPressure: MOST_OVER_AIM * aim },
  );
  const fits = (pressure: number): boolean =>
    (high === 1 || pressure >= pressureAt(high)) && (low === 0 || pressure <= pressureAt(low));
  const searches = KINDS.map(
    (kind) =>
      new KindSearch(
        candidates.filter((each) => each.kind === kind),
        aim,
        fits,
      ),
  );
  const found = new Map<KindSearch, Confirmed>();
  const missed: (Confirmed & { pressure: number })[] = [];
  const latest = new Map<KindSearch, LineUp>();

  // The kinds take a step each at once, and choose in a fixed order, so that the number of workers never shows.
  for (let open = searches; open.length > 0; ) {
    const steps = open.flatMap((search) => {
      latest.delete(search);
      const step = search.next(new Set([...latest.values()].flat().map(([creature]) => creature)));
      if (step === undefined) return [];
      latest.set(search, ('screen' in step ? step.screen : step.confirm.candidate).lineUp);
      return [{ search, step }];
    });
    const failures = await pool.map(steps, async ({ search, step }) => {
      if ('screen' in step) search.learn(await screen(step.screen));
      else {
        const result = await confirm(step.confirm.candidate);
        if (isSurely(wish.grade, result)) found.set(search, result);
        else {
          search.reject(step.confirm, isUnpractised(result.played.encounter) ? result.pressure : undefined);
          return [result];
        }
      }
      return [];
    });
    missed.push(...failures.flat());
    open = steps.map(({ search }) => search).filter((search) => !found.has(search));
  }

  const stalling = foes.filter(({ stalls }) => stalls).map(({ creature }) => creature);
  const about = { sample, required, leftOut, stalling };
  const distinct: Confirmed[] = [];
  for (const each of searches.flatMap((search) => found.get(search) ?? []))
    if (!distinct.some(({ lineUp }) => areAlike(lineUp, each.lineUp))) distinct.push(each);
  if (distinct.length > 0) return { ...about, found: distinct };
  const [closest] = searches
    .flatMap((search) => (search.nearest ? { ...search.nearest, miss: search.miss(search.nearest.pressure) } : []))
    .sort((one, other) => one.miss - other.miss);
  if (closest) missed.push(await confirm(closest.candidate));
  const off = ({ pressure }: { pressure: number }): number => Math.abs(Math.log(pressure / aim));
  const [nearest] = missed.filter(({ isStalemate }) => !isStalemate).sort((one, other) => off(one) - off(other));
  return nearest && isSurely(wish.grade, nearest) ? { ...about, found: [nearest] } : { ...about, found: [], nearest };
}
