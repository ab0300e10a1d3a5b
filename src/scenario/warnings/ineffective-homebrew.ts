import { harmsBearer, helpsBearer } from '../../abilities/read/read-state.js';
import { BUILT_IN_TAGS } from '../../abilities/read/tags.js';
import type { SheetWithAbilities } from '../../abilities/spec/ability-spec.js';
import { statesOf } from '../../abilities/spec/sheet-queries.js';
import { didYouMean, foldSpelling, nearestName, quote } from '../../schema/spelling.js';
import { READERS } from '../../systems/all-readers.js';
import { allMembersOf, type Encounter } from '../encounter.js';
import type { Bestiary } from '../encounters/bestiary.js';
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
      if (hasNoEffect && ['modify', ...Object.keys(READERS)].some((key) => key in definition && key !== system))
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

/** Warns of a tag that only one definition mentions, which is usually a typo. `inUse` holds `section.name` paths. */
function warnOfUnmatchedTags({ parsed: { tree, root } }: Bestiary, inUse: ReadonlySet<string>): void {
  const mentions = tagMentionsIn(tree);
  // An inherited mention, or one repeated for another system, does not count as a second mention.
  const mentionersByTag = new Map<string, Map<Origin, string>>();
  for (const { text, path, origin, isQuery } of mentions) {
    const mentioners = mentionersByTag.get(foldSpelling(text)) ?? new Map<Origin, string>();
    if (!mentioners.has(origin)) mentioners.set(origin, `${isQuery} ${path[0]}.${path[1]}`);
    mentionersByTag.set(foldSpelling(text), mentioners);
  }
  const known = [...BUILT_IN_TAGS, ...keysIn(child(tree, 'states')).map(foldSpelling)];
  for (const { text, path } of mentions) {
    if (DEFINITION_SECTIONS.includes(String(path[0])) && !inUse.has(`${path[0]}.${path[1]}`)) continue;
    const tag = foldSpelling(text);
    if (known.includes(tag) || new Set(mentionersByTag.get(tag)?.values()).size > 1) continue;
    const others = [...known, ...mentionersByTag.keys()].filter((other) => other !== tag);
    const suggestion = nearestName(tag, others);
    const hint = suggestion === undefined ? '' : ` ${didYouMean([suggestion])}`;
    root.at(...path).warn(`nothing else mentions the tag ${quote(text)}, so it changes nothing.${hint}`);
  }
}

const tagMentionsIn = (tree: TreeNode): TagMention[] =>
  [...descendants(tree, documentSchema)].flatMap(({ node, schema, path }): TagMention[] => {
    const isQuery = shapeOf(schema).traits.refersToTag === true;
    if (node.kind === 'text' && (isQuery || (path.at(-2) === 'tags' && typeof path.at(-1) === 'number')))
      return [{ text: node.text, path, origin: node.origin, isQuery }];
    const keyed = isQuery ? [...entriesOf(node)].filter(([, entry]) => entry.node.kind === 'map') : [];
    return keyed.map(([key, { keyOrigin }]) => ({ text: key, path: [...path, key], origin: keyOrigin, isQuery }));
  });
