/** The two benchmark fights with every number built in and only wins counted: about the most that one thread can do. */

const state = Int32Array.of(0x2545f491, 0x4f6cdd1d, 0x1b873593, 0x5bd1e995);
const hp = new Int32Array(8);
const queue = new Int32Array(8);
const onFists = new Uint8Array(8);
const dazed = new Uint8Array(8);
const left = new Int32Array(2);

/** Marsaglia's xorshift128, scaled to fewer than 2,048 options. */
function pick(options) {
  const t = state[0] ^ (state[0] << 11);
  const last = state[3];
  const word = last ^ (last >>> 19) ^ t ^ (t >>> 8);
  state[0] = state[1];
  state[1] = state[2];
  state[2] = last;
  state[3] = word;
  return Math.imul(word >>> 12, options) >>> 20;
}

let fights = 0;

/** As in fairfight, each fight has dice of its own. */
function begin() {
  fights++;
  for (let part = 0; part < 4; part++) {
    const once = Math.imul(4 * fights + part, 0x9e3779b1);
    const twice = Math.imul(once ^ (once >>> 15), 0x85ebca6b);
    state[part] = Math.imul(twice ^ (twice >>> 13), 0xc2b2ae35) ^ (twice >>> 16);
  }
  left[0] = left[1] = 4;
}

/** All of a side are alike but for their wounds, and ties are broken at random. */
function target(side) {
  let chosen = 0;
  let fewest = 99;
  let equals = 0;
  for (let who = side * 4; who < side * 4 + 4; who++) {
    if (hp[who] <= 0 || hp[who] > fewest) continue;
    if (hp[who] < fewest) equals = 0;
    fewest = hp[who];
    if (++equals === 1 || pick(equals) === 0) chosen = who;
  }
  return chosen;
}

function wound(who, damage) {
  const before = hp[who];
  hp[who] = before - damage;
  if (before > 0 && before <= damage) left[who >> 2]--;
}

const FUMBLE_PAIRS = [3, 5, 9, 17, 6, 10, 18, 12, 20, 24];

function swing(who, foe, mayBeCountered) {
  const way = pick(36);
  if (way === 35) {
    const die = pick(6);
    const fumbles = die === 5 ? FUMBLE_PAIRS[pick(10)] : 1 << die;
    if (fumbles & 1) onFists[who] = 1;
    if (fumbles & 2 && mayBeCountered) swing(foe, who, false);
    if (fumbles & 8) wound(who, 1 + pick(6));
    if (fumbles & 16) dazed[who] = 1;
  } else if (way < (who < 4 ? 30 : 15)) {
    const damage = 1 + (onFists[who] ? pick(3) : who < 4 ? pick(6) : 1 + pick(6) + pick(6));
    wound(foe, way === 0 ? 2 * damage : damage);
  }
}

export function arse() {
  begin();
  for (let who = 0; who < 8; who++) {
    hp[who] = 18;
    onFists[who] = dazed[who] = 0;
    const rank = ((pick(6) + pick(6) + (who < 4 ? 1 : 0)) << 14) + (pick(2047) << 3) + who;
    let place = who;
    for (; place > 0 && queue[place - 1] < rank; place--) queue[place] = queue[place - 1];
    queue[place] = rank;
  }
  for (let turn = 0; left[0] > 0 && left[1] > 0; turn++) {
    const who = queue[turn & 7] & 7;
    if (hp[who] <= 0) continue;
    if (dazed[who]) dazed[who] = 0;
    else swing(who, target(1 - (who >> 2)), true);
  }
  return left[0] > 0;
}

export function smart() {
  begin();
  for (let who = 0; who < 8; who++) {
    const place = pick(who + 1);
    hp[who] = who < 4 ? 3 : 2;
    queue[who] = queue[place];
    queue[place] = who;
  }
  for (let turn = 0; left[0] > 0 && left[1] > 0; turn++) {
    const who = queue[turn & 7];
    if (hp[who] <= 0) continue;
    const foes = 1 - (who >> 2);
    const armour = foes + 1;
    let points = 1 + pick(6);
    while (points > 0 && points <= 3 && left[foes] > 0) {
      const foe = target(foes);
      const carried = who < 4 ? points - armour - hp[foe] : 0;
      wound(foe, Math.max(1, points - armour));
      points = carried;
    }
  }
  return left[0] > 0;
}
