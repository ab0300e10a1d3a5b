# An ARSE adventure for three new characters: from the docks to a flooded vault, and out again.
# It rolls every skill of the example list but profession, so it also shows what each is worth to Wren:
#   fairfight run scenarios/sunken-vault.yaml
#   fairfight replay scenarios/sunken-vault.yaml --fight 1
version: 2
name: The sunken vault
system: arse

creatures:
  wren: # the hero: a thief, who does the talking and goes in first
    arse:
      budget: 24 # holds her to the creation rules
      stats: { strength: 2, agility: 2, intelligence: 1 }
      skills: { ranged: 2, thievery: 2, athletics: 1, endurance: 1, perception: 1, stealth: 1 }
      def: 4
      armoury: # she takes the melee and the ranged weapon that suit her ranks
        short_bow: { damage: moderate, skill: ranged, range: 30 }
        short_sword: { damage: moderate }
      plan: [hp, hp, hp] # what the award buys
  brannoc:
    arse:
      budget: 24
      stats: { strength: 3, agility: 1 }
      skills: { melee: 3, athletics: 1, endurance: 1, strength: 1, acrobatics: 1 }
      def: 4
      load: 25
      weapons:
        axe: { damage: high }
        knife: { damage: low }
      plan: [athletics, hp]
  isaude:
    arse:
      budget: 24
      stats: { strength: 2, intelligence: 2 }
      skills: { melee: 3, heal: 2, athletics: 1, endurance: 1, knowledge: 1 }
      def: 4
      weapons:
        staff: { damage: moderate }
      plan: [heal]
  smuggler:
    arse:
      stats: { strength: 1 }
      skills: { melee: 3 }
      weapons: { cudgel: { damage: moderate } }
    tactics: { flee_below: 50% }
  drowned_warden:
    arse:
      stats: { strength: 3 }
      skills: { melee: 2 }
      def: 4
      spd: 4
      hp: 27
      weapons: { anchor: { damage: high, reach: 2 } }

sides:
  party:
    members: { wren: 1, brannoc: 1, isaude: 1 }

# The score counts purses of silver. Reports give it beside the chance to finish.
steps:
  - name: rumours
    check: { skill: streetwise, difficulty: easy, factors: [2], who: wren } # +2: her home town
    on_success: [{ score: 1 }]
  - name: fence # is his map a forgery?
    check: { skill: empathy, difficulty: easy, factors: [3], who: wren }
    on_failure: [{ score: -1 }]
  - name: ferryman # an opposed check: his stat and skill come to 1
    check: { skill: diplomacy, against: 1, factors: [3, 3], who: wren }
    on_failure: [{ score: -1 }]
  - name: causeway # a gallop, ahead of the tide
    check: { skill: ride, difficulty: easy, factors: [2], who: each }
    on_failure: [{ damage: 1 }]
  - name: password
    check: { skill: bluff, difficulty: easy, who: wren }
    on_success: [{ skip_to: shaft }]
  - name: lookout
    check: { skill: stealth, difficulty: easy, who: wren }
    on_success: [{ surprise: party }]
    on_critical_failure: [{ surprise: foes }]
  - name: smugglers
    fight: { members: { smuggler: 4 }, distance: 15 }
  - name: prisoner
    check: { skill: intimidate, difficulty: easy, factors: [2], who: wren }
    on_success: [{ score: 1 }]
  - name: shaft
    climb: { metres: 12, difficulty: easy, onto: soft_ground }
  - name: tripwire
    detect: { difficulty: easy, who: wren }
    on_success: [{ skip_to: sump }]
  - name: darts
    dodge: { difficulty: easy, damage: low }
  - name: sump
    swim: { metres: 30, who: best } # one takes a rope through for the others
  - name: sluice
    check: { skill: strength, difficulty: easy, factors: [2], who: wren }
    on_success: [{ skip_to: bandages }]
  - name: flood
    no_air: { rounds: 1, in: water }
  - name: bandages
    check: { skill: heal, difficulty: easy, who: best }
    on_success: [{ heal: 1d3, to: party }]
  - name: camp
    rest: { hours: 6 }
  - name: lessons
    award: { sp: 3 }
  - name: inscription
    check: { skill: knowledge, difficulty: easy, who: best }
    on_failure: [{ surprise: foes }]
  - name: warden # the zombies drop when it does
    fight:
      members: { drowned_warden: 1, zombie: 3 }
      distance: 12
      ends_when_down: [drowned_warden]
    on_success: [{ score: 5 }]
  - name: strongbox
    check: { skill: thievery, difficulty: easy, who: wren }
    on_success: [{ score: 5 }]
    on_critical_failure: [{ damage: 1d6 }]
  - name: broken_stair
    jump: { metres: 2, drop: 4 }

expect:
  party.win_rate: { min: 80%, max: 97% }
