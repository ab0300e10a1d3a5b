/** The words for a state such as "held": what it does to its bearer, and what ends it. */

import {
  type Bonds,
  type EffectSpec,
  type EndConditions,
  type EscapeAction,
  type StateSpec,
  WHOLE_FIGHT,
} from '../../abilities/spec/ability-spec.js';
import { formatDice } from '../../dice/notation.js';
import { IGNORES_ARMOUR } from '../../engine/rules/defences.js';
import type { Condition } from '../../engine/setup/condition.js';
import type { Tags } from '../../engine/setup/fight-setup.js';
import { Forbid, SPATIAL_BITS } from '../../engine/state/forbid.js';
import { displayName, withSign } from '../../engine/system/stat-block-view.js';
import { ActionCost } from '../../engine/turn/action-cost.js';
import { present } from '../text/format.js';
import { ITSELF, noun } from './condition-words.js';
import { describeCondition } from './conditions.js';
import { describeDefences } from './defences.js';
import type { PrintedEffect } from './effects.js';
import { armourNote } from './effects.js';
import {
  countInWords,
  displayTitle,
  IT,
  joinPhrases,
  joinWords,
  SOMEONE,
  type SystemTerms,
  THEY,
  type VerbForms,
} from './grammar.js';

export const ACTION_NAMES: Readonly<Record<ActionCost, string>> = {
  [ActionCost.Standard]: 'standard action',
  [ActionCost.Move]: 'move action',
  [ActionCost.Minor]: 'minor action',
};

/** Names the creature that caused the state, in sentences whose subject is its victim. */
const SOURCE = 'this creature';

const MOVEMENT_BITS = Forbid.Move | SPATIAL_BITS;

/** Each phrase follows "cannot". `hasSource` is true if someone other than its bearer caused the state. */
const FORBID_PHRASES: Readonly<Record<Forbid, (hasSource: boolean, forbids: number) => string>> = {
  [Forbid.Move]: () => 'move',
  [Forbid.Approach]: (hasSource) => (hasSource ? `move nearer to ${SOURCE}` : ''),
  [Forbid.Attack]: () => 'attack',
  [Forbid.AttackSource]: (hasSource) => (hasSource ? `attack ${SOURCE}` : ''),
  [Forbid.Abilities]: () => 'spend an action on an ability or spell',
  [Forbid.Turns]: () => 'take turns',
  [Forbid.Reactions]: () => 'react',
  [Forbid.Healing]: () => 'be healed',
  [Forbid.Targeted]: (hasSource) => (hasSource ? `be targeted by anyone but ${SOURCE}` : 'be targeted'),
  [Forbid.Others]: (hasSource, forbids) => {
    if (!hasSource) return 'target others';
    return forbids & Forbid.Targeted ? 'target anyone else' : `target anyone but ${SOURCE}`;
  },
  [Forbid.Melee]: () => 'strike or be struck in melee (except with others who are so placed)',
  [Forbid.FreeAttacks]: () => 'be attacked for leaving a foe’s reach',
  [Forbid.FullSpeed]: () => 'move at more than half speed',
  [Forbid.MinorAction]: () => 'use an ability as a minor action (it takes a standard action instead)',
  [Forbid.Blocked]: () => 'be blocked by a foe in the way',
  [Forbid.LeaveSource]: (hasSource) =>
    hasSource ? `move away from ${SOURCE} (it clings on, and goes where they go)` : '',
  // These five say what the bearer must do, which has a phrase of its own.
  [Forbid.MustApproach]: () => '',
  [Forbid.MustAttackAllies]: () => '',
  [Forbid.MustAttackNearest]: () => '',
  [Forbid.MustFlee]: () => '',
  [Forbid.FleesForGood]: () => '',
};

