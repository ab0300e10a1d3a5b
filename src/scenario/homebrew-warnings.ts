import { statesOf } from '../abilities/doses.js';
import { harmsBearer, helpsBearer } from '../abilities/read-state.js';
import type { SheetWithAbilities } from '../abilities/spec.js';
import { BUILT_IN_TAGS } from '../abilities/tags.js';
import { didYouMean, fold, nearest, quote } from '../schema/spelling.js';
import { READERS } from '../systems/all-readers.js';
import type { Bestiary } from './bestiary.js';
import { type Encounter, everyoneIn } from './encounter.js';
import type { Origin } from './problems.js';
import { documentSchema } from './schema.js';
import { descendants, shapeOf } from './shape.js';
import { child, type Key, type Node, namesIn } from './tree.js';

/** Homebrew that would silently do nothing. Only what takes part is warned of, so that a large bestiary is quiet. */
export function warnOfIdleHomebrew(bestiary: Bestiary, encounter: Encounter): void {
  const { root, document } = bestiary.parsed;
  const { system } = encounter;
  const nothing = `nothing of this has a meaning under ${READERS[system].title}, so there it does nothing`;
  const playing = new Set<string>();
  for (const member of everyoneIn(encounter)) {
    const sheet = member.sheet as SheetWithAbilities;
    playing.add(`creatures.${member.creature}`);
    for (const { name, forms, tags } of sheet.abilities) {
      const path = tags.includes('spell') && child(child(bestiary.parsed.tree, 'spells'), name) ? ['spells'] : null;
      if (path) playing.add(`spells.${name}`);
      if (forms[0].effects.length === 0)
        root.at(...(path ?? ['creatures', member.creature, system, 'abilities']), name).warn(nothing);
    }
    for (const state of statesOf(sheet)) {
      playing.add(`states.${state.name}`);
      const isBlank = state.modifiers.length === 0 && !helpsBearer(state) && !harmsBearer(state);
      const written = document.states.get(state.name) ?? {};
      // A state that does nothing anywhere is a mark, for conditions to ask after.
      if (isBlank && ['modify', ...Object.keys(READERS)].some((key) => key in written && key !== system))
        root.at('states', state.name).warn(`${nothing}. Give it a block "${system}:".`);
    }
  }
  warnOfLoneTags(bestiary, ([section, name]) => !OWNED.includes(String(section)) || playing.has(`${section}.${name}`));
}

/** A shared ability counts where it is written out, in its creatures. */
const OWNED = ['creatures', 'states', 'spells', 'abilities'];

interface Mention {
  typed: string;
  path: readonly Key[];
  at: Origin;
  isAsked: boolean;
}

function warnOfLoneTags({ parsed: { tree, root } }: Bestiary, takesPart: (path: readonly Key[]) => boolean): void {
  const mentions = mentionsIn(tree);
  // What is inherited, or said again for another system, is no second mention.
  const voices = new Map<string, Map<Origin, string>>();
  for (const { typed, path, at, isAsked } of mentions) {
    const own = voices.get(fold(typed)) ?? new Map<Origin, string>();
    voices.set(fold(typed), own.has(at) ? own : own.set(at, `${isAsked} ${path[0]}.${path[1]}`));
  }
  const known = [...BUILT_IN_TAGS, ...namesIn(child(tree, 'states')).map(fold)];
  for (const { typed, path } of mentions.filter(({ path }) => takesPart(path))) {
    const tag = fold(typed);
    if (known.includes(tag) || new Set(voices.get(tag)?.values()).size > 1) continue;
    const near = nearest(
      tag,
      [...known, ...voices.keys()].filter((other) => other !== tag),
    );
    const hint = near === undefined ? '' : ` ${didYouMean([near])}`;
    root.at(...path).warn(`nothing else mentions the tag ${quote(typed)}, so it changes nothing.${hint}`);
  }
}

const mentionsIn = (tree: Node): Mention[] =>
  [...descendants(tree, documentSchema)].flatMap(({ node, schema, path }): Mention[] => {
    const isAsked = shapeOf(schema).traits.asksTag === true;
    if (node.kind === 'text' && (isAsked || (path.at(-2) === 'tags' && typeof path.at(-1) === 'number')))
      return [{ typed: node.text, path, at: node.at, isAsked }];
    const keyed =
      isAsked && node.kind === 'map' ? [...node.entries].filter(([, entry]) => entry.node.kind === 'map') : [];
    return keyed.map(([key, { keyAt }]) => ({ typed: key, path: [...path, key], at: keyAt, isAsked }));
  });
