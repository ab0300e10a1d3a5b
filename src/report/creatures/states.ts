import {
  type EffectSpec,
  type EndConditions,
  type EscapeAction,
  type StateSpec,
  WHOLE_FIGHT,
} from '../../abilities/spec/ability-spec.js';
import { formatDice } from '../../dice/notation.js';
import type { Tags } from '../../engine/setup/fight-setup.js';
import { Forbid } from '../../engine/state/forbid.js';
import { displayName, signed } from '../../engine/system/stat-block-view.js';
import { ActionCost } from '../../engine/turn/action-cost.js';
import { describeDefences } from './defences.js';
import {
  displayTitle,
  IT,
  joinPhrases,
  numberWord,
  SOMEONE,
  type SystemTerms,
  THEY,
  toSentence,
  type VerbForms,
} from './grammar.js';

const ACTION_LABELS: Readonly<Record<ActionCost, string>> = {
  [ActionCost.Standard]: 'a standard action',
  [ActionCost.Move]: 'a move action',
  [ActionCost.Minor]: 'a minor action',
};

export const describeActionCost = (action: ActionCost, { hasSpace }: SystemTerms): string =>
  hasSpace ? ACTION_LABELS[action] : 'an action';

/** Each phrase follows "cannot". `source` names whoever caused the state, and is null if that is its bearer. */
const FORBID_PHRASES: Readonly<Record<Forbid, (source: string | null) => string>> = {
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

function forbiddenPhrases(forbids: number, isOnUser: boolean, { hasSpace }: SystemTerms): string[] {
  const has = (bit: number): boolean => (forbids & bit) !== 0;
  return Object.entries(FORBID_PHRASES).flatMap(([key, phraseFor]) => {
    const bit = Number(key);
    if (!has(bit) || (bit === Forbid.Move && !hasSpace && forbids !== Forbid.Move)) return [];
    return bit === Forbid.Others && !isOnUser && !has(Forbid.Targeted)
      ? `target anyone but ${SOURCE}`
      : phraseFor(isOnUser ? null : SOURCE);
  });
}

function statePredicates(state: StateSpec, person: VerbForms, terms: SystemTerms): string[] {
  const { verb, their } = person;
  const { modifiers, forbids, damage, heal } = state;
  const forbidden = forbiddenPhrases(forbids, person === IT, terms);
  const modifierTexts = modifiers.map(({ stat, amount }) => `${signed(amount)} ${terms.modifierLabels[stat]}`);
  const isCarried = terms.hasSpace && person !== IT && (forbids & Forbid.Move) !== 0 && (forbids & Forbid.Others) !== 0;
  const eachTurn = [
    ...(damage ? [`${verb('take')} ${formatDice(damage)} damage`] : []),
    ...(heal ? [`${verb('regain')} ${formatDice(heal)} ${terms.health}`] : []),
  ];
  return [
    ...(modifierTexts.length > 0 ? [`${verb('have')} ${joinPhrases(modifierTexts)}`] : []),
    ...describeDefences(state.defences, person),
    ...(eachTurn.length > 0 ? [`${joinPhrases(eachTurn)} as each of ${their} turns starts`] : []),
    ...(isCarried ? [`${verb('go')} where ${SOURCE} goes`] : []),
    ...(forbidden.length > 0 ? [`cannot ${joinPhrases(forbidden, 'or')}`] : []),
  ];
}

/** Describes what a state does to its bearer. A state that is only a marker gets its tags, or nothing. */
function stateSentences(state: StateSpec, isOnUser: boolean, terms: SystemTerms, mentionedTags: Tags = []): string[] {
  const predicates = statePredicates(state, isOnUser ? IT : THEY, terms);
  const tags = state.tags
    .slice(1)
    .filter((tag) => !mentionedTags.includes(tag))
    .map(displayName);
  const name = displayTitle(state.name);
  if (predicates.length === 0) return tags.length > 0 ? [toSentence(`${name} counts as ${joinPhrases(tags)}`)] : [];
  const tagNote = tags.length > 0 ? ` (${tags.join(', ')})` : '';
  return [toSentence(`while ${name}${tagNote}, ${isOnUser ? 'it' : 'they'} ${joinPhrases(predicates)}`)];
}

/** Describes a duration. Rounds are counted in the turns of the creature that bears the effect. */
export const describeDuration = (rounds: string, { their }: VerbForms): string =>
  rounds === String(WHOLE_FIGHT)
    ? 'for the rest of the fight'
    : rounds === '1'
      ? `until the end of ${their} next turn`
      : `for ${their} next ${numberWord(rounds)} turns`;

function describeEndings(until: EndConditions, isOnUser: boolean, terms: SystemTerms): string[] {
  const [bearer, person] = isOnUser ? ['it', IT] : ['they', THEY];
  const { verb, their } = person;
  const spends = ({ action, check }: EscapeAction, spender: VerbForms, purpose: string): string =>
    `${spender.verb('spend')} ${describeActionCost(action, terms)} ${check ? `and ${spender.verb('pass')} ${terms.check(check)}` : purpose}`;
  const endings: Record<keyof EndConditions, string | false | null> = {
    hurt: until.hurt && `${bearer} ${verb('be')} hurt`,
    attacks: until.attacks && `${bearer} ${verb('attack')}`,
    passes:
      until.passes && `${bearer} ${verb('pass')} ${terms.check(until.passes)} at the end of one of ${their} turns`,
    escapes: until.escapes && `${bearer} ${spends(until.escapes, person, 'to recover')}`,
    helped:
      until.helped && `a friend ${terms.hasSpace ? 'within reach ' : ''}${spends(until.helped, SOMEONE, 'to help')}`,
    sourceFalls: until.sourceFalls && `${isOnUser ? 'it' : SOURCE} falls`,
  };
  return Object.values(endings).filter((ending) => typeof ending === 'string');
}

/** Explains the state that an effect applies: what it does, what ends it early, and which state follows it. */
export function explainState(
  { state, until, rounds, followUp, tags }: EffectSpec,
  isOnUser: boolean,
  terms: SystemTerms,
): string[] {
  if (state === null) return [];
  const sentences = stateSentences(state, isOnUser, terms, tags);
  const subject = displayTitle(state.name);
  const ends = rounds === WHOLE_FIGHT ? 'ends when' : 'ends sooner if';
  return [
    ...sentences,
    ...(until ? [toSentence(`${subject} ${ends} ${joinPhrases(describeEndings(until, isOnUser, terms), 'or')}`)] : []),
    ...(followUp
      ? [
          toSentence(
            `afterwards ${isOnUser ? 'it is' : 'they are'} ${displayTitle(followUp.name)} for the rest of the fight`,
          ),
          ...stateSentences(followUp, isOnUser, terms),
        ]
      : []),
  ];
}
