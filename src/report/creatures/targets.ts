/** The words for whom an ability affects. */

import { type AbilitySpec, EffectKind, TargetKind } from '../../abilities/spec/ability-spec.js';
import { LIMITS } from '../../schema/fields.js';
import { present } from '../text/format.js';
import type { SystemTerms } from './grammar.js';
import { byPotency, type Quantity, quantityInWords } from './quantity.js';
import { triggerWords } from './triggers.js';

/** The nouns for each group that the user chooses from. They are null if there is no choice of target. */
const GROUP_NOUNS: Readonly<Record<TargetKind, { singular: string; plural: string } | null>> = {
  [TargetKind.Self]: null,
  [TargetKind.Other]: null,
  [TargetKind.Foes]: { singular: 'foe', plural: 'foes' },
  [TargetKind.Allies]: { singular: 'ally', plural: 'allies' },
  [TargetKind.Fallen]: { singular: 'downed ally', plural: 'downed allies' },
  [TargetKind.FallenFoes]: { singular: 'downed foe', plural: 'downed foes' },
  [TargetKind.Everyone]: { singular: 'other creature (friend or foe)', plural: 'other creatures (friend or foe)' },
};

export const targetsGroup = ({ targetKind }: AbilitySpec): boolean => GROUP_NOUNS[targetKind] !== null;

export const targetCount = ({ forms }: AbilitySpec): Quantity =>
  byPotency(forms.map(({ targets }) => (targets >= LIMITS.combatants ? Infinity : targets)));

/** Refers to a target that was already named. For a self-only ability, this is the trigger's other creature. */
export const shortTarget = (ability: AbilitySpec): string =>
  targetsGroup(ability) ? 'the target' : triggerWords(ability.when).other.definite;

/** Introduces the target, as in "each of up to three foes within 8 m". The phrase always takes a singular verb. */
export function fullTarget(ability: AbilitySpec, whoClause: string | undefined, { hasSpace }: SystemTerms): string {
  const nouns = GROUP_NOUNS[ability.targetKind];
  const within = ability.range > 0 && `within ${ability.range} m`;
  if (nouns === null) {
    const { definite, indefinite } = triggerWords(ability.when).other;
    return present(within || whoClause ? indefinite : definite, within, whoClause).join(' ');
  }
  const count = targetCount(ability);
  if (count.fixed === Infinity) return present(`every ${nouns.singular}`, within, whoClause).join(' ');
  const range = within || (hasSpace && 'at any range');
  if (count.fixed === 1) return present(`one ${nouns.singular}`, range, whoClause).join(' ');
  const several = `each of up to ${quantityInWords(count)} ${nouns.plural}`;
  return present(several, range, whoClause && `(only one ${whoClause})`).join(' ');
}

/** Says who else is affected: creatures in the area, and the user itself if the ability targets allies. */
export function extraTargetClauses(ability: AbilitySpec): string[] {
  const { targetKind, area, forms } = ability;
  const nouns = GROUP_NOUNS[targetKind];
  const heals = forms[0].effects.some(({ kind, onSelf }) => kind === EffectKind.Heal && !onSelf);
  const others = nouns?.plural ?? `allies of ${shortTarget(ability)}`;
  const centre = nouns ? `${targetCount(ability).fixed === 1 ? 'the' : 'a'} target` : 'them';
  return present(
    area >= 0 && `${others} ${area > 0 ? `within ${area} m of` : 'on the same spot as'} ${centre} are caught too`,
    targetKind === TargetKind.Allies && `it counts as its own ally${heals ? ', as do friends who are down' : ''}`,
  );
}
