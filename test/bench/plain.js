/** The two benchmark fights as anyone would first write them: objects, arrays and Math.random. Only wins are counted. */

const d = (sides) => 1 + Math.floor(Math.random() * sides);
const anyOf = (list) => list[d(list.length) - 1];
const four = (create) => Array.from({ length: 4 }, create);
const standing = (all, side) => all.filter((one) => one.side === side && one.hp > 0);

function shuffled(list) {
  return list
    .map((one) => ({ one, key: Math.random() }))
    .sort((a, b) => a.key - b.key)
    .map(({ one }) => one);
}

function weakest(foes) {
  const fewest = Math.min(...foes.map(({ hp }) => hp));
  return anyOf(foes.filter(({ hp }) => hp === fewest));
}

function partyWins(order, takeTurn) {
  for (;;) {
    for (const one of order) {
      if (one.hp > 0) takeTurn(one);
      if (standing(order, 'party').length === 0) return false;
      if (standing(order, 'foes').length === 0) return true;
    }
  }
}

function attack(one, target, isCounter) {
  const roll = d(6) + d(6);
  if (roll === 12) {
    const result = d(6);
    const results = result === 6 ? shuffled([1, 2, 3, 4, 5]).slice(0, 2) : [result];
    if (results.includes(1)) one.damage = () => d(3);
    if (results.includes(2) && !isCounter) attack(target, one, true);
    if (results.includes(4)) one.hp -= d(6);
    if (results.includes(5)) one.dazed = true;
  } else if (roll === 2) target.hp -= 2 * one.damage();
  else if (roll <= 2 * one.own - target.def) target.hp -= one.damage();
}

export function arse() {
  const guards = four(() => ({ side: 'party', foes: 'foes', hp: 18, own: 6, def: 4, spd: 6, damage: () => d(6) }));
  const raiders = four(() => ({
    side: 'foes',
    foes: 'party',
    hp: 18,
    own: 5,
    def: 3,
    spd: 5,
    damage: () => d(6) + d(6),
  }));
  const order = shuffled([...guards, ...raiders])
    .map((one) => ({ ...one, initiative: d(6) + d(6) + one.spd, dazed: false }))
    .sort((a, b) => b.initiative - a.initiative);
  return partyWins(order, (one) => {
    if (one.dazed) one.dazed = false;
    else attack(one, weakest(standing(order, one.foes)), false);
  });
}

export function smart() {
  const veterans = four(() => ({ side: 'party', foes: 'foes', hp: 3, skill: 3, armour: 1 }));
  const ogres = four(() => ({ side: 'foes', foes: 'party', hp: 2, skill: 3, armour: 2 }));
  const order = shuffled([...veterans, ...ogres]);
  return partyWins(order, (one) => {
    let points = d(6);
    if (points > one.skill) return;
    while (points > 0 && standing(order, one.foes).length > 0) {
      const target = weakest(standing(order, one.foes));
      const left = points - target.armour - target.hp;
      target.hp -= Math.max(1, points - target.armour);
      points = one.side === 'party' ? left : 0;
    }
  });
}
