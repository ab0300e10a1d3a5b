import { DEEDS } from '../../abilities/read-effect.js';
import { meanOf } from '../../dice/notation.js';
import type { Converter } from '../../engine/likeness.js';
import type { SystemReader } from '../../engine/system-reader.js';
import { type Schema, shapeOf } from '../../scenario/shape.js';
import {
  child,
  emptyMap,
  type MapNode,
  mapValues,
  type Node,
  namesIn,
  treeOf,
  withEntry,
} from '../../scenario/tree.js';
import { readDice, Unreadable } from '../../schema/fields.js';

/** Abilities, states and defences, from the words and numbers of one system into those of another. */

export type Convertible = SystemReader & { converter: Converter };

export interface Crossing {
  from: Convertible;
  to: Convertible;
}

/** The keys that hold so many HP. */
const AMOUNTS = ['damage', 'heal', 'hp', 'takes', 'damage_reduction', 'damage_at_least', 'damage_at_most'];
/** The keys whose own keys are stats. */
const BY_STAT = ['modify', 'drain'];
/** A system without distances loses every one of them, which is said once for all. */
const UNREMARKED = ['range'];

const mentions = (node: Node | undefined, word: string): boolean =>
  node?.kind === 'list'
    ? node.items.some((item) => mentions(item, word))
    : namesIn(node).some((key) => key === word || mentions(child(node, key), word));

export class Rewording {
  /** The keys that had no counterpart. */
  readonly lost = new Set<string>();
  private readonly scale: number;

  /** A spell is taken at one `potency`. */
  constructor(
    private readonly crossing: Crossing,
    private readonly how: { potency?: number; keepsAmounts?: boolean } = {},
  ) {
    this.scale = crossing.to.converter.wound / crossing.from.converter.wound;
  }

  /** `schema` is the new system's, for what stands under `key`. Nothing, if nothing of it is left. */
  of(node: Node, schema: Schema, key = ''): Node | undefined {
    const shape = shapeOf(schema);
    if (shape.kind === 'leaf') return this.value(node, key);
    if (node.kind === 'list' && shape.kind === 'list') {
      const items = node.items.flatMap((item) => this.of(item, shape.item, key) ?? []);
      return items.length > 0 ? { ...node, items } : undefined;
    }
    if (node.kind !== 'map' || shape.kind === 'list') return node;
    if (shape.kind === 'named') return mapValues(node, (inner) => this.of(inner, shape.value) ?? inner);
    const section = this.section(node, shape.keys, key);
    const isSpent =
      (BY_STAT.includes(key) && section?.entries.size === 0) ||
      (key === 'effects' && !DEEDS.some((deed) => child(section, deed))) ||
      (child(node, 'effects') && !child(section, 'effects'));
    return isSpent ? undefined : section;
  }

  private section(node: MapNode, keys: Readonly<Record<string, Schema>>, holder: string): MapNode | undefined {
    const { from, to } = this.crossing;
    const { idleWords, check } = to.converter;
    const idleCondition = idleWords.find((word) => mentions(child(node, 'if'), word));
    if (idleCondition !== undefined) {
      this.lost.add(idleCondition);
      return undefined;
    }
    const typed = namesIn(node);
    let section = emptyMap(node.at, node.traits);
    for (const key of typed) {
      const isStat = BY_STAT.includes(holder);
      const name = Object.hasOwn(keys, key) ? key : isStat ? this.counterpart(key) : undefined;
      if (!isStat && Object.hasOwn(from.checkKeys, key)) {
        if (typed.some((each) => Object.hasOwn(to.checkKeys, each))) continue;
        for (const [word, value] of Object.entries(check)) section = withEntry(section, word, treeOf(value, node.at));
      } else if (name === undefined || idleWords.includes(key)) {
        if (!UNREMARKED.includes(key)) this.lost.add(isStat ? `${holder} ${key}` : key);
      } else if (name === key || !typed.includes(name)) {
        const value = this.of(child(node, key) as Node, keys[name], name);
        if (value !== undefined) section = withEntry(section, name, value);
      }
    }
    return section;
  }

  private counterpart(stat: string): string | undefined {
    const role = this.crossing.from.converter.roles[stat];
    return Object.entries(this.crossing.to.converter.roles).find(([, its]) => its === role)?.[0];
  }

  private value(written: Node, key: string): Node {
    const { potency, keepsAmounts } = this.how;
    const node = potency && written.kind === 'list' ? written.items[potency - 1] : written;
    if (node.kind !== 'text') return node;
    const text = potency ? node.text.replace(/^\s*\+?(-?)\s*potency\s*$/i, `$1${potency}`) : node.text;
    return { ...node, text: AMOUNTS.includes(key) && !keepsAmounts ? this.rescaled(text) : text };
  }

  /** What was something stays something. Words such as `half` stay as they are. */
  private rescaled(text: string): string {
    try {
      const mean = /^[-+]?\d+$/.test(text) ? Number(text) : meanOf((this.crossing.from.readDamage ?? readDice)(text));
      return String(Math.sign(mean) * Math.max(1, Math.round(Math.abs(mean) * this.scale)));
    } catch (error) {
      if (error instanceof Unreadable) return text;
      throw error;
    }
  }
}
