import { unlessRefused } from '../input-error.js';
import { type Case, Scenario } from '../scenario.js';
import { FORMAT_VERSION } from '../schema.js';
import { fileSystemOf } from '../shelf.js';
import { child, inline, itemsOf, type MapNode, treeOf, withEntry } from '../tree.js';
import { BASE } from '../variants.js';
import { exactValueOf, toYaml } from '../write-yaml.js';
import { differences } from './differences.js';
import { addParticipants, noParticipants, type Participants } from './participants.js';
import { prune, withoutBuiltIns } from './prune.js';
import { areSameFights } from './same-fights.js';

/**
 * Writes a scenario as one file that needs no other, and holds only what its fights use. The text is generated from the
 * loaded values, so no comment, note or path can get into it. It is loaded again, and used only if it plays alike.
 */

const COMMENT = ['Written by fairfight. This file needs no other, and holds only what its fights use.'];

interface Variant {
  name: string;
  written: MapNode;
  resolved: MapNode;
  cases: Case[];
}

/** The layouts to try, starting with the one nearest to the original. Few scenarios need any but the first. */
const LAYOUTS = [
  { keepsExtends: true, keepsForEach: true },
  { keepsExtends: true, keepsForEach: false },
  { keepsExtends: false, keepsForEach: false },
];

/** A variant that was not selected has not been checked, and is left out if it is faulty. */
function readVariants(scenario: Scenario, used: Participants): Variant[] {
  return scenario.variantNames.flatMap((name) => {
    const cases = unlessRefused(() => scenario.vary(name, [])) ?? [];
    if (cases.length === 0 && name !== BASE) return [];
    const bestiary = scenario.bestiary(name);
    addParticipants(used, bestiary);
    const tree = scenario.treeOf(name);
    const systems = treeOf(
      cases.map(({ system }) => system),
      tree.at,
    );
    const written = scenario.selection.systems?.length ? withEntry(tree, 'system', systems) : tree;
    return { name, written, resolved: bestiary.parsed.tree, cases };
  });
}

function textOf(
  scenario: Scenario,
  variants: readonly Variant[],
  used: Participants,
  layout: (typeof LAYOUTS)[number],
): string {
  const pruned = ({ written, resolved }: Variant): MapNode => prune(written, resolved, used, layout.keepsExtends);
  const base = pruned(variants[0]);
  const forEach = layout.keepsForEach ? scenario.forEach : undefined;
  const sets = variants
    .slice(1)
    .filter(({ name }) => forEach === undefined || !scenario.isFromForEach(name))
    .map((variant) => {
      const set = new Map(differences(base, pruned(variant)).map(([path, value]) => [path, exactValueOf(value)]));
      return [variant.name, { set }] as const;
    });
  // A file's credit is usually on its creatures already, and at the top it would also be given to those of others.
  const carried = new Set(
    variants[0].cases.flatMap(({ credits }) =>
      credits.flatMap(({ text, creatures }) => (creatures.length > 0 ? text : [])),
    ),
  );
  const credit = itemsOf(child(variants[0].written, 'credit'))
    .map(inline)
    .filter((line) => !carried.has(line.trim()));
  const document = new Map<string, unknown>([
    ['version', FORMAT_VERSION],
    ['name', scenario.name],
    ['credit', credit.length > 0 ? credit : undefined],
    ...[...withoutBuiltIns(base).entries].map(([key, { node }]) => [key, exactValueOf(node)] as const),
    ['variants', sets.length > 0 ? new Map(sets) : undefined],
    ['for_each', forEach && exactValueOf(forEach)],
  ]);
  return toYaml(document, COMMENT);
}

function playsAlike(text: string, variants: readonly Variant[]): boolean {
  const main = 'scenario.yaml';
  const copy = new Scenario(fileSystemOf({ main, files: { [main]: text } }), main, { variants: [BASE] });
  return (
    copy.variantNames.length === variants.length &&
    variants.every(({ name, cases }) => copy.variantNames.includes(name) && areSameFights(cases, copy.vary(name, [])))
  );
}

/** Gives the text of the file, or nothing if no single file could play as this scenario does. */
export function standaloneText(scenario: Scenario): string | undefined {
  const used = noParticipants();
  const variants = readVariants(scenario, used);
  for (const layout of LAYOUTS) {
    const text = textOf(scenario, variants, used, layout);
    if (unlessRefused(() => playsAlike(text, variants))) return text;
  }
  return undefined;
}
