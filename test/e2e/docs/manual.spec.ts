import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { randomAddress } from '../../../tools/devkit/anvil';
import { findProgram } from '../../../tools/devkit/postgres-cluster';
import { Devnet } from '../../support/devnet';
import { loadConfig } from '../../support/families';
import { testDirectory } from '../../support/database';
import { blocksOf, walkThrough } from '../../support/manual';
import { read, ROOT } from '../../support/repository-files';
import { Service } from '../../support/service';

const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  ...readdirSync(join(ROOT, 'docs'), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

/** Writes a chains file, and returns its path. */
function saved(yaml: string): string {
  const path = join(testDirectory(), 'asset-sync.yaml');
  writeFileSync(path, yaml);
  return path;
}

(findProgram('jq') && findProgram('curl') ? describe : describe.skip)('the commands', () => {
  it('of docs/api.md give the answers that it shows', async () => {
    const service = await Service.start({
      env: { ASSET_SYNC_CONFIG: saved(blocksOf('docs/api.md', 'yaml')[0]!) },
    });
    await walkThrough('docs/api.md', service);
  });

  it('of docs/balances.md settle a ticket and close a month', async () => {
    const net = await Devnet.start();
    const service = await net.serve({ finality: 1, assets: { USDC: { contract: net.token, decimals: 6 } } });
    const [early, seized] = [randomAddress(), randomAddress()];
    const { hash, blockHeight } = await net.pay(early, 250_000_000);
    await service.chainWhere('dev', { confirmedHeight: blockHeight });
    const addresses = [early, seized].map((address, index) => ({
      chainId: 'dev',
      address,
      externalRef: `customer-${6 + index}`,
    }));
    await service.post('addresses/bulk', { addresses });
    await net.pay(seized, 1_000_000_000);
    const [{ blockTime }] = await service.transfersBecome([{ status: 'CONFIRMED' }]);
    await net.anvil.rpc('evm_increaseTime', 60);
    await net.call('confiscate', [seized, 100_000_000n]);

    await walkThrough('docs/balances.md', service, { CHAIN: 'dev', HASH: hash, MONTH_END: blockTime });
  });
});

describe('the manual', () => {
  it.each([
    'docs/configuration.md',
    'docs/bridge.md',
    ...['evm', 'alchemy', 'stellar', 'bitcoin', 'tron', 'solana'].map((name) => `docs/chains/${name}.md`),
  ])('shows in %s a chains file that loads', (page) => {
    const secrets = {
      ETH_RPC_URL: 'http://127.0.0.1:1',
      ETH_BACKUP_URL: 'http://127.0.0.1:2',
      BRIDGE_TOKEN: 't',
      ALCHEMY_KEY: 'k',
      TRONGRID_KEY: 'k',
      SOLANA_RPC_URL: 'http://127.0.0.1:3',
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
