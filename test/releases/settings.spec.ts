import { started } from '../support/cleanup';
import { testDirectory } from '../support/database';
import { ModelChain } from '../support/model-chain';
import { ModelNode } from '../support/model-node';
import { Service } from '../support/service';
import { Release } from './support/release';
import { sampleVariables } from './support/sample-variables';

const release = Release.last();

describe(`the settings of ${release.version}`, () => {
  const settings = release.read('settings.json');

  async function startWithSamples({ env = {}, chains = {} } = {}): Promise<Service> {
    const node = await started(new ModelNode(new ModelChain()).listen());
    node.onRequest = () => ({ status: 503 });
    const own = { ASSET_SYNC_DATA_DIR: testDirectory(), ASSET_SYNC_LOG_LEVEL: 'silent' };
    return Service.start({
      chains: { ...settings.chains, ...chains },
      env: { ...sampleVariables(settings, node.url), ...own, ...env },
    });
  }

  it('are all accepted, and give the same chains and assets, presets included', async () => {
    const service = await startWithSamples();
    const { ASSET_SYNC_ADMIN_USERNAME: username = '', ASSET_SYNC_ADMIN_PASSWORD: password = '' } =
      settings.variables;
    const chains = await service.as({ username, password }).all('chains');

    expect(assetsOf(chains)).toMatchObject(assetsOf(settings.listed));
  });

  // Without this, a setting that was removed would pass for one that is accepted.
  it('would be refused if they were unknown', async () => {
    await expect(startWithSamples({ env: { ASSET_SYNC_REMOVED: '1' } })).rejects.toThrow(
      'ASSET_SYNC_REMOVED',
    );
    const push = { provider: 'push', assets: { USDC: { decimals: 6 } }, removedKey: 1 };
    await expect(startWithSamples({ chains: { push } })).rejects.toThrow('removedKey');
  });
});

/** By chain and symbol, so that a preset may gain assets. */
function assetsOf(chains: any[]): Record<string, object> {
  return Object.fromEntries(
    chains.flatMap(({ id, provider, assets }) =>
      assets.map((asset: any) => [`${id} ${asset.symbol}`, { provider, ...asset }]),
    ),
  );
}
