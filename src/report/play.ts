import type { Member, Tactics } from '../engine/matchup.js';
import { spoken } from '../engine/portrait.js';
import { allSidesOf, type Encounter } from '../scenario/encounter.js';
import { hasHealing, hasSpells } from '../simulate/expert/plan.js';
import { hasMovement } from '../simulate/movement.js';
import { firstFew, listed } from './words.js';

/** How each side was played, in a few words. */

const MOST_NAMES = 4;
const MOST_WAYS = 5;

/** What happens in a fight at all. Orders about anything else are left unsaid. */
interface Doings {
  moving: boolean;
  casting: boolean;
  healing: boolean;
}

const TARGETS: Record<Tactics['target'], string> = {
  weakest: 'the weakest',
  strongest: 'the strongest',
  random: 'at random',
  first: 'the first listed',
  deadliest: 'the deadliest',
  best: '',
};

const share = (value: number): string => `${Number((value * 100).toPrecision(6))}% HP`;

function targetOrder({ play, target, targetFirst }: Tactics): string | false {
  const rule = play === 'careless' && target === 'random' ? '' : TARGETS[target];
  if (targetFirst.length === 0) return rule !== '' && `to attack ${rule}`;
  return `to attack ${[...targetFirst, ...(rule ? [rule] : [])].join(' then ')}${rule ? '' : ' first'}`;
}

function marchingOrders({ play, charge, delay, keepDistance }: Tactics): (string | false)[] {
  const isFree = play !== 'careless';
  if (isFree && keepDistance === 0 && delay === false && charge !== 'best')
    return [charge ? 'to charge' : 'to close in without charging'];
  return [
    charge === false ? 'not to charge' : isFree && charge === true && 'to charge when it can',
    delay === true ? 'to delay' : isFree && delay === false && 'not to delay',
    keepDistance === 0 ? isFree && 'to give no ground' : keepDistance !== 'best' && `to keep ${keepDistance} m away`,
  ];
}

const either = (value: boolean | 'best', deed: string): string =>
  value === 'best' ? `${deed} when it pays` : `${value ? 'always' : 'never'} ${deed}`;
const below = (value: number, deed: string): string => (value > 0 ? `${deed} below ${share(value)}` : `never ${deed}`);

/** One order, such as "attack the weakest". */
export function orderInWords(order: Partial<Tactics>): string {
  const { target, targetFirst, charge, delay, keepDistance, cast, healBelow, fleeBelow, surrenderBelow } = order;
  if (targetFirst) return `attack ${listed(targetFirst)} first`;
  if (target) return `attack ${TARGETS[target] || 'whom it pays to'}`;
  if (charge !== undefined) return either(charge, 'charge');
  if (delay !== undefined) return either(delay, 'delay');
  if (keepDistance === 'best') return 'keep away when it pays';
  if (keepDistance !== undefined) return keepDistance === 0 ? 'give no ground' : 'keep away';
  if (cast) return either(cast === 'best' ? cast : cast === 'always', 'cast');
  if (healBelow !== undefined) return healBelow > 1 ? 'heal when it pays' : below(healBelow, 'heal');
  if (fleeBelow !== undefined) return below(fleeBelow, 'flee');
  if (surrenderBelow !== undefined) return below(surrenderBelow, 'surrender');
  if (order.actions) return `always use ${listed(order.actions.map(({ use }) => spoken(use)))}`;
  return order.finishDowned ? 'finish off the fallen' : 'spare the fallen';
}

/** What the careless do anyway is no order. */
function wayOf(tactics: Tactics, { moving, casting, healing }: Doings): string {
  const { play, cast, healBelow, fleeBelow, surrenderBelow, finishDowned, actions } = tactics;
  const orders = [
    targetOrder(tactics),
    ...(moving ? marchingOrders(tactics) : []),
    casting && cast !== 'best' && `${cast} to cast`,
    healing && healBelow <= 1 && `to heal only below ${share(healBelow)}`,
    fleeBelow > 0 && `to flee below ${share(fleeBelow)}`,
    surrenderBelow > 0 && `to surrender below ${share(surrenderBelow)}`,
    finishDowned && 'to finish off the fallen',
    actions.length > 0 && `to use ${[...new Set(actions.map(({ use }) => use))].join(' or ')} as listed`,
  ].filter((order) => order !== false);
  return orders.length === 0 ? play : `${play}, told ${listed(orders)}`;
}

const doingsOf = (encounters: readonly Encounter[], members: readonly Member[]): Doings => ({
  moving: encounters.some(hasMovement),
  casting: hasSpells(members),
  healing: hasHealing(members),
});

/** A side is named by the way that most of its members are played, and the others by name. */
export function playOf(encounters: readonly Encounter[]): string {
  const sides = new Map<string, Member[]>();
  for (const { name, members } of encounters.flatMap(allSidesOf))
    sides.set(name, [...(sides.get(name) ?? []), ...members.filter(({ count }) => count > 0)]);
  const doings = doingsOf(encounters, [...sides.values()].flat());
  const byWay = new Map<string, Set<string>>();
  const add = (way: string, name: string) => byWay.set(way, (byWay.get(way) ?? new Set()).add(name));
  for (const [side, members] of sides) {
    const ways = members.map(({ tactics }) => wayOf(tactics, doings));
    const sharing = (way: string): number => ways.filter((each) => each === way).length;
    const [usual] = [...new Set(ways)].sort((one, other) => sharing(other) - sharing(one));
    if (usual !== undefined) add(usual, side);
    for (const [at, way] of ways.entries()) if (way !== usual) add(way, `${members[at].name} of ${side}`);
  }
  const ways = [...byWay].map(([way, names]) =>
    byWay.size === 1 ? way : `${way} (${firstFew([...names], MOST_NAMES).join(', ')})`,
  );
  return `Play: ${firstFew(ways, MOST_WAYS).join('; ') || 'nobody'}.`;
}
