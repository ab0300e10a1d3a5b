import { formatDice } from '../../dice/notation.js';
import { D6 } from '../../dice/roll.js';
import { type Entry, type Portrait, type PortrayedAttack, spoken, statOf } from '../../engine/portrait.js';
import { STATS } from './schema.js';
import { type BlowSheet, PLAIN_BLOW_NAME, Rolled, type SmartSheet } from './sheet.js';

export function portraitOf(sheet: SmartSheet): Portrait {
  const values = { ...sheet, resilience: sheet.hpDice ? formatDice(sheet.hpDice) : sheet.hp };
  return {
    stats: STATS.map((stat) => statOf(stat.toUpperCase(), values[stat], !sheet.isAdvanced && [stat])),
    skills: [],
    attacks: sheet.weapons.map((blow) => attackOf(blow, sheet)),
    traits: magicOf(sheet),
    modified: [
      ...['SKILL', 'to hit', 'ARMOUR', 'damage reduction', 'to the number of blows', 'on feats and tricks'],
      ...['MAGIC', 'TRICKERY'],
    ],
    check: ({ skill }) => (skill === Rolled.Trickery ? 'a trick (TRICKERY)' : 'a feat (SKILL)'),
  };
}

function attackOf({ name, bonus, tags, condition }: BlowSheet, sheet: SmartSheet): PortrayedAttack {
  const most = sheet.skill + sheet.bonus + bonus;
  const hits =
    most >= D6.max ? 'Always hits, for a d6' : `Hits on a d6 of ${most > 1 ? `${most} or less` : 1}, for the roll`;
  const isPlain = name === PLAIN_BLOW_NAME;
  return {
    name: isPlain ? 'blow' : name,
    text: `${most < 1 ? 'Hits only with a bonus, for the roll' : hits} in damage.${sheet.attacks > 1 ? ` ${sheet.attacks} blows a turn.` : ''}`,
    fields: isPlain
      ? [statOf('Bonus', sheet.bonus, ['bonus']), statOf('Attacks', sheet.attacks, ['attacks'])]
      : [statOf('Bonus', bonus, ['weapons', name, 'bonus'])],
    tags: tags.filter((tag) => tag !== 'weapon'),
    condition,
  };
}

function magicOf({ magic, abilities, magicNeeded }: SmartSheet): Entry[] {
  if (!abilities.some(({ forms }) => forms.length > 1)) return [];
  if (magic === 0) return [{ name: 'Magic', text: 'With no MAGIC, it cannot cast its spells.' }];
  const works = magic >= D6.max ? 'it always works' : `it works on ${magic > 1 ? `${magic} or less` : 'a 1'}`;
  const tooLong = abilities.filter((_, at) => magicNeeded[at] > magic);
  const sentences = [
    `A spell takes its turn. Roll a d6: ${works}, and the roll is the potency, P.`,
    `It has ${magic} ${magic === 1 ? 'success' : 'successes'} a day.`,
    ...tooLong.map(({ name }) => `It has too little MAGIC for the syllables of ${spoken(name)}.`),
  ];
  return [{ name: 'Magic', text: sentences.join(' ') }];
}
