/** Translates abilities, states and defences from one system's keys and HP scale into another's. */

import { EFFECT_WORDS } from '../../abilities/read/read-effect.js';
import { meanTotal } from '../../dice/notation.js';
import type { Converter } from '../../engine/system/converter.js';
import type { SystemReader } from '../../engine/system/system-reader.js';
import { InputError } from '../../scenario/input-error.js';
import { type Schema, shapeOf } from '../../scenario/schema/shape.js';
import {
  child,
  emptyMap,
  keysIn,
  leavesOf,
  type MapNode,
  mapValues,
  omitKeys,
  type TreeNode,
  toTree,
  withEntry,
} from '../../scenario/tree/tree.js';
import { catchFieldError, readDice } from '../../schema/fields.js';
import { READERS } from '../../systems/all-readers.js';

type ConvertibleSystem = SystemReader & { converter: Converter };

export interface SystemPair {
  from: ConvertibleSystem;
  to: ConvertibleSystem;
}

export function convertibleSystem(system: string): ConvertibleSystem {
  const reader = READERS[system];
  const { converter, title } = reader;
  if (converter) return { ...reader, converter };
  throw new InputError(`${title} has no way to describe or to write a creature, so nothing converts to it or from it.`);
}

export interface Translation {
  /** This is undefined if nothing survives. */
  node: TreeNode | undefined;
  /** The keys that were dropped because the new system has no equivalent. */
  lost?: ReadonlySet<string>;
}

interface TranslationOptions {
  /** A spell is fixed at this potency. */
  potency?: number;
  /** The part of the node that was written for the new system. Its amounts of HP are not rescaled. */
  alreadyScaled?: TreeNode;
}

type KeySchemas = Readonly<Record<string, Schema>>;
type MapEntry = [key: string, value: TreeNode];

/** The keys whose values are amounts of HP. */
const HP_AMOUNT_KEYS = [
  'damage',
  'heal',
  'hp',
  'takes',
  'damage_reduction',
  'damage_at_least',
  'damage_at_most',
  'hurt_this_turn',
  'hp_at_most',
  'harder_per_damage',
];
/** The keys whose values are maps keyed by stat. */
const STAT_MAP_KEYS = ['modify', 'drain'];
/**
 * These are not listed in `lost`. The report says once that ranges are dropped, a lost `area` covers `area_targets`,
 * and syllables only limit what is cast.
 */
const SILENTLY_DROPPED_KEYS = ['range', 'area_targets', 'syllables'];

const mentions = (node: TreeNode | undefined, word: string): boolean =>
  node?.kind === 'list'
    ? node.items.some((item) => mentions(item, word))
    : keysIn(node).some((key) => key === word || mentions(child(node, key), word));

/** `schema` is the new system's schema for the node. */
export function translate(
  systems: SystemPair,
  node: TreeNode,
  schema: Schema,
  options: TranslationOptions = {},
): Translation {
  const translator = new HomebrewTranslator(systems, options);
  return { node: translator.translate(node, schema), lost: translator.lost };
}

class HomebrewTranslator {
  readonly lost = new Set<string>();
  private readonly hpScale: number;
  private readonly scaledValues: ReadonlySet<TreeNode>;

  constructor(
    private readonly systems: SystemPair,
    private readonly options: TranslationOptions,
  ) {
    this.hpScale = systems.to.converter.hpPerWound / systems.from.converter.hpPerWound;
    this.scaledValues = new Set(leavesOf(options.alreadyScaled).map(({ node }) => node));
  }

  /** Translates the value under `key`. Returns undefined if nothing of it survives. */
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
    const { ineffectiveWords } = this.systems.to.converter;
    const isEmptied =
      (section?.entries.size === 0 && keysIn(node).some((word) => ineffectiveWords.includes(word))) ||
      (STAT_MAP_KEYS.includes(key) && section?.entries.size === 0) ||
      (key === 'effects' && !EFFECT_WORDS.some((kind) => child(section, kind))) ||
      (child(node, 'effects') && !child(section, 'effects'));
    return isEmptied ? undefined : section;
  }

  /** A map whose condition the new system cannot test is dropped whole, because it would otherwise always apply. */
  private translateMap(node: MapNode, keys: KeySchemas, parentKey: string): MapNode | undefined {
    const unsupported = this.systems.to.converter.ineffectiveWords.find((word) => mentions(child(node, 'if'), word));
    if (unsupported !== undefined) {
      this.lost.add(unsupported);
      // Under `until` the condition is only one of the ways to end, and the others still hold.
      return parentKey === 'until' ? this.translateMap(omitKeys(node, ['if']), keys, parentKey) : undefined;
    }
    const isCheck = (key: string): boolean =>
      !STAT_MAP_KEYS.includes(parentKey) && Object.hasOwn(this.systems.from.checkKeys, key);
    return keysIn(node)
      .flatMap((key) => (isCheck(key) ? this.defaultCheck(node) : this.translateEntry(node, key, keys, parentKey)))
      .reduce((section, [key, value]) => withEntry(section, key, value), emptyMap(node.origin, node.traits));
  }

  /** Checks have no equivalents, so each becomes the new system's usual one, unless the map already has its own. */
  private defaultCheck(node: MapNode): MapEntry[] {
    const { checkKeys, converter } = this.systems.to;
    if (keysIn(node).some((key) => Object.hasOwn(checkKeys, key))) return [];
    return Object.entries(converter.check).map(([key, value]) => [key, toTree(value, node.origin)]);
  }

  /** Returns the entry under the new system's name for it, or nothing if it is lost. */
  private translateEntry(node: MapNode, key: string, keys: KeySchemas, parentKey: string): MapEntry[] {
    const isStat = STAT_MAP_KEYS.includes(parentKey);
    const counterpart = isStat ? this.counterpart(key) : undefined;
    const name = Object.hasOwn(keys, key) ? key : counterpart;
    if (name === undefined || this.systems.to.converter.ineffectiveWords.includes(key)) {
      if (!SILENTLY_DROPPED_KEYS.includes(key)) this.lost.add(isStat ? `${parentKey} ${key}` : key);
      return [];
    }
    // A value that is already written under the new name takes precedence.
    if (name !== key && keysIn(node).includes(name)) return [];
    const value = this.translate(child(node, key) as TreeNode, keys[name], name);
    return value === undefined ? [] : [[name, value]];
  }

  /** Returns the new system's stat that has the same role: helping to hit, or to avoid being hit. */
  private counterpart(stat: string): string | undefined {
    const role = this.systems.from.converter.roles[stat];
    return Object.entries(this.systems.to.converter.roles).find(([, otherRole]) => otherRole === role)?.[0];
  }

  private translateValue(written: TreeNode, key: string): TreeNode {
    const { potency } = this.options;
    const node = potency && written.kind === 'list' ? written.items[potency - 1] : written;
    if (node.kind !== 'text') return node;
    const text = potency ? node.text.replace(/^\s*\+?(-?)\s*potency\s*$/i, `$1${potency}`) : node.text;
    return { ...node, text: HP_AMOUNT_KEYS.includes(key) && !this.scaledValues.has(node) ? this.rescale(text) : text };
  }

  /** Rescales an amount's mean to a whole number, never rounding down to 0. Words such as `half` are unchanged. */
  private rescale(text: string): string {
    const rescaled = (): string => {
      const mean = /^[-+]?\d+$/.test(text) ? Number(text) : meanTotal((this.systems.from.readDamage ?? readDice)(text));
      return String(Math.sign(mean) * Math.max(1, Math.round(Math.abs(mean) * this.hpScale)));
    };
    return catchFieldError(rescaled, () => text);
  }
}
