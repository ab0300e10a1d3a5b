import { z } from 'zod';
import { homebrewKeys, stateKeys, weaponKeys } from '../../abilities/read/schema.js';
import type { SheetWithAbilities } from '../../abilities/spec/ability-spec.js';
import { statesOf } from '../../abilities/spec/sheet-queries.js';
import type { NeutralProfile, Spellbook } from '../../engine/system/converter.js';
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
  keysIn,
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
import { lookUpName } from '../../schema/spelling.js';
import { SYSTEM_NAMES } from '../../systems/all-readers.js';
import type { Arena } from '../arena/arena.js';
import { HomebrewTranslator, type SystemPair } from './homebrew-translator.js';

/** The parts of a converted creature that need no search. */
export interface CreatureDraft {
  creature: string;
  original: Character;
  profile: NeutralProfile;
  /** The part of the new block that uses keys common to all systems, such as abilities and defences. */
  homebrew: TreeNode;
  /** A short description of each thing that could not be converted. */
  lost: string[];
}

const ORIGIN = sourceOrigin('the converted bestiary');
const SPELL_POOL = 'magic';

const describeLostParts = (name: string, lost: ReadonlySet<string>): string[] =>
  lost.size > 0 ? [`part of ${name} (${[...lost].join(', ')})`] : [];
const nestUnder = (path: readonly string[], node: TreeNode): TreeNode =>
  path.reduceRight((inner, key) => withEntry(emptyMap(ORIGIN), key, inner), node);
const asMap = (node: TreeNode | undefined): MapNode => (node?.kind === 'map' ? node : emptyMap(ORIGIN));

/** Writes an arena's creatures as blocks of the system `to`, and loads those blocks as if they came from a file. */
export class CreatureConverter {
  /** All of the arena's states. Those that the creatures use have an overlay for the new system, if they need one. */
  readonly states: MapNode;
  private readonly lostByState = new Map<string, string[]>();
  /** The document without its creatures, groups and sides: everything that a creature may refer to. */
  private readonly definitions: MapNode;

  constructor(
    private readonly source: Arena,
    creatures: readonly string[],
    private readonly to: string,
    private readonly systems: SystemPair,
  ) {
    const { tree } = source.bestiary.parsed;
    const used = creatures.flatMap((creature) => this.statesUsedBy(creature));
    this.states = mapValues(asMap(child(tree, 'states')), (state, name) =>
      used.includes(name) && !child(state, to) ? this.withOverlay(name, asMap(state)) : state,
    );
    this.definitions = withEntry(omitKeys(tree, ['creatures', 'groups', 'sides']), 'states', this.states);
  }

  draft(creature: string): CreatureDraft {
    const original = this.original(creature);
    const { profile, spellbook, details } = this.systems.from.converter.describe(original.sheet);
    const block = asMap(nodeAt(this.source.bestiary.parsed.tree, ['creatures', creature, this.source.system]));
    const draft: CreatureDraft = { creature, original, profile, homebrew: emptyMap(ORIGIN), lost: [] };
    const shared = homebrewKeys(this.systems.to);
    const carryOverKey = (key: 'tags' | 'pools' | 'defences' | 'routine'): void => {
      const node = child(block, key);
      const translator = new HomebrewTranslator(this.systems);
      if (node) this.carryOver(draft, `its ${key}`, [key], translator.translate(node, shared[key]), translator.lost);
    };
    for (const key of ['tags', 'pools', 'defences'] as const) carryOverKey(key);
    for (const { name } of profile.weapons) {
      const weapon = asMap(nodeAt(block, ['weapons', name]));
      if (!child(weapon, 'if')) continue;
      const condition = child(new HomebrewTranslator(this.systems).translate(weapon, z.object(weaponKeys)), 'if');
      this.carryOver(draft, `the condition on ${name}`, ['weapons', name, 'if'], condition);
    }
    for (const name of keysIn(child(block, 'abilities'))) {
      const { node, lost } = this.translateAbility(name, asMap(nodeAt(block, ['abilities', name])));
      this.carryOver(draft, name, ['abilities', name], node, lost);
    }
    if (spellbook?.spells.length) {
      this.carryOver(draft, 'its magic', ['pools', SPELL_POOL], toTree(String(spellbook.uses), ORIGIN));
      for (const name of spellbook.spells)
        this.carryOver(draft, name, ['abilities', name], this.translateSpell(name, spellbook));
    }
    carryOverKey('routine');
    const states = [...new Set(this.statesUsedBy(creature))];
    const lost = [...draft.lost, ...states.flatMap((name) => this.lostByState.get(name) ?? []), ...details];
    return { ...draft, homebrew: withoutUnusedPools(asMap(draft.homebrew)), lost };
  }

