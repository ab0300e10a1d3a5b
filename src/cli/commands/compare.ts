import { booleanFlag, defineCommand, METRIC_FLAG, SHARED_FLAGS } from '../args/flags.js';

export const compare = defineCommand({
  name: 'compare',
  files: '<files..>',
  description: 'Set systems, variants, rulings or players side by side',
  flags: {
    play: booleanFlag('Play each side as careless, sensible and expert'),
    rulings: booleanFlag('Flip each rule switch in turn'),
    tactics: booleanFlag('Try every kind of order, for each side'),
    ...METRIC_FLAG,
    ...SHARED_FLAGS,
  },
  examples: [
    ['ogre.yaml', 'Its systems and variants side by side'],
    ['old.yaml new.yaml --system arse', 'Two drafts of one fight'],
    ['ogre.yaml --play', 'How far it hangs on how well each side plays'],
    ['ogre.yaml --rulings --tactics', 'How far it hangs on each ruling and order'],
  ],
});
