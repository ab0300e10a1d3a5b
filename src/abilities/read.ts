import type { Dice } from '../dice/notation.js';
import { Action } from '../engine/actions.js';
import type { Check } from '../engine/matchup.js';
import type { Place } from '../engine/system-reader.js';
import { lookUp, quote, remedy } from '../schema/spelling.js';
import { type AbilityEntry, type EffectEntry, GROUPS } from './schema.js';
import { type AbilitySpec, BLANK_EFFECT, Does, type EffectSpec, WHOLE_FIGHT, When, Whom } from './spec.js';

/** What a system tells about reading abilities. */
export interface Dialect<Keys> {
  modifiable: readonly string[];
  weapons: readonly string[];
  check(keys: Keys, hasOpponent: boolean, place: Place): Check;
  damage(dice: Dice): Dice;
}

const WHEN = {
  action: When.Action,
  fight_start: When.FightStart,
  turn_start: When.TurnStart,
  hit: When.Hit,
  is_hit: When.IsHit,
  down: When.Down,
  death: When.Death,
};
const WHOM = { foes: Whom.Foes, allies: Whom.Allies, fallen: Whom.Fallen, everyone: Whom.Everyone };
const ACTIONS = { standard: Action.Standard, move: Action.Move, minor: Action.Minor };

/** `forms` is 6 for a spell, and 1 for anything else. */
export function readAbility<Keys>(
  name: string,
  entry: AbilityEntry<Keys>,
  forms: number,
  dialect: Dialect<Keys>,
  place: Place,
): AbilitySpec {
  const threshold = entry.when?.hp_below;
  const when = threshold === undefined ? WHEN[entry.when?.on ?? 'action'] : When.HpBelow;
  if (threshold !== undefined && entry.when?.on !== undefined) place.at('when').problem('give one trigger, not two');
  if (entry.recharge !== undefined && entry.cooldown) place.problem('give a cooldown or a recharge, not both');
  if (entry.action !== undefined && when !== When.Action)
    place.at('action').problem('a triggered ability costs no action; leave out either "when" or "action"');
  if (entry.effects.length === 0) place.at('effects').problem('list at least one effect');
  if (entry.effects.filter(({ summon }) => summon).length > 1)
    place.at('effects').problem('one ability summons one kind of creature');

  const atForm = <T>(values: readonly T[], form: number): T => {
    if (values.length > forms) place.problem('only a spell has a potency; write a number or dice');
    return values[Math.min(form, values.length - 1)];
  };
  const effectsAt = (form: number): EffectSpec[] =>
    entry.effects.flatMap((effect, index) =>
      readEffect(effect, (values) => atForm(values, form), dialect, place.at('effects', index)),
    );
  const effects = effectsAt(forms - 1);
  const { whom, counts } = readTargets(entry, when, effects, place);
  if (
    (whom === Whom.Foes || whom === Whom.Other) &&
    effects.some(({ does, onSelf }) => does === Does.Heal && !onSelf)
  ) {
    place.at('effects').problem('this would heal a foe; add "to: self" to the healing, or change the targets');
  }
  if (
    when === When.Death &&
    effects.some(({ does, onSelf }) => does !== Does.Summon && (onSelf || whom === Whom.Self))
  ) {
    place.at('effects').problem('nothing works on the dead; for something that falls and rises, write "when: down"');
  }
  if (entry.resist && whom === Whom.Self)
    place.at('resist').problem('it has no target but its user; say who resists with "targets"');
  return {
    name,
    when,
    threshold: threshold ?? 0,
    weapon: readWeapon(entry.weapon, when, dialect.weapons, place.at('weapon')),
    condition: null,
    tags: forms > 1 ? ['spell'] : [],
    pool: -1,
    cost: 0,
    area: -1,
    action: ACTIONS[entry.action ?? 'standard'],
    uses: entry.uses ?? 0,
    cooldown: entry.cooldown ?? 0,
    recharge: entry.recharge ?? 0,
    range: entry.range ?? 0,
    whom,
    resist: entry.resist
      ? { check: dialect.check(entry.resist, true, place.at('resist')), halves: entry.resist.halves }
      : null,
    barred: false,
    forms: Array.from({ length: forms }, (_, form) => ({
      targets: atForm(counts, form),
      repeat: atForm(entry.repeat, form),
      effects: effectsAt(form),
    })),
  };
}

