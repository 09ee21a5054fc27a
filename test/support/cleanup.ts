type Cleanup = () => unknown;

const ofFile: Cleanup[] = [];
let ofTest: Cleanup[] | undefined;

/** Runs after the current test or, if none is running, after the file's last. The last one registered runs first. */
export function onCleanup(cleanup: Cleanup): void {
  (ofTest ?? ofFile).push(cleanup);
}

/** Stops it at cleanup. */
export async function started<T extends { stop(): unknown }>(starting: Promise<T>): Promise<T> {
  const thing = await starting;
  onCleanup(() => thing.stop());
  return thing;
}

async function runAll(cleanups: Cleanup[]): Promise<void> {
  for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
}

/** For a test that sets up several times over. */
export function cleanUpNow(): Promise<void> {
  return runAll(ofTest ?? []);
}

export function cleanUpAfterEachTest(): void {
  beforeEach(() => {
    ofTest = [];
  });
  afterEach(async () => {
    await cleanUpNow();
    ofTest = undefined;
  });
}

/** Call it in a `describe` whose `beforeAll` starts things that must not run on beside the file's later tests. */
export function cleanUpAfterSuite(): void {
  afterAll(() => runAll(ofFile));
}
