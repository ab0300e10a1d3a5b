/** The words for each kind of effect. */

import {
  type AbilitySpec,
  ALL_TARGETS,
  AREA,
  type DamageWord,
  EffectKind,
  type EffectSpec,
  TargetKind,
  Trigger,
  WHOLE_FIGHT,
  type Zone,
} from '../../abilities/spec/ability-spec.js';
import { findLeap } from '../../abilities/spec/sheet-queries.js';
import { TARGET_TRAITS, TRIGGER_TRAITS } from '../../abilities/spec/traits.js';
import { formatDice } from '../../dice/notation.js';
import { IGNORES_ARMOUR, ONLY_BY_ABILITY, sharesAnyTag } from '../../engine/rules/defences.js';
import type { Tags } from '../../engine/setup/fight-setup.js';
import { Forbid } from '../../engine/state/forbid.js';
import { displayName } from '../../engine/system/stat-block-view.js';
import {
  countInWords,
  displayTitle,
  groupConsecutive,
  joinPhrases,
  joinWords,
  numberWord,
  type SystemTerms,
  type VerbForms,
  withWeapons,
} from './grammar.js';
import { byPotency, type Quantity, quantityInWords, quantityOfTimes } from './quantity.js';

/** An effect at all its potencies at once. The inherited `amount` and `rounds` are those of the first potency. */
export interface PrintedEffect extends EffectSpec {
  /** The `amount` at every potency. */
  size: Quantity;
  /** The `rounds` at every potency. */
  duration: Quantity;
  /** True if the effect applies to the creature that uses the ability. */
  isOnUser: boolean;
  /** True if it takes that creature to its target. */
  isLeap: boolean;
}

const changesStat = ({ kind, stat }: EffectSpec): boolean => stat >= 0 && kind !== EffectKind.Corrode;

function printedAmount(effect: EffectSpec) {
  if (effect.damageUsed) return displayName(effect.damageUsed);
  // A drain of a stat is stored as the size of the loss, but is printed as a change, as in "−1 strength".
  const { kind, amount } = effect;
  if (kind !== EffectKind.Drain || !changesStat(effect)) return amount;
  if (amount.count === 0) return -amount.bonus;
  return amount.bonus === 0 ? `−${formatDice(amount)}` : `−(${formatDice(amount)})`;
}

export const printedEffects = ({ forms, targetKind }: AbilitySpec): PrintedEffect[] =>
  forms[0].effects.map((effect, index) => {
    const atEachPotency = forms.map(({ effects }) => effects[index]);
    return {
      ...effect,
      damageUsed: atEachPotency.every(({ damageUsed }) => damageUsed) ? effect.damageUsed : null,
      size: byPotency(atEachPotency.map(printedAmount), { isSigned: changesStat(effect) }),
      duration: byPotency(atEachPotency.map(({ rounds }) => rounds)),
      isOnUser: effect.onSelf || targetKind === TargetKind.Self,
      isLeap: effect === findLeap(forms[0].effects),
    };
  });

export interface AbilityTextContext {
  ability: AbilitySpec;
  terms: SystemTerms;
  /** The effects of all the creature's abilities, not only this one. */
  allEffects: readonly EffectSpec[];
  /** Names the target in full on the first call, and briefly after that. */
  target(): string;
}

interface PhraseContext extends AbilityTextContext, VerbForms {
  /** The stat changes that are described together with this effect, as in "+1 DEF and +2 SPD". */
  statChanges(): string;
}

/** Returns the tag that names an effect's damage, as in "fire damage". */
export const damageType = ({ tags }: EffectSpec): string | undefined =>
  tags.find((tag) => tag !== 'spell' && !isSaidInWords(tag));

/** Returns true for a tag that a stat block explains in a sentence, and so leaves out of its lists of tags. */
export const isSaidInWords = (tag: string): boolean =>
  ['nonlethal', AREA, IGNORES_ARMOUR, ONLY_BY_ABILITY].includes(tag);

export const armourNote = (tags: Tags): string => (tags.includes(IGNORES_ARMOUR) ? ' that ignores armour' : '');

