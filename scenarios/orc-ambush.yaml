# Orcs lie in wait beside a forest road, and more come running when they hear the noise.
version: 2
name: Orc ambush
include: [library/heroes.yaml]

distance: 6

# The orcs' best sneak rolls against the party's best watcher. If it passes, the party loses its first turn.
surprise:
  by: orcs
  check:
    skill: stealth # ARSE
    against: perception
    roll: trick # S.M.A.R.T.

creatures:
  orc_chief:
    extends: orc
    arse:
      stats: { alpha: 3, beta: 2 }
      skills: { stealth: 3 }
      def: 5
    smart: 2 0 1 2 3

sides:
  party:
    members: heroes
  orcs:
    members:
      orc_chief: 1
      orc: { count: { arse: 6, smart: 5 } } # a count may differ by system
      stragglers: { creature: orc, count: 2, arrives: 3 }

expect:
  party.win_rate: { min: 55%, max: 92% }
  party.any_death_rate: { max: 45% }

variants:
  no_surprise:
    set: { surprise: null }
    expect:
      party.win_rate: { min: 60%, max: 96% }
  wizard_first: # the orcs go for the wizard before anyone else
    set: { sides.orcs.tactics.target: [wizard, best] }
  rout: # the party goes for the chief, and the orcs give up when it falls
    set:
      sides.party.tactics.target: [orc_chief, best]
      sides.orcs.ends_when_down: [orc_chief]
    expect:
      party.win_rate: { min: 90%, max: 100% }
