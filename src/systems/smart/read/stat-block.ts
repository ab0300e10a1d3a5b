import { formatDice } from '../../../dice/notation.js';
import { D6 } from '../../../dice/roll.js';
import {
  type AttackView,
  displayName,
  type NamedText,
  type StatBlockView,
  statField,
} from '../../../engine/system/stat-block-view.js';
import { BASIC_ATTACK_NAME, RolledStat, type SmartSheet, type SmartWeaponSheet } from '../sheet.js';
import { STATS } from './schema.js';

export function statBlockOf(sheet: SmartSheet): StatBlockView {
  const values = { ...sheet, resilience: sheet.hpDice ? formatDice(sheet.hpDice) : sheet.hp };
  return {
    stats: STATS.map((stat) => statField(stat.toUpperCase(), values[stat], !sheet.isAdvanced && [stat])),
    skills: [],
    attacks: sheet.weapons.map((weapon) => attackView(weapon, sheet)),
    traits: magicTraits(sheet),
    modifierLabels: [
      ...['SKILL', 'to hit', 'ARMOUR', 'damage reduction', 'to the number of blows', 'on feats and tricks'],
      ...['MAGIC', 'TRICKERY'],
    ],
    check: ({ skill }) => (skill === RolledStat.Trickery ? 'a trick (TRICKERY)' : 'a feat (SKILL)'),
  };
}

function attackView({ name, bonus, tags, condition }: SmartWeaponSheet, sheet: SmartSheet): AttackView {
  const effectiveSkill = sheet.skill + sheet.bonus + bonus;
  const hitText =
    effectiveSkill >= D6.max
      ? 'Always hits, for a d6'
      : `Hits on a d6 of ${effectiveSkill > 1 ? `${effectiveSkill} or less` : 1}, for the roll`;
  const isBasic = name === BASIC_ATTACK_NAME;
  return {
    name: isBasic ? 'blow' : name,
    text: `${effectiveSkill < 1 ? 'Hits only with a bonus, for the roll' : hitText} in damage.${sheet.attacks > 1 ? ` ${sheet.attacks} blows a turn.` : ''}`,
    fields: isBasic
      ? [statField('Bonus', sheet.bonus, ['bonus']), statField('Attacks', sheet.attacks, ['attacks'])]
      : [statField('Bonus', bonus, ['weapons', name, 'bonus'])],
    tags: tags.filter((tag) => tag !== 'weapon'),
    condition,
  };
}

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