/** Returns predicates such as "have −1 DEF". The bearer is "it" if `isOnUser`, and otherwise "they". */
function statePredicates(state: StateSpec, isOnUser: boolean, terms: SystemTerms): string[] {
  const person = isOnUser ? IT : THEY;
  const { verb, their } = person;
  const { modifiers, damage, heal } = state;
  // A system without movement mentions it only if the state forbids nothing else.
  const forbids = terms.hasSpace ? state.forbids : state.forbids & ~MOVEMENT_BITS || state.forbids;
  const has = (bit: Forbid): boolean => (forbids & bit) !== 0;
  const forbidden = Object.entries(FORBID_PHRASES)
    .filter(([bit]) => has(Number(bit)))
    .flatMap(([, phrase]) => phrase(!isOnUser, forbids) || []);
  const perStack = state.maxStacks > 1 ? ' per stack' : '';
  const changes = modifiers.map(({ stat, amount }) => `${withSign(amount)} ${terms.modifierLabels[stat]}`);
  const eachTurn = present(
    damage && `${verb('take')} ${formatDice(damage)} damage${armourNote(state.tags)}`,
    heal && `${verb('regain')} ${formatDice(heal)} ${terms.health}`,
  );
  return present(
    changes.length > 0 && `${verb('have')} ${joinPhrases(changes)}${perStack}`,
    ...describeDefences(state.defences, person),
    eachTurn.length > 0 && `${joinPhrases(eachTurn)}${perStack} as each of ${their} turns starts`,
    !isOnUser && has(Forbid.Move) && has(Forbid.Others) && `${verb('go')} where ${SOURCE} goes`,
    has(Forbid.MustFlee) && `${verb('do')} nothing but flee`,
    !isOnUser && has(Forbid.MustApproach) && `${verb('do')} nothing but walk toward ${SOURCE} while it stands`,
    has(Forbid.MustAttackAllies) &&
      (isOnUser ? 'does nothing but attack its nearest ally' : `fight against their own side, as ${SOURCE} commands`),
    has(Forbid.MustAttackNearest) && `${verb('do')} nothing but attack whoever is nearest, friend or foe`,
    forbidden.length > 0 && `cannot ${joinPhrases(forbidden, 'or')}`,
  );
}

/** Describes what a state does to its bearer. A state that is only a marker gets its tags, or nothing. */
function describeState(state: StateSpec, isOnUser: boolean, terms: SystemTerms, mentionedTags: Tags = []): string {
  const predicates = statePredicates(state, isOnUser, terms);
  const [_ownName, ...allTags] = state.tags;
  const tags = allTags.filter((tag) => !mentionedTags.includes(tag) && tag !== IGNORES_ARMOUR).map(displayName);
  const name = displayTitle(state.name);
  if (predicates.length === 0) return tags.length > 0 ? `${name} counts as ${joinPhrases(tags)}` : '';
  const tagNote = tags.length > 0 ? ` (${tags.join(', ')})` : '';
  return `while ${name}${tagNote}, ${isOnUser ? 'it' : 'they'} ${joinPhrases(predicates)}`;
}

const describeBonds = ({ hp, defence, defences }: Bonds, { hasSpace, health }: SystemTerms): string =>
  `it ${joinPhrases([`has ${hp} ${health}${hasSpace ? ` and DEF ${defence}` : ''}`, ...describeDefences(defences, IT)])}`;

