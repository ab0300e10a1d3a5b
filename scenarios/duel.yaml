# Two built-in monsters, one on one: small enough for `fairfight run --exact`.
version: 2
name: An ogre against a werewolf
system: smart

sides:
  ogre:
    members: { ogre: 1 }
    pc: false
  werewolf:
    members: { werewolf: 1 }

expect:
  ogre.win_rate: { min: 15%, max: 25% }
