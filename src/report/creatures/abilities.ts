import { type AbilitySpec, Does, type PoolSpec, type SheetWithAbilities, When, Whom } from '../../abilities/spec.js';
import { Action } from '../../engine/actions.js';
import { asks, asksOfTarget, type Condition, Test } from '../../engine/condition.js';
import { spoken } from '../../engine/portrait.js';
import { conditionWords, type Parties, whoWords } from './conditions.js';
import { damageKind, isDoneByUser, type Printed, predicateOf, printedEffects, type Telling } from './effects.js';
import {
  byPotency,
  counted,
  IT,
  joined,
  nameOf,
  OR_ELSE,
  runsOf,
  SOMEONE,
  sentence,
  shareWords,
  type Terms,
  times,
} from './grammar.js';
import { actionWords, glossOf } from './states.js';
import { briefTarget, fullTarget, isGroup, reachSentences } from './targets.js';

const withWeapon = ({ weapon }: AbilitySpec, { attacks }: Terms): string =>
  weapon < 0 ? '' : ` with its ${spoken(attacks[weapon].name)}`;

const BLOWS = new Map([
  ['weapon', 'an attack'],
  ['melee', 'a melee attack'],
  ['ranged', 'a ranged attack'],
  ['spell', 'a spell'],
]);

/** The part of its condition that is best told with the trigger, as in "when a spell would hit it". */
const kindOfBlow = ({ when, condition }: AbilitySpec): Condition | undefined =>
  when === When.IsHit || when === When.AboutToBeHit ? condition?.parts.find(({ test }) => test === Test.By) : undefined;

function blowOf(ability: AbilitySpec, any: string): string {
  const tag = kindOfBlow(ability)?.name;
  return tag === undefined ? any : (BLOWS.get(tag) ?? `${any} that counts as ${spoken(tag)}`);
}

const MOMENTS: Readonly<Record<When, (ability: AbilitySpec, terms: Terms) => string>> = {
  [When.Action]: ({ action, forms, cooldown, recharge, uses }, terms) => {
    if (forms.length > 1) return 'spell';
    const isOnceATurn = action < Action.Standard && cooldown + recharge === 0 && uses !== 1;
    return `${actionWords(action, terms).replace(/^an? /, '')}${isOnceATurn ? ', once a turn' : ''}`;
  },
  [When.Always]: () => '',
  [When.FightStart]: () => 'as it enters the fight',
  [When.TurnStart]: () => 'at the start of each of its turns',
  [When.TurnEnd]: () => 'at the end of each of its turns',
  [When.AfterFoesTurn]: () => 'after each foe’s turn',
  [When.Hit]: (ability, terms) => `when it hits${withWeapon(ability, terms)}`,
  [When.IsHit]: (ability) => `when ${blowOf(ability, 'an attack')} hits it and leaves it standing`,
  [When.Fells]: (ability, terms) => `when it fells a foe${withWeapon(ability, terms)}`,
  [When.AboutToBeHit]: (ability) =>
    `when ${blowOf(ability, asks(ability.condition, Test.By) ? 'an attack, ability or spell' : 'an attack')} would hit it`,
  [When.AboutToFall]: () => 'when damage would fell it',
  [When.AboutToFail]: () => 'when it would fail a roll to resist',
  [When.HpBelow]: ({ threshold }, { health }) => `the first time it stands below ${shareWords(threshold)} ${health}`,
  [When.Down]: () => 'the first time it falls',
  [When.Death]: () => 'when it dies',
};

/** An ability or a spell, in sentences that can be run with no other page open. */
export function abilityText(ability: AbilitySpec, { abilities, pools }: SheetWithAbilities, terms: Terms): string {
  const effects = printedEffects(ability);
  if (effects.length === 0) return 'It has no effect under these rules.';
  const everyEffect = abilities.flatMap(({ forms }) => forms[0].effects);
  const repeat = byPotency(ability.forms.map((form) => String(form.repeat)));
  const afresh = isGroup(ability.whom) ? ', with targets picked afresh' : '';
  const text = [
    ...whatHappens(effects, { ability, terms, everyEffect }),
    ...reachSentences(ability),
    ...(repeat === '1' ? [] : [`This happens ${times(repeat)}${afresh}.`]),
    ...new Set(effects.flatMap((effect) => glossOf(effect, effect.isOnUser, terms))),
    ...[...kindsOf(ability, effects, terms), ...limitsOf(ability, pools)].map(sentence),
  ].join(' ');
  const hasRows = ability.forms.length > 1 && /\d\/[+−]?\w/.test(text);
  return hasRows ? `${text} Figures in a row go by potency, 1 to 6.` : text;
}

/** The tags that defences know it by, where its damage has not told them. */
function kindsOf({ tags, forms }: AbilitySpec, effects: readonly Printed[], { health }: Terms): string[] {
  const isTold = (tag: string): boolean =>
    tag === 'nonlethal' ||
    (tag === 'spell' && forms.length > 1) ||
    effects.every((effect) => effect.does === Does.Damage && damageKind(effect) === tag);
  const untold = tags.filter((tag) => !isTold(tag)).map((tag) => (tag === 'spell' ? 'a spell' : spoken(tag)));
  const also = tags.some((tag) => tag !== 'spell' && isTold(tag)) ? 'also ' : '';
  return [
    ...(effects.some((effect) => effect.tags.includes('nonlethal'))
      ? [`its damage is nonlethal, and stops at 0 ${health}`]
      : []),
    ...(untold.length > 0 ? [`${also}counts as ${joined(untold)}`] : []),
  ];
}

