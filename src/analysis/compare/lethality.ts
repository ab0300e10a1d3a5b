import { Outcome } from '../../engine/fight.js';
import { AbilityCount, abilityRow, Count } from '../../engine/ledger.js';
import type { Side } from '../../engine/matchup.js';
import { meanStartHp } from '../../engine/rolled-hp.js';
import { regulars, sidesOf } from '../../scenario/encounter.js';
import { ledgerStart, lengthCell, SideSum, StepSum, Sum, sideSums, stepSums } from '../../simulate/sums.js';
import type { Tallies } from '../../simulate/tallies.js';
import { type Ratio, total } from '../../stats/blocks.js';
import { chance, type Estimate } from '../../stats/intervals.js';
import { counterCells, perCombatant, ratio } from '../ratios.js';
import { lengthWeights } from '../summary.js';

/** Measures of how fast a side is worn down, which mean the same in every system. */

export const PACE_METRICS = ['hp_lost_per_round_share', 'attacks_to_fell', 'one_blow_rate'] as const;

/**
 * Attacks over falls would charge the attacks on every survivor to the few who fell. So a survivor's wounds count
 * as a part of a fall: their share of its HP and of the overkill that a last blow wastes.
 */
function attacksToFell(tallies: Tallies, own: Side, foes: Side): Ratio {
  const { encounter } = tallies;
  const strikes = foes.members.flatMap((member) =>
    member.sheet.abilities.map((_, index) => ledgerStart(encounter) + abilityRow(member, index) + AbilityCount.Strikes),
  );
  const ofFoes = (counter: Count): number[] => counterCells(encounter, foes.members, counter);
  const sumOf = (cells: readonly number[]): number => total(tallies.blocks(...cells));
  const attacks = [...ofFoes(Count.Attacks), ...strikes];
  const whole = ratio(tallies, 'tries', attacks, counterCells(encounter, own.members, Count.Falls));
  const falls = total(whole.bottom);
  const dealt = sumOf(ofFoes(Count.Dealt));
  if (dealt === 0) return whole;
  // A last blow wastes from none of itself to all but a point, which few falls or none do not narrow down.
  const spare = Math.max(0, dealt / Math.max(1, sumOf([...ofFoes(Count.Hits), ...strikes])) - 1);
  const overkill = falls > 0 ? sumOf(ofFoes(Count.Overkill)) / falls : spare / 2;
  const slack = Math.max(overkill, spare) / Math.sqrt(Math.max(1, falls));
  let doubt = 0;
  for (const member of regulars(own)) {
    const life = meanStartHp(member) + overkill;
    const parts = tallies.blocks(...counterCells(encounter, [member], Count.Wounds)).map((wounds) => wounds / life);
    for (const [block, part] of parts.entries()) whole.bottom[block] += part;
    doubt += (total(parts) * slack) / life;
  }
  return { ...whole, doubt: doubt && doubt / total(whole.bottom) };
}

/** Empty for an adventure, in which hazards and rests would blur them. */
export function paceOf(tallies: Tallies, side: number): [metric: string, ratio: Ratio][] {
  const { encounter } = tallies;
  if (encounter.kind !== 'fight') return [];
  const [own, foes] = [sidesOf(encounter)[side], sidesOf(encounter)[1 - side]];
  const hpAtStart = total(tallies.blocks(sideSums(side) + SideSum.HpAtStart)) / tallies.runs;
  const lostByRound = ratio(tallies, 'share', [sideSums(side) + SideSum.HpLost], [Sum.Rounds]);
  const ratios = [
    { ...lostByRound, bottom: lostByRound.bottom.map((rounds) => rounds * hpAtStart) },
    attacksToFell(tallies, own, foes),
    perCombatant(tallies, regulars(own), Count.FallsToOneBlow),
  ];
  return PACE_METRICS.map((metric, at) => [metric, ratios[at]]);
}

/** The chance that the first side is not yet beaten after a round of a fight, or a step of an adventure. */
export interface SurvivalRow extends Estimate {
  round: number | null;
  step: string | null;
  /** The share of runs that last longer than this. */
  ongoing: number;
}

export function survivalOf(tallies: Tallies): SurvivalRow[] {
  const { encounter, runs, lengths } = tallies;
  let beaten = 0;
  const after = (fallen: number): Estimate => {
    beaten += fallen;
    return chance(1 - beaten / runs, runs);
  };
  if (encounter.kind === 'adventure') {
    return encounter.steps.map(({ name }, step) => {
      const figure = after(total(tallies.blocks(stepSums(step) + StepSum.EndedHere)));
      return { round: null, step: name, ...figure, ongoing: figure.value };
    });
  }
  const weights = lengthWeights(tallies);
  let ended = 0;
  return Array.from({ length: weights.findLastIndex((fights) => fights > 0) }, (_, before) => {
    const round = before + 1;
    ended += weights[round];
    const lost = lengths[lengthCell(round, Outcome.SecondWins)] + lengths[lengthCell(round, Outcome.Draw)];
    return { round, step: null, ...after(lost), ongoing: 1 - ended / runs };
  });
}
