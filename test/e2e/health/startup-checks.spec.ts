import { Logger } from '@nestjs/common';
import { Networks } from '@stellar/stellar-base';
import { StartupError } from '../../../src/platform/config';
import { randomAddress } from '../../../tools/devkit/anvil';
import { started } from '../../support/cleanup';
import { describeOnPostgres } from '../../support/database';
import { FakeAlchemy } from '../../support/fake-alchemy';
import { FakeStellar } from '../../support/fake-stellar';
import { PRODUCTION, readiness } from '../../support/health-setup';
import { ModelChain } from '../../support/model-chain';
import { modelChainConfig, ModelNode } from '../../support/model-node';
import { followModel } from '../../support/model-setup';
import { launch, Service } from '../../support/service';

describeOnPostgres('a start', () => {
  afterEach(() => jest.restoreAllMocks());

  /** A configuration with one chain, `broken`, whose provider has the trouble that the text names. */
  async function chainsWith(trouble: string): Promise<object> {
    const [stellar, node] = await Promise.all([
      started(new FakeStellar().listen()),
      started(new ModelNode(new ModelChain(5)).listen()),
    ]);
    const alchemy = await started(new FakeAlchemy(node.url).listen());
    if (trouble.includes('outage'))
      for (const server of [stellar, node, alchemy]) server.onRequest = () => ({ status: 503 });
    if (trouble.includes('wrong network')) [stellar.passphrase, node.chainId] = [Networks.PUBLIC, 1];
    if (trouble.includes('key')) alchemy.key = 'another';
    if (trouble.includes('Stellar')) return { broken: stellar.chain() };
    return {
      broken: trouble.includes('Alchemy')
        ? modelChainConfig([{ url: alchemy.rpcUrl }], { provider: 'alchemy' })
        : modelChainConfig([node]),
    };
  }

  it('that is refused in production exits 1 with one clear line', async () => {
    const child = await launch(['serve'], {
      chains: await chainsWith('Stellar in an outage'),
      env: PRODUCTION,
    });
    expect(await child.exited).toBe(1);
    expect(child.output.split('\n').filter((line) => line && !line.startsWith('{"level":"info"'))).toEqual([
      expect.stringMatching('^Cannot start. broken.*HTTP 503'),
    ]);
  });

  it.each([
    ['Stellar in an outage', 'HTTP 503'],
    ['Stellar on the wrong network', 'wrong network'],
    ['EVM on the wrong network', 'wrong network'],
    ['Alchemy rejecting the key', 'HTTP 401'],
  ])(
    'in production with %s is refused with one clear line, and elsewhere goes on',
    async (trouble, reason) => {
      const chains = await chainsWith(trouble);
      const logs = [jest.spyOn(Logger.prototype, 'warn'), jest.spyOn(Logger.prototype, 'error')];
      const refusal = await Service.start({ chains, env: PRODUCTION }).catch((error: unknown) => error);
      expect(refusal).toBeInstanceOf(StartupError);
      expect((refusal as Error).message).toMatch(new RegExp(`^Cannot start. broken.*${reason}.*$`));
      for (const log of logs) expect(log).not.toHaveBeenCalled();
      await (await Service.start({ chains })).chainWhere('broken', { status: 'DOWN', scannedHeight: null });
    },
  );

  it.each(['EVM in an outage', 'Alchemy in an outage'])('in production with %s goes on', async (trouble) => {
    await readiness(await Service.start({ chains: await chainsWith(trouble), env: PRODUCTION }), 200);
  });

  it('in production with a mistyped token is refused, and leaves the running replicas alone', async () => {
    const { chain, node, service, caughtUp } = await followModel({ env: PRODUCTION });
    const assets = { TYPO: { contract: randomAddress(), decimals: 18 } };
    const chains = { model: modelChainConfig([node], { assets }) };
    const newcomer = await launch(['serve'], { chains, env: PRODUCTION, database: service.database });
    expect([await newcomer.exited, newcomer.output]).toEqual([
      1,
      expect.stringContaining('TYPO has 6 decimals'),
    ]);
    chain.mine();
    expect(await caughtUp()).toMatchObject({ assets: [{ symbol: 'T' }] });
  });

  it('in production with no user and no password is refused', async () => {
    await expect(Service.start({ env: { ...PRODUCTION, ASSET_SYNC_ADMIN_PASSWORD: '' } })).rejects.toThrow(
      'ASSET_SYNC_ADMIN_PASSWORD',
    );
  });
});
