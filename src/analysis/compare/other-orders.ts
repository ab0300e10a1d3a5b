import { TARGET_RULES, type Tactics } from '../../engine/matchup.js';
import { type Encounter, membersOn, withTactics } from '../../scenario/encounter.js';
import { NO_ORDER } from '../../scenario/players.js';
import { actionsOf, hasHealing, hasSpells, namesOf, OUT_OF_REACH } from '../../simulate/expert/plan.js';
import { hasMovement } from '../../simulate/movement.js';

/** With more foes or abilities than this, the rest get no order of their own. */
const MOST_BY_NAME = 8;

const each = <Key extends keyof Tactics>(key: Key, values: readonly Tactics[Key][]): Partial<Tactics>[] =>
  values.map((value) => ({ [key]: value }));

/** Every kind of order that means something to `side` in this encounter, one at a time. */
export function ordersFor(encounter: Encounter, side: number): Partial<Tactics>[] {
  const own = membersOn(encounter, side);
  const foes = namesOf(membersOn(encounter, 1 - side));
  const abilities = [...new Set(own.flatMap(actionsOf).map(({ name }) => name))];
  const moving = [
    ...each('charge', [true, false, 'best']),
    ...each('delay', [true, false, 'best']),
    ...each('keepDistance', [0, OUT_OF_REACH, 'best']),
  ];
  return [
    ...each('target', [...TARGET_RULES, 'best']),
    ...(foes.length > 1 ? foes.slice(0, MOST_BY_NAME) : []).map((foe) => ({ targetFirst: [foe] })),
    ...(hasMovement(encounter) ? moving : []),
    ...(hasSpells(own) ? each('cast', ['always', 'never', 'best']) : []),
    ...(hasHealing(own) ? each('healBelow', [0.25, 0.5, NO_ORDER]) : []),
    ...abilities.slice(0, MOST_BY_NAME).map((use) => ({ actions: [{ use, condition: null }] })),
    ...each('fleeBelow', [0, 0.25]),
    ...each('surrenderBelow', [0, 0.25]),
    ...each('finishDowned', [true, false]),
  ];
}

/** The careless have no `best`, and stay as they are. Nobody is told to use what it does not have. */
export function withOrder(encounter: Encounter, side: number, order: Partial<Tactics>): Encounter {
  const [[key, value]] = Object.entries(order);
  return withTactics(encounter, side, (member) => {
    const { tactics } = member;
    const isAble = order.actions?.every(({ use }) => actionsOf(member).some(({ name }) => name === use)) ?? true;
    const isSo = Object.entries(tactics).some(([own, now]) => own === key && now === value);
    if (isSo || !isAble || (value === 'best' && key !== 'cast' && tactics.play === 'careless')) return tactics;
    if (tactics.play !== 'expert') return { ...tactics, ...order };
    // An expert would otherwise overrule it.
    const others = tactics.ordered.filter((other) => other !== key);
    return { ...tactics, ...order, ordered: value === 'best' || value === NO_ORDER ? others : [...others, key] };
  });
}
