import { formatDice } from '../dice/notation.js';
import type { Dose } from '../engine/system-reader.js';
import { Does, type SheetWithAbilities, type StateSpec, Whom } from './spec.js';

const REACHES: Readonly<Record<Whom, Dose['reaches']>> = {
  [Whom.Self]: 'self',
  [Whom.Other]: 'foes',
  [Whom.Foes]: 'foes',
  [Whom.Allies]: 'allies',
  [Whom.Fallen]: 'allies',
  [Whom.FallenFoes]: 'foes',
  [Whom.Everyone]: 'everyone',
};

/** The states that a sheet can give. */
export const statesOf = ({ abilities }: SheetWithAbilities): StateSpec[] =>
  abilities.flatMap(({ forms }) => forms[0].effects.flatMap(({ state, after }) => [state ?? [], after ?? []].flat()));

/** The effects that last, of each ability at its strongest. */
export const dosesOf = ({ abilities }: SheetWithAbilities): Dose[] =>
  abilities.flatMap(({ name, whom, forms, barred }) => {
    const doses = new Map<Dose['reaches'], Map<string, string>>();
    for (const { does, stat, amount, rounds, onSelf } of forms[forms.length - 1].effects) {
      // A state is the same whoever gives it.
      if (rounds === 0 || barred || does === Does.State) continue;
      const reaches = onSelf ? 'self' : REACHES[whom];
      const strengths = doses.get(reaches) ?? new Map<string, string>();
      const kind = `${does} ${stat}`;
      doses.set(reaches, strengths.set(kind, `${strengths.get(kind) ?? ''} ${formatDice(amount)} for ${rounds}`));
    }
    return [...doses].map(([reaches, strengths]) => ({ name, reaches, strengths }));
  });

/** Whether, with this one in a fight, a weapon's tags or the stat that it goes by may count beside its numbers. */
export const tellsWeaponsApart = ({ defences, abilities }: SheetWithAbilities): boolean =>
  defences.length > 0 ||
  abilities.some(
    ({ condition, forms }) =>
      condition !== null ||
      forms[0].effects.some(
        (effect) => effect.condition !== null || effect.state !== null || effect.does === Does.Drain,
      ),
  );
