/** Generates the rules text of an ability: its trigger and condition, targets, roll to resist, effects and limits. */

import {
  type AbilitySpec,
  EffectKind,
  type PoolSpec,
  type SheetWithAbilities,
  TargetKind,
  Trigger,
} from '../../abilities/spec/ability-spec.js';
import { type Condition, ConditionKind, dependsOnTarget, includesKind } from '../../engine/setup/condition.js';
import { displayName } from '../../engine/system/stat-block-view.js';
import { ActionCost } from '../../engine/turn/action-cost.js';
import { type ConditionNouns, describeCondition, relativeClause } from './conditions.js';
import {
  type AbilityTextContext,
  damageType,
  describeEffects,
  hasUserAsSubject,
  type PrintedEffect,
  printedEffects,
} from './effects.js';
import {
  countInWords,
  describeFraction,
  displayTitle,
  formatByPotency,
  groupConsecutive,
  INFINITIVE,
  IT,
  joinPhrases,
  SOMEONE,
  type SystemTerms,
  timesInWords,
  toSentence,
} from './grammar.js';
import { describeActionCost, explainState } from './states.js';
import { extraTargetSentences, fullTarget, isGroup, shortTarget } from './targets.js';

const withWeapon = ({ weapon }: AbilitySpec, { attacks }: SystemTerms): string =>
  weapon < 0 ? '' : ` with its ${displayName(attacks[weapon].name)}`;

const ATTACK_PHRASES = new Map([
  ['weapon', 'an attack'],
  ['melee', 'a melee attack'],
  ['ranged', 'a ranged attack'],
  ['spell', 'a spell'],
]);

/** Finds the part of the condition that reads best inside the trigger, as in "when a spell would hit it". */
const triggeringAttack = ({ when, condition }: AbilitySpec): Condition | undefined =>
  when === Trigger.IsHit || when === Trigger.AboutToBeHit
    ? condition?.parts.find(({ kind }) => kind === ConditionKind.TriggeredBy)
    : undefined;

function describeAttack(ability: AbilitySpec, fallback: string): string {
  const tag = triggeringAttack(ability)?.name;
  return tag === undefined ? fallback : (ATTACK_PHRASES.get(tag) ?? `${fallback} that counts as ${displayName(tag)}`);
}

const TRIGGER_PHRASES: Readonly<Record<Trigger, (ability: AbilitySpec, terms: SystemTerms) => string>> = {
  [Trigger.Action]: ({ action, forms, cooldown, recharge, uses }, terms) => {
    if (forms.length > 1) return 'spell';
    const isOnceATurn = action < ActionCost.Standard && cooldown + recharge === 0 && uses !== 1;
    return `${describeActionCost(action, terms).replace(/^an? /, '')}${isOnceATurn ? ', once a turn' : ''}`;
  },
  [Trigger.Always]: () => '',
  [Trigger.FightStart]: () => 'as it enters the fight',
  [Trigger.TurnStart]: () => 'at the start of each of its turns',
  [Trigger.TurnEnd]: () => 'at the end of each of its turns',
  [Trigger.AfterFoesTurn]: () => 'after each foe’s turn',
  [Trigger.Hit]: (ability, terms) => `when it hits${withWeapon(ability, terms)}`,
  [Trigger.IsHit]: (ability) => `when ${describeAttack(ability, 'an attack')} hits it and leaves it standing`,
  [Trigger.Fells]: (ability, terms) => `when it fells a foe${withWeapon(ability, terms)}`,
  [Trigger.AboutToBeHit]: (ability) =>
    `when ${describeAttack(ability, includesKind(ability.condition, ConditionKind.TriggeredBy) ? 'an attack, ability or spell' : 'an attack')} would hit it`,
  [Trigger.AboutToFall]: () => 'when damage would fell it',
  [Trigger.AboutToFail]: () => 'when it would fail a roll to resist',
  [Trigger.HpBelow]: ({ threshold }, { health }) =>
    `the first time it stands below ${describeFraction(threshold)} ${health}`,
  [Trigger.Down]: () => 'the first time it falls',
  [Trigger.Death]: () => 'when it dies',
};

