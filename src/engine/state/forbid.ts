/** The things that a state can forbid, as bits. */
export const enum Forbid {
  Move = 1,
  /** The bearer cannot make ordinary attacks, or spend an action on an ability against a foe. */
  Attack = 2,
  /** The bearer cannot use abilities or spells that take an action. */
  Abilities = 4,
  Turns = 8,
  /**
   * The bearer makes no free attacks or counter-attacks, and its `about_to_be_hit` and `after_foes_turn` triggers do
   * not fire.
   */
  Reactions = 16,
  Healing = 32,
  /** Only the state's source can target the bearer. */
  Targeted = 64,
  /** The bearer can target only itself and the state's source. */
  Others = 128,
  /** The bearer is out of melee, as if flying. It can fight in melee with, or block, only others who have this bit. */
  Melee = 256,
  /** The bearer cannot make ordinary attacks on the state's source, or spend an action on an ability against it. */
  AttackSource = 512,
  /** The bearer can leave a foe's reach without a free attack. */
  FreeAttacks = 1024,
  /** The bearer spends its turns fleeing, if it can. */
  MustFlee = 2048,
  /** A bearer who gets away has left the fight. */
  FleesForGood = 4096,
  /** The bearer cannot move nearer to the state's source by its own choice. */
  Approach = 8192,
  /** The bearer spends its turns walking to the state's source. */
  MustApproach = 16384,
  /** The bearer spends its turns attacking the nearest of its own side. */
  MustAttackAllies = 32768,
  /** The bearer moves at half its speed. */
  FullSpeed = 65536,
  /** An ability or an escape that would take a minor action takes the bearer's standard action. */
  MinorAction = 131072,
  /** The bearer can move past its foes. */
  Blocked = 262144,
  /** The bearer spends its turns attacking whoever is nearest, friend or foe. */
  MustAttackNearest = 524288,
  /** The state's source clings to the bearer, and goes wherever it goes. */
  LeaveSource = 1048576,
}

const DIVERTING_BITS = Forbid.MustFlee | Forbid.MustApproach | Forbid.MustAttackAllies;

/** These bits decide how their bearer spends its turns. */
export const COMPELLING_BITS = DIVERTING_BITS | Forbid.MustAttackNearest;

/** A bearer of any of these bits does nothing useful in its turns. */
export const TURN_DENYING_BITS = Forbid.Turns | DIVERTING_BITS;

/** These bits mean nothing in a system that has no distances. `Move` still does, since it stops its bearer fleeing. */
export const SPATIAL_BITS =
  Forbid.FullSpeed | Forbid.MinorAction | Forbid.Approach | Forbid.FreeAttacks | Forbid.Blocked | Forbid.LeaveSource;
