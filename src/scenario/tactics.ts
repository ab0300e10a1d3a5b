import { TARGET_RULES, type Tactics } from '../engine/matchup.js';
import type { Place } from '../engine/rulebook.js';
import { fold, lookUp, quote, remedy } from '../engine/spelling.js';
import { SYSTEM_TACTICS, systemKey, type TacticsEntry } from './schema.js';

interface TacticsLayer {
  entry: TacticsEntry | undefined;
  place: Place;
}

interface Vocabulary {
  /** Every creature and member of the scenario. */
  targets: readonly string[];
  /** What this combatant can do under this system. */
  actions: readonly string[];
  /** What a layer's `actions` may name without being a slip: the actions of others, or under another system. */
  isKnownElsewhere(action: string, layer: number): boolean;
}

const ORDINARY_ATTACK = 'attack';

/** Later layers override earlier ones, key by key. */
export function readTactics(layers: readonly TacticsLayer[], vocabulary: Vocabulary): Tactics {
  const entry: TacticsEntry = Object.assign({}, ...layers.map((layer) => layer.entry));
  const layerOf = (key: keyof TacticsEntry): number =>
    layers.findLastIndex((layer) => layer.entry?.[key] !== undefined);
  const typedTargets = entry.target ?? [];
  const rule = TARGET_RULES.find((name) => name === fold(typedTargets.at(-1) ?? ''));
  const targetFirst = typedTargets.slice(0, rule ? -1 : undefined).flatMap((typed, at) => {
    const name = lookUp(typed, vocabulary.targets);
    if (name !== undefined) return name;
    const choices = [...TARGET_RULES, ...vocabulary.targets];
    const cause = TARGET_RULES.some((each) => each === fold(typed))
      ? 'one rule goes last, after the creatures to attack first'
      : `${quote(typed)} is no creature and no way to pick a target. ${remedy(typed, choices)}`;
    layers[layerOf('target')].place.at('target', at).problem(cause);
    return [];
  });
  const usable = [...vocabulary.actions, ORDINARY_ATTACK];
  const actions = (entry.actions ?? []).flatMap((order, at) => {
    const use = lookUp(order.use, usable);
    const layer = layerOf('actions');
    if (use === undefined && !vocabulary.isKnownElsewhere(order.use, layer)) {
      layers[layer].place
        .at('actions', at, 'use')
        .problem(`there is no action ${quote(order.use)}. ${remedy(order.use, usable)}`);
    }
    const conditions = {
      foesAtLeast: order.if?.foes_at_least ?? 0,
      foesAtMost: order.if?.foes_at_most ?? Number.POSITIVE_INFINITY,
      alliesDownAtLeast: order.if?.allies_down_at_least ?? 0,
      hpBelow: order.if?.hp_below ?? Number.POSITIVE_INFINITY,
      hpAbove: order.if?.hp_above ?? Number.NEGATIVE_INFINITY,
      allyHpBelow: order.if?.ally_hp_below ?? Number.POSITIVE_INFINITY,
    };
    return use === undefined ? [] : [{ use, conditions }];
  });
  return {
    target: rule ?? TARGET_RULES[0],
    targetFirst,
    fleeBelow: entry.flee_below ?? 0,
    surrenderBelow: entry.surrender_below ?? 0,
    healBelow: entry.heal_below ?? 0.5,
    finishDowned: entry.finish_downed ?? false,
    actions,
    own: Object.fromEntries(SYSTEM_TACTICS.map((key) => [key, systemKey(entry, key)])),
  };
}
