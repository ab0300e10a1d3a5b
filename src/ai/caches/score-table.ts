import type { StateView } from '../../engine/fight-view.js';
import type { ChoiceList } from '../../engine/turn/choices.js';
import type { CacheControl } from './cache-control.js';
import { hashTurn, MURMUR_1, mixHash } from './hashes.js';
import { TranspositionTable } from './transposition-table.js';

/** Caches the scores of choice lists. They may depend on the current turn and the fight's cells, but not on turn order. */
export class ScoreTable {
  private readonly table: TranspositionTable;

  constructor(
    private readonly state: StateView,
    caches: CacheControl,
  ) {
    this.table = new TranspositionTable(state.cells, caches.isEnabled, state.scheduleCells);
  }

  /** On a hit, this writes the scores into the list. On a miss, compute them and call `store`. */
  probe(choices: ChoiceList): boolean {
    const { state, table } = this;
    if (!table.isOn) return false;
    let query = mixHash(hashTurn(state), choices.who);
    // In one position, two lists differ only in what was asked for and in which targets the orders left.
    for (let index = 0; index < choices.count; index++) {
      const { kind, target, ability, form } = choices.at(index);
      query = mixHash(query, (Math.imul(8 * ability + form, MURMUR_1) + (target << 13) + kind) | 0);
    }
    table.hashCells();
    if (!table.probe(query)) return false;
    for (let index = 0; index < choices.count; index++) choices.at(index).score = table.read();
    return true;
  }

  store(choices: ChoiceList): void {
    for (let index = 0; index < choices.count; index++) this.table.store(choices.at(index).score);
  }
}
