import { command, METRIC_FLAG, SHARED_FLAGS, toggle } from '../flags.js';

export const flags = {
  play: toggle('Play each side as careless, sensible and expert'),
  rulings: toggle('Flip each rule switch in turn'),
  tactics: toggle('Try every kind of order, for each side'),
  ...METRIC_FLAG,
  ...SHARED_FLAGS,
};

export const compare = command({
  name: 'compare',
  files: '<files..>',
  describe: 'Set systems, variants, rulings or players side by side',
  flags,
  examples: [
    ['ogre.yaml', 'Its systems and variants side by side'],
    ['old.yaml new.yaml --system arse', 'Two drafts of one fight'],
    ['ogre.yaml --play', 'How far it hangs on how well each side plays'],
    ['ogre.yaml --rulings --tactics', 'How far it hangs on each ruling and order'],
  ],
});
