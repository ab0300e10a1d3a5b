/**
 * Builds the sentences that say when an ability happens, whom it affects, who may resist it, and what it does:
 *
 *   When it hits,  if it is Held,  the victim  who counts as undead  must pass a check or take 2 damage.
 *   trigger        leading         target      whoClause             effects
 */

import { type AbilitySpec, EffectKind, TargetKind, Trigger } from '../../abilities/spec/ability-spec.js';
import { ignoresResisting } from '../../abilities/spec/sheet-queries.js';
import { type Condition, ConditionKind, dependsOnTarget, includesKind } from '../../engine/setup/condition.js';
import { present } from '../text/format.js';
import { type ConditionNouns, ITSELF, noun } from './condition-words.js';
import { describeCondition, isMetGivenRoll, relativeClause } from './conditions.js';
import { type AbilityTextContext, describeEffects, hasUserAsSubject, type PrintedEffect } from './effects.js';
import { groupConsecutive, INFINITIVE, IT, joinPhrases, SOMEONE } from './grammar.js';
import { fullTarget, shortTarget, targetsActiveFoe, targetsGroup } from './targets.js';
import { triggeringAttack, triggerWords } from './triggers.js';

/** Returns each sentence without its capital and full stop. */
export function effectSentences(effects: readonly PrintedEffect[], base: Omit<AbilityTextContext, 'target'>): string[] {
  const { ability, terms } = base;
  const { opening, cause } = triggerWords(ability.when);
  const nouns = { user: ITSELF, target: noun(shortTarget(ability)), cause: noun(cause), health: terms.health };
  const { leading, whoClause, trailing } = placeConditions(ability, nouns);
  // Only the first call of `target` names it in full, so phrases must be built in the order in which they are read.
  let isTargetNamed = false;
  const target = (): string => {
    const phrase = isTargetNamed ? nouns.target.name : fullTarget(ability, whoClause, terms);
    isTargetNamed = true;
    return phrase;
  };
  const context = { ...base, target };
  const [first, ...rest] = effectClauses(
    effects.filter(({ isAlternative }) => !isAlternative),
    nouns,
    context,
  );
  const alternatives = effectClauses(
    effects.filter(({ isAlternative }) => isAlternative),
    nouns,
    { ...context, ability: { ...ability, resist: null } },
  );
  const choice =
    alternatives.length > 0 &&
    `${nouns.target.name} may choose to avoid all this, unless about to lose a turn, and then ${alternatives.join('; ')}`;
  // Effects that are all on the user never name the target, but may still depend on it: "for every foe, it regains…".
  const needsTarget = !isTargetNamed && (targetsGroup(ability) || whoClause !== undefined || ability.range > 0);
  const trigger = joinClauses(opening(ability, terms), leading);
  const outcome = joinClauses(needsTarget && `for ${target().replace(/,$/, '')}`, first);
  // An action's opening, such as "Standard action", is a sentence of its own.
  const start = ability.when === Trigger.Action ? [trigger, outcome] : [joinClauses(trigger, outcome)];
  return present(...start, ...rest, trailing, choice);
}

const joinClauses = (...clauses: (string | false)[]): string => present(...clauses).join(', ');

/** Divides the ability's condition between the opening phrase, a "who…" after the target, and a closing sentence. */
function placeConditions(ability: AbilitySpec, nouns: ConditionNouns) {
  const conditions = (ability.condition?.parts ?? []).filter((part) => part !== triggeringAttack(ability));
  const isSelfOnly = ability.targetKind === TargetKind.Self;
  const aboutTarget = isSelfOnly ? [] : conditions.filter(dependsOnTarget);
  const notAboutTarget = conditions.filter((part) => !aboutTarget.includes(part));
  const isGroup = targetsGroup(ability);
  // A condition on "that foe", or on the one target of an ability that also affects its user, cannot be a "who…".
  const mustLead = targetsActiveFoe(ability) || (!isGroup && ability.forms[0].effects.some(({ onSelf }) => onSelf));
  const whoClause = mustLead ? undefined : relativeClause(aboutTarget, nouns);
  // A condition on the members of a group cannot come before they are named, so it goes last unless "who…" can say it.
  const mustTrail = isGroup && whoClause === undefined && aboutTarget.length > 0;
  const trailing = mustTrail && `this works only where ${describeCondition(aboutTarget, nouns)}`;
  const remaining = describeCondition(whoClause || mustTrail ? notAboutTarget : conditions, nouns);
  if (ability.when !== Trigger.Always) return { leading: remaining && `if ${remaining}`, whoClause, trailing };
  // An aura also needs its owner to be standing.
  const requirement = joinPhrases(present(!isSelfOnly && 'it stands', remaining));
  return { leading: requirement && `while ${requirement}`, whoClause, trailing };
}

/**
 * Works out which result of the roll to resist lets an effect apply. `conditions` are those left to spell out, since
 * "on a pass" or "on a failure" replaces a condition that is only about the roll.
 */
function requiredRoll(condition: Condition | null) {
  const [isMetOnPass, isMetOnFailure] = [true, false].map((passed) => condition && isMetGivenRoll(passed, condition));
  if (isMetOnPass) return { roll: isMetOnFailure ? 'either' : 'pass', conditions: [] } as const;
  return { roll: 'failure', conditions: isMetOnFailure ? [] : (condition?.parts ?? []) } as const;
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
  let isRollDescribed = false;
  for (const group of groupConsecutive(effects, (effect) => [
    effect.condition,
    resist !== null && ignoresResisting(effect),
  ])) {
    const { roll, conditions } = requiredRoll(group[0].condition);
    const needsRoll = resist !== null && roll !== 'either' && !ignoresResisting(group[0]);
    const halving = halvingNote(group, ability);
    if (needsRoll && !isRollDescribed) {
      isRollDescribed = true;
      const scaling =
        resist.harderPerDamage > 0 ? ` (at −1 for every ${resist.harderPerDamage} damage of ${nouns.cause.name})` : '';
      const check = terms.check(resist.check) + scaling + (resist.evenIfDown ? ' (even if down)' : '');
      // In the simplest case, the roll and the effects fit in one clause.
      if (roll === 'failure' && conditions.length === 0 && !group.some(hasUserAsSubject)) {
        clauses.push(`${target()} must pass ${check} or ${describeEffects(group, INFINITIVE, context)}${halving}`);
        continue;
      }
      clauses.push(`${ability.targetKind === TargetKind.Self ? 'it' : target()} attempts ${check}`);
    }
    const onRoll = needsRoll && !conditions.some(mentionsRoll) && `on a ${roll}`;
    const ifClause = conditions.length > 0 && `${isPassive ? 'while' : 'if'} ${describeCondition(conditions, nouns)}`;
    const mainClause = describeWithSubjects(group, context);
    // In the first clause the condition goes last, because it cannot mention "the target" before one is named.
    const parts = clauses.length === 0 || isPassive ? [mainClause, ifClause] : [ifClause, mainClause];
    clauses.push(joinClauses(onRoll, ...parts) + halving);
  }
  return clauses;
}

const mentionsRoll = (condition: Condition): boolean =>
  condition.kind === ConditionKind.FailedBy || includesKind(condition, ConditionKind.Resisted);

/** Returns the ending that says that a pass halves the damage, or an empty string if it does not. */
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
