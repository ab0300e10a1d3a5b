/** The words for immunities, resistances and weaknesses. */

import type { Defence } from '../../engine/setup/fight-setup.js';
import { displayName, withSign } from '../../engine/system/stat-block-view.js';
import { present } from '../text/format.js';
import { joinPhrases, type VerbForms } from './grammar.js';

const TAG_PHRASES = new Map([
  ['weapon', 'weapons'],
  ['melee', 'melee attacks'],
  ['ranged', 'ranged attacks'],
  ['spell', 'spells'],
  ['area', 'area effects'],
  ['mind', 'mind effects'],
]);

/**
 * Returns a noun phrase for whatever has the tag, such as "fire", "being charmed" or "anything flammable". Tags are
 * free text, so the ending is the only clue to grammar.
 */
export function describeTag(tag: string): string {
  const phrase = TAG_PHRASES.get(tag);
  if (phrase !== undefined) return phrase;
  const isParticiple = /\w{3}[^e]ed$/.test(tag);
  if (isParticiple) return `being ${displayName(tag)}`;
  const isAdjective = /\w{3}able$/.test(tag);
  return isAdjective ? `anything ${displayName(tag)}` : displayName(tag);
}

const DAMAGE_PHRASES: Readonly<Record<Defence['takes'], (person: VerbForms) => string | false>> = {
  none: ({ verb }) => `${verb('be')} immune to`,
  heals: ({ verb }) => `${verb('be')} healed by damage from`,
  half: ({ verb }) => `${verb('take')} half damage from`,
  double: ({ verb }) => `${verb('take')} double damage from`,
  all: () => false,
};

/** Returns predicates such as "is immune to poison and fear". Defences that work the same way are merged. */
export function describeDefences(defences: readonly Defence[], person: VerbForms): string[] {
  const { verb } = person;
  const sourcesByPhrase = new Map<string, string[]>();
  for (const { tag, takes, less, resist, evades, toBeHit, isCritical, except } of defences) {
    const unless = except.length > 0 ? ` (unless ${joinPhrases(except.map(displayName), 'or')})` : '';
    const source = `${describeTag(tag)}${unless}`;
    const phrases = present(
      DAMAGE_PHRASES[takes](person),
      less !== 0 && `${verb('take')} ${Math.abs(less)} ${less > 0 ? 'less' : 'more'} damage from`,
      resist !== 0 && `${verb('have')} ${withSign(resist)} to resist or shake off`,
      toBeHit !== 0 && `${verb('be')} ${Math.abs(toBeHit)} ${toBeHit > 0 ? 'easier' : 'harder'} to hit with`,
      isCritical && `${verb('take')} a critical hit, where the rules have them, whenever hit by`,
      evades && `${verb('take')} no damage, in place of half, on resisting`,
    );
    for (const phrase of phrases) sourcesByPhrase.set(phrase, [...(sourcesByPhrase.get(phrase) ?? []), source]);
  }
  return [...sourcesByPhrase].map(([phrase, sources]) => `${phrase} ${joinPhrases(sources)}`);
}
