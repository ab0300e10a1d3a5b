/** Does the arena's jobs on a worker thread. */
import { parentPort } from 'node:worker_threads';
import { FITTED_WEIGHTS } from '../../../dist/ai/weights/fitted.js';
import { Outcome } from '../../../dist/engine/fight.js';
import { GradientProbe } from '../../../dist/simulate/training/evolution-strategy.js';
import { encounterFor, fightBetween, loadPlayer, playFights } from './match.js';
import { playByRollouts } from './rollout.js';

const SEEDS = { calibration: 1, measurement: 2, rollouts: 3 };
const CALIBRATION_STEPS = 5;
const CALIBRATION_FIGHTS = 50;
/** The opponent's HP are multiplied by at most this, or divided by it. */
const MAX_STRENGTH = 5;
/** Each side must win this often. Some fights are not close at any HP, as when one side cannot hurt the other. */
const MIN_WIN_RATE = 0.1;

/** `player` and `previous` are folders with a build in them. */
async function prepare(match, player, previous, seed) {
  const { side, encounter } = encounterFor(match);
  const players = await Promise.all((side === 0 ? [player, previous] : [previous, player]).map(loadPlayer));
  const fight = fightBetween(encounter, players, seed);
  const play = (first, count) => {
    const outcomes = playFights(fight, encounter, first, count);
    const [winRate, lossRate, timeoutRate] = [side, 1 - side, Outcome.Timeout].map((each) => outcomes[each] / count);
    return { winRate, lossRate, timeoutRate };
  };
  return { fight, side, play };
}

const probes = new Map();

const JOBS = {
  /** Finds by bisection the strength at which the previous player wins as often as it loses. Returns null if none is near. */
  async calibrate({ match, previous }) {
    let logStrength = 0;
    let isClose = false;
    for (let step = 1; step <= CALIBRATION_STEPS; step++) {
      const { play } = await prepare(
        { ...match, strength: Math.exp(logStrength) },
        previous,
        previous,
        SEEDS.calibration,
      );
      const { winRate, lossRate } = play(step * CALIBRATION_FIGHTS, CALIBRATION_FIGHTS);
      isClose = Math.min(winRate, lossRate) >= MIN_WIN_RATE;
      logStrength += ((winRate > lossRate ? 1 : -1) * Math.log(MAX_STRENGTH)) / 2 ** step;
    }
    return isClose ? { ...match, strength: Math.exp(logStrength) } : null;
  },

  /** Estimates the gradient of the weights over several matches, in which both sides are of this build. */
  gradient({ matches, request }) {
    return matches.map((match, index) => {
      const key = JSON.stringify(match);
      if (!probes.has(key)) {
        const { encounter, side } = encounterFor(match);
        probes.set(key, new GradientProbe(encounter, side, FITTED_WEIGHTS));
      }
      return probes.get(key).estimate({ ...request, offset: request.offset + index * request.pairs });
    });
  },

  async measure({ match, player, previous, fights, first = 1, usesRollouts }) {
    const { fight, side, play } = await prepare(match, player, previous, SEEDS.measurement);
    if (usesRollouts) playByRollouts(fight, (await prepare(match, player, previous, SEEDS.rollouts)).fight, side);
    return play(first, fights);
  },
};

parentPort.on('message', async ({ job, ...details }) => parentPort.postMessage(await JOBS[job](details)));
