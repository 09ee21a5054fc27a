import { setTimeout as sleep } from 'node:timers/promises';
import { Logger } from '@nestjs/common';
import { TRON_PRESETS } from '../../../src/providers/tron/tron-settings';
import { writeChains } from '../../../tools/devkit/service-process';
import { SUBJECTS } from '../../contract/subjects';
import { started } from '../../support/cleanup';
import { until } from '../../../tools/devkit/wait';
import { runCommand } from '../../support/command';
import { testDirectory } from '../../support/database';
import { ModelChain } from '../../support/model-chain';
import { modelChainConfig, ModelNode } from '../../support/model-node';
import { RpcError } from '../../support/rpc-server';
import { Service } from '../../support/service';
import { SOL, VmChain } from '../../support/solana/vm-chain';
import { VmNode } from '../../support/solana/vm-node';
import { tronAddress, TronChain, USDT } from '../../support/tron/tron-chain';
import { TronNode } from '../../support/tron/tron-node';

/** With a database that is not there. */
function check(chains: object, ...args: string[]) {
  const directory = testDirectory();
  writeChains(directory, chains);
  return runCommand(['check', ...args], directory, {
    DATABASE_URL: 'postgres://127.0.0.1:1/none',
    ASSET_SYNC_PROVIDER_TIMEOUT: '40s',
  });
}

async function tronNode(blocks = 5) {
  const chain = new TronChain();
  for (let count = 0; count < blocks; count++)
    chain.mine(chain.usdt(tronAddress('payer'), tronAddress('payee'), 5n));
  return started(new TronNode(chain).listen());
}

