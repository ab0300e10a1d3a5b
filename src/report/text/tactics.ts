/** Describes each side's play level and orders in a few words. */

import type { Member, Tactics } from '../../engine/setup/fight-setup.js';
import { displayName } from '../../engine/system/stat-block-view.js';
import { allSidesOf, type Encounter } from '../../scenario/encounter.js';
import { hasMovement } from '../../simulate/game/has-movement.js';
import { hasHealing, hasSpells } from '../../simulate/training/plan.js';
import { firstFew, formatList } from './format.js';

const MAX_NAMES = 4;
const MAX_STYLES = 5;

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
  best: '',
};

const formatHp = (fraction: number): string => `${Number((fraction * 100).toPrecision(6))}% HP`;

function targetOrder({ play, target, targetFirst }: Tactics): string | false {
  const rule = play === 'careless' && target === 'random' ? '' : TARGET_LABELS[target];
  if (targetFirst.length === 0) return rule !== '' && `to attack ${rule}`;
  return `to attack ${[...targetFirst, ...(rule ? [rule] : [])].join(' then ')}${rule ? '' : ' first'}`;
}

/** Lists the orders about movement. `false` stands for one that is the play level's default. */
function movementOrders({ play, charge, delay, keepDistance }: Tactics): (string | false)[] {
  const isSkilled = play !== 'careless';
  if (isSkilled && keepDistance === 0 && delay === false && charge !== 'best')
    return [charge ? 'to charge' : 'to close in without charging'];
  return [
    charge === false ? 'not to charge' : isSkilled && charge === true && 'to charge when it can',
    delay === true ? 'to delay' : isSkilled && delay === false && 'not to delay',
    keepDistance === 0 ? isSkilled && 'to give no ground' : keepDistance !== 'best' && `to keep ${keepDistance} m away`,
  ];
}

const describeToggle = (value: boolean | 'best', action: string): string =>
  value === 'best' ? `${action} when it pays` : `${value ? 'always' : 'never'} ${action}`;
const describeThreshold = (fraction: number, action: string): string =>
  fraction > 0 ? `${action} below ${formatHp(fraction)}` : `never ${action}`;

/** Describes a single order, such as "attack the weakest". */
export function describeOrder(order: Partial<Tactics>): string {
  const { target, targetFirst, charge, delay, keepDistance, cast, healBelow, fleeBelow, surrenderBelow } = order;
  if (targetFirst) return `attack ${formatList(targetFirst)} first`;
  if (target) return `attack ${TARGET_LABELS[target] || 'whom it pays to'}`;
  if (charge !== undefined) return describeToggle(charge, 'charge');
  if (delay !== undefined) return describeToggle(delay, 'delay');
  if (keepDistance === 'best') return 'keep away when it pays';
  if (keepDistance !== undefined) return keepDistance === 0 ? 'give no ground' : 'keep away';
  if (cast) return describeToggle(cast === 'best' ? cast : cast === 'always', 'cast');
  if (healBelow !== undefined) return healBelow > 1 ? 'heal when it pays' : describeThreshold(healBelow, 'heal');
  if (fleeBelow !== undefined) return describeThreshold(fleeBelow, 'flee');
  if (surrenderBelow !== undefined) return describeThreshold(surrenderBelow, 'surrender');
  if (order.actions) return `always use ${formatList(order.actions.map(({ use }) => displayName(use)))}`;
  return order.finishDowned ? 'finish off the fallen' : 'spare the fallen';
}

/** Describes a play level and its orders, leaving out what that level does by default. */
function describeTactics(tactics: Tactics, { moving, casting, healing }: FightFeatures): string {
  const { play, cast, healBelow, fleeBelow, surrenderBelow, finishDowned, actions } = tactics;
  const orders = [
    targetOrder(tactics),
    ...(moving ? movementOrders(tactics) : []),
    casting && cast !== 'best' && `${cast} to cast`,
    healing && healBelow <= 1 && `to heal only below ${formatHp(healBelow)}`,
    fleeBelow > 0 && `to flee below ${formatHp(fleeBelow)}`,
    surrenderBelow > 0 && `to surrender below ${formatHp(surrenderBelow)}`,
    finishDowned && 'to finish off the fallen',
    actions.length > 0 && `to use ${[...new Set(actions.map(({ use }) => use))].join(' or ')} as listed`,
  ].filter((order) => order !== false);
  return orders.length === 0 ? play : `${play}, told ${formatList(orders)}`;
}

/** Returns the "Play: …" line. A side is listed under its commonest tactics, and members who differ are named. */
export function describePlay(encounters: readonly Encounter[], opening = 'Play:'): string {
  const sides = new Map<string, Member[]>();
  for (const { name, members } of encounters.flatMap(allSidesOf))
    sides.set(name, [...(sides.get(name) ?? []), ...members.filter(({ count }) => count > 0)]);
  const everyone = [...sides.values()].flat();
  const features = {
    moving: encounters.some(hasMovement),
    casting: hasSpells(everyone),
    healing: hasHealing(everyone),
  };
  const namesByStyle = new Map<string, Set<string>>();
  const add = (style: string, name: string) =>
    namesByStyle.set(style, (namesByStyle.get(style) ?? new Set()).add(name));
  for (const [side, members] of sides) {
    const styles = members.map(({ tactics }) => describeTactics(tactics, features));
    const countOf = (style: string): number => styles.filter((other) => other === style).length;
    const [commonest] = [...new Set(styles)].sort((a, b) => countOf(b) - countOf(a));
    if (commonest !== undefined) add(commonest, side);
    for (const [index, style] of styles.entries())
      if (style !== commonest) add(style, `${members[index].name} of ${side}`);
  }
  const styles = [...namesByStyle].map(([style, names]) =>
    namesByStyle.size === 1 ? style : `${style} (${firstFew([...names], MAX_NAMES).join(', ')})`,
  );
  return `${opening} ${firstFew(styles, MAX_STYLES).join('; ') || 'nobody'}.`;
}