function limitsOf(
  { uses, cooldown, recharge, chance, pool, cost, barred }: AbilitySpec,
  pools: readonly PoolSpec[],
): string[] {
  return [
    pool >= 0 && `costs ${counted(cost, 'point')} of ${nameOf(pools[pool].name)}`,
    uses > 0 && `usable ${times(uses)} a day`,
    cooldown > 0 && `${counted(cooldown, 'turn')} of its own must pass between uses`,
    chance < 1 && `happens ${Math.round(100 * chance)}% of the time`,
    recharge > 0 &&
      `recharges on a d6 of ${recharge < 6 ? `${recharge} or more` : 6}, rolled as each of its turns starts`,
    barred && 'it lacks the training to use this',
  ].filter((limit) => limit !== false);
}

function whatHappens(effects: readonly Printed[], telling: Omit<Telling, 'target'>): string[] {
  const { ability, terms } = telling;
  const { when, whom } = ability;
  const cause = when === When.AboutToFail ? 'what it resists' : when <= When.IsHit ? 'the hit' : 'the blow';
  const parties = { user: 'it', target: briefTarget(ability), cause, health: terms.health };
  const asked = (ability.condition?.parts ?? []).filter((part) => part !== kindOfBlow(ability));
  const ofTarget = whom === Whom.Self ? [] : asked.filter(asksOfTarget);
  // What it does to itself must not seem to come before what is asked of another.
  const who = isGroup(whom) || !effects.some(({ onSelf }) => onSelf) ? whoWords(ofTarget, parties) : undefined;
  const narrowing = isGroup(whom) || who !== undefined ? ofTarget : [];
  const own = conditionWords(
    asked.filter((part) => !narrowing.includes(part)),
    parties,
  );
  let isNamed = false;
  const target = (): string => {
    const words = isNamed ? parties.target : fullTarget(ability, who, terms);
    isNamed = true;
    return words;
  };
  const told = clausesOf(effects, parties, { ...telling, target });
  if (!isNamed && (isGroup(whom) || who !== undefined)) told[0] = `for ${target()}, ${told[0]}`;
  if (narrowing.length > 0 && who === undefined)
    told.push(`this works only where ${conditionWords(narrowing, parties)}`);
  const holding = joined([whom === Whom.Self ? '' : 'it stands', own].filter(Boolean));
  const opening = [
    MOMENTS[when](ability, terms),
    when === When.Always ? holding && `while ${holding}` : own && `if ${own}`,
  ];
  const [first, ...rest] = told;
  const lead = when === When.Action ? [opening, [first]] : [[...opening, first]];
  return [...lead.map((parts) => parts.filter(Boolean).join(', ')), ...rest].map(sentence);
}

/** Whether a condition that asks nothing but how the roll to resist went holds; undefined if it asks more. */
function holdsIf(passed: boolean, { test, parts }: Condition): boolean | undefined {
  if (test === Test.Resisted) return passed;
  const each = parts.map((part) => holdsIf(passed, part));
  if (each.length === 0 || each.includes(undefined)) return undefined;
  return test === Test.Any ? each.some(Boolean) : each.every(Boolean) !== (test === Test.Not);
}

/** A sentence for each run of effects that hang on the same thing, and one for the roll before the first that needs it. */
function clausesOf(effects: readonly Printed[], parties: Parties, telling: Telling): string[] {
  const { ability, terms, target } = telling;
  const { resist } = ability;
  const clauses: string[] = [];
  let isRolled = false;
  for (const run of runsOf(effects, ({ condition }) => condition)) {
    const { condition } = run[0];
    const [onPass, onFailure] = [true, false].map((passed) => (condition ? holdsIf(passed, condition) : undefined));
    const asked = onPass === undefined || (!onPass && !onFailure) ? (condition?.parts ?? []) : [];
    const needsRoll = resist !== null && !(onPass && onFailure);
    const asksRoll = asks(condition, Test.Resisted);
    const isHalved =
      resist?.halves && !asksRoll && run.some(({ does, rounds }) => does === Does.Damage && rounds === 0);
    const halving = isHalved ? `; a pass means ${run.length > 1 ? 'only ' : ''}half damage` : '';
    if (needsRoll && !isRolled) {
      isRolled = true;
      if (asked.length === 0 && !onPass && !run.some(isDoneByUser)) {
        const must = `${target()} must pass ${terms.check(resist.check)}`;
        clauses.push(`${must} or ${predicateOf(run, OR_ELSE, telling)}${halving}`);
        continue;
      }
      clauses.push(`${target()} attempts ${terms.check(resist.check)}`);
    }
    const isSaid = asked.length > 0 && (asksRoll || asked.some(({ test }) => test === Test.FailedBy));
    const outcome = needsRoll && !isSaid && (onPass ? 'on a pass' : 'on a failure');
    // A condition cannot speak of "the target" before there is one.
    const isTrailing = clauses.length === 0 || ability.when === When.Always;
    const proviso =
      asked.length > 0 && `${ability.when === When.Always ? 'while' : 'if'} ${conditionWords(asked, parties)}`;
    const deeds = runsOf(run, isDoneByUser)
      .map((own) =>
        isDoneByUser(own[0])
          ? `it ${predicateOf(own, IT, telling)}`
          : `${target()} ${predicateOf(own, SOMEONE, telling)}`,
      )
      .join(', and ');
    const parts = isTrailing ? [outcome, deeds, proviso] : [outcome, proviso, deeds];
    clauses.push(`${parts.filter(Boolean).join(', ')}${halving}`);
  }
  return clauses;
}