/** Describes an ability or spell in full, so that a game master can run it without looking anything up. */
export function abilityText(
  ability: AbilitySpec,
  { abilities, pools }: SheetWithAbilities,
  terms: SystemTerms,
): string {
  const effects = printedEffects(ability);
  if (effects.length === 0) return 'It has no effect under these rules.';
  const allEffects = abilities.flatMap(({ forms }) => forms[0].effects);
  const repeat = formatByPotency(ability.forms.map((form) => String(form.repeat)));
  const retargetNote = isGroup(ability.targetKind) ? ', with targets picked afresh' : '';
  const text = [
    ...effectSentences(effects, { ability, terms, allEffects }),
    ...extraTargetSentences(ability),
    ...(repeat === '1' ? [] : [`This happens ${timesInWords(repeat)}${retargetNote}.`]),
    ...new Set(effects.flatMap((effect) => explainState(effect, effect.isOnUser, terms))),
    ...[...tagClauses(ability, effects, terms), ...limitClauses(ability, pools)].map(toSentence),
  ].join(' ');
  const hasPotencyLists = ability.forms.length > 1 && /\d\/[+−]?\w/.test(text);
  return hasPotencyLists ? `${text} Figures in a row go by potency, 1 to 6.` : text;
}

/** Lists the tags that defences react to, except those that the text already gives, such as the damage type. */
function tagClauses(
  { tags, forms }: AbilitySpec,
  effects: readonly PrintedEffect[],
  { health }: SystemTerms,
): string[] {
  const isMentioned = (tag: string): boolean =>
    tag === 'nonlethal' ||
    (tag === 'spell' && forms.length > 1) ||
    effects.every((effect) => effect.kind === EffectKind.Damage && damageType(effect) === tag);
  const unmentioned = tags
    .filter((tag) => !isMentioned(tag))
    .map((tag) => (tag === 'spell' ? 'a spell' : displayName(tag)));
  const also = tags.some((tag) => tag !== 'spell' && isMentioned(tag)) ? 'also ' : '';
  return [
    ...(effects.some((effect) => effect.tags.includes('nonlethal'))
      ? [`its damage is nonlethal, and stops at 0 ${health}`]
      : []),
    ...(unmentioned.length > 0 ? [`${also}counts as ${joinPhrases(unmentioned)}`] : []),
  ];
}

function limitClauses(
  { uses, cooldown, recharge, chance, pool, cost, barred }: AbilitySpec,
  pools: readonly PoolSpec[],
): string[] {
  return [
    pool >= 0 && `costs ${countInWords(cost, 'point')} of ${displayTitle(pools[pool].name)}`,
    uses > 0 && `usable ${timesInWords(uses)} a day`,
    cooldown > 0 && `${countInWords(cooldown, 'turn')} of its own must pass between uses`,
    chance < 1 && `happens ${Math.round(100 * chance)}% of the time`,
    recharge > 0 &&
      `recharges on a d6 of ${recharge < 6 ? `${recharge} or more` : 6}, rolled as each of its turns starts`,
    barred && 'it lacks the training to use this',
  ].filter((limit) => limit !== false);
}

function effectSentences(effects: readonly PrintedEffect[], context: Omit<AbilityTextContext, 'target'>): string[] {
  const { ability, terms } = context;
  const { when, targetKind } = ability;
  const cause = when === Trigger.AboutToFail ? 'what it resists' : when <= Trigger.IsHit ? 'the hit' : 'the blow';
  const nouns = { user: 'it', target: shortTarget(ability), cause, health: terms.health };
  const conditions = (ability.condition?.parts ?? []).filter((part) => part !== triggeringAttack(ability));
  const targetConditions = targetKind === TargetKind.Self ? [] : conditions.filter(dependsOnTarget);
  // If a single-target ability also affects its user, a condition on the target must come first, and not as "who…".
  const whoClause =
    isGroup(targetKind) || !effects.some(({ onSelf }) => onSelf) ? relativeClause(targetConditions, nouns) : undefined;
  const targetFilters = isGroup(targetKind) || whoClause !== undefined ? targetConditions : [];
  const mainCondition = describeCondition(
    conditions.filter((part) => !targetFilters.includes(part)),
    nouns,
  );
  let isNamed = false;
  const target = (): string => {
    const phrase = isNamed ? nouns.target : fullTarget(ability, whoClause, terms);
    isNamed = true;
    return phrase;
  };
  const clauses = effectClauses(effects, nouns, { ...context, target });
  if (!isNamed && (isGroup(targetKind) || whoClause !== undefined)) clauses[0] = `for ${target()}, ${clauses[0]}`;
  if (targetFilters.length > 0 && whoClause === undefined)
    clauses.push(`this works only where ${describeCondition(targetFilters, nouns)}`);
  const passiveCondition = joinPhrases(
    [targetKind === TargetKind.Self ? '' : 'it stands', mainCondition].filter(Boolean),
  );
  const opening = [
    TRIGGER_PHRASES[when](ability, terms),
    when === Trigger.Always ? passiveCondition && `while ${passiveCondition}` : mainCondition && `if ${mainCondition}`,
  ];
  const [first, ...rest] = clauses;
  const lead = when === Trigger.Action ? [opening, [first]] : [[...opening, first]];
  return [...lead.map((parts) => parts.filter(Boolean).join(', ')), ...rest].map(toSentence);
}

