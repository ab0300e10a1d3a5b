version: 2
name: Two doors
sides:
  party: { members: { ogre: 2 } }
steps:
  - name: kennel
    fight: { members: { werewolf: 1 }, distance: 10, tactics: { play: careless } }
  - name: hall
    fight: { members: { orc: 3 }, tactics: { target: weakest, keep_distance: 0 } }
