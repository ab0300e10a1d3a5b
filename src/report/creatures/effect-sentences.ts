/** Builds the sentences that say when an ability happens, whom it affects, who may resist it, and what it does. */

import { type AbilitySpec, EffectKind, TargetKind, Trigger } from '../../abilities/spec/ability-spec.js';
import { type Condition, ConditionKind, dependsOnTarget, includesKind } from '../../engine/setup/condition.js';
import { present } from '../text/format.js';
import { type ConditionNouns, ITSELF, noun } from './condition-words.js';
import { describeCondition, isMetGivenRoll, relativeClause } from './conditions.js';
import { type AbilityTextContext, describeEffects, hasUserAsSubject, type PrintedEffect } from './effects.js';
import { groupConsecutive, INFINITIVE, IT, joinPhrases, SOMEONE } from './grammar.js';
import { fullTarget, shortTarget, targetsGroup } from './targets.js';
import { triggeringAttack, triggerWords } from './triggers.js';

/** Returns each sentence without its capital and full stop. */
export function effectSentences(effects: readonly PrintedEffect[], base: Omit<AbilityTextContext, 'target'>): string[] {
  const { ability, terms } = base;
  const { opening, cause } = triggerWords(ability.when);
  const nouns = { user: ITSELF, target: noun(shortTarget(ability)), cause: noun(cause), health: terms.health };
  const { leading, whoClause, trailing } = placeConditions(ability, nouns);
  let isTargetNamed = false;
  const target = (): string => {
    const phrase = isTargetNamed ? nouns.target.name : fullTarget(ability, whoClause, terms);
    isTargetNamed = true;
    return phrase;
  };
  const [first, ...rest] = effectClauses(effects, nouns, { ...base, target });
  const forTarget = !isTargetNamed && (targetsGroup(ability) || whoClause !== undefined) && `for ${target()}`;
  const trigger = present(opening(ability, terms), leading).join(', ');
  const outcome = present(forTarget, first).join(', ');
  const start = ability.when === Trigger.Action ? [trigger, outcome] : [present(trigger, outcome).join(', ')];
  return present(...start, ...rest, trailing);
}

/** Divides the ability's condition between the opening phrase, a "who…" after the target, and a closing sentence. */
function placeConditions(ability: AbilitySpec, nouns: ConditionNouns) {
  const conditions = (ability.condition?.parts ?? []).filter((part) => part !== triggeringAttack(ability));
  const isSelfOnly = ability.targetKind === TargetKind.Self;
  const onTarget = isSelfOnly ? [] : conditions.filter(dependsOnTarget);
  const isGroup = targetsGroup(ability);
  // If a single-target ability also affects its user, a condition on the target must come first, and not as "who…".
  const mustLead = !isGroup && ability.forms[0].effects.some(({ onSelf }) => onSelf);
  const whoClause = mustLead ? undefined : relativeClause(onTarget, nouns);
  const trails = isGroup && whoClause === undefined && onTarget.length > 0;
  const others = conditions.filter((part) => !onTarget.includes(part));
  const main = describeCondition(whoClause || trails ? others : conditions, nouns);
  const passive = joinPhrases(present(!isSelfOnly && 'it stands', main));
  return {
    leading: ability.when === Trigger.Always ? passive && `while ${passive}` : main && `if ${main}`,
    whoClause,
    trailing: trails && `this works only where ${describeCondition(onTarget, nouns)}`,
  };
}

/**
 * Works out after which roll to resist an effect applies. `conditions` are those left to spell out, since "on a pass"
 * or "on a failure" replaces a condition that is only about the roll.
 */
function outcomeOf(condition: Condition | null) {
  const [onPass, onFailure] = [true, false].map((passed) => condition && isMetGivenRoll(passed, condition));
  if (onPass) return { roll: onFailure ? 'either' : 'pass', conditions: [] } as const;
  return { roll: 'failure', conditions: onFailure ? [] : (condition?.parts ?? []) } as const;
}

/**
 * Returns a clause for each group of consecutive effects that share a condition. The roll to resist is described once,
 * before the first group that needs it.
 */
function effectClauses(effects: readonly PrintedEffect[], nouns: ConditionNouns, context: AbilityTextContext) {
  const { ability, terms, target } = context;
  const { resist } = ability;
  const isPassive = ability.when === Trigger.Always;
  const clauses: string[] = [];
  let isRolled = false;
  for (const group of groupConsecutive(effects, ({ condition }) => condition)) {
    const { roll, conditions } = outcomeOf(group[0].condition);
    const needsRoll = resist !== null && roll !== 'either';
    const halving = halvingNote(group, ability);
    if (needsRoll && !isRolled) {
      isRolled = true;
      const check = terms.check(resist.check);
      if (roll === 'failure' && conditions.length === 0 && !group.some(hasUserAsSubject)) {
        clauses.push(`${target()} must pass ${check} or ${describeEffects(group, INFINITIVE, context)}${halving}`);
        continue;
      }
      clauses.push(`${target()} attempts ${check}`);
    }
    const onRoll = needsRoll && !conditions.some(mentionsRoll) && `on a ${roll}`;
    const proviso = conditions.length > 0 && `${isPassive ? 'while' : 'if'} ${describeCondition(conditions, nouns)}`;
    const actions = describeWithSubjects(group, context);
    // In the first clause the condition goes last, because it cannot mention "the target" before one is named.
    const parts = clauses.length === 0 || isPassive ? [actions, proviso] : [proviso, actions];
    clauses.push(`${present(onRoll, ...parts).join(', ')}${halving}`);
  }
  return clauses;
}

const mentionsRoll = (condition: Condition): boolean =>
  condition.kind === ConditionKind.FailedBy || includesKind(condition, ConditionKind.Resisted);

function halvingNote(group: readonly PrintedEffect[], { resist }: AbilitySpec): string {
  const hasInstantDamage = group.some(({ kind, rounds }) => kind === EffectKind.Damage && rounds === 0);
  if (!resist?.halves || !hasInstantDamage || includesKind(group[0].condition, ConditionKind.Resisted)) return '';
  return `; a pass means ${group.length > 1 ? 'only ' : ''}half damage`;
}

/** Returns a clause such as "the target dies, and it regains 2 HP". */
const describeWithSubjects = (effects: readonly PrintedEffect[], context: AbilityTextContext): string =>
  groupConsecutive(effects, hasUserAsSubject)
    .map((group) =>
      hasUserAsSubject(group[0])
        ? `it ${describeEffects(group, IT, context)}`
        : `${context.target()} ${describeEffects(group, SOMEONE, context)}`,
    )
    .join(', and ');
