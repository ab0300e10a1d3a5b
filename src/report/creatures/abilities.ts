import { type AbilitySpec, Does, type PoolSpec, When, Whom } from '../../abilities/spec.js';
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

const MOMENTS: Readonly<Record<When, (ability: AbilitySpec, terms: Terms) => string>> = {
  [When.Action]: ({ action, forms, cooldown, recharge, uses }, terms) => {
    if (forms.length > 1) return 'as a spell';
    const isOnceATurn = action < Action.Standard && cooldown + recharge === 0 && uses !== 1;
    return `${isOnceATurn ? 'once a turn, ' : ''}as ${actionWords(action, terms)}`;
  },
  [When.Always]: () => '',
  [When.FightStart]: () => 'as it enters the fight',
  [When.TurnStart]: () => 'at the start of each of its turns',
  [When.TurnEnd]: () => 'at the end of each of its turns',
  [When.AfterFoesTurn]: () => 'after each foe’s turn',
  [When.Hit]: (ability, terms) => `when it hits${withWeapon(ability, terms)}`,
  [When.IsHit]: () => 'when an attack hits it and leaves it standing',
  [When.Fells]: (ability, terms) => `when it fells a foe${withWeapon(ability, terms)}`,
  [When.AboutToBeHit]: ({ condition }) =>
    `when an attack${asks(condition, Test.By) ? ', ability or spell' : ''} would hit it`,
  [When.AboutToFall]: () => 'when damage would fell it',
  [When.AboutToFail]: () => 'when it would fail a roll to resist',
  [When.HpBelow]: ({ threshold }, { health }) => `the first time it stands below ${shareWords(threshold)} ${health}`,
  [When.Down]: () => 'the first time it falls',
  [When.Death]: () => 'when it dies',
};

/** An ability or a spell, in sentences that can be run with no other page open. */
export function abilityText(ability: AbilitySpec, pools: readonly PoolSpec[], terms: Terms): string {
  const effects = printedEffects(ability);
  if (effects.length === 0) return 'It has no effect under these rules.';
  const repeat = byPotency(ability.forms.map((form) => String(form.repeat)));
  const told = new Set(effects.flatMap((effect) => (effect.does === Does.Damage && damageKind(effect)) || []));
  const isAllDamage = effects.every(({ does }) => does === Does.Damage);
  const tags = ability.tags.filter(
    (tag) => !(isAllDamage && told.has(tag)) && (tag !== 'spell' || ability.forms.length === 1),
  );
  const text = [
    ...whatHappens(ability, effects, terms),
    ...reachSentences(ability),
    ...(repeat === '1'
      ? []
      : [`This happens ${times(repeat)}${isGroup(ability.whom) ? ', with targets picked afresh' : ''}.`]),
    ...(tags.length > 0
      ? [`This counts as ${joined(tags.map((tag) => (tag === 'spell' ? 'a spell' : spoken(tag))))}.`]
      : []),
    ...new Set(effects.map((effect) => glossOf(effect, effect.isOnUser, terms).join(' '))),
    ...limitsOf(ability, pools).map(sentence),
  ]
    .filter(Boolean)
    .join(' ');
  return ability.forms.length > 1 && /\d\/[+−]?\w/.test(text)
    ? `${text} Figures in a row go by potency, 1 to 6.`
    : text;
}

function limitsOf({ uses, cooldown, recharge, pool, cost, barred }: AbilitySpec, pools: readonly PoolSpec[]): string[] {
  return [
    pool >= 0 && `costs ${counted(cost, 'point')} of ${nameOf(pools[pool].name)}`,
    uses > 0 && `usable ${times(uses)} a day`,
    cooldown > 0 && `${counted(cooldown, 'turn')} of its own must pass between uses`,
    recharge > 0 &&
      `recharges on a d6 of ${recharge < 6 ? `${recharge} or more` : 6}, rolled as each of its turns starts`,
    barred && 'it lacks the training to use this',
  ].filter((limit) => limit !== false);
}

function whatHappens(ability: AbilitySpec, effects: readonly Printed[], terms: Terms): string[] {
  const { when, whom } = ability;
  const cause = when === When.Hit || when === When.IsHit ? 'the hit' : 'the attack';
  const parties = { user: 'it', target: briefTarget(ability), cause, health: terms.health };
  const asked = ability.condition?.parts ?? [];
  const narrowing = isGroup(whom) ? asked.filter(asksOfTarget) : [];
  const who = whoWords(narrowing, parties);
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
  const told = clausesOf(effects, parties, { ability, terms, target });
  if (!isNamed && isGroup(whom)) told[0] = `for ${target()}, ${told[0]}`;
  const isAura = when === When.Always && whom !== Whom.Self;
  const opening =
    when === When.Always
      ? [(isAura || own) && `while ${joined([isAura ? 'it stands' : '', own].filter(Boolean))}`]
      : [MOMENTS[when](ability, terms), own && `if ${own}`];
  told[0] = [...opening, told[0]].filter(Boolean).join(', ');
  if (narrowing.length > 0 && who === undefined)
    told.push(`a target is affected only if ${conditionWords(narrowing, parties)}`);
  return told.map(sentence);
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
    const halving = isHalved ? `; a pass means half damage${run.length > 1 ? ' and nothing more' : ''}` : '';
    if (needsRoll && !isRolled) {
      isRolled = true;
      if (asked.length === 0 && !onPass && !run.some(isDoneByUser)) {
        const must = `${target()} must pass ${terms.check(resist.check)}`;
        clauses.push(`${must} or ${predicateOf(run, OR_ELSE, telling)}${halving}`);
        continue;
      }
      clauses.push(`${target()} rolls ${terms.check(resist.check)}`);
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
