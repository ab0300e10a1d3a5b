/** A routine is several different attacks in one action, such as two claws and a bite. */

import { Forecast } from '../rules/forecast.js';
import type { RoutineStep } from '../setup/fight-setup.js';
import type { RoutineAction, Weapon } from '../state/combatant.js';

/** Resolves a routine's steps to the weapons that its owner has. Returns null if that leaves it no attack. */
export function routineActions<W extends Weapon>(
  routine: readonly RoutineStep[],
  weapons: readonly W[],
): RoutineAction<W>[] | null {
  const steps = routine
    .map(({ weapons: indexes, ability }) => ({
      ability,
      isOutOfReach: false,
      weapons: indexes.flatMap((wanted) => weapons.filter(({ index }) => index === wanted)),
    }))
    .filter((step) => step.ability >= 0 || step.weapons.length > 0);
  return steps.some((step) => step.ability < 0) ? steps : null;
}

const reachOf = ({ weapons }: RoutineAction): number => Math.max(...weapons.map(({ reach }) => reach));

/**
 * Returns the routine as it is, and again for each greater distance from which at least two of its steps can be made.
 * A routine reaches only as far as all the attacks that it counts on, so each of these is offered by itself.
 */
export function routineAtEachReach<W extends Weapon>(steps: readonly RoutineAction<W>[]): RoutineAction<W>[][] {
  const reaches = [...new Set(steps.filter(({ ability }) => ability < 0).map(reachOf))].sort((a, b) => a - b);
  const fromAfar = reaches
    .map((reach) => steps.map((step) => ({ ...step, isOutOfReach: step.ability < 0 && reachOf(step) < reach })))
    .filter((version, index) => index === 0 || version.filter(({ isOutOfReach }) => !isOutOfReach).length > 1);
  const shorter = new Set(steps.flatMap(({ weapons }) => weapons.map(({ reach }) => reach)));
  return [...fromAfar, ...[...shorter].filter((reach) => reach < reaches[0]).map((reach) => upClose(steps, reach))];
}

/** In `javelin or axe`, the axe is of use only to one who comes closer than the javelin needs. */
const upClose = <W extends Weapon>(steps: readonly RoutineAction<W>[], maxReach: number): RoutineAction<W>[] =>
  steps.map((step) => {
    const weapons = step.weapons.filter(({ reach }) => reach <= maxReach);
    return { ...step, weapons: weapons.length > 0 ? weapons : step.weapons };
  });

/** Returns the fields with which a routine is offered as a weapon. */
export function routineAsWeapon(steps: readonly RoutineAction[]) {
  const attacks = steps.filter(({ ability }) => ability < 0);
  return {
    name: attacks.map(({ weapons }) => weapons.map(({ name }) => name).join(' or ')).join(', '),
    attacks: attacks.length,
    reach: Math.min(...attacks.filter(({ isOutOfReach }) => !isOutOfReach).map(reachOf)),
    tags: [...new Set(attacks.flatMap(({ weapons }) => weapons.flatMap(({ tags }) => tags)))],
    condition: null,
  };
}

/**
 * Returns true if a step may depend on what earlier ones set off, such as a hold: it is an ability, or has a condition.
 */
export function dependsOnEarlierSteps({ ability, weapons }: RoutineAction): boolean {
  for (let index = 0; index < weapons.length; index++) if (weapons[index].condition !== null) return true;
  return ability >= 0;
}

/**
 * Forecasts a routine as the average of its attacks. The objects form a trie, keyed by each attack's forecast in turn,
 * so that each combination is computed once.
 */
export class RoutineForecast {
  private readonly longer = new Map<Forecast | null, RoutineForecast>();
  private average: Forecast | null = null;

  constructor(private readonly parts: readonly (Forecast | null)[] = []) {}

  /** Returns the routine with one more attack. Null stands for an attack that cannot be made. */
  with(part: Forecast | null): RoutineForecast {
    const known = this.longer.get(part);
    if (known !== undefined) return known;
    const next = new RoutineForecast([...this.parts, part]);
    this.longer.set(part, next);
    return next;
  }

  forecast(fight: { nextForecastId(): number }): Forecast {
    this.average ??= averageForecast(fight.nextForecastId(), this.parts);
    return this.average;
  }
}

function averageForecast(id: number, parts: readonly (Forecast | null)[]): Forecast {
  const possible = parts.filter((part) => part !== null);
  const hitChance = possible.reduce((sum, part) => sum + part.hitChance, 0) / parts.length;
  const outcomes = possible.flatMap(({ meanHealing, damages, probabilities }) => [
    [-meanHealing, 1 / parts.length] as const,
    ...damages.map((damage, index) => [damage, probabilities[index] / parts.length] as const),
  ]);
  return new Forecast(id, hitChance, outcomes);
}