/** Returns true if the effect begins as its bearer's turn starts, so that its duration counts that turn. */
const countsThisTurn = ({ isOnUser }: PrintedEffect, { when, targetKind }: AbilitySpec): boolean =>
  isOnUser ? when === Trigger.TurnStart : when === Trigger.BeforeFoesTurn && targetKind === TargetKind.Other;

/** Returns the ending that says when damage or healing recurs. It is empty for an instant effect. */
function eachTurn(effect: PrintedEffect, { ability, their }: PhraseContext): string {
  const { rounds, duration } = effect;
  if (rounds === 0) return '';
  if (countsThisTurn(effect, ability))
    return duration.fixed === 1 ? '' : ` in each of ${quantityInWords(duration)} turns, starting with this one`;
  if (duration.fixed === 1) return ` as ${their} next turn starts`;
  return ` as each of ${their} next ${quantityInWords(duration)} turns starts`;
}

/** Returns the ending that says how long a modifier or a state lasts, in the turns of the creature that has it. */
function howLong(effect: PrintedEffect, { ability, allEffects, their }: PhraseContext): string {
  const { rounds, duration, until, state, isOnUser } = effect;
  if (ability.when === Trigger.Always) return '';
  if (rounds === 0) return ' for that attack';
  if (duration.fixed !== WHOLE_FIGHT && countsThisTurn(effect, ability))
    return duration.fixed === 1
      ? ' until the end of this turn'
      : ` for ${quantityInWords(duration)} turns, starting with this one`;
  if (duration.fixed === 1) return ` until the end of ${their} next turn`;
  if (duration.fixed !== WHOLE_FIGHT) return ` for ${their} next ${quantityInWords(duration)} turns`;
  // A state is not said to last the whole fight if it has its own ending, or if another ability can remove it.
  const canBeRemoved = isOnUser && allEffects.some(({ endTags }) => sharesAnyTag(endTags, state?.tags ?? []));
  return until !== null || canBeRemoved ? '' : ' for the rest of the fight';
}

const DAMAGE_PHRASES: Readonly<Record<DamageWord, string>> = {
  damage: 'the damage',
  extra_damage: 'this ability’s own damage',
};

const ZONE_BEARERS = { self: 'anyone', everyone: 'anyone', foes: 'any foe', allies: 'any ally' } as const;

function describeZone(
  effect: PrintedEffect,
  { radius, maxTargets, drift }: Zone,
  { ability, target }: PhraseContext,
): string {
  const { isOnUser, rounds, until, state } = effect;
  const zone = `a zone, ${radius} m in radius, around ${isOnUser ? 'itself' : target()}`;
  const duration =
    rounds < WHOLE_FIGHT ? ` for ${countInWords(rounds, 'round')}` : until ? '' : ' for the rest of the fight';
  const limit = maxTargets < ALL_TARGETS ? ` (${numberWord(maxTargets)} at most, the nearest first)` : '';
  const bearers = ZONE_BEARERS[TARGET_TRAITS[ability.targetKind].reaches];
  const motion =
    drift > 0
      ? `drifts ${drift} m further away at the start of each of its turns${duration && `, lasts${duration}`}`
      : `stays in place${duration}`;
  return `lays ${zone}; this ${motion}, and ${bearers} in it is ${displayTitle(state?.name ?? '')}${limit}`;
}

const stacksOf = (size: Quantity): string => `${quantityInWords(size)} ${size.fixed === 1 ? 'stack' : 'stacks'} of`;

