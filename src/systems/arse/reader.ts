import { type SharedSections, StateRegistry } from '../../abilities/read/read-state.js';
import type { Dice } from '../../dice/notation.js';
import type { Check } from '../../engine/setup/fight-setup.js';
import type { SourceLocation, SystemReader } from '../../engine/system/system-reader.js';
import { damageDice } from './damage.js';
import { BESTIARY } from './read/bestiary.js';
import { readCharacter } from './read/character.js';
import { converter } from './read/converter.js';
import { hazards, readHazard } from './read/hazard-schema.js';
import { readScene, sceneKeys } from './read/scene-schema.js';
import {
  type ArseBlock,
  type ArseCheckKeys,
  type ArseSections,
  block,
  MAX_CRITICAL_MULTIPLIER,
  sections,
  vocabulary,
} from './read/schema.js';
import { SkillList } from './read/skill-list.js';
import { spreadsheet } from './read/spreadsheet.js';
import { describeSheet } from './read/stat-block.js';
import type { ArseRules } from './sheet.js';

function readCheck(list: SkillList, keys: ArseCheckKeys, hasOpponent: boolean, location: SourceLocation): Check {
  if (keys.skill === undefined) location.error('under ARSE a check needs a skill');
  const skill = keys.skill === undefined ? 0 : list.requireSkill(keys.skill, location.at('skill'));
  const modifier = (keys.difficulty ?? 0) + (keys.factors ?? []).reduce((sum, factor) => sum + factor, 0);
  if (keys.against === undefined) {
    if (keys.skill !== undefined && keys.difficulty === undefined && keys.factors === undefined) {
      location.error('give the check a difficulty, factors, or something to roll against');
    }
    return { skill, modifier, against: null };
  }
  if (/^\d{1,4}$/.test(keys.against)) return { skill, modifier, against: { total: Number(keys.against) } };
  if (!hasOpponent) location.at('against').error("write the opponent's stat + skill as one number");
  const opposingSkill = hasOpponent ? list.requireSkill(keys.against, location.at('against')) : 0;
  return { skill, modifier, against: { skill: opposingSkill } };
}

export const reader: SystemReader<ArseBlock, ArseCheckKeys, ArseSections & SharedSections> = {
  title: 'ARSE',
  health: 'HP',
  experienceKey: 'sp',
  switches: {
    damage: { values: ['rolled', 'static'], description: 'Whether damage is rolled or takes the printed value.' },
    untrained: {
      values: ['once', 'doubled'],
      description: 'Whether the penalty for being untrained is doubled in attacks and opposed checks.',
    },
    hopeless: { values: ['lucky', 'fail'], description: 'Whether double 1 still succeeds at DC 1 or less.' },
    downed: { values: ['unconscious', 'conscious'], description: 'Whether the fallen have DEF 0, or half their DEF.' },
    npc_death: { values: ['at_zero', 'as_pc'], description: 'Whether non-PCs die at 0 HP, or where PCs do.' },
    critical_misses: { values: ['true', 'false'], description: 'Whether double 6 rolls on the critical-miss table.' },
  },
  houseRules: {
    death_threshold: { book: -6, min: -1000, max: 0, description: 'The HP at which the fallen die.' },
    critical_multiplier: {
      book: 2,
      min: 1,
      max: MAX_CRITICAL_MULTIPLIER,
      description: 'What a critical hit multiplies damage by.',
    },
    untrained_penalty: { book: -2, min: -100, max: 0, description: 'What being untrained adds to the DC.' },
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
  describe: describeSheet,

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
    const resolveDamage = (dice: Dice) => damageDice(rules, dice);
    const context = {
      rules,
      list,
      registry: new StateRegistry(states, { ...vocabulary, readCheck: check, resolveDamage }, root),
      untrainedDoubled: switches.untrained === 'doubled',
      untrainedPenalty: Number(switches.untrained_penalty),
      criticalMultiplier: Number(switches.critical_multiplier),
    };
    return {
      rules,
      character: (entry, pc, location) => readCharacter(entry, pc, context, location),
      check,
      damage: resolveDamage,
      scene: (keys, sideOf, location) => readScene(keys, list, sideOf, location),
      hazard: (step, location) => readHazard(step, list, location),
    };
  },
};
