import { Forbid } from '../../../engine/state/forbid.js';
import type { StateLayout } from '../../../engine/state/state-layout.js';
import { WHOLE_FIGHT } from '../../spec/ability-spec.js';
import type { Effect } from '../ability.js';

export const NO_DOSE = -1;

/** Returns true if each source of the state gains something by it. `testedSources` names the states that conditions ask about. */
export const tellsSourcesApart = ({ state }: Effect, testedSources: readonly string[]): boolean =>
  state !== null &&
  (state.endsOneAtATime ||
    (state.forbids & (Forbid.AttackSource | Forbid.Approach)) !== 0 ||
    testedSources.includes(state.name));

const remembersSources = (effect: Effect, testedSources: readonly string[]): boolean =>
  tellsSourcesApart(effect, testedSources) ||
  (effect.state !== null && Boolean(effect.until?.sourceFalls || effect.until?.condition));

/**
 * Where it matters who gave a state, several can be its source at once, and it lasts until each one's dose has ended.
 * Its slot holds only one dose, so this records every dose that is in force, with the turns that each has left.
 */
export class SharedDoses {
  /** Indexed by slot. Lists the effects that can share it. */
  readonly candidates: readonly (readonly Effect[])[];
  /** Indexed by effect id. Holds the effect's place in a combatant's row, or -1 if it has none. */
  private readonly placeOf: Int32Array;
  private readonly rowLength: number;
  /** Holds a dose's turns left plus 1, so that 0 is no dose. */
  private readonly cells: Int32Array;

  constructor(
    size: number,
    effects: readonly Effect[],
    slotCount: number,
    testedSources: readonly string[],
    layout: StateLayout,
  ) {
    const bound = effects.filter((effect) => remembersSources(effect, testedSources));
    this.candidates = Array.from({ length: slotCount }, (_, slot) => {
      const doses = bound.filter((effect) => effect.slot === slot);
      return doses.some(({ ability }) => ability.owner !== doses[0].ability.owner) ? doses : [];
    });
    const all = this.candidates.flat();
    this.placeOf = new Int32Array(effects.length).fill(-1);
    for (const [place, { id }] of all.entries()) this.placeOf[id] = place;
    this.rowLength = all.length;
    this.cells = layout.column(size * this.rowLength);
  }

  get isNeeded(): boolean {
    return this.rowLength > 0;
  }

  /** Returns the turns that the dose has left on `who`, or `NO_DOSE`. */
  turnsLeft(who: number, { id }: Effect): number {
    const place = this.placeOf[id];
    return place < 0 ? NO_DOSE : this.cells[who * this.rowLength + place] - 1;
  }

  has(who: number, dose: Effect): boolean {
    return this.turnsLeft(who, dose) !== NO_DOSE;
  }

  canShare({ id }: Effect): boolean {
    return this.placeOf[id] >= 0;
  }

  /** Returns true if a new dose would be in force beside the `current` one, and not take its place. */
  wouldJoin(who: number, dose: Effect, current: Effect | null): boolean {
    return current !== null && this.canShare(dose) && this.has(who, current);
  }

  inForce(who: number, slot: number): Effect[] {
    return this.candidates[slot].filter((dose) => this.has(who, dose));
  }

  set(who: number, { id }: Effect, turns: number): void {
    const place = this.placeOf[id];
    if (place >= 0) this.cells[who * this.rowLength + place] = turns + 1;
  }

  clear(who: number, slot: number): void {
    const candidates = this.candidates[slot];
    for (let index = 0; index < candidates.length; index++) this.set(who, candidates[index], NO_DOSE);
  }

  countDown(who: number): void {
    const { cells, rowLength } = this;
    for (let cell = who * rowLength; cell < (who + 1) * rowLength; cell++)
      if (cells[cell] > 1 && cells[cell] <= WHOLE_FIGHT) cells[cell]--;
  }

  includeOneFrom(source: number, who: number, slot: number): boolean {
    const candidates = this.candidates[slot];
    for (let index = 0; index < candidates.length; index++)
      if (candidates[index].ability.owner === source && this.has(who, candidates[index])) return true;
    return false;
  }

  areAlike(a: number, b: number): boolean {
    const { cells, rowLength } = this;
    for (let place = 0; place < rowLength; place++)
      if (cells[a * rowLength + place] !== cells[b * rowLength + place]) return false;
    return true;
  }
}
