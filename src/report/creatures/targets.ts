/** The words for whom an ability affects. */

import { type AbilitySpec, ALL_TARGETS, EffectKind, TargetKind } from '../../abilities/spec/ability-spec.js';
import { TRIGGER_TRAITS } from '../../abilities/spec/traits.js';
import { LIMITS } from '../../schema/limits.js';
import { present } from '../text/format.js';
import { joinWords, numberWord, type SystemTerms } from './grammar.js';
import { byPotency, type Quantity, quantityInWords } from './quantity.js';
import { triggerWords } from './triggers.js';

/** The nouns for each group that the user chooses from. They are null if there is no choice of target. */
const GROUP_NOUNS: Readonly<Record<TargetKind, { singular: string; plural: string } | null>> = {
  [TargetKind.Self]: null,
  [TargetKind.Other]: null,
  [TargetKind.Foes]: { singular: 'foe', plural: 'foes' },
  [TargetKind.Allies]: { singular: 'ally', plural: 'allies' },
  [TargetKind.OtherAllies]: { singular: 'other ally', plural: 'other allies' },
  [TargetKind.Fallen]: { singular: 'downed ally', plural: 'downed allies' },
  [TargetKind.FallenFoes]: { singular: 'downed foe', plural: 'downed foes' },
  [TargetKind.Everyone]: { singular: 'other creature (friend or foe)', plural: 'other creatures (friend or foe)' },
};

/** Returns true if the user picks its targets from a group, such as its foes. */
export const targetsGroup = ({ targetKind }: AbilitySpec): boolean => GROUP_NOUNS[targetKind] !== null;

export const targetsActiveFoe = ({ when, targetKind }: AbilitySpec): boolean =>
  targetKind === TargetKind.Other && TRIGGER_TRAITS[when].otherParty === 'active_foe';

/** An ability that affects the whole group is stored with the largest possible number of targets. */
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
    // "That foe" names someone already, so what narrows it down must be a condition.
    if (targetsActiveFoe(ability) && within) return `${definite}, if ${within},`;
    return joinWords(within || whoClause ? indefinite : definite, within, whoClause);
  }
  const count = targetCount(ability);
  if (count.fixed === Infinity) return joinWords(`every ${nouns.singular}`, within, whoClause);
  const needsWeapon = ability.forms[0].effects.some(({ kind }) => kind === EffectKind.Attack);
  const range = within || (hasSpace && (needsWeapon ? 'in reach' : 'at any range'));
  if (count.fixed === 1) return joinWords(`one ${nouns.singular}`, range, whoClause);
  const several = `each of up to ${quantityInWords(count)} ${nouns.plural}`;
  return joinWords(several, range, whoClause && `(only one ${whoClause})`);
}

/** Says who else is affected: creatures in the area, and the user itself if the ability targets allies. */
export function extraTargetClauses(ability: AbilitySpec): string[] {
  const { targetKind, area, forms } = ability;
  const heals = forms[0].effects.some(({ kind, onSelf }) => kind === EffectKind.Heal && !onSelf);
  return present(
    area >= 0 && ability.areaTargets > 1 && describeArea(ability),
    targetKind === TargetKind.Allies && `it counts as its own ally${heals ? ', as do friends who are down' : ''}`,
    targetKind === TargetKind.OtherAllies && heals && 'friends who are down count as allies',
  );
}

function describeArea(ability: AbilitySpec): string {
  const nouns = GROUP_NOUNS[ability.targetKind];
  const near = ability.area > 0 ? `within ${ability.area} m of` : 'on the same spot as';
  const limit =
    ability.areaTargets < ALL_TARGETS ? `, the nearest first, up to ${numberWord(ability.areaTargets)} in all` : '';
  if (nouns === null) return `allies of ${shortTarget(ability)} ${near} them are caught too${limit}`;
  const centre = targetCount(ability).fixed === 1 ? 'the target' : 'a target';
  return `${nouns.plural} ${near} ${centre} are caught too${limit}${limit && centre === 'a target' ? ' for each' : ''}`;
}
