import { z } from 'zod';
import { statesOf } from '../../abilities/doses.js';
import { homebrewKeys, stateKeys, weaponKeys } from '../../abilities/schema.js';
import type { SheetWithAbilities } from '../../abilities/spec.js';
import type { Likeness, Spellbook } from '../../engine/likeness.js';
import type { Character } from '../../engine/system-reader.js';
import { Bestiary } from '../../scenario/bestiary.js';
import { inherit } from '../../scenario/inheritance.js';
import { unlessRefused } from '../../scenario/input-error.js';
import { normalise } from '../../scenario/normalise.js';
import { Parsed } from '../../scenario/parse.js';
import { originOf, Problems } from '../../scenario/problems.js';
import { abilitySchemas, documentSchema } from '../../scenario/schema.js';
import {
  child,
  emptyMap,
  inline,
  type MapNode,
  mapValues,
  merge,
  type Node,
  namesIn,
  nodeAt,
  treeOf,
  withEntry,
  without,
} from '../../scenario/tree.js';
import { typedOf } from '../../scenario/write-yaml.js';
import type { Typed } from '../../schema/fields.js';
import { lookUp } from '../../schema/spelling.js';
import { SYSTEM_NAMES } from '../../systems/all-readers.js';
import type { Arena } from '../arena.js';
import { type Crossing, Rewording } from './rewording.js';

/** All of a creature that need not be searched for, as the new system has it. */
export interface Draft {
  creature: string;
  original: Character;
  likeness: Likeness;
  /** The keys of its new block that all systems share. */
  homebrew: Node;
  /** What could not be carried over, in a few words each. */
  lost: string[];
}

const AT = originOf('the converted bestiary');
const SPELL_POOL = 'magic';

const partsLost = (name: string, { lost }: Rewording): string[] =>
  lost.size > 0 ? [`part of ${name} (${[...lost].join(', ')})`] : [];
const under = (path: readonly string[], node: Node): Node =>
  path.reduceRight((inner, key) => withEntry(emptyMap(AT), key, inner), node);
const asMap = (node: Node | undefined): MapNode => (node?.kind === 'map' ? node : emptyMap(AT));

/** Writes the creatures of an arena in the system `to`, and reads them as a file would be read. */
export class Workshop {
  /** All of the arena's. Those that its creatures use have gained what differs under the new system. */
  readonly states: MapNode;
  private readonly lostOfStates = new Map<string, string[]>();
  /** All that a creature may refer to. */
  private readonly setting: MapNode;

  constructor(
    private readonly source: Arena,
    creatures: readonly string[],
    private readonly to: string,
    private readonly crossing: Crossing,
  ) {
    const { tree } = source.bestiary.parsed;
    const used = creatures.flatMap((creature) => this.statesUsedBy(creature));
    this.states = mapValues(asMap(child(tree, 'states')), (state, name) =>
      used.includes(name) && !child(state, to) ? this.withOverlay(name, asMap(state)) : state,
    );
    this.setting = withEntry(without(tree, ['creatures', 'groups', 'sides']), 'states', this.states);
  }

  draft(creature: string): Draft {
    const original = this.original(creature);
    const { likeness, spellbook, particulars } = this.crossing.from.converter.describe(original.sheet);
    const block = asMap(nodeAt(this.source.bestiary.parsed.tree, ['creatures', creature, this.source.system]));
    const draft: Draft = { creature, original, likeness, homebrew: emptyMap(AT), lost: [] };
    /** Whatever the new system refuses is left behind, and named. */
    const carry = (name: string, path: readonly string[], node: Node | undefined, rewording?: Rewording): void => {
      const homebrew = node && merge(draft.homebrew, under(path, node));
      if (homebrew && this.loads({ ...draft, homebrew })) {
        draft.homebrew = homebrew;
        if (rewording) draft.lost.push(...partsLost(name, rewording));
      } else draft.lost.push(rewording?.lost.size ? `${name} (${[...rewording.lost].join(', ')})` : name);
    };
    const shared = homebrewKeys(this.crossing.to);
    const carryKey = (key: 'tags' | 'pools' | 'defences' | 'routine'): void => {
      const node = child(block, key);
      const rewording = new Rewording(this.crossing);
      if (node) carry(`its ${key}`, [key], rewording.of(node, shared[key]), rewording);
    };
    for (const key of ['tags', 'pools', 'defences'] as const) carryKey(key);
    for (const { name } of likeness.weapons) {
      const weapon = asMap(nodeAt(block, ['weapons', name]));
      if (!child(weapon, 'if')) continue;
      const condition = child(new Rewording(this.crossing).of(weapon, z.object(weaponKeys)), 'if');
      carry(`the condition on ${name}`, ['weapons', name, 'if'], condition);
    }
    for (const name of namesIn(child(block, 'abilities'))) {
      const { node, rewording } = this.ability(name, asMap(nodeAt(block, ['abilities', name])));
      carry(name, ['abilities', name], node, rewording);
    }
    if (spellbook?.spells.length) {
      carry('its magic', ['pools', SPELL_POOL], treeOf(String(spellbook.uses), AT));
      for (const name of spellbook.spells) carry(name, ['abilities', name], this.spell(name, spellbook));
    }
    carryKey('routine');
    const ofStates = [...new Set(this.statesUsedBy(creature))].flatMap((name) => this.lostOfStates.get(name) ?? []);
    return {
      ...draft,
      homebrew: withoutIdlePools(asMap(draft.homebrew)),
      lost: [...draft.lost, ...ofStates, ...particulars],
    };
  }

