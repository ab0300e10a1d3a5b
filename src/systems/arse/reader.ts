import { type SharedSections, StateBook } from '../../abilities/read-state.js';
import type { Dice } from '../../dice/notation.js';
import type { Check } from '../../engine/matchup.js';
import type { Place, SystemReader } from '../../engine/system-reader.js';
import { BESTIARY } from './bestiary.js';
import { readCharacter } from './character.js';
import { converter } from './converter.js';
import { damageDice } from './damage.js';
import { hazards, readHazard } from './hazard-schema.js';
import { portraitOf } from './portrait.js';
import { readScene, sceneKeys } from './scene-schema.js';
import { type Block, block, type CheckKeys, MOST_CRITICAL, type Sections, sections, vocabulary } from './schema.js';
import type { ArseRules } from './sheet.js';
import { SkillList } from './skill-list.js';
import { spreadsheet } from './spreadsheet.js';

function readCheck(list: SkillList, keys: CheckKeys, hasOpponent: boolean, place: Place): Check {
  if (keys.skill === undefined) place.problem('under ARSE a check needs a skill');
  const skill = keys.skill === undefined ? 0 : list.skill(keys.skill, place.at('skill'));
  const modifier = (keys.difficulty ?? 0) + (keys.factors ?? []).reduce((sum, factor) => sum + factor, 0);
  if (keys.against === undefined) {
    if (keys.skill !== undefined && keys.difficulty === undefined && keys.factors === undefined) {
      place.problem('give the check a difficulty, factors, or something to roll against');
    }
    return { skill, modifier, against: null };
  }
  if (/^\d{1,4}$/.test(keys.against)) return { skill, modifier, against: { total: Number(keys.against) } };
  if (!hasOpponent) place.at('against').problem("write the opponent's stat + skill as one number");
  return { skill, modifier, against: { skill: hasOpponent ? list.skill(keys.against, place.at('against')) : 0 } };
}

export const reader: SystemReader<Block, CheckKeys, Sections & SharedSections> = {
  title: 'ARSE',
  health: 'HP',
  experience: 'sp',
  switches: {
    damage: { values: ['rolled', 'static'], about: 'Whether damage is rolled or takes the printed value.' },
    untrained: {
      values: ['once', 'doubled'],
      about: 'Whether the penalty for being untrained is doubled in attacks and opposed checks.',
    },
    hopeless: { values: ['lucky', 'fail'], about: 'Whether double 1 still succeeds at DC 1 or less.' },
    downed: { values: ['unconscious', 'conscious'], about: 'Whether the fallen have DEF 0, or half their DEF.' },
    npc_death: { values: ['at_zero', 'as_pc'], about: 'Whether non-PCs die at 0 HP, or where PCs do.' },
    critical_misses: { values: ['true', 'false'], about: 'Whether double 6 rolls on the critical-miss table.' },
  },
  houseRules: {
    death_threshold: { book: -6, min: -1000, max: 0, about: 'The HP at which the fallen die.' },
    critical_multiplier: { book: 2, min: 1, max: MOST_CRITICAL, about: 'What a critical hit multiplies damage by.' },
    untrained_penalty: { book: -2, min: -100, max: 0, about: 'What being untrained adds to the DC.' },
  },
  block,
  sections,
  ...vocabulary,
  hazards,
  sceneKeys,
  spreadsheet,
  converter,
  bestiary: BESTIARY,
  turnOrder: () => 'initiative, 2d6 + SPD',
  describe: portraitOf,

  open(switches, { skill_list, states }, root) {
    const rules: ArseRules = {
      staticDamage: switches.damage === 'static',
      hopelessFails: switches.hopeless === 'fail',
      downedConscious: switches.downed === 'conscious',
      npcsDieAtZero: switches.npc_death === 'at_zero',
      deathThreshold: Number(switches.death_threshold),
      criticalMisses: switches.critical_misses === 'true',
    };
    const list = new SkillList(skill_list, root.at('skill_list'));
    const check = readCheck.bind(null, list);
    const damage = (dice: Dice) => damageDice(rules, dice);
    const book = new StateBook(states, { ...vocabulary, check, damage }, root);
    const setting = {
      rules,
      list,
      book,
      untrainedDoubled: switches.untrained === 'doubled',
      untrainedPenalty: Number(switches.untrained_penalty),
      criticalMultiplier: Number(switches.critical_multiplier),
    };
    return {
      rules,
      character: (entry, pc, place) => readCharacter(entry, pc, setting, place),
      check,
      damage,
      scene: (keys, sideOf, place) => readScene(keys, list, sideOf, place),
      hazard: (step, place) => readHazard(step, list, place),
    };
  },
};
