import { NOBODY } from '../../engine/state/combatant.js';
import { NEVER_COMPUTED } from '../caches/cache-control.js';
import { mixFloat, mixHash } from '../caches/hashes.js';

/** An attack that reaches farther than this many metres counts as ranged, and is made from behind the front line. */
export const MAX_MELEE_REACH = 3;

/** A fighter who counted on a feeble shot would linger where it loses, so a shot must do this share of its best work. */
const MIN_LONG_SHARE = 0.4;
const NUMBERS_PER_ATTACK = 3;

/** Describes what one combatant can do to the other side. Rates are in work per round, and reaches in metres. */
export class ThreatProfile {
  /** Its rates over the rest of the fight: from damage, and from healing, hindering and summoning. */
  damageRate = 0;
  supportRate = 0;
  /** Its rate while it is summoning, which needs no foe nearby. */
  summonRate = 0;
  /** Its short-term rate and its reach, with its best attack or ability and with the longest-ranged one worth using. */
  bestRate = 0;
  bestReach = 0;
  longRate = 0;
  longReach = 0;
  /** The fraction of each rate that comes from attack rolls. Only that part grows when the target loses defence. */
  bestAttackShare = 0;
  longAttackShare = 0;
  /** Its rate against each target of an ability that takes several within a range, and that range. */
  breathRate = 0;
  breathReach = 0;
  /** Its rate against each one whom a blast catches, and the blast's radius. */
  blastRate = 0;
  blastRadius = 0;
  /** The version in which this was computed. It covers the position too, if `dependsOnFoes`. */
  stamp = NEVER_COMPUTED;
  dependsOnFoes = false;
  /** The foe against whom its modifiers were measured, whose stats the version therefore covers too. */
  referenceFoe = NOBODY;
  /** Holds the arguments of each call to `consider`, up to `attacksEnd`. */
  private readonly attacks: number[] = [];
  private attacksEnd = 0;
  private hash = 0;

  /** The share of its best rate that it keeps when it attacks from a distance. */
  get rangedShare(): number {
    if (this.bestReach > MAX_MELEE_REACH) return 1;
    return this.longReach > MAX_MELEE_REACH ? this.longRate / this.bestRate : 0;
  }

  /** A hash of all that movement depends on, which is every rate and reach but `damageRate` and `supportRate`. */
  get signature(): number {
    if (this.hash !== 0) return this.hash;
    let hash = mixHash(
      mixHash(mixHash(mixHash(0, this.bestReach), this.longReach), this.breathReach),
      this.blastRadius,
    );
    hash = mixFloat(mixFloat(mixFloat(hash, this.summonRate), this.bestRate), this.longRate);
    hash = mixFloat(mixFloat(hash, this.bestAttackShare), this.longAttackShare);
    this.hash = mixFloat(mixFloat(hash, this.breathRate), this.blastRate) >> 2;
    return this.hash;
  }

  clear(): void {
    this.damageRate = this.supportRate = this.summonRate = this.bestRate = this.longRate = 0;
    this.bestAttackShare = this.longAttackShare = this.breathRate = this.blastRate = 0;
    this.bestReach = this.longReach = this.breathReach = this.blastRadius = this.attacksEnd = this.hash = 0;
  }

  /** Records an attack or ability. Call `pickLongAttack` after the last. */
  consider(rate: number, reach: number, attackShare: number): void {
    if (rate <= 0) return;
    this.attacks[this.attacksEnd++] = rate;
    this.attacks[this.attacksEnd++] = reach;
    this.attacks[this.attacksEnd++] = attackShare;
    if (rate > this.bestRate || (rate === this.bestRate && reach > this.bestReach)) {
      this.bestRate = rate;
      this.bestReach = reach;
      this.bestAttackShare = attackShare;
    }
  }

  pickLongAttack(): void {
    const { attacks } = this;
    for (let offset = 0; offset < this.attacksEnd; offset += NUMBERS_PER_ATTACK) {
      const rate = attacks[offset];
      const reach = attacks[offset + 1] | 0;
      const isLonger = reach > this.longReach || (reach === this.longReach && rate > this.longRate);
      if (!isLonger || rate < MIN_LONG_SHARE * this.bestRate) continue;
      this.longRate = rate;
      this.longReach = reach;
      this.longAttackShare = attacks[offset + 2];
    }
  }
}