  /** Returns the creature's whole block, with the stats that come nearest to `profile`. */
  toBlock({ homebrew }: CreatureDraft, profile: NeutralProfile): RawValue {
    return toPlainValue(merge(toTree(this.systems.to.converter.nearestBlock(profile), ORIGIN), homebrew));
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

  /**
   * Adds a translated node to the draft, and lists the keys that were `lost` from it. If nothing of it is left, or the
   * new system rejects it, all of it is listed as lost.
   */
  private carryOver(draft: CreatureDraft, name: string, path: string[], node?: TreeNode, lost = new Set<string>()) {
    const homebrew = node && merge(draft.homebrew, nestUnder(path, node));
    if (homebrew && this.isLoadable({ ...draft, homebrew })) {
      draft.homebrew = homebrew;
      draft.lost.push(...describeLostParts(name, lost));
    } else draft.lost.push(lost.size > 0 ? `${name} (${[...lost].join(', ')})` : name);
  }

  private isLoadable(draft: CreatureDraft): boolean {
    return ignoringInputError(() => this.load(draft.creature, this.toBlock(draft, draft.profile))) !== undefined;
  }

  private original(creature: string): Character {
    return this.source.bestiary.character(creature, this.source.system, false) as Character;
  }

  private statesUsedBy(creature: string): string[] {
    return statesOf(this.original(creature).sheet as SheetWithAbilities).map(({ name }) => name);
  }

  private withOverlay(name: string, state: MapNode): MapNode {
    const translator = new HomebrewTranslator(this.systems);
    const merged = merge(omitKeys(state, SYSTEM_NAMES), asMap(child(state, this.source.system)));
    const translated = asMap(translator.translate(merged, z.object(stateKeys(this.systems.to))));
    this.lostByState.set(name, describeLostParts(`the state ${name}`, translator.lost));
    const isSame = (key: string): boolean =>
      toFlowText(child(state, key) ?? emptyMap(ORIGIN)) === toFlowText(child(translated, key) as TreeNode);
    const overlay = omitKeys(translated, keysIn(translated).filter(isSame));
    return overlay.entries.size > 0 ? withEntry(state, this.to, overlay) : state;
  }

  /** Whatever a named ability already specifies for the new system takes precedence. */
  private translateAbility(name: string, written: MapNode): { node: TreeNode | undefined; lost: Set<string> } {
    const library = child(this.definitions, 'abilities');
    const named = asMap(child(library, lookUpName(name, keysIn(library)) ?? ''));
    const [oldOverlay, newOverlay] = [this.source.system, this.to].map((system) => child(named, system));
    const own = newOverlay ? omitKeys(written, keysIn(oldOverlay)) : written;
    const merged = merge(merge(omitKeys(named, SYSTEM_NAMES), own), asMap(newOverlay));
    const keepsAmounts = child(newOverlay, 'effects') !== undefined;
    const translator = new HomebrewTranslator(this.systems, { keepsAmounts });
    return { node: translator.translate(merged, abilitySchemas[this.to]), lost: translator.lost };
  }

  private translateSpell(name: string, { section, usualPotency }: Spellbook): TreeNode | undefined {
    const written = asMap(nodeAt(this.definitions, [section, name]));
    const translator = new HomebrewTranslator(this.systems, { potency: usualPotency });
    const ability = translator.translate(written, abilitySchemas[this.to]);
    const tags = [toPlainValue(child(written, 'tags') ?? toTree([], ORIGIN)), 'spell'].flat();
    return ability && merge(ability, toTree({ pool: SPELL_POOL, tags }, ORIGIN));
  }
}

function withoutUnusedPools(homebrew: MapNode): MapNode {
  const abilities = child(homebrew, 'abilities');
  const usedPools = keysIn(abilities).flatMap((name) => {
    const pool = child(child(abilities, name), 'pool');
    return pool ? toFlowText(pool) : [];
  });
  const all = asMap(child(homebrew, 'pools'));
  const unused = keysIn(all).filter((name) => lookUpName(name, usedPools) === undefined);
  const pools = omitKeys(all, unused);
  return pools.entries.size > 0 ? withEntry(homebrew, 'pools', pools) : omitKeys(homebrew, ['pools']);
}