/** Each entry returns a predicate, such as "takes 2 fire damage". */
const EFFECT_WORDS: Readonly<Record<EffectKind, (effect: PrintedEffect, context: PhraseContext) => string>> = {
  [EffectKind.Damage]: (effect, context) => {
    const { when, targetKind } = context.ability;
    const addsToHit =
      when === Trigger.Hit && targetKind === TargetKind.Other && !effect.isOnUser && effect.rounds === 0;
    const { damageUsed } = effect;
    const size = !damageUsed && effect.size.text;
    const amount = joinWords(
      addsToHit && (damageUsed ? 'further' : 'a further'),
      size,
      displayName(damageType(effect) ?? ''),
      'damage',
    );
    const ending = damageUsed
      ? ` equal to ${DAMAGE_PHRASES[damageUsed]}${damageUsed === 'damage' ? ' just dealt' : ''}`
      : eachTurn(effect, context);
    return `${context.verb('take')} ${amount}${armourNote(effect.tags)}${ending}`;
  },
  [EffectKind.Heal]: (effect, context) =>
    effect.damageUsed
      ? `${context.verb('regain')} ${context.terms.health} equal to ${DAMAGE_PHRASES[effect.damageUsed]}`
      : `${context.verb('regain')} ${effect.size.text} ${context.terms.health}${eachTurn(effect, context)}`,
  [EffectKind.LoseTurns]: ({ size }, { verb, their }) =>
    `${verb('lose')} ${their} next ${size.fixed === 1 ? 'turn' : `${quantityInWords(size)} turns`}`,
  [EffectKind.Modify]: (effect, context) =>
    `${context.verb('have')} ${context.statChanges()}${howLong(effect, context)}`,
  [EffectKind.Summon]: ({ size, creature, reserve, sharesHp }, { verb, terms }) => {
    const count = size.fixed === 1 ? 'one' : `${size.text} ×`;
    const sharing = sharesHp ? `, and they share its present ${terms.health} equally, as their new maximum` : '';
    return `${verb(sharesHp ? 'shed' : 'summon')} ${count} ${displayTitle(creature)} (${numberWord(reserve)} a day at most)${sharing}`;
  },
  [EffectKind.Attack]: ({ size, weapon, setsOffHit }, { verb, terms, target, ability }) =>
    joinWords(
      verb('attack'),
      target(),
      size.fixed !== 1 && quantityOfTimes(size),
      weapon >= 0 && withWeapons([weapon], terms),
      setsOffHit === true && ability.when !== Trigger.Action && '(with the usual effects of a hit)',
      setsOffHit === false && ability.when === Trigger.Action && '(without the usual effects of a hit)',
    ),
  [EffectKind.State]: (effect, context) => {
    if (effect.state?.isFlight) {
      const isForGood = (effect.state.forbids & Forbid.FleesForGood) !== 0;
      return isForGood
        ? `${context.verb('flee')} from the fight`
        : `${context.verb('do')} nothing but flee${howLong(effect, context)}`;
    }
    if (effect.zone !== null) return describeZone(effect, effect.zone, context);
    const becomes =
      effect.state !== null && effect.state.maxStacks > 1
        ? `${context.verb('gain')} ${effect.damageUsed ? 'as many stacks of' : stacksOf(effect.size)}`
        : context.verb(context.ability.when === Trigger.Always ? 'be' : 'become');
    const count = effect.damageUsed ? ` as ${DAMAGE_PHRASES[effect.damageUsed]}` : '';
    return `${becomes} ${displayTitle(effect.state?.name ?? '')}${count}${howLong(effect, context)}`;
  },
  // A state's first tag is its name, so these tags either all name states, or may each cover several.
  [EffectKind.End]: ({ endTags, size }, { verb, allEffects }) => {
    const areNames = endTags.every((tag) => allEffects.some(({ state }) => state?.tags[0] === tag));
    const states = areNames
      ? joinPhrases(endTags.map(displayTitle), 'or')
      : `any state that counts as ${joinPhrases(endTags.map(displayName), 'or')}`;
    if (size.fixed !== 0) return `${verb('lose')} ${stacksOf(size)} ${states}`;
    return areNames ? `${verb('cease')} to be ${states}` : `${verb('shed')} ${states}`;
  },
  [EffectKind.Push]: ({ size }, { verb }) => `${verb('be')} pushed ${size.text} m away`,
  [EffectKind.Pull]: ({ size }, { verb }) => `${verb('be')} pulled ${size.text} m nearer`,
  [EffectKind.Teleport]: ({ size, isOnUser, isOnFoot, isLeap }, { verb, target }) => {
    const [active, passive] = isOnFoot ? ['moves', 'made to walk'] : ['teleports', 'teleported'];
    if (isLeap) return `${active} up to ${size.text} m toward ${target()}`;
    return isOnUser
      ? `${active} up to ${size.text} m`
      : `${verb('be')} ${passive} up to ${size.text} m, to where it likes`;
  },
  [EffectKind.Drain]: (effect, { verb, terms, statChanges }) => {
    const limit = effect.floor > 0 ? ` (but not below ${effect.floor})` : '';
    const duration = `${effect.isPermanent ? 'for good' : 'until a night’s rest'}${limit}`;
    if (changesStat(effect))
      return `${verb('suffer')} a cumulative ${statChanges()} ${duration}${effect.isFatal ? ' (dying if none is left)' : ''}`;
    const loss = effect.damageUsed
      ? `maximum ${terms.health} equal to ${DAMAGE_PHRASES[effect.damageUsed]}`
      : `${effect.size.text} maximum ${terms.health}`;
    return `${verb('lose')} ${loss} ${duration} (dying if none is left)`;
  },
  [EffectKind.Corrode]: ({ size, breaksAt, stat }, { verb, their, ability, terms }) => {
    const weapon = TRIGGER_TRAITS[ability.when].otherParty === 'attacker' ? 'weapon' : 'drawn weapon';
    const breaking = breaksAt > 0 ? `, and it breaks at −${breaksAt}` : '';
    return `${verb('have')} ${their} ${weapon} corroded (it gets −${size.text} ${terms.modifierLabels[stat]} for good${breaking})`;
  },
  [EffectKind.Leave]: (_, { verb }) => `${verb('leave')} the fight`,
  [EffectKind.TakeOut]: (_, { verb, terms }) => `${verb('drop')} to 0 ${terms.health}, down but alive`,
  [EffectKind.Kill]: (_, { verb }) => verb('die'),
  [EffectKind.Prevent]: ({ reflects }, { verb, ability, terms }) => {
    if (reflects) return `${verb('be')} unharmed, and the blow strikes the attacker instead`;
    if (ability.when === Trigger.BeforeFoesAbility) return 'cancels the attempt';
    if (ability.when === Trigger.AboutToFall) return `${verb('stay')} standing with 1 ${terms.health}`;
    return ability.when === Trigger.AboutToFail ? `${verb('pass')} instead` : `${verb('be')} spared instead`;
  },
};

