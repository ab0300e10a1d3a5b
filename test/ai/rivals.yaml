# The foes' healer will win them a duel of bows and spells, so the party's fighters must not stand and watch it.
version: 2
system: arse
distance: 12
include: [../../scenarios/library/heroes.yaml]
sides:
  party: { members: { fighter: 2, rogue: 1, wizard: 1 } }
  foes: { members: heroes }
variants:
  charging: { set: { sides.party.tactics.charge: true } }