function readWeapon(typed: string | undefined, when: When, weapons: readonly string[], place: Place): number {
  if (typed === undefined) return -1;
  const name = lookUp(typed, weapons);
  if (when !== When.Hit) place.problem('a weapon goes with "when: hit"');
  if (name === undefined) place.problem(`it has no weapon ${quote(typed)}. ${remedy(typed, weapons)}`);
  return weapons.indexOf(name ?? '');
}

function readEffect<Keys>(
  entry: EffectEntry,
  pick: <T>(values: readonly T[]) => T,
  dialect: Dialect<Keys>,
  place: Place,
): EffectSpec[] {
  const rounds = entry.rounds ? pick(entry.rounds) : 0;
  const blank = { ...BLANK_EFFECT, onSelf: entry.to === 'self' };
  const effects: EffectSpec[] = [];
  if (entry.attack) effects.push({ ...blank, does: Does.Attack, amount: pick(entry.attack) });
  if (entry.damage) effects.push({ ...blank, does: Does.Damage, amount: dialect.damage(pick(entry.damage)), rounds });
  if (entry.heal) effects.push({ ...blank, does: Does.Heal, amount: pick(entry.heal), rounds });
  if (entry.lose_turns) effects.push({ ...blank, does: Does.LoseTurns, amount: pick(entry.lose_turns) });
  dialect.modifiable.forEach((name, stat) => {
    const change = entry.modify?.[name];
    if (change)
      effects.push({ ...blank, does: Does.Modify, amount: pick(change), stat, rounds: rounds || WHOLE_FIGHT });
  });
  if (entry.summon) {
    const { creature, count, reserve } = entry.summon;
    effects.push({ ...blank, does: Does.Summon, amount: pick(count), creature, reserve, onSelf: true });
  }
  if (effects.length === 0) place.problem('say what it does: damage, heal, lose_turns, attack, modify or summon');
  else if (rounds > 0 && effects.every((effect) => effect.rounds === 0))
    place.at('rounds').problem('only damage, heal and modify last for rounds');
  return effects;
}

const harms = ({ does, amount, onSelf }: EffectSpec): boolean =>
  !onSelf && (does === Does.Modify ? amount.bonus < 0 : does !== Does.Heal);

/** Left unsaid, what harms goes to a foe and what helps to the user. */
function readTargets<Keys>(
  entry: AbilityEntry<Keys>,
  when: When,
  effects: readonly EffectSpec[],
  place: Place,
): { whom: Whom; counts: readonly number[] } {
  const { targets } = entry;
  const given = GROUPS.filter((group) => targets?.[group] !== undefined);
  if (given.length + (targets?.one ? 1 : 0) > 1) place.at('targets').problem('give one kind of target');
  if (given.length > 0) return { whom: WHOM[given[0]], counts: targets?.[given[0]] ?? [] };
  if (targets?.one === 'self' || (!targets?.one && !effects.some(harms))) {
    if (effects.some(({ does }) => does === Does.Attack)) place.problem('it cannot attack itself');
    return { whom: Whom.Self, counts: [1] };
  }
  if (targets?.one === 'victim' && when !== When.Hit) place.at('targets').problem('a victim goes with "when: hit"');
  if (targets?.one === 'attacker' && when !== When.IsHit)
    place.at('targets').problem('an attacker goes with "when: is_hit"');
  if (!targets?.one) warnOfUnaskedFoe(when, effects, place);
  return { whom: when === When.Hit || when === When.IsHit ? Whom.Other : Whom.Foes, counts: [1] };
}

/** A rage, or a wound that weakens, is meant for its user. */
function warnOfUnaskedFoe(when: When, effects: readonly EffectSpec[], place: Place): void {
  const given = effects.filter(({ onSelf }) => !onSelf);
  const foe = when === When.Hit ? 'victim' : when === When.IsHit ? 'attacker' : '{ foes: 1 }';
  const choice = `Write "targets: self" or "targets: ${foe}"`;
  if (given.some(({ does, amount }) => does === Does.Modify && amount.bonus > 0)) {
    place.warn(
      `it both helps and hurts, and with no targets all of it goes to a foe. ${choice}, or give what helps an effect of its own with "to: self".`,
    );
  } else if (when === When.HpBelow && given.every(({ does }) => does === Does.Modify)) {
    place.warn(`its own wounds set this off, but with no targets it weakens a foe. ${choice}.`);
  }
}
