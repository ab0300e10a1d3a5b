/**
 * Writes a scenario as one self-contained file that holds only what its fights use. The text is generated from the
 * loaded values, so no comment, note or path can leak into it. It is then reloaded, and used only if it plays
 * identically.
 */

import { toExactValue, toYaml } from '../editing/write-yaml.js';
import { ignoringInputError } from '../input-error.js';
import { BASE_VARIANT } from '../resolve/variants.js';
import { type Matchup, Scenario } from '../scenario.js';
import { FORMAT_VERSION } from '../schema/document-schema.js';
import { child, itemsOf, type MapNode, toFlowText, toTree, withEntry } from '../tree/tree.js';
import { differences } from './differences.js';
import { areEquivalent } from './equivalent-matchups.js';
import { prune, withoutBuiltIns } from './prune.js';
import { UsedNames } from './used-names.js';

const HEADER_COMMENT = ['Written by fairfight. This file needs no other, and holds only what its fights use.'];

interface LoadedVariant {
  name: string;
  unresolved: MapNode;
  resolved: MapNode;
  matchups: Matchup[];
}

/** These are tried in order, starting with the closest to the original. Most scenarios need only the first. */
const LAYOUTS = [
  { keepsExtends: true, keepsForEach: true },
  { keepsExtends: true, keepsForEach: false },
  { keepsExtends: false, keepsForEach: false },
];

type Layout = (typeof LAYOUTS)[number];

/** Loads every variant, `base` first. One that was not selected is validated only now, and left out if it is bad. */
function readVariants(scenario: Scenario, used: UsedNames): LoadedVariant[] {
  return scenario.variantNames.flatMap((name) => {
    const matchups = ignoringInputError(() => scenario.matchupsWith(name, [])) ?? [];
    if (matchups.length === 0 && name !== BASE_VARIANT) return [];
    const bestiary = scenario.bestiary(name);
    used.addVariant(bestiary);
    const tree = scenario.unresolvedTree(name);
    const systems = matchups.map(({ system }) => system);
    // A choice of systems on the command line is written into the file.
    const isNarrowed = scenario.options.systems?.length;
    const unresolved = isNarrowed ? withEntry(tree, 'system', toTree(systems, tree.origin)) : tree;
    return { name, unresolved, resolved: bestiary.parsed.tree, matchups };
  });
}

/** Returns the file's credits, less those that creatures carry, which at the top would apply to all creatures. */
function fileCredits({ unresolved, matchups }: LoadedVariant): string[] {
  const carried = matchups.flatMap(({ credits }) => credits).filter(({ creatures }) => creatures.length > 0);
  const lines = itemsOf(child(unresolved, 'credit')).map(toFlowText);
  return lines.filter((line) => !carried.some(({ text }) => text === line.trim()));
}

function renderText(scenario: Scenario, variants: LoadedVariant[], used: UsedNames, layout: Layout): string {
  const pruned = ({ unresolved, resolved }: LoadedVariant): MapNode =>
    prune(unresolved, resolved, used, layout.keepsExtends);
  const base = pruned(variants[0]);
  const forEach = layout.keepsForEach ? scenario.forEach : undefined;
  const variantEntries = variants
    .slice(1)
    .filter(({ name }) => forEach === undefined || !scenario.isFromForEach(name))
    .map((variant) => {
      const set = new Map(differences(base, pruned(variant)).map(([path, value]) => [path, toExactValue(value)]));
      return [variant.name, { set }] as const;
    });
  const credit = fileCredits(variants[0]);
  const document = new Map<string, unknown>([
    ['version', FORMAT_VERSION],
    ['name', scenario.name],
    ['credit', credit.length > 0 ? credit : undefined],
    ...[...withoutBuiltIns(base).entries].map(([key, { node }]) => [key, toExactValue(node)] as const),
    ['variants', variantEntries.length > 0 ? new Map(variantEntries) : undefined],
    ['for_each', forEach && toExactValue(forEach)],
  ]);
  return toYaml(document, HEADER_COMMENT);
}

function playsIdentically(text: string, variants: readonly LoadedVariant[]): boolean {
  const copy = Scenario.fromText(text, { variants: [BASE_VARIANT] });
  return (
    copy.variantNames.length === variants.length &&
    variants.every(
      ({ name, matchups }) => copy.variantNames.includes(name) && areEquivalent(matchups, copy.matchupsWith(name, [])),
    )
  );
}

/** Returns the text of the file, or undefined if no single file plays identically to this scenario. */
export function standaloneText(scenario: Scenario): string | undefined {
  const used = new UsedNames();
  const variants = readVariants(scenario, used);
  for (const layout of LAYOUTS) {
    const text = renderText(scenario, variants, used, layout);
    if (ignoringInputError(() => playsIdentically(text, variants))) return text;
  }
  return undefined;
}
