import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Child } from '../../../tools/devkit/child';
import { findProgram } from '../../../tools/devkit/postgres-cluster';
import { loadConfig } from '../../support/families';
import { ADMIN } from '../../support/api';
import { testDirectory } from '../../support/database';
import { read, ROOT } from '../../support/repository-files';
import { Service } from '../../support/service';

const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  ...readdirSync(join(ROOT, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

/** A page's fenced code blocks in this language. */
function blocksOf(page: string, language: string): string[] {
  return [...read(page).matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, 'gm'))].map(
    ([, code]) => code!,
  );
}

/** Writes a chains file, and returns its path. */
function saved(yaml: string): string {
  const path = join(testDirectory(), 'asset-sync.yaml');
  writeFileSync(path, yaml);
  return path;
}

(findProgram('jq') && findProgram('curl') ? describe : describe.skip)('the commands of docs/api.md', () => {
  it('give the answers that it shows', async () => {
    const service = await Service.start({
      env: { ASSET_SYNC_CONFIG: saved(blocksOf('docs/api.md', 'yaml')[0]!) },
    });
    const script = blocksOf('docs/api.md', 'sh').join('echo\n');
    const shell = new Child('bash', ['--norc', '-euo', 'pipefail', '-c', script], {
      env: { PATH: process.env.PATH, URL: service.url, PASSWORD: ADMIN.password },
    });
    expect([await shell.exited, shell.output]).toEqual([0, expect.any(String)]);
    expect(shell.output.split('\n').map((line) => JSON.parse(line))).toMatchObject(
      blocksOf('docs/api.md', 'json').map((shown) => JSON.parse(shown)),
    );
  });
});

describe('the manual', () => {
  it.each(['docs/configuration.md', 'docs/chains.md'])('shows in %s a chains file that loads', (page) => {
    const secrets = {
      ETH_RPC_URL: 'http://127.0.0.1:1',
      ETH_BACKUP_URL: 'http://127.0.0.1:2',
      BRIDGE_TOKEN: 't',
      ALCHEMY_KEY: 'k',
    };
    expect(
      loadConfig({ ...secrets, ASSET_SYNC_CONFIG: saved(blocksOf(page, 'yaml')[0]!) }).chains.size,
    ).toBeGreaterThan(0);
  });

  it('names in docs/architecture.md only source files that exist', () => {
    const named = read('docs/architecture.md').match(/(?<=`)(modules|providers|platform)\/[\w/.-]+(?=`)/g)!;
    expect(named.length).toBeGreaterThan(15);
    expect(named.filter((path) => !existsSync(join(ROOT, 'src', path)))).toEqual([]);
  });

  it.each(PAGES)('links from %s only to files and headings that exist', (page) => {
    const broken = [...read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].filter(
      ([, file, heading]) => {
        const target = file ? join(dirname(page), file) : page;
        if (!existsSync(join(ROOT, target))) return true;
        const headings = () =>
          read(target)
            .match(/^#+ .*/gm)!
            .map((line) =>
              line
                .toLowerCase()
                .replace(/^#+ |[^\w -]/g, '')
                .replaceAll(' ', '-'),
            );
        return heading && !headings().includes(heading);
      },
    );
    expect(broken.map(([link]) => link)).toEqual([]);
  });
});
