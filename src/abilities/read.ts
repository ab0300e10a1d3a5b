import { asksOfTarget } from '../engine/condition.js';
import type { Place, Vocabulary } from '../engine/system-reader.js';
import { LIMITS } from '../schema/fields.js';
import { lookUp, quote, remedy } from '../schema/spelling.js';
import { AFTER_DAMAGE, readCondition } from './read-condition.js';
import { ABOUT_TO, findWeapon, readEffect } from './read-effect.js';
import { ACTIONS, harmsBearer, helpsBearer, type StateBook } from './read-state.js';
import { type AbilityEntry, GROUPS } from './schema.js';
import { type AbilitySpec, Does, type EffectSpec, type PoolSpec, When, Whom } from './spec.js';
import { readTags } from './tags.js';

/** What an ability may name. */
export interface Owner<Keys> {
  book: StateBook<Keys>;
  weapons: readonly string[];
  pools: readonly PoolSpec[];
}

const WHEN = {
  action: When.Action,
  always: When.Always,
  fight_start: When.FightStart,
  turn_start: When.TurnStart,
  turn_end: When.TurnEnd,
  after_foes_turn: When.AfterFoesTurn,
  hit: When.Hit,
  is_hit: When.IsHit,
  fells: When.Fells,
  about_to_be_hit: When.AboutToBeHit,
  about_to_fall: When.AboutToFall,
  about_to_fail: When.AboutToFail,
  down: When.Down,
  death: When.Death,
};
const WHOM = {
  foes: Whom.Foes,
  allies: Whom.Allies,
  fallen: Whom.Fallen,
  fallen_foes: Whom.FallenFoes,
  everyone: Whom.Everyone,
};
const HAS_VICTIM = [When.Hit, When.Fells];
const HAS_ATTACKER = [When.IsHit, ...ABOUT_TO];

/** `forms` is 6 for a spell, and 1 for anything else. */
export function readAbility<Keys>(
  name: string,
  entry: AbilityEntry,
  forms: number,
  { book, weapons, pools }: Owner<Keys>,
  place: Place,
): AbilitySpec {
  const threshold = entry.when?.hp_below;
  const when = threshold === undefined ? WHEN[entry.when?.on ?? 'action'] : When.HpBelow;
  refuseMisfits(entry, when, place);
  const atForm = <T>(values: readonly T[], form: number): T => {
    if (values.length > forms) place.problem('only a spell has a potency; write a number or dice');
    return values[Math.min(form, values.length - 1)];
  };
  const tags = readTags(forms > 1 ? ['spell'] : [], entry.tags);
  const standing = { states: book.names, when };
  const around = { ...standing, book, weapons, tags, followsCheck: !!entry.resist, hasTargets: !!entry.targets };
  const effectsAt = (form: number): EffectSpec[] =>
    entry.effects.flatMap((effect, index) =>
      readEffect(effect, { ...around, pick: (values) => atForm(values, form) }, place.at('effects', index)),
    );
  const { whom, counts } = readTargets(entry, when, effectsAt(forms - 1), place);
  const ability: AbilitySpec = {
    name,
    when,
    threshold: threshold ?? 0,
    weapon: findWeapon(entry.weapon, weapons, place.at('weapon')),
    condition: readCondition(entry.if, standing, place.at('if')),
    tags,
    ...readPool(entry, pools, place),
    area: entry.area ?? -1,
    action: ACTIONS[entry.action ?? 'standard'],
    uses: entry.uses ?? 0,
    cooldown: entry.cooldown ?? 0,
    recharge: entry.recharge ?? 0,
    chance: entry.chance ?? 1,
    range: entry.range ?? 0,
    whom,
    resist: entry.resist
      ? { check: book.dialect.check(entry.resist as Keys, true, place.at('resist')), halves: entry.resist.halves }
      : null,
    barred: false,
    forms: Array.from({ length: forms }, (_, form) => ({
      targets: atForm(counts, form),
      repeat: atForm(entry.repeat, form),
      effects: effectsAt(form),
    })),
  };
  refuseFutility(ability, place);
  warnOfLateChanges(ability, book.dialect, place);
  return ability;
}

