import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { register } from 'prom-client';
import { cleanUpAfterSuite } from '../support/cleanup';

const FOLDERS = ['contract', 'e2e'];
const SHARES = readdirSync(__dirname).filter((name) => name.endsWith('.spec.ts')).length;

/**
 * Runs a share of the end-to-end files as one. Jest loads and warms up the service anew for each file, which takes a
 * third of their processor time.
 */
export function describeShare(share: number): void {
  const root = join(__dirname, '..');
  const files = FOLDERS.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' }).map((path) => join(folder, path)),
  )
    .filter((path) => path.endsWith('.spec.ts'))
    .sort();

  for (const file of files.filter((_file, index) => index % SHARES === share - 1)) {
    describe(`test/${file}:`, () => {
      cleanUpAfterSuite();
      // Metrics belong to the process, and each file counts from zero.
      beforeAll(() => register.resetMetrics());
      afterAll(() => jest.restoreAllMocks());
      jest.requireActual(join(root, file));
    });
  }
}
