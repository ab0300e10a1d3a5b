import type { Step, Weapon } from './combatant.js';
import { Forecast } from './forecast.js';
import type { RoutineStep } from './matchup.js';

/** What a routine is made of, among the weapons that its owner has. Null if that leaves it no attack. */
export function stepsOf<W extends Weapon>(routine: readonly RoutineStep[], weapons: readonly W[]): Step<W>[] | null {
  const steps = routine
    .map(({ weapons: places, ability }) => ({
      ability,
      weapons: places.flatMap((place) => weapons.filter(({ index }) => index === place)),
    }))
    .filter((step) => step.ability >= 0 || step.weapons.length > 0);
  return steps.some((step) => step.ability < 0) ? steps : null;
}

/** What a routine has as a way to attack: it reaches as far as all of its attacks do, and has all of their tags. */
export function routineAsWeapon(steps: readonly Step[]) {
  const attacks = steps.filter(({ ability }) => ability < 0);
  return {
    name: attacks.map(({ weapons }) => weapons.map(({ name }) => name).join(' or ')).join(', '),
    attacks: attacks.length,
    reach: Math.min(...attacks.map(({ weapons }) => Math.max(...weapons.map(({ reach }) => reach)))),
    tags: [...new Set(attacks.flatMap(({ weapons }) => weapons.flatMap(({ tags }) => tags)))],
    condition: null,
  };
}

/** Whether a step may hang on what earlier ones set off, such as a hold: it is an ability, or has a condition. */
export function looksBack({ ability, weapons }: Step): boolean {
  for (let at = 0; at < weapons.length; at++) if (weapons[at].condition !== null) return true;
  return ability >= 0;
}

/** The share of the attacks of one action with `weapon` that are made with the one at `index`. */
export function shareMadeWith({ index: own, steps }: Weapon, index: number): number {
  if (steps === null) return Number(own === index);
  let made = 0;
  let all = 0;
  for (let at = 0; at < steps.length; at++) {
    const { weapons } = steps[at];
    for (let each = 0; each < weapons.length; each++) if (weapons[each].index === index) made += 1 / weapons.length;
    if (weapons.length > 0) all++;
  }
  return made / all;
}

/** A routine is forecast as so many average attacks. Each mixture is worked out once, and found again attack by attack. */
export class Mixture {
  private readonly longer = new Map<Forecast | null, Mixture>();
  private average: Forecast | null = null;

  constructor(private readonly parts: readonly (Forecast | null)[] = []) {}

  /** Null is an attack that cannot be made. */
  with(part: Forecast | null): Mixture {
    const known = this.longer.get(part);
    if (known !== undefined) return known;
    const mixture = new Mixture([...this.parts, part]);
    this.longer.set(part, mixture);
    return mixture;
  }

  forecast(fight: { nextForecastId(): number }): Forecast {
    const { parts } = this;
    this.average ??= new Forecast(
      fight.nextForecastId(),
      parts.reduce((sum, part) => sum + (part?.hits ?? 0), 0) / parts.length,
      parts.flatMap((part): [number, number][] =>
        part === null
          ? []
          : [
              [-part.heals, 1 / parts.length],
              ...part.damages.map((damage, at): [number, number] => [damage, part.chances[at] / parts.length]),
            ],
      ),
    );
    return this.average;
  }
}