/** Keys that do not go together. */
function refuseMisfits(entry: AbilityEntry, when: When, place: Place): void {
  if (when === When.HpBelow && entry.when?.on !== undefined) place.at('when').problem('give one trigger, not two');
  if (entry.recharge !== undefined && entry.cooldown) place.problem('give a cooldown or a recharge, not both');
  if (entry.action !== undefined && when !== When.Action)
    place.at('action').problem('a triggered ability costs no action; leave out either "when" or "action"');
  if (entry.weapon !== undefined && !HAS_VICTIM.includes(when))
    place.at('weapon').problem('a weapon goes with "when: hit" or "when: fells"');
  if (entry.chance !== undefined && (when === When.Action || when === When.Always))
    place
      .at('chance')
      .problem('a chance goes with a trigger such as "when: hit"; otherwise use "recharge" or "resist"');
  else if (entry.chance !== undefined && Math.abs(100 * entry.chance - Math.round(100 * entry.chance)) > 1e-9)
    place
      .at('chance')
      .problem(`it is rolled on a d100; write a whole percentage, such as ${Math.round(100 * entry.chance)}%`);
  if (entry.effects.length === 0) place.at('effects').problem('list at least one effect');
  if (entry.effects.filter(({ summon }) => summon).length > 1)
    place.at('effects').problem('one ability summons one kind of creature');
  if (when !== When.Always) return;
  const group = GROUPS.find((each) => entry.targets?.[each] !== undefined);
  if (group !== undefined && entry.targets?.[group]?.[0] !== LIMITS.combatants)
    place.at('targets').problem(`an aura does not pick; write "targets: ${group}", and narrow it with "if"`);
  entry.effects.forEach(({ to }, at) => {
    if (group !== undefined && to === 'self')
      place.at('effects', at, 'to').problem('an aura is for its targets; give its owner an ability of its own');
  });
  if (entry.area !== undefined) place.at('area').problem('an aura is centred on its owner; write "range"');
  const keys = (['resist', 'uses', 'cooldown', 'recharge', 'pool'] as const).filter((key) => entry[key]);
  for (const key of entry.repeat[0] > 1 ? [...keys, 'repeat'] : keys)
    place.at(key).problem('"when: always" has no checks or limits; take this out, or write "when: turn_start"');
}

/** What could not work on those whom it reaches. */
function refuseFutility({ when, whom, forms, resist, condition, area }: AbilitySpec, place: Place): void {
  const { effects } = forms[forms.length - 1];
  const refuse = (message: string) => place.at('effects').problem(message);
  const isOnUser = ({ onSelf }: EffectSpec): boolean => onSelf || whom === Whom.Self;
  const isOnFoes = whom === Whom.Foes || whom === Whom.Other || whom === Whom.FallenFoes;
  if (isOnFoes && effects.some(({ does, onSelf }) => does === Does.Heal && !onSelf))
    refuse('this would heal a foe; add "to: self" to the healing, or change the targets');
  if (when === When.Death && effects.some((effect) => effect.does !== Does.Summon && isOnUser(effect)))
    refuse('nothing works on the dead; for something that falls and rises, write "when: down"');
  if (effects.some((effect) => (effect.does === Does.Push || effect.does === Does.Pull) && isOnUser(effect)))
    refuse('it cannot push or pull itself; say whom with "targets", or write "teleport"');
  const drain = effects.findIndex(({ byDamage }) => byDamage);
  if (drain >= 0 && !AFTER_DAMAGE.includes(when) && !effects.slice(0, drain).some(({ does }) => does === Does.Damage))
    refuse(
      `there is no damage for the ${effects[drain].does === Does.Heal ? 'healing' : 'drain'} to go by; put a "damage" before it, or write "when: hit"`,
    );
  const isByAttack = (effect: EffectSpec): boolean => asksOfTarget(condition) || asksOfTarget(effect.condition);
  if (when === When.Always && whom === Whom.Self && effects.some((each) => each.state && isByAttack(each)))
    refuse('what asks about the target holds attack by attack, so it can only "modify"');
  if (resist && whom === Whom.Self && effects.length > 0)
    place.at('resist').problem('it has no target but its user; say who resists with "targets"');
  if (area >= 0 && whom === Whom.Self)
    place.at('area').problem('it has no target but its user; for those around it, give "targets" and a "range"');
}

/** What asks about the target holds only once the attack is under way. */
function warnOfLateChanges(
  { when, whom, forms, condition }: AbilitySpec,
  { modifiable, usedBeforeAttack = [] }: Vocabulary,
  place: Place,
): void {
  const { effects } = forms[0];
  if (when !== When.Always || whom !== Whom.Self) return;
  if (!asksOfTarget(condition) && !effects.some((effect) => asksOfTarget(effect.condition))) return;
  const idle = usedBeforeAttack.filter((name) => effects.some(({ stat }) => modifiable[stat] === name));
  if (idle.length === 0) return;
  place
    .at('effects')
    .warn(
      `this asks about the target, so it counts only during an attack and cannot change ${idle.join(' or ')}. Put that in an ability that does not ask, or put the "if" on a weapon.`,
    );
}

