import { type AbilitySpec, Does, When, Whom } from '../../abilities/spec.js';
import { LIMITS } from '../../schema/fields.js';
import { byPotency, inWords, sentence, type Terms } from './grammar.js';

type Group = Exclude<Whom, Whom.Self | Whom.Other>;

/** One of them, and several. */
const GROUPS: Readonly<Record<Group, [string, string]>> = {
  [Whom.Foes]: ['foe', 'foes'],
  [Whom.Allies]: ['ally', 'allies'],
  [Whom.Fallen]: ['downed ally', 'downed allies'],
  [Whom.FallenFoes]: ['downed foe', 'downed foes'],
  [Whom.Everyone]: ['other creature (friend or foe)', 'other creatures (friend or foe)'],
};

export const isGroup = (whom: Whom): whom is Group => whom !== Whom.Self && whom !== Whom.Other;

const howMany = ({ forms }: AbilitySpec): string =>
  byPotency(forms.map(({ targets }) => (targets >= LIMITS.combatants ? 'all' : String(targets))));

/** What the target is called once it has been named. On its user alone, that is the other party to the trigger. */
export function briefTarget({ whom, when }: AbilitySpec): string {
  if (isGroup(whom)) return 'the target';
  if (when === When.Hit || when === When.Fells) return 'the victim';
  if (when === When.IsHit || (when >= When.AboutToBeHit && when <= When.AboutToFail)) return 'the attacker';
  return when === When.Always ? 'its opponent' : when === When.AfterFoesTurn ? 'that foe' : 'the target';
}

/** Always in the singular, as in "each of up to three foes within 8 m". `who` narrows them. */
export function fullTarget(ability: AbilitySpec, who: string | undefined, { hasSpace }: Terms): string {
  const { whom, range } = ability;
  if (!isGroup(whom)) {
    const other = briefTarget(ability);
    if (who === undefined && range === 0) return other;
    const any = other.replace(/^the (a?)/, (_, vowel) => (vowel ? 'an a' : 'a '));
    return [any, range > 0 && `within ${range} m`, who].filter(Boolean).join(' ');
  }
  const [one, several] = GROUPS[whom];
  const many = howMany(ability);
  const isSeveral = many !== 'all' && many !== '1';
  const them = isSeveral ? `each of up to ${inWords(many)} ${several}` : `${many === 'all' ? 'every' : 'one'} ${one}`;
  const where = range > 0 ? ` within ${range} m` : hasSpace && many !== 'all' ? ' at any range' : '';
  return `${them}${where}${who === undefined ? '' : isSeveral ? ` (only one ${who})` : ` ${who}`}`;
}

/** Who else may be reached. */
export function reachSentences(ability: AbilitySpec): string[] {
  const { whom, area, forms } = ability;
  const heals = forms[0].effects.some(({ does, onSelf }) => does === Does.Heal && !onSelf);
  const others = isGroup(whom) ? GROUPS[whom][1] : `allies of ${briefTarget(ability)}`;
  const centre = isGroup(whom) ? `${howMany(ability) === '1' ? 'the' : 'a'} target` : 'them';
  return [
    ...(area >= 0
      ? [`${others} ${area > 0 ? `within ${area} m of` : 'on the same spot as'} ${centre} are caught too`]
      : []),
    ...(whom === Whom.Allies ? [`it counts as its own ally${heals ? ', as do friends who are down' : ''}`] : []),
  ].map(sentence);
}
