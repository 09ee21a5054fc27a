import Sequencer from '@jest/test-sequencer';

/** Slowest first. Files that match none of these take a few seconds, and fill the gaps at the end. */
const SLOW = [
  /seeds|upgrade\.|e2e\/(replicas|database|cli|deploy|docs|console)\//,
  /test\/(e2e|contract|releases|simulation)\//,
];

function rankOf({ path }) {
  const rank = SLOW.findIndex((pattern) => pattern.test(path));
  return rank === -1 ? SLOW.length : rank;
}

/** With no timings from an earlier run, Jest starts the largest files first. A short, slow one then ends the run alone. */
export default class SlowFirst extends Sequencer {
  async sort(tests) {
    return (await super.sort(tests)).toSorted((a, b) => rankOf(a) - rankOf(b));
  }
}
