import { BUILT_IN_TAGS } from '../../abilities/read/tags.js';
import type { SheetWithAbilities } from '../../abilities/spec/ability-spec.js';
import { harmsBearer, helpsBearer, statesOf } from '../../abilities/spec/sheet-queries.js';
import { didYouMean, foldSpelling, isAmong, nearestName, quote } from '../../schema/spelling.js';
import { READERS, SYSTEM_NAMES } from '../../systems/all-readers.js';
import { allMembersOf, type Encounter } from '../encounter.js';
import type { Bestiary } from '../encounters/bestiary.js';
import { sideEntriesOf } from '../encounters/side-reader.js';
import type { Origin } from '../problems.js';
import { documentSchema } from '../schema/document-schema.js';
import { descendants, shapeOf } from '../schema/shape.js';
import { child, entriesOf, keysIn, nodeAt, type Path, type TreeNode } from '../tree/tree.js';

/** Warns of abilities, states and tags with no effect. Only those in use count, so a large bestiary stays quiet. */
export function warnOfIneffectiveHomebrew(bestiary: Bestiary, encounter: Encounter): void {
  const { root, tree, document } = bestiary.parsed;
  const { system } = encounter;
  const noEffectMessage = `nothing of this has a meaning under ${READERS[system].title}, so there it does nothing`;
  const inUse = new Set<string>();
  for (const member of allMembersOf(encounter)) {
    const sheet = member.sheet as SheetWithAbilities;
    inUse.add(`creatures.${member.creature}`);
    for (const { name, forms, tags } of sheet.abilities) {
      const isSpell = tags.includes('spell') && nodeAt(tree, ['spells', name]) !== undefined;
      if (isSpell) inUse.add(`spells.${name}`);
      const section = isSpell ? root.at('spells') : root.at('creatures', member.creature, system, 'abilities');
      if (forms[0].effects.length === 0) section.at(name).warn(noEffectMessage);
    }
    for (const state of statesOf(sheet)) {
      inUse.add(`states.${state.name}`);
      const hasNoEffect = state.modifiers.length === 0 && !helpsBearer(state) && !harmsBearer(state);
      const definition = document.states.get(state.name) ?? {};
      // A state with no effect under any system is a marker for conditions to test, so it gets no warning.
      const hasEffectElsewhere = ['modify', ...SYSTEM_NAMES].some((key) => key in definition && key !== system);
      if (hasNoEffect && hasEffectElsewhere)
        root.at('states', state.name).warn(`${noEffectMessage}. Give it a block "${system}:".`);
    }
  }
  warnOfUnmatchedTags(bestiary, inUse);
}

/** A tag in these sections is checked only if its entry is in use. Shared abilities are checked in their creatures. */
const DEFINITION_SECTIONS = ['creatures', 'states', 'spells', 'abilities'];

interface TagMention {
  text: string;
  path: Path;
  origin: Origin;
  /** True if this mention tests for the tag, and false if it gives the tag to something. */
  isQuery: boolean;
}

/** These keys test the tags of a weapon, an ability or a state, and never those of a creature. */
const asksAboutBlows = (path: Path): boolean =>
  path.slice(2).some((key) => key === 'defences' || key === 'by' || key === 'hurt_by');

/** A creature's own tags are at `creatures.NAME.tags`, or one level deeper in a system's block. */
const isOnCreature = (path: Path): boolean => path[0] === 'creatures' && path.length <= 5;

/** Warns of a tag that only one definition mentions, which is usually a typo. `inUse` holds `section.name` paths. */
function warnOfUnmatchedTags({ parsed: { tree, root } }: Bestiary, inUse: ReadonlySet<string>): void {
  const mentions = tagMentionsIn(tree);
  // Mentions count once if they share an origin (by inheritance) or a label (by being repeated for another system).
  const labelsByTag = new Map<string, Map<Origin, string>>();
  for (const { text, path, origin, isQuery } of mentions) {
    const labels = labelsByTag.get(foldSpelling(text)) ?? new Map<Origin, string>();
    if (!labels.has(origin)) labels.set(origin, `${isQuery} ${path[0]}.${path[1]}`);
    labelsByTag.set(foldSpelling(text), labels);
  }
  const tagsGiven = (toCreature: boolean) =>
    new Set(
      mentions.flatMap(({ text, path, isQuery }) =>
        !isQuery && isOnCreature(path) === toCreature ? foldSpelling(text) : [],
      ),
    );
  const [creatureTags, otherTags] = [tagsGiven(true), tagsGiven(false)];
  const known = [...BUILT_IN_TAGS, ...keysIn(child(tree, 'states')).map(foldSpelling)];
  for (const { text, path } of mentions) {
    if (DEFINITION_SECTIONS.includes(String(path[0])) && !inUse.has(`${path[0]}.${path[1]}`)) continue;
    const tag = foldSpelling(text);
    if (asksAboutBlows(path) && !known.includes(tag) && creatureTags.has(tag) && !otherTags.has(tag))
      root
        .at(...path)
        .warn(
          `only creatures have the tag ${quote(text)}, and their attacks do not, so this changes nothing. Give it to their weapons and abilities too.`,
        );
    if (known.includes(tag) || new Set(labelsByTag.get(tag)?.values()).size > 1) continue;
    const others = [...known, ...labelsByTag.keys()].filter((other) => other !== tag);
    // Any word can be a tag, so a short one that is two edits away, as force is from fire, is seldom a typo.
    const suggestion = nearestName(tag, others, tag.length < 7 ? 1 : 2);
    const hint = suggestion === undefined ? '' : ` ${didYouMean([suggestion])}`;
    root.at(...path).warn(`nothing else mentions the tag ${quote(text)}, so it changes nothing.${hint}`);
  }
}

/** Lists every tag that is written as a text, or as the key of a map. */
const tagMentionsIn = (tree: TreeNode): TagMention[] =>
  [...descendants(tree, documentSchema)].flatMap(({ node, schema, path }): TagMention[] => {
    const isQuery = shapeOf(schema).traits.refersToTag === true;
    const isInTagList = path.at(-2) === 'tags' && typeof path.at(-1) === 'number';
    if (node.kind === 'text' && (isQuery || isInTagList))
      return [{ text: node.text, path, origin: node.origin, isQuery }];
    const keyed = isQuery ? [...entriesOf(node)].filter(([, entry]) => entry.node.kind === 'map') : [];
    return keyed.map(([key, { keyOrigin }]) => ({ text: key, path: [...path, key], origin: keyOrigin, isQuery }));
  });

/**
 * Warns of a weapon that is never chosen because a better attack is available, unless some order names it. Every custom
 * creature is checked, because those in a bestiary are in no fight until it is ranked.
 */
export function warnOfDominatedWeapons(bestiary: Bestiary, system: string): void {
  const { document, root } = bestiary.parsed;
  const sidesAndMembers = [
    ...sideEntriesOf(document).flatMap((side) => [side, ...side.members.values()]),
    ...[...document.groups.values()].flatMap((members) => [...members.values()]),
  ];
  for (const name of bestiary.customNames) {
    for (const { weapon, cause } of bestiary.character(name, system, false)?.dominatedWeapons ?? []) {
      const owners = [document.creatures.get(name), ...sidesAndMembers];
      if (owners.some((owner) => owner?.tactics?.actions?.some(({ use }) => isAmong(use, [weapon])))) continue;
      const advice = `To keep to it, add "fists: null" to its weapons, or give it "tactics: { actions: [${weapon}] }".`;
      root.at('creatures', name, system, 'weapons', weapon).warn(`${cause}. ${advice}`);
    }
  }
}
