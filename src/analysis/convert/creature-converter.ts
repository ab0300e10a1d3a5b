import { z } from 'zod';
import { FISTS, homebrewKeys, stateKeys, weaponKeys } from '../../abilities/read/schema.js';
import type { SheetWithAbilities } from '../../abilities/spec/ability-spec.js';
import { statesOf } from '../../abilities/spec/sheet-queries.js';
import type { NeutralProfile, NeutralWeapon, Spellbook } from '../../engine/system/converter.js';
import type { Character } from '../../engine/system/system-reader.js';
import { toPlainValue } from '../../scenario/editing/write-yaml.js';
import { Bestiary } from '../../scenario/encounters/bestiary.js';
import { ignoringInputError } from '../../scenario/input-error.js';
import { Problems, sourceOrigin } from '../../scenario/problems.js';
import { resolveInheritance } from '../../scenario/resolve/inheritance.js';
import { ParsedScenario } from '../../scenario/resolve/parsed-scenario.js';
import { abilitySchemas, documentSchema } from '../../scenario/schema/document-schema.js';
import { normalise } from '../../scenario/schema/normalise.js';
import {
  child,
  emptyMap,
  findChild,
  keysIn,
  leavesOf,
  type MapNode,
  mapValues,
  merge,
  nodeAt,
  omitKeys,
  type TreeNode,
  toFlowText,
  toTree,
  withEntry,
} from '../../scenario/tree/tree.js';
import type { RawValue } from '../../schema/fields.js';
import { foldSpelling, lookUpName } from '../../schema/spelling.js';
import { SYSTEM_NAMES } from '../../systems/all-readers.js';
import type { Arena } from '../arena/arena.js';
import { convertibleSystem, type SystemPair, type Translation, translate } from './homebrew-translator.js';

/** The parts of a converted creature that need no search. */
export interface CreatureDraft {
  creature: string;
  profile: NeutralProfile;
  /** The part of the new block that uses keys common to all systems, such as abilities and defences. */
  homebrew: TreeNode;
  /** True if the new block needs `fists: null`: fists would get round its weapons' conditions, or it has no weapon. */
  lacksFists: boolean;
  /** A short description of each thing that could not be converted. */
  notCarried: string[];
}

/** One translated piece of a block, such as an ability. `label` names it in the report, and `path` places it. */
interface BlockPart extends Translation {
  label: string;
  path: string[];
}

const ORIGIN = sourceOrigin('the converted bestiary');
const SPELL_POOL = 'magic';
/** A block is fitted to a weapon, so this stands in for a creature that has none. `fists: null` then removes it. */
const NO_WEAPON: NeutralWeapon = {
  name: FISTS,
  ranged: false,
  tags: [],
  attacks: 0,
  hitChance: 0,
  meanWounds: 0,
  isHarmless: false,
};

const withLostKeys = (label: string, lost?: ReadonlySet<string>): string =>
  lost?.size ? `${label} (${[...lost].join(', ')})` : label;
const describePartialLoss = (label: string, lost?: ReadonlySet<string>): string[] =>
  lost?.size ? [withLostKeys(`part of ${label}`, lost)] : [];
const nestUnder = (path: readonly string[], node: TreeNode): TreeNode =>
  path.reduceRight((inner, key) => withEntry(emptyMap(ORIGIN), key, inner), node);
const asMap = (node: TreeNode | undefined): MapNode => (node?.kind === 'map' ? node : emptyMap(ORIGIN));

/** Writes an arena's creatures as blocks of the system `to`, and loads those blocks as if they came from a file. */
export class CreatureConverter {
  /** All of the arena's states. Those that the creatures use have an overlay for the new system, if they need one. */
  readonly states: MapNode;
  private readonly systems: SystemPair;
  private readonly lostByState = new Map<string, string[]>();
  /** The document without its creatures, groups and sides: everything that a creature may refer to. */
  private readonly definitions: MapNode;

