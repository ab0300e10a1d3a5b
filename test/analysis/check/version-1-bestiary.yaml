version: 2
creatures:
  hero: { smart: 3 0 1 3 0 }
  bear: { smart: 3 0 0 4 0 }
groups:
  heroes: { hero: 1 }