/** Returns true if the effect's sentence starts with "it", and not with the target. */
export const hasUserAsSubject = ({ isOnUser, kind, zone }: PrintedEffect): boolean =>
  isOnUser || kind === EffectKind.Attack || kind === EffectKind.Prevent || zone !== null;

/** Describes effects that share a subject, as in "takes 2 damage and becomes Prone". */
export function describeEffects(effects: readonly PrintedEffect[], person: VerbForms, context: AbilityTextContext) {
  const { ability, terms } = context;
  // Only stat changes are grouped, so every other effect gets a key of its own.
  const groups = groupConsecutive(effects, (effect, index) =>
    changesStat(effect)
      ? [effect.kind, effect.duration, effect.tags, effect.isPermanent, effect.isFatal, effect.floor]
      : index,
  );
  const predicates = groups.map((group) => {
    const [effect] = group;
    const statChanges = () => joinPhrases(group.map(({ size, stat }) => `${size.text} ${terms.modifierLabels[stat]}`));
    const predicate = EFFECT_WORDS[effect.kind](effect, { ...context, ...person, statChanges });
    // Tags that the text gives nowhere else go in brackets.
    const type = effect.kind === EffectKind.Damage ? damageType(effect) : undefined;
    const extraTags = effect.tags.filter((tag) => tag !== type && !isSaidInWords(tag) && !ability.tags.includes(tag));
    return extraTags.length > 0 ? `${predicate} (${extraTags.map(displayName).join(', ')})` : predicate;
  });
  return joinPhrases(predicates);
}
