import {
  type AbilitySpec,
  EffectKind,
  type EffectSpec,
  TargetKind,
  Trigger,
  WHOLE_FIGHT,
} from '../../abilities/spec/ability-spec.js';
import { formatDice } from '../../dice/notation.js';
import { sharesAnyTag } from '../../engine/rules/defences.js';
import { displayName, signed } from '../../engine/system/stat-block-view.js';
import {
  displayTitle,
  formatByPotency,
  groupConsecutive,
  IT,
  joinPhrases,
  numberWord,
  type SystemTerms,
  timesInWords,
  type VerbForms,
} from './grammar.js';
import { describeDuration } from './states.js';

/** An effect with its numbers formatted to cover all potencies at once. */
export interface PrintedEffect extends EffectSpec {
  amountText: string;
  roundsText: string;
  isOnUser: boolean;
}

export function printedEffects({ forms, targetKind }: AbilitySpec): PrintedEffect[] {
  return forms[0].effects.map((effect, index) => {
    const acrossPotencies = (print: (scaled: EffectSpec) => string) =>
      formatByPotency(forms.map(({ effects }) => print(effects[index])));
    return {
      ...effect,
      amountText: acrossPotencies(({ kind, amount, stat }) =>
        stat < 0 ? formatDice(amount) : signed(kind === EffectKind.Drain ? -amount.bonus : amount.bonus),
      ),
      roundsText: acrossPotencies(({ rounds }) => String(rounds)),
      isOnUser: effect.onSelf || targetKind === TargetKind.Self,
    };
  });
}

export interface AbilityTextContext {
  ability: AbilitySpec;
  terms: SystemTerms;
  /** The effects of all the creature's abilities, not only this one. */
  allEffects: readonly EffectSpec[];
  /** Names the target in full on the first call, and briefly after that. */
  target(): string;
}

/** Returns the tag that names an effect's damage, as in "fire damage". */
export const damageType = ({ tags }: EffectSpec): string | undefined =>
  tags.find((tag) => tag !== 'spell' && tag !== 'nonlethal');

const perTurnPhrase = ({ rounds, roundsText }: PrintedEffect, { their }: VerbForms): string =>
  rounds === 0
    ? ''
    : roundsText === '1'
      ? ` as ${their} next turn starts`
      : ` as each of ${their} next ${numberWord(roundsText)} turns starts`;

function durationPhrase(effect: PrintedEffect, person: VerbForms, { ability, allEffects }: AbilityTextContext): string {
  const { rounds, roundsText, until, state, isOnUser } = effect;
  const canEndItself = isOnUser && allEffects.some(({ endTags }) => sharesAnyTag(endTags, state?.tags ?? []));
  if (ability.when === Trigger.Always || (rounds === WHOLE_FIGHT && (until !== null || canEndItself))) return '';
  return rounds === 0 ? ' for that attack' : ` ${describeDuration(roundsText, person)}`;
}

const describeModifiers = (group: readonly PrintedEffect[], { modifierLabels }: SystemTerms): string =>
  joinPhrases(group.map(({ amountText, stat }) => `${amountText} ${modifierLabels[stat]}`));

/** Returns the predicate for an effect. `group` holds the stat changes that are described together with it. */
type Phrasing = (
  effect: PrintedEffect,
  person: VerbForms,
  context: AbilityTextContext,
  group: readonly PrintedEffect[],
) => string;

