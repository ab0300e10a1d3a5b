import { TARGET_RULES, type Tactics } from '../../engine/setup/fight-setup.js';
import { type Encounter, membersOfSide, withTactics } from '../../scenario/encounter.js';
import { NO_HEAL_LIMIT } from '../../scenario/encounters/play-levels.js';
import { hasMovement } from '../../simulate/game/has-movement.js';
import { actionAbilitiesOf, hasHealing, hasSpells, OUT_OF_REACH, uniqueNames } from '../../simulate/training/plan.js';

/** Only this many foes, and this many abilities, get an order of their own. */
const MAX_NAMED = 8;

const ordersSetting = <Key extends keyof Tactics>(key: Key, values: readonly Tactics[Key][]): Partial<Tactics>[] =>
  values.map((value) => ({ [key]: value }));

/** Lists the single orders that could affect how `side` plays this encounter. */
export function alternativeOrders(encounter: Encounter, side: number): Partial<Tactics>[] {
  const members = membersOfSide(encounter, side);
  const foes = uniqueNames(membersOfSide(encounter, 1 - side));
  const abilities = [...new Set(members.flatMap(actionAbilitiesOf).map(({ name }) => name))];
  const movementOrders = [
    ...ordersSetting('charge', [true, false, 'best']),
    ...ordersSetting('delay', [true, false, 'best']),
    ...ordersSetting('keepDistance', [0, OUT_OF_REACH, 'best']),
  ];
  return [
    ...ordersSetting('target', [...TARGET_RULES, 'best']),
    ...(foes.length > 1 ? foes.slice(0, MAX_NAMED) : []).map((foe) => ({ targetFirst: [foe] })),
    ...(hasMovement(encounter) ? movementOrders : []),
    ...(hasSpells(members) ? ordersSetting('cast', ['always', 'never', 'best']) : []),
    ...(hasHealing(members) ? ordersSetting('healBelow', [0.25, 0.5, NO_HEAL_LIMIT]) : []),
    ...abilities.slice(0, MAX_NAMED).map((use) => ({ actions: [{ use, condition: null }] })),
    ...ordersSetting('fleeBelow', [0, 0.25]),
    ...ordersSetting('surrenderBelow', [0, 0.25]),
    ...ordersSetting('finishDowned', [true, false]),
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
    if (isAlreadySet || !hasAbility || (value === 'best' && key !== 'cast' && tactics.play === 'careless'))
      return tactics;
    if (tactics.play !== 'expert') return { ...tactics, ...order };
    // The order is marked as explicit, or an expert would override it.
    const others = tactics.explicitOrders.filter((other) => other !== key);
    const explicitOrders = value === 'best' || value === NO_HEAL_LIMIT ? others : [...others, key];
    return { ...tactics, ...order, explicitOrders };
  });
}
