# Its baseline is of version 1, and must open in every later release: never take it anew.
name: A guard against a troll
creatures:
  guard: { smart: 3 0 1 3 0 }
  troll: { smart: 3 0 2 2 0 }
sides:
  party: { members: guard }
  foes: { members: troll }
