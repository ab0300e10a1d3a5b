version: 2
runs: 1000
include: [warren.yaml]
sides:
  party: { members: { knight: 2 } }
steps:
  - { name: pit, check: { dc: 12, who: best }, on_failure: [{ damage: 1d4 }] }
  - { name: guards, fight: { members: { kobold: 3 } } }
  - { name: night, rest: { hours: 8 } }
  - { name: glory, award: { fame: 5 } }
  - { name: den, fight: { members: { shaman: 2, kobold: 2 } } }
