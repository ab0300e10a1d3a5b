import { BUILT_IN_TAGS } from '../../abilities/read/tags.js';
import type { SheetWithAbilities } from '../../abilities/spec/ability-spec.js';
import { statesOf } from '../../abilities/spec/sheet-queries.js';
import { NATURAL } from '../../engine/rules/defences.js';
import type { Member } from '../../engine/setup/fight-setup.js';
import { didYouMean, foldSpelling, nearestName, quote } from '../../schema/spelling.js';
import { groupBy } from '../../stats/lists.js';
import { allMembersOf, type Encounter } from '../encounter.js';
import type { Bestiary } from '../encounters/bestiary.js';
import type { Origin } from '../problems.js';
import { documentSchema } from '../schema/document-schema.js';
import { descendants, shapeOf } from '../schema/shape.js';
import { child, entriesOf, keysIn, type Path, type TreeNode } from '../tree/tree.js';

/** A tag in these sections is checked only if its entry is in use. Shared abilities are checked in their creatures. */
const DEFINITION_SECTIONS = ['creatures', 'states', 'spells', 'abilities'];

/** Lists a member's definitions, each as `section.name`. */
function definitionsUsedBy(member: Member): string[] {
  const sheet = member.sheet as SheetWithAbilities;
  return [
    `creatures.${member.creature}`,
    ...sheet.abilities.flatMap(({ name, tags }) => (tags.includes('spell') ? `spells.${name}` : [])),
    ...statesOf(sheet).map(({ name }) => `states.${name}`),
  ];
}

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

/** Warns of a tag that only one definition mentions, which is usually a typo. It needs a fight, since the other side may have the tag. */
export function warnOfUnmatchedTags({ parsed: { tree, root } }: Bestiary, encounter: Encounter, file: string): void {
  const inUse = new Set(allMembersOf(encounter).flatMap(definitionsUsedBy));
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
  const abilityNames = allMembersOf(encounter).flatMap(({ sheet }) =>
    (sheet as SheetWithAbilities).abilities.map(({ name }) => foldSpelling(name)),
  );
  const unmatched = new Map<string, TagMention>();
  for (const mention of mentions) {
    const { text, path } = mention;
    if (DEFINITION_SECTIONS.includes(String(path[0])) && !inUse.has(`${path[0]}.${path[1]}`)) continue;
    const tag = foldSpelling(text);
    if (asksAboutBlows(path) && !known.includes(tag) && creatureTags.has(tag) && !otherTags.has(tag))
      root
        .at(...path)
        .warn(
          `only creatures have the tag ${quote(text)}, and their attacks do not, so this changes nothing. Give it to their weapons and abilities too.`,
        );
    // Corrosion asks for this tag, though nothing in the file does.
    if (tag === NATURAL && !mention.isQuery) continue;
    const isGiven = known.includes(tag) || creatureTags.has(tag) || otherTags.has(tag);
    if (!isGiven && abilityNames.includes(tag) && !path.includes('scene') && !path.includes('holding'))
      root
        .at(...path)
        .warn(`the name of an ability or spell is not a tag, so this changes nothing. Give ${quote(text)} that tag.`);
    else if (!known.includes(tag) && !unmatched.has(tag) && new Set(labelsByTag.get(tag)?.values()).size === 1)
      unmatched.set(tag, mention);
  }
  const allTags = [...known, ...labelsByTag.keys()];
  const withFixes = [...unmatched]
    .map(([tag, mention]) => ({ ...mention, fix: likelySpelling(tag, allTags) }))
    // A shared party gives its weapons tags for the sake of other fights.
    .filter(({ fix, isQuery, origin }) => fix !== undefined || isQuery || origin.source === file);
  // A monster often has many immunities that this fight never tests, so those that are no likely typo share a warning.
  // Those in conditions have one of their own, since they can switch an ability off.
  for (const group of groupBy(withFixes, ({ text, fix, path }) => (fix ? text : ` ${path.includes('if')}`))) {
    const [{ path, fix }] = group;
    const tags = group.map(({ text }) => quote(text)).join(' or ');
    const result = group.length === 1 ? 'it changes' : 'they change';
    const hint = fix === undefined ? '' : ` ${didYouMean([fix])}`;
    root.at(...path).warn(`nothing else mentions the tag ${tags}, so ${result} nothing.${hint}`);
  }
}

/** Any word can be a tag, so only a very close one is suggested: "force" is no typo for "fire", nor "cold" for "hold". */
function likelySpelling(tag: string, allTags: readonly string[]): string | undefined {
  const others = allTags.filter((other) => other !== tag && other[0] === tag[0]);
  return nearestName(tag, others, tag.length < 7 ? 1 : 2);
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