describe('asset-sync check', () => {
  it('passes a provider of each family, and tries a transaction that it finds in the newest blocks', async () => {
    const names = ['evm', 'alchemy', 'stellar', 'bitcoin', 'tron', 'solana', 'bridge'];
    const chains = Object.fromEntries(
      await Promise.all(names.map(async (name) => [name, (await SUBJECTS[name]!.startProvider!()).chain])),
    );
    const { code, output } = await check({
      ...chains,
      pushed: { provider: 'push', ...SUBJECTS.push!.settings },
    });
    expect([code, output.match(/^\w+(?= can be read\.$)/gm)]).toEqual([0, names]);
    expect(output.match(/ok +Verifying/g)).toHaveLength(names.length - 1);
    expect(output.match(/ok +Disputes/g)).toHaveLength(names.length - 1);
    // Tron's API has no batches.
    expect(output.match(/ok +Batches/g)).toHaveLength(names.length - 2);
    expect(output).toContain('pushed has no provider to check');
  });

  it('refuses a mirror of the coin, and says what to list', async () => {
    const node = await started(new ModelNode(new ModelChain(5)).listen());
    const assets = { ETH: { contract: `0x${'800a'.padStart(40, '0')}`, decimals: 18 } };
    expect(await check({ era: modelChainConfig([node], { network: 324, assets }) })).toEqual({
      code: 1,
      output: expect.stringMatching(/era.*only mirrors the native coin.*with native: true/),
    });
  });

  describe('on a chain whose newest blocks are quiet', () => {
    async function quietNode(quietBlocks: number, hasPayment = true) {
      const chain = new ModelChain(5);
      if (hasPayment) chain.mine(chain.payment(`0x${'12'.repeat(20)}`, 1));
      chain.mineEmpty(quietBlocks);
      return started(new ModelNode(chain).listen());
    }

    it('verifies an older transaction, and says that batches are refused', async () => {
      const node = await quietNode(500);
      node.onRequest = ({ body }) => (body.startsWith('[') ? { status: 403 } : undefined);
      expect(await check({ evm: modelChainConfig([node]) })).toMatchObject({
        code: 0,
        output: expect.stringMatching(/warning +Batches .*singly.*\n +ok +Verifying .*\n +ok +Disputes/),
      });
    });

    it('fails an endpoint that can verify nothing', async () => {
      const node = await quietNode(70);
      node.onCall = ({ method }, honest) =>
        method.includes('Receipt') ? Promise.reject(new RpcError(-32601, 'method not found')) : honest();
      expect(await check({ evm: modelChainConfig([node]) })).toMatchObject({
        code: 1,
        output: expect.stringMatching(/FAILED +Verifying/),
      });
    });

    it('says what it could not try, and where it looked', async () => {
      const { output } = await check({ evm: modelChainConfig([await quietNode(500, false)]) });
      expect(output).toMatch(
        /warning +Transactions .*not tried, since blocks 0 to 503 moved no listed asset/,
      );
    });
  });

  it("says whether an EVM endpoint has the coin's balances at a recent block", async () => {
    const chainWith = async (stateWindow: number) => {
      const node = await started(new ModelNode(new ModelChain(20)).listen());
      const assets = { ETH: { native: true, decimals: 18 } };
      return modelChainConfig([Object.assign(node, { stateWindow })], { assets, traces: false });
    };
    const { output } = await check({ usual: await chainWith(128), forgetful: await chainWith(1) });
    expect(output).toMatch(/ok +Past state[^]*usual can be read[^]*warning +Past state/);
  });

  it('names every mistake with what to change, repeats no key, and exits 1 if no endpoint will do', async () => {
    const node = await tronNode();
    const assets = { USDT: { contract: USDT, decimals: 18 }, TRX: { native: true } };
    const { code, output } = await check({
      tron: node.chain({ assets, rpc: [`${node.url}?key=s3cret`, 'http://127.0.0.1:1/s3cret'] }),
    });
    expect(code).toBe(1);
    expect(output).toMatch(
      /ok +Network.*\n +FAILED +USDT +USDT has 6 decimals.*\n +FAILED +TRX .*vm\.saveInternalTx/,
    );
    expect(output).toMatch(/endpoint 2\n +FAILED +Network +Provider is unreachable.*Check the URL/);
    expect(output).not.toContain('s3cret');
  });

  it('passes one chain on one good endpoint, with warnings of what that prunes and throttles', async () => {
    const node = await tronNode(400);
    node.oldestKept = 100;
    let requests = 0;
    node.onRequest = () => (++requests === 2 ? { status: 429 } : undefined);
    const chains = {
      good: node.chain({ traces: false, rpc: ['http://127.0.0.1:1', node.url] }),
      other: node.chain(),
    };
    const { code, output } = await check(chains, 'good');
    expect(code).toBe(0);
    expect(output).toMatch(/warning +History .*no blocks before 100.*\n +warning +Limits +It throttled 1 of/);
    expect(output).not.toContain('other');
  });

  it('exits 1 for an endpoint on another network, too few for the quorum, or a chain that is not configured', async () => {
    const [node, other] = [await tronNode(), await tronNode()];
    other.model.blocks[0]!.id = '0'.repeat(64);
    const chain = (second: string, quorum: number) =>
      node.chain({ traces: false, quorum, rpc: [node.url, second] });
    const chains = { mixed: chain(other.url, 1), few: chain('http://127.0.0.1:1', 2) };
    expect(await check(chains)).toMatchObject({
      code: 1,
      output: expect.stringMatching(
        /mixed cannot be read: endpoint 2 is on another[^]*few cannot be read: its quorum is 2/,
      ),
    });
    expect(await check(chains, 'typo')).toEqual({
      code: 1,
      output: 'There is no chain typo. These are configured: mixed, few.\n',
    });
  });

  it('fails a public network whose head is old, and a node that is slower than its chain', async () => {
    const [stale, slow] = [await tronNode(), await tronNode(8)];
    stale.model.blocks[0]!.id = TRON_PRESETS['tron-nile']!.network;
    for (const block of stale.model.blocks) block.timeMs = Math.max(0, block.timeMs - 30 * 86_400_000);
    const startMs = Date.now() - 10_000;
    for (const block of slow.model.blocks) block.timeMs = startMs + 1000 * block.height;
    slow.onRequest = ({ body }) => (body.includes('"startNum":0') ? sleep(7500, undefined) : undefined);
    const { code, output } = await check({
      stale: stale.chain({ traces: false }),
      slow: slow.chain({ traces: false }),
    });
    expect(code).toBe(1);
    expect(output).toMatch(
      /FAILED +Head .* is 72\d h old[^]*stale cannot be read[^]*FAILED +Speed .*\nslow cannot be read/,
    );
  });

  it('warns of a mint that can take funds back, as the start of the service does', async () => {
    const vm = new VmChain();
    const { address } = await vm.mint(await vm.wallet(SOL), 0);
    vm.mine();
    const chains = {
      sol: (await started(new VmNode(vm).listen())).chain({
        assets: { T: { contract: address, decimals: 6 } },
      }),
    };
    expect(await check(chains)).toMatchObject({
      code: 0,
      output: expect.stringMatching(/warning +T +T has a permanent delegate/),
    });
    const warn = jest.spyOn(Logger.prototype, 'warn');
    await Service.start({ chains });
    await until(() =>
      warn.mock.calls.some(([text]) => String(text).includes('sol: T has a permanent delegate')),
    );
  });
});
