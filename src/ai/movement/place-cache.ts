/**
 * Answers questions about places, and remembers the answers. They depend only on the *layout*: where everyone stands,
 * and what each can do. Most turns meet a layout that an earlier fight has met, and need no search.
 */

import type { BattlefieldView, StateView } from '../../engine/fight-view.js';
import { NOBODY } from '../../engine/state/combatant.js';
import { UNLIMITED_DISTANCE } from '../../engine/turn/battlefield.js';
import { MURMUR_1, MURMUR_2, mixHash } from '../caches/hashes.js';
import { TranspositionTable } from '../caches/transposition-table.js';
import { EPSILON } from '../choice-queries.js';
import type { CombatModel } from '../evaluation/combat-model.js';
import type { DestinationSearch } from './destination-search.js';
import type { PlaceEvaluator } from './place-evaluator.js';

const CELLS_PER_COMBATANT = 3;

const enum Question {
  Search,
  SearchToEngage,
  Move,
}

export class PlaceCache {
  /** These describe the best place that `search` last found: its metres forward, and its gain over staying put. */
  metres = 0;
  gain = 0;
  /** It is -1 if the combatant has turned round to face foes behind it. Places are scored as it then sees them. */
  private facingSign = 1;
  /** True if, but for a wall, it would have been further back. */
  isStoppedByWall = false;
  /** What it gains, measured in turns of attacking. */
  turnsGained = 0;
  private readonly layout: Int32Array;
  /** Indexed by side. */
  private readonly tables: readonly TranspositionTable[];
  private table: TranspositionTable;
  private who = NOBODY;
  /** A hash of what the layout leaves out about `who`. */
  private viewpoint = 0;
  private arePlacesReady = false;

  constructor(
    private readonly state: StateView,
    private readonly battlefield: BattlefieldView,
    private readonly model: CombatModel,
    private readonly places: PlaceEvaluator,
    private readonly searcher: DestinationSearch,
    isEnabled: boolean,
  ) {
    this.layout = new Int32Array(CELLS_PER_COMBATANT * state.size);
    this.tables = state.setup.sides.map(
      ({ areWeightsOnTrial }) => new TranspositionTable(this.layout, isEnabled && !areWeightsOnTrial),
    );
    this.table = this.tables[0];
  }

  /** Takes the viewpoint of `who`. Call it before asking, whenever the fight may have changed. */
  look(who: number): void {
    const { state, battlefield, layout } = this;
    this.who = who;
    this.facingSign = Math.imul(battlefield.facing(who), state.combatants[who].forward);
    this.arePlacesReady = false;
    this.table = this.tables[state.combatants[who].side];
    if (!this.table.isOn) return;
    for (let other = 0, cell = 0; other < state.size; other++) {
      const isStanding = state.isStanding(other);
      layout[cell++] = isStanding ? battlefield.position[other] : 0;
      layout[cell++] = isStanding ? this.model.profileOf(other).signature : 0;
      layout[cell++] = isStanding ? this.hashMobility(other) : 0;
    }
    this.table.hashCells();
    const nearest = battlefield.nearestFoe(who);
    const fears = 2 * Number(battlefield.daresGoToward(who, 1)) + Number(battlefield.daresGoToward(who, -1));
    const zones = this.places.around.zones?.hashFor(who) ?? 0;
    this.viewpoint =
      mixHash(
        mixHash(mixHash(0, zones), 4 * who + fears),
        nearest === NOBODY ? UNLIMITED_DISTANCE : battlefield.position[nearest],
      ) >> 2;
  }

  /** Finds the best place within `moves` moves. `DestinationSearch.run` explains `mustEngage`. */
  search(moves: number, mustEngage: boolean): void {
    const { table } = this;
    if (table.probe(mixHash(mixHash(this.viewpoint, mustEngage ? Question.SearchToEngage : Question.Search), moves))) {
      this.metres = this.mirrored(table.read());
      this.gain = table.read();
      this.isStoppedByWall = table.read() === 1;
      this.turnsGained = table.read();
      return;
    }
    const { searcher } = this;
    const places = this.readyPlaces();
    searcher.run(this.who, moves, mustEngage);
    this.metres = this.mirrored(table.store(searcher.metres));
    this.gain = table.store(places.gainOf(searcher.score));
    this.isStoppedByWall = table.store(Number(searcher.scoreBeyondWall > searcher.score + EPSILON)) === 1;
    this.turnsGained = table.store((searcher.score - places.stayScore) / (places.around.turnValue + EPSILON));
  }

  /** Returns what a move of `metres` forward gains over staying put. */
  gainFromMove(metres: number, defenceLost: number): number {
    const { table } = this;
    if (table.probe(mixHash(mixHash(mixHash(this.viewpoint, Question.Move), metres), defenceLost))) return table.read();
    const places = this.readyPlaces();
    return table.store(places.gainOf(places.scoreAt(this.mirrored(metres), defenceLost)));
  }

  /** True if `metres` is toward the foes. */
  get wouldAdvance(): boolean {
    return this.mirrored(this.metres) > 0;
  }

  /** Converts between metres forward and metres in the direction that the combatant faces. */
  mirrored(metres: number): number {
    return Math.imul(metres, this.facingSign);
  }

  readyPlaces(): PlaceEvaluator {
    if (!this.arePlacesReady) this.places.refresh(this.who);
    this.arePlacesReady = true;
    return this.places;
  }

  /** Hashes what decides how a combatant moves, and how it stops others. */
  private hashMobility(who: number): number {
    const { state, battlefield } = this;
    const pace =
      4 * battlefield.walkDistance(who) +
      2 * Number(state.isClungToBy(this.who, who)) +
      Number(state.willLoseTurn(who));
    const reach = battlefield.freeAttackReach(who, this.who);
    return (Math.imul(pace, MURMUR_1) + Math.imul(reach, MURMUR_2) + state.forbidden[who]) | 0;
  }
}
