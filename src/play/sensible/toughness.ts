import type { Ability } from '../../abilities/ability.js';
import { expectedDamage } from '../../abilities/forecasts.js';
import type { AbilityHost } from '../../abilities/host.js';
import { Does, When, Whom } from '../../abilities/spec.js';
import { Action } from '../../engine/actions.js';
import { Status } from '../../engine/combatant.js';
import type { Forecast } from '../../engine/forecast.js';

/** Up to this many HP, overkill is worked out exactly. Beyond, each point takes as long as the last. */
const EXACT_UP_TO = 96;
/** What can hardly be hurt counts as taking this many rounds to fell. */
const MOST_ROUNDS = 200;
/** Giving up more defence than this is taken to be no worse. */
const MOST_GUARD_LOST = 16;
/** Outlooks are kept for HP up to this. */
const KEPT_UP_TO = 1024;
/** How many turns a combatant is taken to have, over which limited uses are spread. */
const TURNS_IN_A_FIGHT = 5;

/** What one attack or effect would do to someone with so many HP left. */
export class Outlook {
  /** The chances that it fells, that it kills, and that it hurts without felling. */
  fells = 0;
  kills = 0;
  wounds = 0;
  /** If it wounds: the HP that are left, and the share that is left of the work of felling. */
  hpLeft = 0;
  workLeft = 0;
  /** The work that it can expect to get done. */
  progress = 0;
}

/** The share of its turns in which an ability can be used, with so many uses left. */
export function availability({ cooldown, recharge }: Ability, usesLeft: number): number {
  const pace = recharge > 0 ? (7 - recharge) / 6 : 1 / (cooldown + 1);
  return Math.min(pace, usesLeft / TURNS_IN_A_FIGHT);
}

/** How often in a round an ability can happen by its owner's own doing, with no blow to set it off. */
export function timesARound(fight: AbilityHost, ability: Ability): number {
  const { when, whom, owner, pool } = ability;
  if (when === When.Always) return Number(whom !== Whom.Self);
  if (when !== When.AfterFoesTurn)
    return Number(when === When.Action || when === When.TurnStart || when === When.TurnEnd);
  const own = fight.abilities.owned[owner];
  let rivals = pool < 0 ? 1 : 0;
  for (let at = 0; at < own.length && pool >= 0; at++) rivals += Number(own[at].pool === pool);
  return Math.min(fight.abilities.usesInARound(ability), fight.standing[1 - fight.combatants[owner].side]) / rivals;
}

/** One of each member of a side, with how many it stands for. Reserves count only where there is nobody else. */
export function kindsOf(fight: AbilityHost, side: number): { who: number; count: number }[] {
  const { combatants, sideStart } = fight;
  const firsts = [...combatants.keys()]
    .slice(sideStart[side], sideStart[side + 1])
    .filter((who) => combatants[who].kind !== combatants[who - 1]?.kind);
  const regulars = firsts.filter((who) => fight.status[who] !== Status.Reserve);
  return (regulars.length > 0 ? regulars : firsts).map((who) => ({ who, count: combatants[who].member.count }));
}

/** How much work one kind of combatant is to fell: in rounds of the whole other side, as that starts the fight. */
export class Toughness {
  /** The chance that the blow which fells it also kills it. */
  readonly frailty: number;
  /** The HP that it gets back in a round. */
  readonly regeneration: number;
  /** By HP. */
  private readonly work: Float64Array;
  /** By the defence that it has given up. */
  private readonly exposures: Float64Array;
  private readonly workPerHp: number;
  private readonly diesAt: number;
  /** By forecast, then by HP. */
  private readonly outlooks: (Outlook | undefined)[][] = [];
  private readonly passing = new Outlook();

  constructor(fight: AbilityHost, target: number, foes: readonly { who: number; count: number }[]) {
    const { maxHp, diesAt } = fight.combatants[target];
    const fellsPerRound = new Float64Array(Math.min(maxHp, EXACT_UP_TO) + 1);
    let damage = 0;
    let deadly = 0;
    for (const { who, count } of foes) {
      const { forecast, attacks } = hardestAttack(fight, who, target, 0);
      const extra = damageByAbilities(fight, who, target, forecast, attacks);
      const needed = attacksNeeded(forecast, fellsPerRound.length);
      for (let hp = 1; hp < needed.length; hp++)
        fellsPerRound[hp] += count * (attacks / needed[hp] + extra / (hp + 0.5));
      damage += count * (attacks * forecast.mean + extra);
      forecast.damages.forEach((each, at) => {
        deadly += count * attacks * forecast.chances[at] * Math.max(0, each + diesAt);
      });
    }
    this.regeneration = regeneration(fight, target);
    const slowed = damage > 0 ? 1 / Math.max(0.2, 1 - this.regeneration / damage) : 1;
    const longest = MOST_ROUNDS / maxHp;
    this.work = fellsPerRound.map((rate, hp) => (hp === 0 ? 0 : Math.min(slowed / rate, longest * hp)));
    this.workPerHp = Math.min(slowed / damage, longest);
    this.frailty = diesAt === 0 ? 1 : damage > 0 ? deadly / damage : 0;
    this.diesAt = diesAt;
    const intakes = Float64Array.from({ length: fight.ground === null ? 1 : MOST_GUARD_LOST + 1 }, (_, guardLost) =>
      foes.reduce((sum, { who, count }) => {
        const { forecast, attacks } = hardestAttack(fight, who, target, guardLost);
        return sum + count * attacks * forecast.mean;
      }, 0),
    );
    this.exposures = intakes.map((intake) => (intakes[0] > 0 ? intake / intakes[0] : 1));
  }