  constructor(
    private readonly source: Arena,
    creatures: readonly string[],
    private readonly to: string,
  ) {
    this.systems = { from: convertibleSystem(source.system), to: convertibleSystem(to) };
    const { tree } = source.bestiary.parsed;
    const used = creatures.flatMap((creature) => this.statesUsedBy(creature));
    this.states = mapValues(asMap(child(tree, 'states')), (state, name) =>
      used.includes(name) && !child(state, to) ? this.withOverlay(name, asMap(state)) : state,
    );
    this.definitions = withEntry(omitKeys(tree, ['creatures', 'groups', 'sides']), 'states', this.states);
  }

  /** Adds the translated parts one at a time, and leaves out any that the new system rejects. */
  draft(creature: string): CreatureDraft {
    const sheet = this.originalSheet(creature);
    const { profile: described, spellbook, details } = this.systems.from.converter.describe(sheet);
    const profile = described.weapons.length > 0 ? described : { ...described, weapons: [NO_WEAPON] };
    const lacksFists = this.systems.from.describe(sheet).attacks.every(({ condition }) => condition !== null);
    const isLoadable = (homebrew: TreeNode): boolean =>
      ignoringInputError(() => this.load(creature, this.toBlock({ homebrew, lacksFists }, profile))) !== undefined;
    let homebrew: TreeNode = emptyMap(ORIGIN);
    const notCarried: string[] = [];
    for (const { label, path, node, lost } of this.translatedParts(creature, profile, spellbook)) {
      const extended: TreeNode | undefined = node && merge(homebrew, nestUnder(path, node));
      if (extended && isLoadable(extended)) {
        homebrew = extended;
        notCarried.push(...describePartialLoss(label, lost));
      } else notCarried.push(withLostKeys(label, lost));
    }
    for (const state of new Set(this.statesUsedBy(creature))) notCarried.push(...(this.lostByState.get(state) ?? []));
    return {
      creature,
      profile,
      homebrew: withoutUnusedPools(asMap(homebrew)),
      lacksFists,
      notCarried: [...notCarried, ...details],
    };
  }

  /** Returns the creature's whole block, with the stats that come nearest to `profile`. */
  toBlock({ homebrew, lacksFists }: Pick<CreatureDraft, 'homebrew' | 'lacksFists'>, profile: NeutralProfile): RawValue {
    const block = asMap(merge(toTree(this.systems.to.converter.nearestBlock(profile), ORIGIN), homebrew));
    const hasOwnFists = profile.weapons.some(({ name, attacks }) => attacks > 0 && foldSpelling(name) === FISTS);
    if (!lacksFists || hasOwnFists) return toPlainValue(block);
    const weapons = { ...asMap(child(block, 'weapons')), traits: { implicitName: FISTS } };
    return toPlainValue(withEntry(block, 'weapons', withEntry(weapons, FISTS, toTree(null, ORIGIN))));
  }

  /** Throws an `InputError` if the new system rejects the block. */
  load(creature: string, block: RawValue): Character {
    const problems = new Problems();
    const creatures = toTree({ [creature]: { [this.to]: block } }, ORIGIN);
    const normal = normalise(creatures, documentSchema.shape.creatures, 'creatures', problems);
    const bestiary = new Bestiary(
      new ParsedScenario(resolveInheritance(withEntry(this.definitions, 'creatures', normal), problems), problems),
    );
    const character = bestiary.character(creature, this.to, false);
    problems.throwIfAny();
    return character as Character;
  }

  /** Each part comes after any that it may refer to: pools before abilities, and the routine last. */
  private translatedParts(creature: string, { weapons }: NeutralProfile, spellbook?: Spellbook): BlockPart[] {
    const { systems, source } = this;
    const block = nodeAt(source.bestiary.parsed.tree, ['creatures', creature, source.system]);
    const schemas = homebrewKeys(systems.to);
    const keyPart = (key: 'tags' | 'pools' | 'defences' | 'routine'): BlockPart[] => {
      const written = child(block, key);
      return written ? [{ label: `its ${key}`, path: [key], ...translate(systems, written, schemas[key]) }] : [];
    };
    const conditions = weapons.flatMap(({ name }) => {
      const weapon = asMap(nodeAt(block, ['weapons', name]));
      if (!child(weapon, 'if')) return [];
      const node = child(translate(systems, weapon, z.object(weaponKeys)).node, 'if');
      return { label: `the condition on ${name}`, path: ['weapons', name, 'if'], node };
    });
    const abilities = keysIn(child(block, 'abilities')).map((name) => {
      const path = ['abilities', name];
      return { label: name, path, ...this.translateAbility(name, asMap(nodeAt(block, path))) };
    });
    return [
      ...(['tags', 'pools', 'defences'] as const).flatMap(keyPart),
      ...conditions,
      ...abilities,
      ...(spellbook?.spells.length ? this.spellParts(spellbook) : []),
      ...keyPart('routine'),
    ];
  }

