import { formatDice } from '../../dice/notation.js';
import type { LastingEffectSummary } from '../../engine/system/system-reader.js';
import { EffectKind, type SheetWithAbilities, type StateSpec, TargetKind } from './ability-spec.js';

const AFFECTED_SIDE: Readonly<Record<TargetKind, LastingEffectSummary['reaches']>> = {
  [TargetKind.Self]: 'self',
  [TargetKind.Other]: 'foes',
  [TargetKind.Foes]: 'foes',
  [TargetKind.Allies]: 'allies',
  [TargetKind.Fallen]: 'allies',
  [TargetKind.FallenFoes]: 'foes',
  [TargetKind.Everyone]: 'everyone',
};

/** Returns the states that a sheet's abilities can give, including follow-up states. */
export const statesOf = ({ abilities }: SheetWithAbilities): StateSpec[] =>
  abilities.flatMap(({ forms }) =>
    forms[0].effects.flatMap(({ state, followUp }) => [state ?? [], followUp ?? []].flat()),
  );

/** Summarises the lasting effects of each ability at its highest potency, grouped by whom they affect. */
export const summariseLastingEffects = ({ abilities }: SheetWithAbilities): LastingEffectSummary[] =>
  abilities.flatMap(({ name, targetKind, forms, barred }) => {
    const bySide = new Map<LastingEffectSummary['reaches'], Map<string, string>>();
    for (const { kind, stat, amount, rounds, onSelf } of forms[forms.length - 1].effects) {
      // States are skipped, because a state is the same whichever ability gives it.
      if (rounds === 0 || barred || kind === EffectKind.State) continue;
      const reaches = onSelf ? 'self' : AFFECTED_SIDE[targetKind];
      const strengths = bySide.get(reaches) ?? new Map<string, string>();
      const key = `${kind} ${stat}`;
      bySide.set(reaches, strengths.set(key, `${strengths.get(key) ?? ''} ${formatDice(amount)} for ${rounds}`));
    }
    return [...bySide].map(([reaches, strengths]) => ({ name, reaches, strengths }));
  });

/** Returns true if this creature can make a weapon's tags or governing stat matter, and not only its numbers. */
export const distinguishesWeapons = ({ defences, abilities }: SheetWithAbilities): boolean =>
  defences.length > 0 ||
  abilities.some(
    ({ condition, forms }) =>
      condition !== null ||
      forms[0].effects.some(
        (effect) => effect.condition !== null || effect.state !== null || effect.kind === EffectKind.Drain,
      ),
  );
