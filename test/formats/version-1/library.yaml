version: 1
rules:
  arse: { damage: static, downed: conscious, npc_death: as_pc, untrained: doubled, hopeless: fail }
  smart: { carry_over: all, armour_stops_spells: true, syllable_limit: false, xp: each }
skill_list:
  alpha: { name: body, skills: [brawl, grit, climbing] }
  beta: { name: reflex, skills: [pistols, drive, sneak] }
  gamma: { name: mind, skills: [hacking, notice, medic] }
  specialisations: { brawl: [knives] }
  trained_only: [hacking]
  burdened: [climbing, sneak]
  roles: { melee: brawl, ranged: pistols, endurance: grit, perception: notice, athletics: climbing, acrobatics: sneak }
spells:
  fireball: { syllables: 2, targets: { foes: potency }, effects: [{ damage: [1, 1, 2, 3, 5, 8] }] }
creatures:
  runner:
    behind: 2
    arse:
      budget: 24
      stats: { body: 2, reflex: 2 }
      skills: { pistols: 3, brawl: 1, hacking: 1 }
      load: 12.5
      weapons:
        pistol: { damage: 1d6+1, skill: pistols, range: 20, ammo: 12, reload: 6, to_hit: 1 }
        knife: low
      plan: [pistols, hp]
    smart: { points: { skill: 3, resilience: 2 }, advances: 2, plan: [resilience] }
    tactics: { keep_distance: 5, surrender_below: 10% }
  mage:
    arse:
      { stats: { gamma: 2 }, hp: 10, fist_bonus: 1, posture: crouching, armoury: { staff: { damage: 2, reach: 2 } } }
    smart: { stats: 1 3 0 3 1, spells: [fireball, healing] }
    tactics: { cast: always, heal_below: 0.4, delay: true }
  troll:
    arse:
      stats: { body: 5 }
      skills: { brawl: 1 }
      def: 2
      spd: 4
      bonus_hp: 3
      damage_reduction: 1
      heavy_armour: true
      weapons: { claws: { damage: 1d6, natural: true, attacks: 2 } }
      abilities:
        regenerate: { when: turn_start, effects: [{ heal: 3 }] }
        roar:
          {
            recharge: 5,
            action: minor,
            range: 10,
            targets: { foes: 3 },
            resist: { skill: grit, difficulty: hard },
            effects: [{ lose_turns: 1 }],
          }
        filth: { when: hit, weapon: claws, targets: victim, effects: [{ damage: 1, rounds: 2 }] }
    smart:
      stats: [3, 0, 1, 5, 0]
      bonus: 1
      attacks: 2
      abilities:
        rage: { when: { hp_below: 50% }, targets: self, effects: [{ modify: { skill: 1 } }] }
        roar: { cooldown: 2, targets: foes, resist: { roll: feat, halves: true }, effects: [{ damage: 2 }] }
        raise: { uses: 1, effects: [{ summon: { creature: zombie, count: 1, reserve: 2 } }] }
    tactics:
      target: [mage, weakest]
      finish_downed: true
      actions: [{ use: roar, if: { foes_at_least: 3, hp_above: 20% } }, attack]
groups:
  crew: { runner: 3, mage: 1 }
