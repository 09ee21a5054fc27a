import { readdirSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import { preProcessFile } from 'typescript';
import { read, ROOT } from '../support/repository-files';

/** Optional peers, which npm does not install by itself, each with the dependency that needs it. */
const OPTIONAL_PEERS = {
  // Serves the files of Swagger UI.
  '@fastify/static': '@nestjs/swagger',
};

const declared = Object.keys(JSON.parse(read('package.json')).dependencies);

function packagesImportedBy(folder: string): string[] {
  return readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.ts') && !path.endsWith('.spec.ts'))
    .flatMap((path) => preProcessFile(read(join(folder, path))).importedFiles)
    .filter(({ fileName }) => !fileName.startsWith('.') && !isBuiltin(fileName))
    .map(({ fileName }) => /^(@[^/]+\/)?[^/]+/.exec(fileName)![0]);
}

describe('the production dependencies', () => {
  it('are the packages that src/ imports, and the optional peers that those need', () => {
    expect(new Set(declared)).toEqual(
      new Set([...packagesImportedBy('src'), ...Object.keys(OPTIONAL_PEERS)]),
    );
  });

  it.each(Object.entries(OPTIONAL_PEERS))('have %s because it is an optional peer of %s', (peer, owner) => {
    expect(declared).toContain(owner);
    const { peerDependenciesMeta } = JSON.parse(read(`node_modules/${owner}/package.json`));
    expect(peerDependenciesMeta[peer]).toEqual({ optional: true });
  });
});
