import Sequencer from '@jest/test-sequencer';

/** Files that start many processes, and so keep both cores busy. */
const BUSY = /seeds|upgrade\.|e2e\/(plans|cli|deploy|docs|console)\/|startup-checks|heavy-requests/;
/** Files that mostly wait for the service's timers. */
const WAITING =
  /throttle|failed-requests|call-counts|readiness|quorum|outcomes|head-lane|tron\/following|delivery|e2e\/replicas\/|outage|database\/locks|slow-requests/;
/** If several files wait at once, a core has nothing to do. */
const FILES_BETWEEN_WAITING_ONES = 4;

/**
 * Starts the long files first, so that none ends the run alone, with the waiting ones spread among them. Files in `src/`
 * take a moment each, and fill the gaps at the end.
 */
export default class SlowFirst extends Sequencer {
  async sort(tests) {
    const sorted = await super.sort(tests);
    const matching = (pattern) => sorted.filter(({ path }) => pattern.test(path));
    const waiting = matching(WAITING);
    const order = [...new Set([...matching(BUSY), ...matching(/\/test\//), ...sorted])].filter(
      (test) => !waiting.includes(test),
    );
    waiting.forEach((test, index) => order.splice(index * (FILES_BETWEEN_WAITING_ONES + 1), 0, test));
    return order;
  }
}
