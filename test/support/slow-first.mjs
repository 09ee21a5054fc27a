import Sequencer from '@jest/test-sequencer';

/** Files that start many processes, and so keep both cores busy. */
const BUSY =
  /seeds|upgrade\.|e2e\/(replicas|database|plans|cli|deploy|docs|console)\/|startup-checks|heavy-requests/;
/** Files that mostly wait for the service's timers. */
const WAITING =
  /throttle|failed-requests|call-counts|readiness|quorum|outcomes|head-lane|tron\/following|delivery/;

/**
 * Starts the long files first, so that none ends the run alone, with busy and waiting ones in turn. Files in `src/`
 * take a moment each, and fill the gaps at the end.
 */
export default class SlowFirst extends Sequencer {
  async sort(tests) {
    const sorted = await super.sort(tests);
    const busy = sorted.filter(({ path }) => BUSY.test(path));
    const waiting = sorted.filter(({ path }) => WAITING.test(path));
    const inTurn = busy.flatMap((test, index) => [test, ...waiting.slice(index, index + 1)]);
    const endToEnd = sorted.filter(({ path }) => path.includes('/test/'));
    return [...new Set([...inTurn, ...waiting, ...endToEnd, ...sorted])];
  }
}
