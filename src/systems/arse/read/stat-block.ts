/** Describes an ARSE sheet in the rulebook's terms, for printed stat blocks. */

import { FISTS } from '../../../abilities/read/schema.js';
import { formatDice } from '../../../dice/notation.js';
import type { Check } from '../../../engine/setup/fight-setup.js';
import {
  type AttackView,
  displayName,
  type NamedText,
  type StatBlockView,
  statField,
  withSign,
} from '../../../engine/system/stat-block-view.js';
import { capitalise, foldSpelling } from '../../../schema/spelling.js';
import { opposedDc } from '../check-math.js';
import { type ArseSheet, type ArseWeaponSheet, Burden, DIFFICULTIES, MODIFIABLE } from '../sheet.js';
import { STATS } from './example-skills.js';

const labelOf = (name: string): string => capitalise(displayName(name));

export function describeSheet(sheet: ArseSheet): StatBlockView {
  const { stats, skills, isAdvanced, hasBonusHp } = sheet.ranks;
  // A stat block words changes to these stats more fully than their labels do.
  const modifierWording: Record<string, string> = {
    damage: 'to weapon damage',
    attacks: 'to the number of attacks',
    checks: 'on checks',
  };
  for (const [stat, { name }] of stats.entries())
    modifierWording[STATS[stat]] = `${displayName(name)} (in attacks and checks)`;
  return {
    // A field gets a path, and so can be edited, only if it shows the value that is written in the file.
    stats: [
      ...stats.map(({ name, rank }) => statField(labelOf(name), rank, !isAdvanced && ['stats', name])),
      statField('HP', sheet.hpDice ? formatDice(sheet.hpDice) : sheet.hp, !isAdvanced && !hasBonusHp && ['hp']),
      statField('DEF', sheet.def, ['def']),
      statField('SPD', sheet.spd, sheet.burden === Burden.None && ['spd']),
    ],
    skills: sheet.skillNames.flatMap((name, skill) =>
      skills[skill] > 0 ? statField(labelOf(name), skills[skill], !isAdvanced && ['skills', name]) : [],
    ),
    attacks: sheet.weapons.map((weapon) => attackView(weapon, sheet)),
    traits: traitsOf(sheet),
    modifierLabels: MODIFIABLE.map(({ name, label }) => modifierWording[name] ?? label),
    check: (check) => describeCheck(sheet, check),
  };
}

function attackView(weapon: ArseWeaponSheet, { ranks }: ArseSheet): AttackView {
  const { name, ranged, reach, attacks, ammo, shotsPerLoad, criticalMultiplier } = weapon;
  const melee = reach > 1 ? `Melee, reach ${reach} m` : 'Melee';
  const kind = ranged ? `Ranged, ${reach} m` : melee;
  const dc = String(opposedDc(weapon, 0)).replace('-', '−');
  const damage = formatDice(weapon.damage);
  const sentences = [
    `${kind}${attacks > 1 ? `, ${attacks} attacks` : ''}: DC ${dc} − DEF, ${damage} damage.`,
    // Doubling is the usual rule, so it goes unsaid.
    criticalMultiplier === 1 && 'A critical hit does no more.',
    criticalMultiplier > 2 && `A critical hit does ×${criticalMultiplier}.`,
    ammo > 0 && `${ammo} ${ammo === 1 ? 'shot' : 'shots'} in all.`,
    shotsPerLoad > 0 &&
      `A minor action reloads it after ${shotsPerLoad === 1 ? 'each shot' : `${shotsPerLoad} shots`}.`,
    weapon.inArmoury && 'From its armoury: it takes one melee and one ranged weapon to a fight.',
    weapon.barred && 'It lacks the training to use this.',
  ];
  const field = (label: string, key: string, value: number | string) =>
    statField(label, value, [weapon.inArmoury ? 'armoury' : 'weapons', name, key]);
  const fields = [
    field('Damage', 'damage', damage),
    field('To hit', 'to_hit', weapon.modifiers.weapon),
    field('Attacks', 'attacks', attacks),
  ];
  return {
    name,
    text: sentences.filter(Boolean).join(' '),
    fields: weapon.isImplicit || (ranks.hasFistBonus && foldSpelling(name) === FISTS) ? [] : fields,
    tags: weapon.tags.filter((tag) => !['weapon', ranged ? 'ranged' : 'melee'].includes(tag)),
    condition: weapon.condition,
    isImplicit: weapon.isImplicit && weapon.damage.bonus === 0,
  };
}

function traitsOf({ burden, postureDivisor, heavyArmour }: ArseSheet): NamedText[] {
  const load = `Its load is counted in its SPD and attacks. It has ${withSign(-burden)} on the checks that load hinders`;
  return [
    burden === Burden.Encumbered && { name: 'Encumbered', text: `${load}.` },
    burden === Burden.Overburdened && {
      name: 'Overburdened',
      text: `${load}, and must pass a Moderate strength check to move.`,
    },
    postureDivisor === 2 && { name: 'Crouching', text: 'Each move covers half its SPD, rounded up.' },
    postureDivisor === 4 && { name: 'Prone', text: 'Each move covers a quarter of its SPD, rounded up.' },
    heavyArmour && { name: 'Heavy armour', text: 'A fall does it one more die of damage.' },
  ].filter((trait) => trait !== false);
}

/** Returns a phrase such as "a Hard endurance check" or "a stealth check at +1 against 5". */
function describeCheck({ skillNames, skills }: ArseSheet, { skill, modifier, against }: Check): string {
  const difficulty = Object.entries(DIFFICULTIES).find(([, value]) => value === modifier)?.[0];
  let words = `${displayName(skillNames[skill])} check`;
  if (difficulty !== undefined && !against) words = `${difficulty.split('_').map(capitalise).join(' ')} ${words}`;
  else if (modifier !== 0) words += ` at ${withSign(modifier)}`;
  // The target rolls the check, so its opponent is this sheet's creature.
  if (against && 'total' in against) words += ` against ${against.total}`;
  else if (against)
    words += ` against its ${displayName(skillNames[against.skill])} of ${skills[against.skill].statPlusSkill}`;
  return `${/^[aeiou]/i.test(words) ? 'an' : 'a'} ${words}`;
}
