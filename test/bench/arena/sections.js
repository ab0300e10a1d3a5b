/** The benchmark's sections that measure how well the AI plays. */
import { withPlayLevel } from '../../../dist/scenario/encounters/play-levels.js';
import { WorkerPool } from '../../../dist/simulate/pool.js';
import { previousPlayer, ROOT, report } from '../harness.js';
import { Arena, gainBetween, mean } from './arena.js';
import { EXTRAS } from './extras.js';
import { encounterFor, OPPONENTS } from './match.js';

const points = ({ gain, margin }) => `${gain >= 0 ? '+' : ''}${gain.toFixed(1)} ± ${margin.toFixed(1)} points`;
const withWorst = (result) => `${points(result)}; at worst ${result.worst.toFixed(0)}`;
const percent = (share) => `${(100 * share).toFixed(1)}%`;

async function inArena(previous, work) {
  const arena = new Arena(previous);
  await work(arena).finally(() => arena.close());
}

/** Each round plays fresh fights, and keeps the matches in which the extra seems to cost more than `minLoss`. */
const SCREENING = [
  { fights: 500, minLoss: 0 },
  { fights: 1500, minLoss: 0.015 },
  { fights: 4000, minLoss: 0.03 },
];

/** Gives the matches each kind of extra in turn. Returns those that it harms, the worst first. */
async function harmfulExtras(arena, matches) {
  const kinds = Object.keys(EXTRAS);
  let suspects = matches.map((match, index) => ({ match: { ...match, extra: kinds[index % kinds.length] } }));
  let first = 1;
  for (const { fights, minLoss } of SCREENING) {
    const extended = suspects.map(({ match }) => match);
    const plain = extended.map(({ extra, ...match }) => match);
    const before = await arena.measure(plain, ROOT, fights, { first });
    const after = await arena.measure(extended, ROOT, fights, { first });
    suspects = extended
      .map((match, index) => ({ match, loss: before[index].winRate - after[index].winRate }))
      .filter(({ loss }) => loss > minLoss);
    first += fights;
  }
  return suspects.sort((a, b) => b.loss - a.loss);
}

export const ARENA_SECTIONS = {
  arena: () =>
    inArena(previousPlayer(), async (arena) => {
      const matches = await arena.matches('test', 200);
      const before = await arena.measure(matches, arena.previous, 400);
      const after = await arena.measure(matches, ROOT, 400);
      report('The sensible player against the previous one', withWorst(gainBetween(before, after)), 'above 0');
      for (const kind of Object.keys(OPPONENTS)) {
        const ofKind = (results) => results.filter((_, index) => matches[index].opponent === kind);
        report(`  facing the ${kind}`, withWorst(gainBetween(ofKind(before), ofKind(after))));
      }
      report('  fights that time out', percent(mean(after.map(({ timeoutRate }) => timeoutRate))), 'under 1%');
    }),

  /** What an expert gains is a lower bound on how far the sensible player is from the best play. */
  expert: () =>
    inArena(ROOT, async (arena) => {
      const pool = new WorkerPool(arena.workers.length);
      const [before, after] = [[], []];
      for (const { encounter, side } of (await arena.matches('test', 24)).map(encounterFor)) {
        const resultOf = async (each) => ({
          winRate: (await pool.simulate({ encounter: each, seed: 3 }, 1000)).rateOf(side),
        });
        before.push(await resultOf(encounter));
        after.push(await resultOf(withPlayLevel(encounter, side, 'expert')));
      }
      await pool.close();
      const best = Math.max(...after.map(({ winRate }, index) => 100 * (winRate - before[index].winRate)));
      report(
        'An expert against the sensible player',
        `${points(gainBetween(before, after))}; at most ${best.toFixed(0)}`,
      );
    }),

  /** A side that is given something more should never do worse. */
  extras: () =>
    inArena(ROOT, async (arena) => {
      const matches = await arena.matches('test', 300, ['sensible']);
      const harmful = await harmfulExtras(arena, matches);
      report('Extras that cost a sensible side over 3 points', percent(harmful.length / matches.length), 'under 2%');
      for (const { match, loss } of harmful.slice(0, 3))
        report(`  ${match.extra} in encounter ${match.number}`, `${(100 * loss).toFixed(0)} points`, 'at most 8');
    }),

  rollouts: () =>
    inArena(ROOT, async (arena) => {
      const matches = await arena.matches('test', 40);
      const before = await arena.measure(matches, ROOT, 4);
      const after = await arena.measure(matches, ROOT, 4, { usesRollouts: true });
      report('Moving by rollouts, against the sensible player', points(gainBetween(before, after)));
    }),
};