function describeEndings(until: EndConditions, isOnUser: boolean, terms: SystemTerms): string {
  const bearer = isOnUser ? 'it' : 'they';
  const person = isOnUser ? IT : THEY;
  const { verb, their } = person;
  const friend = terms.hasSpace ? 'a friend within reach' : 'a friend';
  const spends = ({ action, check }: EscapeAction, spender: VerbForms, purpose: string): string => {
    const cost = terms.hasSpace ? `a ${ACTION_NAMES[action]}` : 'an action';
    const ending = check ? `and ${spender.verb('pass')} ${terms.check(check)}` : purpose;
    return `${spender.verb('spend')} ${cost} ${ending}`;
  };
  const describe = ({ parts }: Condition, target: string): string =>
    describeCondition(parts, {
      user: isOnUser ? ITSELF : noun('the victim'),
      target: noun(target),
      cause: noun('the blow'),
      health: terms.health,
    });
  const endings: Record<keyof EndConditions, string | false | null> = {
    hurt:
      until.hurt &&
      joinWords(
        bearer,
        verb('be'),
        'hurt',
        until.hurt.condition !== null && `(if ${describe(until.hurt.condition, 'the attacker')})`,
        until.hurt.check !== null && `and then ${verb('pass')} ${terms.check(until.hurt.check)}`,
      ),
    attacks: until.attacks && `${bearer} ${verb('attack')}`,
    turnStarts: until.turnStarts && `${their} next turn starts`,
    passes:
      until.passes && `${bearer} ${verb('pass')} ${terms.check(until.passes)} at the end of one of ${their} turns`,
    escapes: until.escapes && `${bearer} ${spends(until.escapes, person, 'to recover')}`,
    helped: until.helped && `${friend} ${spends(until.helped, SOMEONE, 'to help')}`,
    cut:
      until.cut &&
      `what holds ${isOnUser ? 'it' : 'them'} is destroyed by attacks (${describeBonds(until.cut, terms)})`,
    sourceHurt:
      until.sourceHurt &&
      joinWords(
        isOnUser ? 'it' : SOURCE,
        'is hurt',
        until.sourceHurt.check !== null && `and then fails ${terms.check(until.sourceHurt.check)}`,
        until.sourceHurt.harderPerDamage > 0 && `(at −1 for every ${until.sourceHurt.harderPerDamage} damage)`,
      ),
    sourceFalls: until.sourceFalls && `${isOnUser ? 'it' : SOURCE} falls`,
    sourceUses:
      until.sourceUses &&
      `${isOnUser ? 'it' : SOURCE} next uses any ${joinPhrases(until.sourceUses.map(displayName), 'or')} ability`,
    sourceTurnStarts: until.sourceTurnStarts && `${isOnUser ? 'its' : `${SOURCE}’s`} next turn starts`,
    sourceTurnEnds: until.sourceTurnEnds && `${isOnUser ? 'its' : `${SOURCE}’s`} next turn ends`,
    condition: until.condition && describe(until.condition, isOnUser ? 'it' : SOURCE),
  };
  return joinPhrases(present(...Object.values(endings)), 'or');
}

/** Explains the state that an effect applies, and each that can follow it: what it does, and what ends it. */
export function explainState(effect: PrintedEffect, terms: SystemTerms): string[] {
  const { isOnUser, successors } = effect;
  const explained = new Set<string>();
  const bearerIs = isOnUser ? 'it is' : 'they are';
  const their = isOnUser ? 'its' : 'their';

  const explain = ({ state, until, rounds, followUp, onFailure, tags, zone }: EffectSpec): string[] => {
    if (state === null) return [];
    const ends = rounds === WHOLE_FIGHT ? 'ends when' : 'ends sooner if';
    const name = state.isFlight ? 'the fleeing' : zone ? 'the zone' : displayTitle(state.name);
    const lastCheck = onFailure && until?.passes;
    const endings = until && describeEndings(lastCheck ? { ...until, passes: null } : until, isOnUser, terms);
    const turn = `${their} ${rounds === WHOLE_FIGHT ? 'first' : 'last'} turn under it`;
    return present(
      !state.isFlight && describeState(state, isOnUser && zone === null, terms, tags),
      state.maxStacks > 1 && `${name} stacks up to ${state.maxStacks} times`,
      endings && `${name} ${ends} ${endings}`,
      state.endsOneAtATime && `each creature that has caused ${name} must be shaken off separately`,
      lastCheck && `${name} ends with ${terms.check(lastCheck)} at the end of ${turn}`,
      ...explainSuccessor(followUp, lastCheck ? `if the check to end ${name} passes,` : `after ${name},`),
      ...explainSuccessor(onFailure, `if the check to end ${name} fails,`),
    );
  };

  const explainSuccessor = (name: string | null, opening: string): string[] => {
    const dose = successors.find(({ state }) => state.name === name);
    if (name === null || dose === undefined) return [];
    const openEnded = dose.until === null ? ' for the rest of the fight' : '';
    const duration = dose.rounds < WHOLE_FIGHT ? ` for ${countInWords(dose.rounds, 'turn')}` : openEnded;
    const isNew = !explained.has(name);
    explained.add(name);
    return [`${opening} ${bearerIs} ${displayTitle(name)}${duration}`, ...(isNew ? explain(dose) : [])];
  };

  return explain(effect);
}