  /** How many times more it suffers from attacks once it has given up so much of its defence. */
  exposure(guardLost: number): number {
    return this.exposures[Math.min(guardLost, this.exposures.length - 1)];
  }

  workAt(hp: number): number {
    const last = this.work.length - 1;
    return hp <= last ? this.work[Math.max(0, hp)] : this.work[last] + (hp - last) * this.workPerHp;
  }

  /** For one who stands. It is good until the next is asked for. */
  outlook(forecast: Forecast, hp: number): Outlook {
    return this.outlooks[forecast.id]?.[hp] ?? this.workOut(forecast, hp);
  }

  private workOut({ id, damages, chances }: Forecast, hp: number): Outlook {
    const outlook = hp > KEPT_UP_TO ? this.passing : new Outlook();
    let [fells, kills, wounds, hpLeft, workLeft] = [0, 0, 0, 0, 0];
    damages.forEach((damage, at) => {
      const chance = chances[at];
      if (hp - damage <= this.diesAt) kills += chance;
      if (damage >= hp) fells += chance;
      else {
        wounds += chance;
        hpLeft += chance * (hp - damage);
        workLeft += chance * this.workAt(hp - damage);
      }
    });
    const work = this.workAt(hp);
    outlook.fells = Math.min(1, fells);
    outlook.kills = kills;
    outlook.wounds = wounds;
    outlook.hpLeft = wounds > 0 ? hpLeft / wounds : hp;
    outlook.workLeft = wounds > 0 ? workLeft / wounds / work : 1;
    outlook.progress = (fells + wounds) * work - workLeft;
    if (hp <= KEPT_UP_TO) {
      while (this.outlooks.length <= id) this.outlooks.push([]);
      const known = this.outlooks[id];
      while (known.length <= hp) known.push(undefined);
      known[hp] = outlook;
    }
    return outlook;
  }
}

function hardestAttack(
  fight: AbilityHost,
  who: number,
  target: number,
  guardLost: number,
): { forecast: Forecast; attacks: number } {
  return fight.combatants[who].weapons
    .map((weapon) => ({
      forecast: fight.forecast(who, weapon, target, guardLost),
      attacks: fight.attacksWith(who, weapon),
    }))
    .reduce((best, each) => (each.attacks * each.forecast.mean > best.attacks * best.forecast.mean ? each : best));
}

/** By HP, how many such attacks it takes on average. */
function attacksNeeded({ damages, chances, mean }: Forecast, length: number): Float64Array {
  const hurts = chances.reduce((sum, chance) => sum + chance, 0);
  const needed = new Float64Array(length);
  for (let hp = 1; hp < length; hp++) {
    let more = 0;
    for (let at = 0; at < damages.length && damages[at] < hp; at++) more += chances[at] * needed[hp - damages[at]];
    needed[hp] = (1 + more) / hurts;
  }
  // Fixed damage makes steps, on which a lesser blow would seem to do nothing at all.
  const isStepped = damages.length <= 2 && damages[0] > 1;
  return isStepped ? needed.map((each, hp) => 0.8 * each + (0.2 * (hp + damages[0] / 2)) / mean) : needed;
}

/** What its abilities add, in a turn, to the damage that `who` deals to `target`. */
function damageByAbilities(fight: AbilityHost, who: number, target: number, blow: Forecast, attacks: number): number {
  let instead = 0;
  let besides = 0;
  for (const ability of fight.abilities.owned[who]) {
    const { when, action } = ability;
    const share = fight.abilities.isExhausted(ability) ? 0 : availability(ability, fight.usesLeft(ability));
    const spread = Math.min(ability.forms[0].targets, Math.max(1, fight.standing[fight.combatants[target].side]));
    // Each of several targets takes only its part.
    const damage = expectedDamage(fight, ability, target) / Math.sqrt(spread);
    if (when === When.Action && action === Action.Standard)
      instead = Math.max(instead, share * (damage - attacks * blow.mean));
    else if (when === When.Hit) besides += share * damage * attacks * blow.hits;
    else besides += share * damage * timesARound(fight, ability);
  }
  return instead + besides;
}

export const regenerates = ({ when, whom, heals }: Ability): boolean =>
  (when === When.TurnStart || when === When.TurnEnd) && whom === Whom.Self && heals;

/** The HP that `who` gets back in a round, by itself or in the course of its attacks. */
function regeneration(fight: AbilityHost, who: number): number {
  let sum = 0;
  for (const ability of fight.abilities.owned[who]) {
    const share = regenerates(ability)
      ? 1
      : ability.when === When.Hit
        ? 0.5
        : Number(ability.when === When.Action && ability.harms);
    ability.forms.forEach(({ effects }, form) => {
      const times =
        share * ability.chance * fight.chanceOfForm(ability, form) * availability(ability, fight.usesLeft(ability));
      for (const { does, amount, onSelf } of effects) {
        if (does === Does.Heal && (onSelf || ability.whom === Whom.Self)) sum += times * amount.mean;
      }
    });
  }
  return sum;
}
