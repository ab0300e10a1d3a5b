sides:
  party: { members: ogre }
  foes: { members: orc }
expect:
  smart.party.win_rate: { min: 10% }
