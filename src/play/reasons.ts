import type { AbilityHost } from '../abilities/host.js';
import { type Choice, type Choices, Deed } from '../engine/choices.js';
import { NOBODY } from '../engine/combatant.js';
import { type Orders, Rule } from './orders.js';

const MOST_SHOWN = 4;

/** Something else that was weighed, such as staying put. */
export interface Option {
  words: string;
  worth: number;
}

/** Says in a replay why each choice was made. */
export class Reasons {
  constructor(
    private readonly fight: AbilityHost,
    private readonly name: (who: number) => string,
    private readonly say: (line: string) => void,
  ) {}

  aimedByRule({ who, tactics }: Orders, target: number): void {
    if (target === NOBODY || this.fight.standing[this.fight.combatants[target].side] === 1) return;
    const why =
      tactics.target === 'best' ? 'its foes are all alike, so the most hurt' : this.ordered(tactics, tactics.target);
    this.tell(who, `picks ${this.name(target)}: ${why}`);
  }

  hadNoOther({ who, tactics, rule, isToldWhom }: Orders, choice: Choice): void {
    const { side } = this.fight.combatants[who];
    const isAimed = choice.weapon !== null && this.fight.standing[1 - side] > 1;
    const name = rule === Rule.Weakest ? 'weakest' : tactics.target;
    if (isAimed && isToldWhom) this.tell(who, `picks ${this.name(choice.target)}: ${this.ordered(tactics, name)}`);
  }

  recalled(choice: Choice): void {
    this.tell(choice.who, `has learnt from practice that this is better here: ${this.inWords(choice)}`);
  }

  /** `whole` is the strength that worths are given as a share of. */
  weighed(choices: Choices, others: readonly Option[], whole: number): void {
    const listed = Array.from({ length: choices.count }, (_, at) => choices.at(at));
    const options = listed.map((choice) => ({ words: this.inWords(choice), worth: choice.worth }));
    this.compared(choices.who, [...options, ...others], whole);
  }

  compared(who: number, options: readonly Option[], whole: number): void {
    const best = options.filter(({ worth }) => Number.isFinite(worth)).sort((one, other) => other.worth - one.worth);
    if (best.length < 2) return;
    const shown = best.slice(0, MOST_SHOWN).map(({ words, worth }) => {
      const share = (100 * worth) / whole;
      return `${words} ${share <= -0.05 ? '' : '+'}${(share > -0.05 ? Math.max(0, share) : share).toFixed(1)}`;
    });
    this.tell(
      who,
      `weighs: ${shown.join('; ')}${best.length > MOST_SHOWN ? `; ${best.length - MOST_SHOWN} worse` : ''}`,
    );
  }

  private ordered({ play, targetFirst }: Orders['tactics'], rule: string): string {
    if (play === 'careless' && rule === 'random' && targetFirst.length === 0) return 'at random, being careless';
    return `its orders are ${[...targetFirst, rule].join(', then ')}`;
  }

  private inWords({ deed, who, weapon, ability, target, metres, guardLost, points, slot }: Choice): string {
    const step = metres === 0 ? '' : `${stepInWords(metres, guardLost)} and `;
    if (deed === Deed.Aim) return `on ${this.name(target)}`;
    if (deed === Deed.Move) return `land ${Math.abs(metres)} m ${metres < 0 ? 'back' : 'forward'}`;
    if (deed === Deed.Escape)
      return `${step}${target === who ? '' : `help ${this.name(target)} `}stop being ${this.fight.abilities.timed.effectOn(target, slot)?.state?.name}`;
    if (deed === Deed.Use) {
      const { name, isSpell } = this.fight.abilities.all[ability];
      return `${step}${isSpell ? 'cast' : 'use'} ${name}`;
    }
    const means = this.fight.combatants[who].weapons.length > 1 ? ` with ${weapon?.name}` : '';
    return points > 0 ? `carry over to ${this.name(target)}` : `${step}attack ${this.name(target)}${means}`;
  }

  private tell(who: number, what: string): void {
    this.say(`  (${this.name(who)} ${what}.)`);
  }
}

export function stepInWords(metres: number, guardLost: number): string {
  if (metres === 0) return 'hold its ground';
  return `${guardLost > 0 ? 'run' : 'move'} ${Math.abs(metres)} m${metres < 0 ? ' back' : ''}`;
}
