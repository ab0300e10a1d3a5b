# A skill list, a spell, abilities, orders and steps of one's own, all in one file.
skill_list:
  alpha: { name: body, skills: [brawl, grit, climbing] }
  beta: { name: reflex, skills: [pistols, drive, sneak] }
  gamma: { name: mind, skills: [hacking, notice, medic] }
  trained_only: [hacking]
  roles: { melee: brawl, ranged: pistols, endurance: grit, perception: notice } # what fists, hazards and the built-in bestiary use
spells:
  fireball: { syllables: 2, targets: { foes: potency }, effects: [{ damage: [1, 1, 2, 3, 5, 8] }] }
creatures:
  runner:
    arse: { budget: 24, stats: { body: 2, reflex: 2 }, skills: { pistols: 3 } }
    smart: { points: { skill: 3, resilience: 2 }, advances: 2 }
  troll:
    arse:
      stats: { body: 5 }
      weapons: { claws: { damage: 1d6, natural: true, attacks: 2 } }
      abilities:
        regenerate: { when: turn_start, effects: [{ heal: 3 }] }
        roar:
          { recharge: 5, targets: { foes: 3 }, resist: { skill: grit, difficulty: hard }, effects: [{ lose_turns: 1 }] }
    tactics:
      target: [runner, weakest] # these creatures first, then this rule
      actions: [{ use: roar, if: { foes_at_least: 3 } }] # then the default AI
sides:
  party: { members: { runner: 3 } } # an adventure has one side, and steps
steps: # paths use a step's name: steps.roof.jump.metres
  - { name: door, check: { skill: hacking, difficulty: moderate, who: best }, on_failure: [{ damage: 1d3 }] }
  - { name: roof, jump: { metres: 3, drop: 8 } }
  - { name: lair, fight: { members: { troll: 1 }, distance: 12, ends_when_down: [troll] } }
  - { name: camp, rest: { hours: 6 } }
