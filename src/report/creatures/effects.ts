import { type AbilitySpec, Does, type EffectSpec, WHOLE_FIGHT, When, Whom } from '../../abilities/spec.js';
import { formatDice } from '../../dice/notation.js';
import { sharesAny } from '../../engine/defences.js';
import { signed, spoken } from '../../engine/portrait.js';
import { byPotency, IT, inWords, joined, nameOf, type Person, runsOf, type Terms, times } from './grammar.js';
import { roundsWords } from './states.js';

/** An effect with its numbers as they are printed, for all potencies at once. */
export interface Printed extends EffectSpec {
  size: string;
  lasts: string;
  isOnUser: boolean;
}

export function printedEffects({ forms, whom }: AbilitySpec): Printed[] {
  return forms[0].effects.map((effect, at) => {
    const scaled = (print: (each: EffectSpec) => string) => byPotency(forms.map(({ effects }) => print(effects[at])));
    return {
      ...effect,
      size: scaled(({ does, amount, stat }) =>
        stat < 0 ? formatDice(amount) : signed(does === Does.Drain ? -amount.bonus : amount.bonus),
      ),
      lasts: scaled(({ rounds }) => String(rounds)),
      isOnUser: effect.onSelf || whom === Whom.Self,
    };
  });
}

export interface Telling {
  ability: AbilitySpec;
  terms: Terms;
  /** Of all of its owner's abilities. */
  everyEffect: readonly EffectSpec[];
  /** Names the target: in full the first time, and briefly after that. */
  target(): string;
}

/** The tag by which its damage is named, as in "fire damage". */
export const damageKind = ({ tags }: EffectSpec): string | undefined =>
  tags.find((tag) => tag !== 'spell' && tag !== 'nonlethal');

const eachTurn = ({ rounds, lasts }: Printed, { their }: Person): string =>
  rounds === 0
    ? ''
    : lasts === '1'
      ? ` as ${their} next turn starts`
      : ` as each of ${their} next ${inWords(lasts)} turns starts`;

function duration(effect: Printed, person: Person, { ability, everyEffect }: Telling): string {
  const { rounds, lasts, until, state, isOnUser } = effect;
  const isOwnToEnd = isOnUser && everyEffect.some(({ ends }) => sharesAny(ends, state?.tags ?? []));
  if (ability.when === When.Always || (rounds === WHOLE_FIGHT && (until !== null || isOwnToEnd))) return '';
  return rounds === 0 ? ' for that attack' : ` ${roundsWords(lasts, person)}`;
}

const changes = (alike: readonly Printed[], { modified }: Terms): string =>
  joined(alike.map(({ size, stat }) => `${size} ${modified[stat]}`));

/** What follows the subject. `alike` are changes to several numbers that are told as one; otherwise it is one effect. */
type Wording = (effect: Printed, person: Person, telling: Telling, alike: readonly Printed[]) => string;

const WORDINGS: Readonly<Record<Does, Wording>> = {
  [Does.Damage]: (effect, person, { ability }) => {
    const isFurther =
      ability.when === When.Hit && ability.whom === Whom.Other && !effect.isOnUser && effect.rounds === 0;
    const words = [
      person.verb('take'),
      isFurther && 'a further',
      effect.size,
      spoken(damageKind(effect) ?? ''),
      'damage',
    ];
    return `${words.filter(Boolean).join(' ')}${eachTurn(effect, person)}`;
  },
  [Does.Heal]: (effect, person, { terms }) =>
    effect.byDamage
      ? `${person.verb('regain')} ${terms.health} equal to the damage`
      : `${person.verb('regain')} ${effect.size} ${terms.health}${eachTurn(effect, person)}`,
  [Does.LoseTurns]: ({ size }, { verb, their }) =>
    `${verb('lose')} ${their} next ${size === '1' ? 'turn' : `${inWords(size)} turns`}`,
  [Does.Modify]: (effect, person, telling, alike) =>
    `${person.verb('have')} ${changes(alike, telling.terms)}${duration(effect, person, telling)}`,
  [Does.Summon]: ({ size, creature, reserve }, { verb }) =>
    `${verb('summon')} ${size === '1' ? 'one' : `${size} ×`} ${nameOf(creature)} (${inWords(reserve)} a day at most)`,
  [Does.Attack]: ({ size, weapon }, { verb }, { terms, target }) =>
    `${verb('attack')} ${target()}${size === '1' ? '' : ` ${times(size)}`}${weapon < 0 ? '' : ` with its ${spoken(terms.attacks[weapon].name)}`}`,
  [Does.State]: (effect, person, telling) =>
    `${person.verb(telling.ability.when === When.Always ? 'be' : 'become')} ${nameOf(effect.state?.name ?? '')}${duration(effect, person, telling)}`,
  [Does.End]: ({ ends }, { verb }, { everyEffect }) =>
    ends.every((end) => everyEffect.some(({ state }) => state?.tags[0] === end))
      ? `${verb('cease')} to be ${joined(ends.map(nameOf), 'or')}`
      : `${verb('shed')} any state that counts as ${joined(ends.map(spoken), 'or')}`,
  [Does.Push]: ({ size }, { verb }) => `${verb('be')} pushed ${size} m away`,
  [Does.Pull]: ({ size }, { verb }) => `${verb('be')} pulled ${size} m nearer`,
  [Does.Teleport]: ({ size }, person) =>
    person === IT ? `teleports up to ${size} m` : `${person.verb('be')} teleported up to ${size} m, to where it likes`,
  [Does.Drain]: ({ stat, size, byDamage }, { verb }, { terms }, alike) => {
    const maximum = `maximum ${terms.health}`;
    if (stat >= 0) return `${verb('suffer')} a cumulative ${changes(alike, terms)} until a night’s rest`;
    return `${verb('lose')} ${byDamage ? `${maximum} equal to the damage` : `${size} ${maximum}`} until a night’s rest (dying if none is left)`;
  },
  [Does.TakeOut]: (_, { verb }, { terms }) => `${verb('drop')} to 0 ${terms.health}, down but alive`,
  [Does.Kill]: (_, { verb }) => verb('die'),
  [Does.Prevent]: (_, { verb }, { ability, terms }) =>
    ability.when === When.AboutToFall
      ? `${verb('stay')} standing with 1 ${terms.health}`
      : ability.when === When.AboutToFail
        ? `${verb('pass')} instead`
        : `${verb('be')} missed instead`,
};

export const isDoneByUser = ({ isOnUser, does }: Printed): boolean =>
  isOnUser || does === Does.Attack || does === Does.Prevent;

/** As in "takes 2 damage and becomes Prone", of effects that have one subject. */
export function predicateOf(effects: readonly Printed[], person: Person, telling: Telling): string {
  const told = runsOf(effects, ({ does, stat, lasts, tags }, at) => (stat < 0 ? at : [does, lasts, tags])).map(
    (alike) => {
      const [effect] = alike;
      const kind = effect.does === Does.Damage ? damageKind(effect) : undefined;
      const own = effect.tags.filter(
        (tag) => tag !== kind && tag !== 'nonlethal' && !telling.ability.tags.includes(tag),
      );
      const words = WORDINGS[effect.does](effect, person, telling, alike);
      return own.length > 0 ? `${words} (${own.map(spoken).join(', ')})` : words;
    },
  );
  return joined(told);
}
