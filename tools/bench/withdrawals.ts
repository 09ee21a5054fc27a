import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { generatePrivateKey, privateKeyToAccount } from 'viem/accounts';
import { getAddress } from 'viem/utils';
import { Anvil, ANVIL_CHAIN_ID, callData, randomAddress } from '../devkit/anvil';
import { until } from '../devkit/wait';
import { RpcProxy } from '../../test/support/rpc-server';
import { check, type Lab, median, type RunningService } from './lab';
import type { Measure } from './report';

const BATCHES = 100;
const IN_A_BATCH = 100;
const COUNTED_MS = 30_000;
const TIMED_REQUESTS = 15;

const wallet = privateKeyToAccount(generatePrivateKey());
let nonce = 0;

/** A signed call of a contract that pays this many new payees, with the request's other fields. */
async function batchOf(count: number, token: string) {
  const payees = Array.from({ length: count }, () => getAddress(randomAddress()));
  const data = callData(
    'Batch',
    'pay',
    token,
    payees,
    Array<bigint>(count).fill(1_000_000n),
  ) as `0x${string}`;
  const fees = { gas: 30_000_000n, maxFeePerGas: 1n, maxPriorityFeePerGas: 1n };
  const to = randomAddress() as `0x${string}`;
  const rawTransaction = await wallet.signTransaction({
    chainId: ANVIL_CHAIN_ID,
    nonce: nonce++,
    to,
    data,
    ...fees,
  });
  const withdrawals = payees.map((payee) => ({
    reference: randomBytes(12).toString('hex'),
    to: payee,
    asset: 'T',
    amount: '1',
  }));
  return { chainId: 'dev', rawTransaction, selfContained: true, withdrawals };
}

/** What pending withdrawals cost in calls, and how long a large batch takes to be accepted. No attempt is ever sent. */
export async function withdrawals(lab: Lab): Promise<Measure[]> {
  const anvil = await Anvil.start();
  const token = await anvil.deploy('Token', 6);
  const serve = async <T>(work: (service: RunningService, node: RpcProxy) => Promise<T>): Promise<T> => {
    const node = await new RpcProxy(anvil.url).listen();
    const assets = { T: { contract: token, decimals: 6 } };
    const dev = { provider: 'evm', rpc: [node.url], network: ANVIL_CHAIN_ID, finality: 1, assets };
    return lab
      .withNewService({ dev }, async (service) => {
        await until(async () => (await service.get('chains/dev')).status === 'UP', 60_000);
        return work(service, node);
      })
      .finally(() => node.stop());
  };

  const callsOf = (areAttempts: boolean) =>
    serve(async (service, node) => {
      const startedAt = performance.now();
      for (let each = 0; each < BATCHES; each++) {
        const batch = await batchOf(IN_A_BATCH, token);
        const byHash = {
          chainId: 'dev',
          txHash: `0x${randomBytes(32).toString('hex')}`,
          from: wallet.address,
          nonce,
        };
        await service.post('watched-transactions', areAttempts ? batch : byHash);
      }
      await sleep(startedAt + COUNTED_MS - performance.now());
      const calls = node.calls.length;
      check('whether each was looked up', calls > BATCHES, true);
      const pending = await service.all('withdrawals?status=PENDING');
      check('the pending withdrawals', pending.length, areAttempts ? BATCHES * IN_A_BATCH : 0);
      return calls;
    });
  const [ofWithdrawals, ofWatches] = [await callsOf(true), await callsOf(false)];

  const times = await serve(async (service) => {
    const measured = { 1: [] as number[], 1000: [] as number[] };
    for (let each = 0; each < TIMED_REQUESTS; each++) {
      for (const count of [1, 1000] as const) {
        const body = JSON.stringify(await batchOf(count, token));
        const startedAt = performance.now();
        await service.post('watched-transactions', body);
        measured[count].push(performance.now() - startedAt);
        // The look-up that the request has caused must not be timed with the next one.
        await sleep(100);
      }
    }
    return measured;
  });
  await anvil.stop();
  return [
    {
      name: 'Calls in the first 30 s of 10,000 pending withdrawals in 100 batches, against 100 watches by hash',
      unit: '',
      ours: ofWithdrawals,
      against: ofWatches,
      must: 1,
    },
    {
      name: 'Accepting a batch of 1,000 withdrawals, against one',
      unit: ' ms',
      ours: median(times[1000]),
      against: median(times[1]),
      must: 10,
    },
  ];
}
