import { stringify } from 'yaml';
import { readCondition } from '../abilities/read-condition.js';
import { type Member, TARGET_RULES, type Tactics } from '../engine/matchup.js';
import type { Place } from '../engine/system-reader.js';
import { fold, lookUp, quote, remedy } from '../schema/spelling.js';
import { DEFAULT_TACTICS } from './players.js';
import type { TacticsEntry } from './schema.js';

interface TacticsLayer {
  entry: TacticsEntry | undefined;
  place: Place;
}

interface Vocabulary {
  /** Every creature and member of the scenario. */
  targets: readonly string[];
  /** What this combatant can do under this system. */
  actions: readonly string[];
  states: readonly string[];
  /** What a layer's `actions` may name without being a slip: the actions of others, or under another system. */
  isKnownElsewhere(action: string, layer: number): boolean;
}

const OPEN_TO_ALL = ['attack', 'escape', 'help'];

/** Later layers override earlier ones, key by key. */
export function readTactics(layers: readonly TacticsLayer[], vocabulary: Vocabulary): Tactics {
  const entry: TacticsEntry = Object.assign({}, ...layers.map((layer) => layer.entry));
  const layerOf = (key: keyof TacticsEntry): number =>
    layers.findLastIndex((layer) => layer.entry?.[key] !== undefined);
  const typedTargets = entry.target ?? [];
  // A creature may be called best.
  const rules = lookUp('best', vocabulary.targets) === undefined ? [...TARGET_RULES, 'best' as const] : TARGET_RULES;
  const rule = rules.find((name) => name === fold(typedTargets.at(-1) ?? ''));
  const targetFirst = typedTargets.slice(0, rule ? -1 : undefined).flatMap((typed, at) => {
    const name = lookUp(typed, vocabulary.targets);
    if (name !== undefined) return name;
    const choices = [...rules, ...vocabulary.targets];
    const cause = rules.some((each) => each === fold(typed))
      ? 'one rule goes last, after the creatures to attack first'
      : `${quote(typed)} is no creature and no way to pick a target. ${remedy(typed, choices)}`;
    layers[layerOf('target')].place.at('target', at).problem(cause);
    return [];
  });
  const usable = [
    ...vocabulary.actions,
    ...OPEN_TO_ALL.filter((word) => word === 'attack' || lookUp(word, vocabulary.actions) === undefined),
  ];
  const actions = (entry.actions ?? []).flatMap((order, at) => {
    const use = lookUp(order.use, usable);
    const layer = layerOf('actions');
    if (use === undefined && !vocabulary.isKnownElsewhere(order.use, layer)) {
      layers[layer].place
        .at('actions', at, 'use')
        .problem(`there is no action ${quote(order.use)}. ${remedy(order.use, usable)}`);
    }
    const condition = readCondition(order.if, vocabulary, layers[layer].place.at('actions', at, 'if'));
    return use === undefined ? [] : [{ use, condition }];
  });
  const orders = Object.entries({
    target: rule,
    targetFirst: targetFirst.length > 0 ? targetFirst : undefined,
    charge: entry.charge,
    delay: entry.delay,
    keepDistance: entry.keep_distance,
    cast: entry.cast,
    healBelow: entry.heal_below,
  }).filter(([, order]) => order !== undefined);
  return {
    ...DEFAULT_TACTICS[entry.play ?? 'sensible'],
    targetFirst,
    cast: 'best',
    // To the careless, no order is what they would do anyway.
    ...Object.fromEntries(orders.filter(([, order]) => order !== 'best' || entry.play !== 'careless')),
    fleeBelow: entry.flee_below ?? 0,
    surrenderBelow: entry.surrender_below ?? 0,
    finishDowned: entry.finish_downed ?? false,
    actions,
    ordered: orders.filter(([, order]) => order !== 'best').map(([key]) => key),
    leanings: [],
  };
}

/** An order to attack someone who takes no part is no order, and reports must not name that creature. */
export function dropAbsentTargets(members: readonly Member[]): void {
  const present = new Set(members.flatMap(({ name, creature, count }) => (count > 0 ? [name, creature] : [])));
  for (const { tactics } of members) {
    tactics.targetFirst = tactics.targetFirst.filter((name) => present.has(name));
    if (tactics.targetFirst.length === 0) tactics.ordered = tactics.ordered.filter((key) => key !== 'targetFirst');
  }
}

/** Orders as a designer would write them under `tactics`, on one line. */
export function ordersAsWritten(orders: Partial<Tactics>): string {
  const share = (value: number | undefined): string | undefined =>
    value === undefined ? undefined : `${Math.min(100, Math.round(value * 100))}%`;
  const written = {
    target: orders.targetFirst ?? orders.target,
    charge: orders.charge,
    delay: orders.delay,
    keep_distance: orders.keepDistance,
    cast: orders.cast,
    heal_below: share(orders.healBelow),
    flee_below: share(orders.fleeBelow),
    surrender_below: share(orders.surrenderBelow),
    finish_downed: orders.finishDowned,
    actions: orders.actions?.map(({ use }) => use),
  };
  return stringify(written, { collectionStyle: 'flow', flowCollectionPadding: false, lineWidth: 0 })
    .trim()
    .slice(1, -1);
}
