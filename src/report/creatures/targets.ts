import { type AbilitySpec, EffectKind, TargetKind, Trigger } from '../../abilities/spec/ability-spec.js';
import { LIMITS } from '../../schema/fields.js';
import { formatByPotency, numberWord, type SystemTerms, toSentence } from './grammar.js';

type GroupTarget = Exclude<TargetKind, TargetKind.Self | TargetKind.Other>;

/** The singular and plural noun for each group. */
const GROUP_NOUNS: Readonly<Record<GroupTarget, [string, string]>> = {
  [TargetKind.Foes]: ['foe', 'foes'],
  [TargetKind.Allies]: ['ally', 'allies'],
  [TargetKind.Fallen]: ['downed ally', 'downed allies'],
  [TargetKind.FallenFoes]: ['downed foe', 'downed foes'],
  [TargetKind.Everyone]: ['other creature (friend or foe)', 'other creatures (friend or foe)'],
};

export const isGroup = (kind: TargetKind): kind is GroupTarget => kind !== TargetKind.Self && kind !== TargetKind.Other;

const targetCount = ({ forms }: AbilitySpec): string =>
  formatByPotency(forms.map(({ targets }) => (targets >= LIMITS.combatants ? 'all' : String(targets))));

/** Refers to a target that was already named. For a self-only ability, this is the trigger's other creature. */
export function shortTarget({ targetKind, when }: AbilitySpec): string {
  if (isGroup(targetKind)) return 'the target';
  if (when === Trigger.Hit || when === Trigger.Fells) return 'the victim';
  if (when === Trigger.IsHit || (when >= Trigger.AboutToBeHit && when <= Trigger.AboutToFail)) return 'the attacker';
  return when === Trigger.Always ? 'its opponent' : when === Trigger.AfterFoesTurn ? 'that foe' : 'the target';
}

/** Introduces the target, as in "each of up to three foes within 8 m". The phrase always takes a singular verb. */
export function fullTarget(ability: AbilitySpec, whoClause: string | undefined, { hasSpace }: SystemTerms): string {
  const { targetKind, range } = ability;
  if (!isGroup(targetKind)) {
    const definite = shortTarget(ability);
    if (whoClause === undefined && range === 0) return definite;
    const indefinite = definite.replace(/^the (a?)/, (_, vowel) => (vowel ? 'an a' : 'a '));
    return [indefinite, range > 0 && `within ${range} m`, whoClause].filter(Boolean).join(' ');
  }
  const [singular, plural] = GROUP_NOUNS[targetKind];
  const amount = targetCount(ability);
  const isSeveral = amount !== 'all' && amount !== '1';
  const phrase = isSeveral
    ? `each of up to ${numberWord(amount)} ${plural}`
    : `${amount === 'all' ? 'every' : 'one'} ${singular}`;
  const rangePhrase = range > 0 ? ` within ${range} m` : hasSpace && amount !== 'all' ? ' at any range' : '';
  return `${phrase}${rangePhrase}${whoClause === undefined ? '' : isSeveral ? ` (only one ${whoClause})` : ` ${whoClause}`}`;
}

/** Says who else is affected: creatures in the area, and the user itself if the ability targets allies. */
export function extraTargetSentences(ability: AbilitySpec): string[] {
  const { targetKind, area, forms } = ability;
  const heals = forms[0].effects.some(({ kind, onSelf }) => kind === EffectKind.Heal && !onSelf);
  const others = isGroup(targetKind) ? GROUP_NOUNS[targetKind][1] : `allies of ${shortTarget(ability)}`;
  const centre = isGroup(targetKind) ? `${targetCount(ability) === '1' ? 'the' : 'a'} target` : 'them';
  return [
    ...(area >= 0
      ? [`${others} ${area > 0 ? `within ${area} m of` : 'on the same spot as'} ${centre} are caught too`]
      : []),
    ...(targetKind === TargetKind.Allies
      ? [`it counts as its own ally${heals ? ', as do friends who are down' : ''}`]
      : []),
  ].map(toSentence);
}
