/** Describes a S.M.A.R.T. sheet in the rulebook's terms, for printed stat blocks. */

import { formatDice } from '../../../dice/notation.js';
import { D6 } from '../../../dice/roll.js';
import {
  type AttackView,
  displayName,
  type NamedText,
  type StatBlockView,
  statField,
} from '../../../engine/system/stat-block-view.js';
import { BASIC_ATTACK_NAME, MODIFIABLE, RolledStat, type SmartSheet, type SmartWeaponSheet } from '../sheet.js';
import { STATS } from './schema.js';

/** A stat block words changes to these stats more fully than their labels do. */
const MODIFIER_WORDING: Record<string, string> = { attacks: 'to the number of blows', checks: 'on feats and tricks' };

export function describeSheet(sheet: SmartSheet): StatBlockView {
  const values = { ...sheet, resilience: sheet.hpDice ? formatDice(sheet.hpDice) : sheet.hp };
  return {
    stats: STATS.map((stat) => statField(stat.toUpperCase(), values[stat], !sheet.isAdvanced && [stat])),
    skills: [],
    attacks: sheet.weapons.map((weapon) => attackView(weapon, sheet)),
    traits: magicTraits(sheet),
    modifierLabels: MODIFIABLE.map(({ name, label }) => MODIFIER_WORDING[name] ?? label),
    check: ({ skill }) => (skill === RolledStat.Trickery ? 'a trick (TRICKERY)' : 'a feat (SKILL)'),
  };
}

function describeHit(skill: number, isHarmless: boolean): string {
  const damage = isHarmless ? 'no damage' : `${skill >= D6.max ? 'a d6' : 'the roll'} in damage`;
  if (skill >= D6.max) return `Always hits, for ${damage}.`;
  if (skill < 1) return `Hits only with a bonus, for ${damage}.`;
  return `Hits on a d6 of ${skill > 1 ? `${skill} or less` : 1}, for ${damage}.`;
}

function attackView({ name, bonus, tags, condition, isHarmless }: SmartWeaponSheet, sheet: SmartSheet): AttackView {
  const hit = describeHit(sheet.skill + sheet.bonus + bonus, isHarmless);
  const isBasic = name === BASIC_ATTACK_NAME;
  return {
    name: isBasic ? 'blow' : name,
    text: sheet.attacks > 1 ? `${hit} ${sheet.attacks} blows a turn.` : hit,
    fields: isBasic
      ? [statField('Bonus', sheet.bonus, ['bonus']), statField('Attacks', sheet.attacks, ['attacks'])]
      : [statField('Bonus', bonus, ['weapons', name, 'bonus'])],
    tags: tags.filter((tag) => tag !== 'weapon' && tag !== 'melee'),
    condition,
  };
}

/** Explains how the creature casts, if it has any spells. Only a spell has several forms. */
function magicTraits({ magic, abilities, magicNeeded }: SmartSheet): NamedText[] {
  if (!abilities.some(({ forms }) => forms.length > 1)) return [];
  if (magic === 0) return [{ name: 'Magic', text: 'With no MAGIC, it cannot cast its spells.' }];
  const successText = magic >= D6.max ? 'it always works' : `it works on ${magic > 1 ? `${magic} or less` : 'a 1'}`;
  const tooLong = abilities.filter((_, index) => magicNeeded[index] > magic);
  const sentences = [
    `A spell takes its turn. Roll a d6: ${successText}, and the roll is the potency, P.`,
    `It has ${magic} ${magic === 1 ? 'success' : 'successes'} a day.`,
    ...tooLong.map(({ name }) => `It has too little MAGIC for the syllables of ${displayName(name)}.`),
  ];
  return [{ name: 'Magic', text: sentences.join(' ') }];
}
