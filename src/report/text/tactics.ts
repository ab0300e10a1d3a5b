/** Describes each side's play level and orders in a few words. */

import type { Member, Tactics } from '../../engine/setup/fight-setup.js';
import { displayName } from '../../engine/system/stat-block-view.js';
import { allSidesOf, type Encounter } from '../../scenario/encounter.js';
import { hasMovement } from '../../simulate/game/has-movement.js';
import { hasHealing, hasSpells } from '../../simulate/training/plan.js';
import { groupBy } from '../../stats/lists.js';
import { firstFew, formatExactPercent, formatList, present } from './format.js';

const MAX_NAMES = 4;
const MAX_DESCRIPTIONS = 5;

/** The kinds of action that can occur in a fight. Orders about any other kind are not mentioned. */
interface FightFeatures {
  moving: boolean;
  casting: boolean;
  healing: boolean;
}

const TARGET_LABELS: Record<Tactics['target'], string> = {
  weakest: 'the weakest',
  strongest: 'the strongest',
  random: 'at random',
  first: 'the first listed',
  deadliest: 'the deadliest',
  best: 'whom it pays to',
};

const formatHp = (fraction: number): string => `${formatExactPercent(fraction)} HP`;

/** Describes whom to attack, or returns false if that is the play level's default. */
function targetOrder({ play, target, targetFirst }: Tactics): string | false {
  const isDefault = target === 'best' || (play === 'careless' && target === 'random');
  if (!isDefault) return `to attack ${[...targetFirst, TARGET_LABELS[target]].join(' then ')}`;
  return targetFirst.length > 0 && `to attack ${targetFirst.join(' then ')} first`;
}

/**
 * Lists the orders about movement that differ from the play level's defaults. A careless side charges at once and gives
 * no ground by default, and the other levels decide for themselves.
 */
function movementOrders({ play, charge, delay, keepDistance }: Tactics): string[] {
  const isSkilled = play !== 'careless';
  const mustCloseIn = isSkilled && keepDistance === 0 && delay === false && charge !== 'best';
  if (mustCloseIn) return [charge ? 'to charge' : 'to close in without charging'];
  return present(
    charge === false && 'not to charge',
    charge === true && isSkilled && 'to charge when it can',
    delay === true && 'to delay',
    delay === false && isSkilled && 'not to delay',
    keepDistance === 0 && isSkilled && 'to give no ground',
    keepDistance !== 0 && keepDistance !== 'best' && `to keep ${keepDistance} m away`,
  );
}

function describeToggle(value: boolean | 'best', action: string): string {
  if (value === 'best') return `${action} when it pays`;
  return value ? `always ${action}` : `never ${action}`;
}

const describeThreshold = (fraction: number, action: string): string =>
  fraction > 0 ? `${action} below ${formatHp(fraction)}` : `never ${action}`;

/** Describes a single order, such as "attack the weakest". */
export function describeOrder(order: Partial<Tactics>): string {
  const { target, targetFirst, charge, delay, keepDistance, cast, healBelow, fleeBelow, surrenderBelow } = order;
  if (targetFirst) return `attack ${formatList(targetFirst)} first`;
  if (target) return `attack ${TARGET_LABELS[target]}`;
  if (charge !== undefined) return describeToggle(charge, 'charge');
  if (delay !== undefined) return describeToggle(delay, 'delay');
  if (keepDistance === 'best') return 'keep away when it pays';
  if (keepDistance !== undefined) return keepDistance === 0 ? 'give no ground' : 'keep away';
  if (cast) return cast === 'best' ? 'cast when it pays' : `${cast} cast`;
  // A threshold above full HP means that there is no order about healing.
  if (healBelow !== undefined) return healBelow > 1 ? 'heal when it pays' : describeThreshold(healBelow, 'heal');
  if (fleeBelow !== undefined) return describeThreshold(fleeBelow, 'flee');
  if (surrenderBelow !== undefined) return describeThreshold(surrenderBelow, 'surrender');
  if (order.actions) return `always use ${formatList(order.actions.map(({ use }) => displayName(use)))}`;
  return order.finishDowned ? 'finish off the fallen' : 'spare the fallen';
}

/** Describes a play level and its orders, leaving out what that level does by default. */
function describeTactics(tactics: Tactics, { moving, casting, healing }: FightFeatures): string {
  const { play, cast, healBelow, fleeBelow, surrenderBelow, finishDowned, actions } = tactics;
  const abilityNames = [...new Set(actions.map(({ use }) => use))];
  const orders = present(
    targetOrder(tactics),
    ...(moving ? movementOrders(tactics) : []),
    casting && cast !== 'best' && `${cast} to cast`,
    healing && healBelow <= 1 && `to heal only below ${formatHp(healBelow)}`,
    fleeBelow > 0 && `to flee below ${formatHp(fleeBelow)}`,
    surrenderBelow > 0 && `to surrender below ${formatHp(surrenderBelow)}`,
    finishDowned && 'to finish off the fallen',
    abilityNames.length > 0 && `to use ${abilityNames.join(' or ')} as listed`,
  );
  return orders.length === 0 ? play : `${play}, told ${formatList(orders)}`;
}

/** Returns the "Play: …" line. A side is listed under its commonest tactics, and members who differ are named. */
export function describePlay(encounters: readonly Encounter[], opening = 'Play:'): string {
  // Sides of the same name in different encounters count as one.
  const sides = new Map<string, Member[]>();
  for (const { name, members } of encounters.flatMap(allSidesOf))
    sides.set(name, [...(sides.get(name) ?? []), ...members.filter(({ count }) => count > 0)]);
  const everyone = [...sides.values()].flat();
  const features = {
    moving: encounters.some(hasMovement),
    casting: hasSpells(everyone),
    healing: hasHealing(everyone),
  };
  const namesByTactics = new Map<string, Set<string>>();
  const add = (tactics: string, name: string) =>
    namesByTactics.set(tactics, (namesByTactics.get(tactics) ?? new Set()).add(name));
  for (const [side, members] of sides) {
    const described = members.map(({ name, tactics }) => ({ name, tactics: describeTactics(tactics, features) }));
    const groups = groupBy(described, ({ tactics }) => tactics).sort((a, b) => b.length - a.length);
    const commonest = groups.at(0)?.[0].tactics;
    if (commonest !== undefined) add(commonest, side);
    for (const { name, tactics } of described) if (tactics !== commonest) add(tactics, `${name} of ${side}`);
  }
  const descriptions = [...namesByTactics].map(([tactics, names]) =>
    namesByTactics.size === 1 ? tactics : `${tactics} (${firstFew([...names], MAX_NAMES).join(', ')})`,
  );
  return `${opening} ${firstFew(descriptions, MAX_DESCRIPTIONS).join('; ') || 'nobody'}.`;
}