/** Evaluates a condition given the roll to resist. Returns undefined if it depends on anything else. */
function isMetGivenRoll(passed: boolean, { kind, parts }: Condition): boolean | undefined {
  if (kind === ConditionKind.Resisted) return passed;
  const results = parts.map((part) => isMetGivenRoll(passed, part));
  if (results.length === 0 || results.includes(undefined)) return undefined;
  return kind === ConditionKind.Any ? results.some(Boolean) : results.every(Boolean) !== (kind === ConditionKind.Not);
}

/**
 * Returns a clause for each group of consecutive effects that share a condition. The roll to resist is described once,
 * before the first group that needs it.
 */
function effectClauses(
  effects: readonly PrintedEffect[],
  nouns: ConditionNouns,
  context: AbilityTextContext,
): string[] {
  const { ability, terms, target } = context;
  const { resist } = ability;
  const clauses: string[] = [];
  let isRolled = false;
  for (const group of groupConsecutive(effects, ({ condition }) => condition)) {
    const { condition } = group[0];
    const [onPass, onFailure] = [true, false].map((passed) =>
      condition ? isMetGivenRoll(passed, condition) : undefined,
    );
    const conditions = onPass === undefined || (!onPass && !onFailure) ? (condition?.parts ?? []) : [];
    const needsRoll = resist !== null && !(onPass && onFailure);
    const dependsOnRoll = includesKind(condition, ConditionKind.Resisted);
    const isHalved =
      resist?.halves && !dependsOnRoll && group.some(({ kind, rounds }) => kind === EffectKind.Damage && rounds === 0);
    const halving = isHalved ? `; a pass means ${group.length > 1 ? 'only ' : ''}half damage` : '';
    if (needsRoll && !isRolled) {
      isRolled = true;
      if (conditions.length === 0 && !onPass && !group.some(hasUserAsSubject)) {
        const rollClause = `${target()} must pass ${terms.check(resist.check)}`;
        clauses.push(`${rollClause} or ${describeEffects(group, INFINITIVE, context)}${halving}`);
        continue;
      }
      clauses.push(`${target()} attempts ${terms.check(resist.check)}`);
    }
    const mentionsRoll =
      conditions.length > 0 && (dependsOnRoll || conditions.some(({ kind }) => kind === ConditionKind.FailedBy));
    const outcome = needsRoll && !mentionsRoll && (onPass ? 'on a pass' : 'on a failure');
    // In the first clause the condition goes last, because it cannot mention "the target" before one is named.
    const isTrailing = clauses.length === 0 || ability.when === Trigger.Always;
    const conditionClause =
      conditions.length > 0 &&
      `${ability.when === Trigger.Always ? 'while' : 'if'} ${describeCondition(conditions, nouns)}`;
    const actions = groupConsecutive(group, hasUserAsSubject)
      .map((sameSubject) =>
        hasUserAsSubject(sameSubject[0])
          ? `it ${describeEffects(sameSubject, IT, context)}`
          : `${target()} ${describeEffects(sameSubject, SOMEONE, context)}`,
      )
      .join(', and ');
    const parts = isTrailing ? [outcome, actions, conditionClause] : [outcome, conditionClause, actions];
    clauses.push(`${parts.filter(Boolean).join(', ')}${halving}`);
  }
  return clauses;
}