const PHRASINGS: Readonly<Record<EffectKind, Phrasing>> = {
  [EffectKind.Damage]: (effect, person, { ability }) => {
    const isExtraDamage =
      ability.when === Trigger.Hit &&
      ability.targetKind === TargetKind.Other &&
      !effect.isOnUser &&
      effect.rounds === 0;
    const words = [
      person.verb('take'),
      isExtraDamage && 'a further',
      effect.amountText,
      displayName(damageType(effect) ?? ''),
      'damage',
    ];
    return `${words.filter(Boolean).join(' ')}${perTurnPhrase(effect, person)}`;
  },
  [EffectKind.Heal]: (effect, person, { terms }) =>
    effect.usesDamageDealt
      ? `${person.verb('regain')} ${terms.health} equal to the damage`
      : `${person.verb('regain')} ${effect.amountText} ${terms.health}${perTurnPhrase(effect, person)}`,
  [EffectKind.LoseTurns]: ({ amountText }, { verb, their }) =>
    `${verb('lose')} ${their} next ${amountText === '1' ? 'turn' : `${numberWord(amountText)} turns`}`,
  [EffectKind.Modify]: (effect, person, context, group) =>
    `${person.verb('have')} ${describeModifiers(group, context.terms)}${durationPhrase(effect, person, context)}`,
  [EffectKind.Summon]: ({ amountText, creature, reserve }, { verb }) =>
    `${verb('summon')} ${amountText === '1' ? 'one' : `${amountText} ×`} ${displayTitle(creature)} (${numberWord(reserve)} a day at most)`,
  [EffectKind.Attack]: ({ amountText, weapon }, { verb }, { terms, target }) =>
    `${verb('attack')} ${target()}${amountText === '1' ? '' : ` ${timesInWords(amountText)}`}${weapon < 0 ? '' : ` with its ${displayName(terms.attacks[weapon].name)}`}`,
  [EffectKind.State]: (effect, person, context) =>
    `${person.verb(context.ability.when === Trigger.Always ? 'be' : 'become')} ${displayTitle(effect.state?.name ?? '')}${durationPhrase(effect, person, context)}`,
  [EffectKind.End]: ({ endTags }, { verb }, { allEffects }) =>
    endTags.every((tag) => allEffects.some(({ state }) => state?.tags[0] === tag))
      ? `${verb('cease')} to be ${joinPhrases(endTags.map(displayTitle), 'or')}`
      : `${verb('shed')} any state that counts as ${joinPhrases(endTags.map(displayName), 'or')}`,
  [EffectKind.Push]: ({ amountText }, { verb }) => `${verb('be')} pushed ${amountText} m away`,
  [EffectKind.Pull]: ({ amountText }, { verb }) => `${verb('be')} pulled ${amountText} m nearer`,
  [EffectKind.Teleport]: ({ amountText }, person) =>
    person === IT
      ? `teleports up to ${amountText} m`
      : `${person.verb('be')} teleported up to ${amountText} m, to where it likes`,
  [EffectKind.Drain]: ({ stat, amountText, usesDamageDealt }, { verb }, { terms }, group) => {
    const maximum = `maximum ${terms.health}`;
    if (stat >= 0) return `${verb('suffer')} a cumulative ${describeModifiers(group, terms)} until a night’s rest`;
    return `${verb('lose')} ${usesDamageDealt ? `${maximum} equal to the damage` : `${amountText} ${maximum}`} until a night’s rest (dying if none is left)`;
  },
  [EffectKind.TakeOut]: (_, { verb }, { terms }) => `${verb('drop')} to 0 ${terms.health}, down but alive`,
  [EffectKind.Kill]: (_, { verb }) => verb('die'),
  [EffectKind.Prevent]: (_, { verb }, { ability, terms }) =>
    ability.when === Trigger.AboutToFall
      ? `${verb('stay')} standing with 1 ${terms.health}`
      : ability.when === Trigger.AboutToFail
        ? `${verb('pass')} instead`
        : `${verb('be')} missed instead`,
};

export const hasUserAsSubject = ({ isOnUser, kind }: PrintedEffect): boolean =>
  isOnUser || kind === EffectKind.Attack || kind === EffectKind.Prevent;

/** Describes effects that share a subject, as in "takes 2 damage and becomes Prone". */
export function describeEffects(
  effects: readonly PrintedEffect[],
  person: VerbForms,
  context: AbilityTextContext,
): string {
  const predicates = groupConsecutive(effects, ({ kind, stat, roundsText, tags }, index) =>
    stat < 0 ? index : [kind, roundsText, tags],
  ).map((group) => {
    const [effect] = group;
    const type = effect.kind === EffectKind.Damage ? damageType(effect) : undefined;
    const extraTags = effect.tags.filter(
      (tag) => tag !== type && tag !== 'nonlethal' && !context.ability.tags.includes(tag),
    );
    const predicate = PHRASINGS[effect.kind](effect, person, context, group);
    return extraTags.length > 0 ? `${predicate} (${extraTags.map(displayName).join(', ')})` : predicate;
  });
  return joinPhrases(predicates);
}