  /** Its whole block, with the stats that come nearest to a likeness. */
  block({ homebrew }: Draft, likeness: Likeness): Typed {
    return typedOf(merge(treeOf(this.crossing.to.converter.offer(likeness), AT), homebrew));
  }

  /** Throws an `InputError` if the new system refuses it. */
  read(creature: string, block: Typed): Character {
    const problems = new Problems();
    const creatures = treeOf({ [creature]: { [this.to]: block } }, AT);
    const normal = normalise(creatures, documentSchema.shape.creatures, 'creatures', problems);
    const bestiary = new Bestiary(
      new Parsed(inherit(withEntry(this.setting, 'creatures', normal), problems), problems),
    );
    const character = bestiary.character(creature, this.to, false);
    problems.throwIfAny();
    return character as Character;
  }

  private loads(draft: Draft): boolean {
    return unlessRefused(() => this.read(draft.creature, this.block(draft, draft.likeness))) !== undefined;
  }

  private original(creature: string): Character {
    return this.source.bestiary.character(creature, this.source.system, false) as Character;
  }

  private statesUsedBy(creature: string): string[] {
    return statesOf(this.original(creature).sheet as SheetWithAbilities).map(({ name }) => name);
  }

  private withOverlay(name: string, state: MapNode): MapNode {
    const rewording = new Rewording(this.crossing);
    const whole = merge(without(state, SYSTEM_NAMES), asMap(child(state, this.source.system)));
    const reworded = asMap(rewording.of(whole, z.object(stateKeys(this.crossing.to))));
    this.lostOfStates.set(name, partsLost(`the state ${name}`, rewording));
    const isSame = (key: string): boolean =>
      inline(child(state, key) ?? emptyMap(AT)) === inline(child(reworded, key) as Node);
    const overlay = without(reworded, namesIn(reworded).filter(isSame));
    return overlay.entries.size > 0 ? withEntry(state, this.to, overlay) : state;
  }

  /** What a named ability already says for the new system stands. */
  private ability(name: string, written: MapNode): { node: Node | undefined; rewording: Rewording } {
    const library = child(this.setting, 'abilities');
    const named = asMap(child(library, lookUp(name, namesIn(library)) ?? ''));
    const [theirs, ours] = [this.source.system, this.to].map((system) => child(named, system));
    const own = ours ? without(written, namesIn(theirs)) : written;
    const whole = merge(merge(without(named, SYSTEM_NAMES), own), asMap(ours));
    const rewording = new Rewording(this.crossing, { keepsAmounts: child(ours, 'effects') !== undefined });
    return { node: rewording.of(whole, abilitySchemas[this.to]), rewording };
  }

  private spell(name: string, { section, usualPotency }: Spellbook): Node | undefined {
    const written = asMap(nodeAt(this.setting, [section, name]));
    const ability = new Rewording(this.crossing, { potency: usualPotency }).of(written, abilitySchemas[this.to]);
    const tags = [typedOf(child(written, 'tags') ?? treeOf([], AT)), 'spell'].flat();
    return ability && merge(ability, treeOf({ pool: SPELL_POOL, tags }, AT));
  }
}

function withoutIdlePools(homebrew: MapNode): MapNode {
  const abilities = child(homebrew, 'abilities');
  const drawnOn = namesIn(abilities).flatMap((name) => {
    const pool = child(child(abilities, name), 'pool');
    return pool ? inline(pool) : [];
  });
  const all = asMap(child(homebrew, 'pools'));
  const pools = without(
    all,
    namesIn(all).filter((name) => lookUp(name, drawnOn) === undefined),
  );
  return pools.entries.size > 0 ? withEntry(homebrew, 'pools', pools) : without(homebrew, ['pools']);
}
