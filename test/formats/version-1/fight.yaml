version: 1
name: Under the bridge
system: [arse, smart]
include: [library.yaml]
runs: 20,000
seed: 7
max_rounds: 50
distance: 12
frontage: 3
surprise: { by: trolls, check: { skill: sneak, against: notice, roll: trick } }
rules:
  smart: { turn_order: listed }
creatures:
  whelp:
    extends: troll
    arse: { stats: { body: 2 }, abilities: { regenerate: null } }
    smart: { resilience: 2, abilities: { raise: null } }
sides:
  party:
    members: crew
    tactics: { target: deadliest }
  trolls:
    pc: false
    members:
      troll: { start_hp: 50% }
      late: { creature: whelp, count: { arse: 2, smart: 3 }, arrives: 3, behind: 10, tactics: { flee_below: 25% } }
    ends_when_down: [troll]
expect:
  party.win_rate: { min: 60%, max: 0.8 }
  smart.party.mage.death_rate: { max: 10%, tolerance: 1% }
variants:
  ogres:
    set: { sides.trolls.members.ogre: 2, creatures.ogre.smart.resilience: 4 }
    expect: { party.win_rate: { min: 30% } }
for_each:
  sides.party.members.runner: 1..2