function readPool({ pool: typed, cost }: AbilityEntry, pools: readonly PoolSpec[], place: Place) {
  if (typed === undefined) {
    if (cost !== undefined) place.at('cost').problem('a cost goes with a "pool"');
    return { pool: -1, cost: 0 };
  }
  const names = pools.map(({ name }) => name);
  const pool = names.indexOf(lookUp(typed, names) ?? '');
  const hint = names.length > 0 ? remedy(typed, names) : `Add "pools: { ${typed}: 3 }" beside the creature's stats.`;
  if (pool < 0) place.at('pool').problem(`it has no pool ${quote(typed)}. ${hint}`);
  else if ((cost ?? 1) > pools[pool].uses)
    place.at('pool').warn(`it costs ${cost ?? 1} and the pool holds ${pools[pool].uses}, so it is never used`);
  return { pool, cost: cost ?? 1 };
}

function harms({ does, amount, state, onSelf }: EffectSpec): boolean {
  if (onSelf || does === Does.Heal || does === Does.End || does === Does.Prevent) return false;
  return state ? harmsBearer(state) : does !== Does.Modify || amount.bonus < 0;
}

const helps = ({ does, amount, state, onSelf }: EffectSpec): boolean =>
  !onSelf && (state ? helpsBearer(state) : does === Does.End || (does === Does.Modify && amount.bonus > 0));

/** Left unsaid, what harms goes to a foe and what helps to the user. */
function readTargets(
  { targets, resist }: AbilityEntry,
  when: When,
  effects: readonly EffectSpec[],
  place: Place,
): { whom: Whom; counts: readonly number[] } {
  const given = GROUPS.filter((group) => targets?.[group] !== undefined);
  if (given.length + (targets?.one ? 1 : 0) > 1) place.at('targets').problem('give one kind of target');
  if (given.length > 0) return { whom: WHOM[given[0]], counts: targets?.[given[0]] ?? [] };
  const isForFoe = ABOUT_TO.includes(when) ? resist !== undefined : when !== When.Always && effects.some(harms);
  const other = HAS_VICTIM.includes(when) ? 'victim' : HAS_ATTACKER.includes(when) ? 'attacker' : undefined;
  if (!targets?.one) warnOfGuess(when, isForFoe, other, effects, place);
  if (targets?.one === 'self' || (!targets?.one && !isForFoe)) {
    if (effects.some(({ does }) => does === Does.Attack)) place.problem('it cannot attack itself');
    return { whom: Whom.Self, counts: [1] };
  }
  if (targets?.one === 'victim' && other !== 'victim')
    place.at('targets').problem('a victim goes with "when: hit" or "when: fells"');
  if (targets?.one === 'attacker' && other !== 'attacker')
    place.at('targets').problem('an attacker goes with "when: is_hit", about_to_be_hit or about_to_fall');
  return { whom: other ? Whom.Other : Whom.Foes, counts: [1] };
}

/** A rage, or a wound that weakens, is meant for its user; a mark or a riposte is not. */
function warnOfGuess(
  when: When,
  isForFoe: boolean,
  other: string | undefined,
  effects: readonly EffectSpec[],
  place: Place,
): void {
  const given = effects.filter(({ onSelf }) => !onSelf);
  const choice = `Write "targets: self" or "targets: ${other ?? '{ foes: 1 }'}"`;
  if (isForFoe && given.some(helps)) {
    place.warn(
      `it both helps and hurts, and with no targets all of it goes to a foe. ${choice}, or give what helps an effect of its own with "to: self".`,
    );
  } else if (
    isForFoe &&
    when === When.HpBelow &&
    given.every(({ does }) => does === Does.Modify || does === Does.State)
  ) {
    place.warn(`its own wounds set this off, but with no targets it weakens a foe. ${choice}.`);
  } else if (when === When.Fells && given.some(({ does }) => does === Does.Attack)) {
    place.warn(
      'with no targets this goes to the one who has fallen. Write "targets: victim" or "targets: { foes: 1 }".',
    );
  } else if (!isForFoe && other && given.some((effect) => !helps(effect) && (effect.state || harms(effect)))) {
    place.warn(`with no targets this goes to its user. ${choice}.`);
  }
}
