import { type EffectSpec, type Effort, type StateSpec, type Until, WHOLE_FIGHT } from '../../abilities/spec.js';
import { formatDice } from '../../dice/notation.js';
import { Action } from '../../engine/actions.js';
import { Forbid } from '../../engine/forbid.js';
import type { Tags } from '../../engine/matchup.js';
import { signed, spoken } from '../../engine/portrait.js';
import { defenceWords } from './defences.js';
import { IT, inWords, joined, nameOf, type Person, SOMEONE, sentence, type Terms, THEY } from './grammar.js';

const ACTIONS: Readonly<Record<Action, string>> = {
  [Action.Standard]: 'a standard action',
  [Action.Move]: 'a move action',
  [Action.Minor]: 'a minor action',
};

export const actionWords = (action: Action, { hasSpace }: Terms): string => (hasSpace ? ACTIONS[action] : 'an action');

/** Each follows "cannot". `source` is whoever caused the state, unless that is its bearer. */
const FORBIDDEN: Readonly<Record<Forbid, (source: string | null) => string>> = {
  [Forbid.Move]: () => 'move',
  [Forbid.Attack]: () => 'attack',
  [Forbid.Abilities]: () => 'spend an action on an ability or spell',
  [Forbid.Turns]: () => 'take turns',
  [Forbid.Reactions]: () => 'react',
  [Forbid.Healing]: () => 'be healed',
  [Forbid.Targeted]: (source) => (source ? `be targeted by anyone but ${source}` : 'be targeted'),
  [Forbid.Others]: (source) => (source ? 'target anyone else' : 'target others'),
  [Forbid.Melee]: () => 'strike or be struck in melee (except with others who are so placed)',
};

const SOURCE = 'this creature';

function forbiddenWords(forbids: number, isOwn: boolean, { hasSpace }: Terms): string[] {
  const has = (bit: number): boolean => (forbids & bit) !== 0;
  return Object.entries(FORBIDDEN).flatMap(([key, words]) => {
    const bit = Number(key);
    if (!has(bit) || (bit === Forbid.Move && !hasSpace && forbids !== Forbid.Move)) return [];
    return bit === Forbid.Others && !isOwn && !has(Forbid.Targeted)
      ? `target anyone but ${SOURCE}`
      : words(isOwn ? null : SOURCE);
  });
}

function whatItDoes(state: StateSpec, person: Person, terms: Terms): string[] {
  const { verb, their } = person;
  const { modifiers, forbids, damage, heal } = state;
  const forbidden = forbiddenWords(forbids, person === IT, terms);
  const changes = modifiers.map(({ stat, amount }) => `${signed(amount)} ${terms.modified[stat]}`);
  const isCarried = terms.hasSpace && person !== IT && (forbids & Forbid.Move) !== 0 && (forbids & Forbid.Others) !== 0;
  const eachTurn = [
    ...(damage ? [`${verb('take')} ${formatDice(damage)} damage`] : []),
    ...(heal ? [`${verb('regain')} ${formatDice(heal)} ${terms.health}`] : []),
  ];
  return [
    ...(changes.length > 0 ? [`${verb('have')} ${joined(changes)}`] : []),
    ...defenceWords(state.defences, person),
    ...(eachTurn.length > 0 ? [`${joined(eachTurn)} as each of ${their} turns starts`] : []),
    ...(isCarried ? [`${verb('go')} where ${SOURCE} goes`] : []),
    ...(forbidden.length > 0 ? [`cannot ${joined(forbidden, 'or')}`] : []),
  ];
}

/** What a state does to its bearer; nothing, for one that is only a mark. */
function stateSentences(state: StateSpec, isOwn: boolean, terms: Terms, toldTags: Tags = []): string[] {
  const does = whatItDoes(state, isOwn ? IT : THEY, terms);
  const tags = state.tags
    .slice(1)
    .filter((tag) => !toldTags.includes(tag))
    .map(spoken);
  const name = nameOf(state.name);
  if (does.length === 0) return tags.length > 0 ? [sentence(`${name} counts as ${joined(tags)}`)] : [];
  const kind = tags.length > 0 ? ` (${tags.join(', ')})` : '';
  return [sentence(`while ${name}${kind}, ${isOwn ? 'it' : 'they'} ${joined(does)}`)];
}

/** Rounds are counted in the turns of whoever bears an effect. */
export const roundsWords = (rounds: string, { their }: Person): string =>
  rounds === String(WHOLE_FIGHT)
    ? 'for the rest of the fight'
    : rounds === '1'
      ? `until the end of ${their} next turn`
      : `for ${their} next ${inWords(rounds)} turns`;

function endingsOf(until: Until, isOwn: boolean, terms: Terms): string[] {
  const [bearer, person] = isOwn ? ['it', IT] : ['they', THEY];
  const { verb, their } = person;
  const spends = ({ action, check }: Effort, who: Person, aim: string): string =>
    `${who.verb('spend')} ${actionWords(action, terms)} ${check ? `and ${who.verb('pass')} ${terms.check(check)}` : aim}`;
  const endings: Record<keyof Until, string | false | null> = {
    hurt: until.hurt && `${bearer} ${verb('be')} hurt`,
    attacks: until.attacks && `${bearer} ${verb('attack')}`,
    passes:
      until.passes && `${bearer} ${verb('pass')} ${terms.check(until.passes)} at the end of one of ${their} turns`,
    escapes: until.escapes && `${bearer} ${spends(until.escapes, person, 'to recover')}`,
    helped:
      until.helped && `a friend ${terms.hasSpace ? 'within reach ' : ''}${spends(until.helped, SOMEONE, 'to help')}`,
    sourceFalls: until.sourceFalls && `${isOwn ? 'it' : SOURCE} falls`,
  };
  return Object.values(endings).filter((ending) => typeof ending === 'string');
}

/** What the state of an effect does, how it ends other than by its rounds, and what follows it. */
export function glossOf({ state, until, rounds, after, tags }: EffectSpec, isOwn: boolean, terms: Terms): string[] {
  if (state === null) return [];
  const does = stateSentences(state, isOwn, terms, tags);
  const subject = nameOf(state.name);
  const ends = rounds === WHOLE_FIGHT ? 'ends when' : 'ends sooner if';
  return [
    ...does,
    ...(until ? [sentence(`${subject} ${ends} ${joined(endingsOf(until, isOwn, terms), 'or')}`)] : []),
    ...(after
      ? [
          sentence(`afterwards ${isOwn ? 'it is' : 'they are'} ${nameOf(after.name)} for the rest of the fight`),
          ...stateSentences(after, isOwn, terms),
        ]
      : []),
  ];
}