  private originalSheet(creature: string) {
    return (this.source.bestiary.character(creature, this.source.system, false) as Character).sheet;
  }

  private statesUsedBy(creature: string): string[] {
    return statesOf(this.originalSheet(creature) as SheetWithAbilities).map(({ name }) => name);
  }

  /** Adds a section for the new system to a state, holding only the keys that translation changes. */
  private withOverlay(name: string, state: MapNode): MapNode {
    const merged = merge(omitKeys(state, SYSTEM_NAMES), asMap(child(state, this.source.system)));
    const { node, lost } = translate(this.systems, merged, z.object(stateKeys(this.systems.to)));
    const translated = asMap(node);
    this.lostByState.set(name, describePartialLoss(`the state ${name}`, lost));
    const isSame = (key: string): boolean =>
      toFlowText(child(state, key) ?? emptyMap(ORIGIN)) === toFlowText(child(translated, key) as TreeNode);
    const overlay = omitKeys(translated, keysIn(translated).filter(isSame));
    return overlay.entries.size > 0 ? withEntry(state, this.to, overlay) : state;
  }

  /** Uses what a named ability already specifies for the new system, except for the keys that the creature changes. */
  private translateAbility(name: string, written: MapNode): Translation {
    const named = asMap(findChild(child(this.definitions, 'abilities'), name));
    const [oldOverlay, newOverlay] = [this.source.system, this.to].map((system) => child(named, system));
    const common = omitKeys(named, SYSTEM_NAMES);
    if (newOverlay === undefined) return translate(this.systems, merge(common, written), abilitySchemas[this.to]);
    // `written` already has the named ability merged in, so only a value's origin tells who wrote it.
    const definition = merge(common, asMap(oldOverlay));
    const isInherited = (key: string): boolean => child(written, key)?.origin === child(definition, key)?.origin;
    const own = omitKeys(written, keysIn(written).filter(isInherited));
    const underNewSystem = merge(common, newOverlay);
    // A block that has its own effects shows that the whole ability was written with the new system in mind.
    const alreadyScaled = child(newOverlay, 'effects') ? underNewSystem : newOverlay;
    return translate(this.systems, merge(underNewSystem, own), abilitySchemas[this.to], { alreadyScaled });
  }

  /** Turns spells into abilities, at their usual potency, that draw on one pool of uses. */
  private spellParts({ spells, uses, section, usualPotency }: Spellbook): BlockPart[] {
    const abilities = spells.map((name) => {
      const written = asMap(nodeAt(this.definitions, [section, name]));
      const { node: ability, lost } = translate(this.systems, written, abilitySchemas[this.to], {
        potency: usualPotency,
      });
      const tags = [toPlainValue(child(written, 'tags') ?? toTree([], ORIGIN)), 'spell'].flat();
      const node = ability && merge(ability, toTree({ pool: SPELL_POOL, tags }, ORIGIN));
      return { label: name, path: ['abilities', name], node, lost };
    });
    return [{ label: 'its magic', path: ['pools', SPELL_POOL], node: toTree(String(uses), ORIGIN) }, ...abilities];
  }
}

function withoutUnusedPools(homebrew: MapNode): MapNode {
  const abilities = child(homebrew, 'abilities');
  const usedPools = keysIn(abilities).flatMap((name) => {
    const pool = child(child(abilities, name), 'pool');
    return pool ? leavesOf(pool).map(({ node }) => toFlowText(node)) : [];
  });
  const all = asMap(child(homebrew, 'pools'));
  const unused = keysIn(all).filter((name) => lookUpName(name, usedPools) === undefined);
  const pools = omitKeys(all, unused);
  return pools.entries.size > 0 ? withEntry(homebrew, 'pools', pools) : omitKeys(homebrew, ['pools']);
}
