import { EFFECT_WORDS } from '../../abilities/read/read-effect.js';
import { meanTotal } from '../../dice/notation.js';
import type { Converter } from '../../engine/system/converter.js';
import type { SystemReader } from '../../engine/system/system-reader.js';
import { type Schema, shapeOf } from '../../scenario/schema/shape.js';
import {
  child,
  emptyMap,
  keysIn,
  type MapNode,
  mapValues,
  type TreeNode,
  toTree,
  withEntry,
} from '../../scenario/tree/tree.js';
import { FieldError, readDice } from '../../schema/fields.js';

/** Translates abilities, states and defences from one system's keys and HP scale into another's. */

export type ConvertibleSystem = SystemReader & { converter: Converter };

export interface SystemPair {
  from: ConvertibleSystem;
  to: ConvertibleSystem;
}

/** The keys whose values are amounts of HP. */
const HP_AMOUNT_KEYS = ['damage', 'heal', 'hp', 'takes', 'damage_reduction', 'damage_at_least', 'damage_at_most'];
/** The keys whose values are maps keyed by stat. */
const STAT_MAP_KEYS = ['modify', 'drain'];
/** A system without distances drops every range. The report says so once, so these are not listed in `lost`. */
const SILENTLY_DROPPED_KEYS = ['range'];

const mentions = (node: TreeNode | undefined, word: string): boolean =>
  node?.kind === 'list'
    ? node.items.some((item) => mentions(item, word))
    : keysIn(node).some((key) => key === word || mentions(child(node, key), word));

export class HomebrewTranslator {
  /** The keys that were dropped because the new system has no equivalent. */
  readonly lost = new Set<string>();
  private readonly hpScale: number;

  /** `potency` fixes a spell at one potency. `keepsAmounts` turns off the rescaling of HP amounts. */
  constructor(
    private readonly systems: SystemPair,
    private readonly options: { potency?: number; keepsAmounts?: boolean } = {},
  ) {
    this.hpScale = systems.to.converter.hpPerWound / systems.from.converter.hpPerWound;
  }

  /** `schema` is the new system's schema for the value under `key`. Returns undefined if nothing of it survives. */
  translate(node: TreeNode, schema: Schema, key = ''): TreeNode | undefined {
    const shape = shapeOf(schema);
    if (shape.kind === 'leaf') return this.translateValue(node, key);
    if (node.kind === 'list' && shape.kind === 'list') {
      const items = node.items.flatMap((item) => this.translate(item, shape.item, key) ?? []);
      return items.length > 0 ? { ...node, items } : undefined;
    }
    if (node.kind !== 'map' || shape.kind === 'list') return node;
    if (shape.kind === 'named') return mapValues(node, (inner) => this.translate(inner, shape.value) ?? inner);
    const section = this.translateMap(node, shape.keys, key);
    const isEmptied =
      (STAT_MAP_KEYS.includes(key) && section?.entries.size === 0) ||
      (key === 'effects' && !EFFECT_WORDS.some((kind) => child(section, kind))) ||
      (child(node, 'effects') && !child(section, 'effects'));
    return isEmptied ? undefined : section;
  }

  private translateMap(node: MapNode, keys: Readonly<Record<string, Schema>>, parentKey: string): MapNode | undefined {
    const { from, to } = this.systems;
    const { ineffectiveWords, check } = to.converter;
    const unsupportedCondition = ineffectiveWords.find((word) => mentions(child(node, 'if'), word));
    if (unsupportedCondition !== undefined) {
      this.lost.add(unsupportedCondition);
      return undefined;
    }
    const writtenKeys = keysIn(node);
    let section = emptyMap(node.origin, node.traits);
    for (const key of writtenKeys) {
      const isStat = STAT_MAP_KEYS.includes(parentKey);
      const name = Object.hasOwn(keys, key) ? key : isStat ? this.counterpart(key) : undefined;
      if (!isStat && Object.hasOwn(from.checkKeys, key)) {
        if (writtenKeys.some((other) => Object.hasOwn(to.checkKeys, other))) continue;
        for (const [word, value] of Object.entries(check))
          section = withEntry(section, word, toTree(value, node.origin));
      } else if (name === undefined || ineffectiveWords.includes(key)) {
        if (!SILENTLY_DROPPED_KEYS.includes(key)) this.lost.add(isStat ? `${parentKey} ${key}` : key);
      } else if (name === key || !writtenKeys.includes(name)) {
        const value = this.translate(child(node, key) as TreeNode, keys[name], name);
        if (value !== undefined) section = withEntry(section, name, value);
      }
    }
    return section;
  }

  private counterpart(stat: string): string | undefined {
    const role = this.systems.from.converter.roles[stat];
    return Object.entries(this.systems.to.converter.roles).find(([, otherRole]) => otherRole === role)?.[0];
  }

  private translateValue(written: TreeNode, key: string): TreeNode {
    const { potency, keepsAmounts } = this.options;
    const node = potency && written.kind === 'list' ? written.items[potency - 1] : written;
    if (node.kind !== 'text') return node;
    const text = potency ? node.text.replace(/^\s*\+?(-?)\s*potency\s*$/i, `$1${potency}`) : node.text;
    return { ...node, text: HP_AMOUNT_KEYS.includes(key) && !keepsAmounts ? this.rescale(text) : text };
  }

  /** Rescales an amount's mean to a whole number, never rounding down to 0. Words such as `half` are unchanged. */
  private rescale(text: string): string {
    try {
      const mean = /^[-+]?\d+$/.test(text) ? Number(text) : meanTotal((this.systems.from.readDamage ?? readDice)(text));
      return String(Math.sign(mean) * Math.max(1, Math.round(Math.abs(mean) * this.hpScale)));
    } catch (error) {
      if (error instanceof FieldError) return text;
      throw error;
    }
  }
}
