# The four fights of docs/deadlier.md. Four plain fighters, toe to toe, with no magic on either side.
# Each kind of foe has its ARSE HP tuned so that the party wins as often as it does under S.M.A.R.T.
version: 2
name: Which is deadlier
runs: 20000
include: [library/heroes.yaml]

sides:
  party: { members: { fighter: 4 } }
  foes: { members: { fighter: 4 }, pc: true } # a mirror match, which is even in any system

variants:
  horde:
    set: { sides.foes.members: { orc: 14 }, sides.foes.pc: false, creatures.orc.arse.hp: 11 }
  brutes:
    set: { sides.foes.members: { ogre: 4 }, sides.foes.pc: false, creatures.ogre.arse.hp: 18 }
  pack:
    set: { sides.foes.members: { werewolf: 3 }, sides.foes.pc: false, creatures.werewolf.arse.hp: 19 }

expect:
  party.win_rate: { min: 45%, max: 75% }
