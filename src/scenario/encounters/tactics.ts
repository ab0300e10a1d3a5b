import { stringify } from 'yaml';
import { type ConditionScope, readCondition } from '../../abilities/read/read-condition.js';
import { ConditionKind, includesKind } from '../../engine/setup/condition.js';
import { type Member, TARGET_RULES, type Tactics } from '../../engine/setup/fight-setup.js';
import type { SourceLocation } from '../../engine/system/system-reader.js';
import { foldSpelling, lookUpName, quote, suggestFix } from '../../schema/spelling.js';
import type { TacticsEntry } from '../schema/document-schema.js';
import { DEFAULT_ORDERS } from './play-levels.js';

/** Tactics from one source: the side, the creature or the member. */
interface TacticsLayer {
  entry: TacticsEntry | undefined;
  location: SourceLocation;
  /** Returns true if an action that the combatant lacks belongs to another creature or system, so is no error. */
  existsElsewhere(action: string): boolean;
}

interface TacticsVocabulary {
  /** The name of every creature and member in the scenario. */
  targets: readonly string[];
  /** The actions that this combatant has under this system. */
  actions: readonly string[];
  /** Those of the actions that affect only their user. */
  selfActions: readonly string[];
  states: ConditionScope['states'];
}

const UNIVERSAL_ACTIONS = ['attack', 'escape', 'help'];

/** Splits `target` into the creatures to attack first and the rule that may follow them. */
function readTargets(written: readonly string[], targets: readonly string[], location: SourceLocation) {
  // If a creature is called "best", the word means that creature and not the rule.
  const rules = lookUpName('best', targets) === undefined ? [...TARGET_RULES, 'best' as const] : TARGET_RULES;
  const ruleNamed = (text = '') => rules.find((name) => name === foldSpelling(text));
  const rule = ruleNamed(written.at(-1));
  const targetFirst = written.slice(0, rule ? -1 : undefined).flatMap((text, index) => {
    const name = lookUpName(text, targets);
    if (name !== undefined) return name;
    const cause = ruleNamed(text)
      ? 'one rule goes last, after the creatures to attack first'
      : `${quote(text)} is no creature and no way to pick a target. ${suggestFix(text, [...rules, ...targets])}`;
    location.at('target', index).error(cause);
    return [];
  });
  return { rule, targetFirst };
}

function readActions(
  { entry, location, existsElsewhere }: TacticsLayer,
  vocabulary: TacticsVocabulary,
): Tactics['actions'] {
  // A creature's own action called `escape` or `help` hides the universal one.
  const usable = [
    ...vocabulary.actions,
    ...UNIVERSAL_ACTIONS.filter((word) => word === 'attack' || lookUpName(word, vocabulary.actions) === undefined),
  ];
  return (entry?.actions ?? []).flatMap((order, index) => {
    const orderLocation = location.at('actions', index);
    const use = lookUpName(order.use, usable);
    if (use === undefined && !existsElsewhere(order.use))
      orderLocation
        .at('use')
        .error(
          `there is no action ${quote(order.use)}. ${suggestFix(order.use, usable)} An ability with a "when" is no action.`,
        );
    const condition = readCondition(order.if, vocabulary, orderLocation.at('if'));
    const isTargetUnclear =
      includesKind(condition, ConditionKind.Target) && !includesKind(condition, ConditionKind.Within);
    if (use !== undefined && isTargetUnclear && vocabulary.selfActions.includes(use))
      orderLocation
        .at('if')
        .warn(
          `${quote(use)} affects only its user, so "target" asks about the user here. If that is meant, write the conditions without "target". To ask about the nearest foe, add a distance, such as "within: 30".`,
        );
    return use === undefined ? [] : [{ use, condition }];
  });
}

/** Merges layers of tactics. Later layers override earlier ones, key by key. */
export function readTactics(layers: readonly TacticsLayer[], vocabulary: TacticsVocabulary): Tactics {
  const entry: TacticsEntry = Object.assign({}, ...layers.map((layer) => layer.entry));
  const layerWith = (key: keyof TacticsEntry) => layers.findLast((layer) => layer.entry?.[key]) ?? layers[0];
  const { rule, targetFirst } = readTargets(entry.target ?? [], vocabulary.targets, layerWith('target').location);
  const orders = Object.entries({
    target: rule,
    targetFirst: targetFirst.length > 0 ? targetFirst : undefined,
    charge: entry.charge,
    delay: entry.delay,
    keepDistance: entry.keep_distance,
    cast: entry.cast,
    healBelow: entry.heal_below,
  });
  // The value `best` means that no order is given, so the play level's default applies.
  const explicitOrders = orders.filter(([, order]) => order !== undefined && order !== 'best');
  const { play = 'sensible' } = entry;
  return {
    play,
    ...DEFAULT_ORDERS[play],
    targetFirst,
    cast: 'best',
    ...Object.fromEntries(explicitOrders),
    fleeBelow: entry.flee_below ?? 0,
    surrenderBelow: entry.surrender_below ?? 0,
    finishDowned: entry.finish_downed ?? false,
    actions: readActions(layerWith('actions'), vocabulary),
    explicitOrders: explicitOrders.map(([key]) => key),
    biases: [],
  };
}

/** Removes priority targets that are not in the encounter. They have no effect, and reports must not name them. */
export function dropAbsentTargets(members: readonly Member[]): void {
  const present = new Set(members.flatMap(({ name, creature, count }) => (count > 0 ? [name, creature] : [])));
  for (const { tactics } of members) {
    tactics.targetFirst = tactics.targetFirst.filter((name) => present.has(name));
    if (tactics.targetFirst.length === 0)
      tactics.explicitOrders = tactics.explicitOrders.filter((key) => key !== 'targetFirst');
  }
}

/** Formats orders on one line, as they would be written under `tactics`. */
export function formatOrders(orders: Partial<Tactics>): string {
  // The cap is for `NO_HEAL_LIMIT`, which is above 100% and so cannot be written.
  const percent = (value: number | undefined): string | undefined =>
    value === undefined ? undefined : `${Math.min(100, Math.round(value * 100))}%`;
  const written = {
    target: orders.targetFirst ?? orders.target,
    charge: orders.charge,
    delay: orders.delay,
    keep_distance: orders.keepDistance,
    cast: orders.cast,
    heal_below: percent(orders.healBelow),
    flee_below: percent(orders.fleeBelow),
    surrender_below: percent(orders.surrenderBelow),
    finish_downed: orders.finishDowned,
    actions: orders.actions?.map(({ use }) => use),
  };
  const flow = stringify(written, { collectionStyle: 'flow', flowCollectionPadding: false, lineWidth: 0 });
  return flow.trim().replace(/^\{|\}$/g, '');
}
