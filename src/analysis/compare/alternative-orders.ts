/** The orders that `compare --tactics` tries, one at a time. */

import { TARGET_RULES, type Tactics } from '../../engine/setup/fight-setup.js';
import { type Encounter, membersOfSide, withTactics } from '../../scenario/encounter.js';
import { NO_HEAL_LIMIT } from '../../scenario/encounters/play-levels.js';
import { hasMovement } from '../../simulate/game/has-movement.js';
import { actionAbilitiesOf, hasHealing, hasSpells, OUT_OF_REACH, uniqueNames } from '../../simulate/training/plan.js';

/** Only this many foes, and this many abilities, get an order of their own. */
const MAX_NAMED = 8;

/** Returns one order for each value of a key. */
const ordersFor = <Key extends keyof Tactics>(key: Key, values: readonly Tactics[Key][]): Partial<Tactics>[] =>
  values.map((value) => ({ [key]: value }));

/** Lists the single orders that could affect how `side` plays this encounter. */
export function alternativeOrders(encounter: Encounter, side: number): Partial<Tactics>[] {
  const members = membersOfSide(encounter, side);
  const foes = uniqueNames(membersOfSide(encounter, 1 - side));
  const abilities = [...new Set(members.flatMap(actionAbilitiesOf).map(({ name }) => name))];
  const movementOrders = [
    ...ordersFor('charge', [true, false, 'best']),
    ...ordersFor('delay', [true, false, 'best']),
    ...ordersFor('keepDistance', [0, OUT_OF_REACH, 'best']),
  ];
  return [
    ...ordersFor('target', [...TARGET_RULES, 'best']),
    ...(foes.length > 1 ? foes.slice(0, MAX_NAMED) : []).map((foe) => ({ targetFirst: [foe] })),
    ...(hasMovement(encounter) ? movementOrders : []),
    ...(hasSpells(members) ? ordersFor('cast', ['always', 'never', 'best']) : []),
    ...(hasHealing(members) ? ordersFor('healBelow', [0.25, 0.5, NO_HEAL_LIMIT]) : []),
    ...abilities.slice(0, MAX_NAMED).map((use) => ({ actions: [{ use, condition: null }] })),
    ...ordersFor('fleeBelow', [0, 0.25]),
    ...ordersFor('surrenderBelow', [0, 0.25]),
    ...ordersFor('finishDowned', [true, false]),
  ];
}

/** Gives a side one order. A member ignores an ability that it lacks. Careless play has no `best`, except to cast. */
export function withOrder(encounter: Encounter, side: number, order: Partial<Tactics>): Encounter {
  const [[key, value]] = Object.entries(order);
  return withTactics(encounter, side, (member) => {
    const { tactics } = member;
    const hasAbility =
      order.actions?.every(({ use }) => actionAbilitiesOf(member).some(({ name }) => name === use)) ?? true;
    const isAlreadySet = Object.entries(tactics).some(([name, current]) => name === key && current === value);
    const isBeyondPlayLevel = value === 'best' && key !== 'cast' && tactics.play === 'careless';
    if (isAlreadySet || !hasAbility || isBeyondPlayLevel) return tactics;
    if (tactics.play !== 'expert') return { ...tactics, ...order };
    // An expert overrides any order that is not marked as explicit. An order that sets no limit loses its mark.
    const others = tactics.explicitOrders.filter((other) => other !== key);
    const explicitOrders = value === 'best' || value === NO_HEAL_LIMIT ? others : [...others, key];
    return { ...tactics, ...order, explicitOrders };
  });
}
