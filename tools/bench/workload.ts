import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import { pipeline } from 'node:stream';
import { Anvil, ANVIL_CHAIN_ID, callData } from '../devkit/anvil';
import { until } from '../devkit/wait';
import type { RunningService } from './lab';
import { addressAt } from './provider/busy-chain';

export const BLOCKS = 2000;
export const WATCHED = 10_000;
const LOGS_IN_A_BLOCK = 50;

const BULK = 10_000;
const CALL_MARK = '"method"';

export interface Customers {
  count: number;
  chainId?: string;
  addressOf?: (index: number) => string;
  fromBlock?: number;
  /** The account of all the addresses. Without one, each gets an account of its own. */
  accountId?: string;
}

/** Gives the times of the first request and the last answer, and the catch-up that the last one named. */
export async function register(service: RunningService, customers: Customers) {
  const { count, chainId = 'bench', addressOf = (index) => addressAt('watched', index) } = customers;
  const { fromBlock, accountId } = customers;
  await until(async () => (await service.get(`chains/${chainId}`)).status === 'UP');
  const startedAt = Date.now();
  let runId: string | undefined;
  for (let start = 0; start < count; start += BULK) {
    const addresses = Array.from({ length: BULK }, (_, offset) => ({
      ...(accountId ? { accountId } : { externalRef: `customer-${start + offset}` }),
      chainId,
      address: addressOf(start + offset),
      fromBlock,
    }));
    [runId] = (await service.post('addresses/bulk', { addresses })).runIds;
  }
  return { startedAt, answeredAt: Date.now(), runId };
}

/** anvil with one token, and blocks of 50 Transfer logs, half of them to watched addresses and half to strangers. */
export class Workload {
  /** The block of the first logs. The token was deployed in the one before. */
  readonly firstBlock = 2;
  private blocks = 0;

  private constructor(
    readonly anvil: Anvil,
    readonly token: string,
  ) {}

  static async start(): Promise<Workload> {
    const anvil = await Anvil.start(
      '--slots-in-an-epoch',
      '2',
      '--prune-history',
      '--disable-block-gas-limit',
    );
    return new Workload(anvil, await anvil.deploy('Token', 6));
  }

  chains(rpc = this.anvil.url, more: object = {}): object {
    const assets = { T: { contract: this.token, decimals: 6 } };
    return {
      bench: {
        provider: 'evm',
        rpc: [rpc],
        network: ANVIL_CHAIN_ID,
        finality: 1,
        stallAfter: '1d',
        assets,
        ...more,
      },
    };
  }

  /** The nth log of all pays n base units. */
  async mineUpTo(blocks: number): Promise<void> {
    for (; this.blocks < blocks; this.blocks++) {
      const first = this.blocks * LOGS_IN_A_BLOCK;
      const recipients = Array.from({ length: LOGS_IN_A_BLOCK }, (_, offset) =>
        offset % 2 === 0
          ? addressAt('watched', (((first + offset) / 2) * 7919) % WATCHED)
          : addressAt('stranger', first + offset),
      );
      const sent = await this.anvil.submit({
        to: this.token,
        data: callData('Token', 'logPayments', recipients, BigInt(first + 1)),
      });
      while (!(await this.anvil.rpc<unknown>('eth_getTransactionReceipt', sent)));
    }
  }

  /** The count and the sum of the watched transfers in the first blocks: the odd numbers add up to a square. */
  static expected(blocks: number): [count: number, sum: number] {
    const count = (blocks * LOGS_IN_A_BLOCK) / 2;
    return [count, count ** 2];
  }
}

/**
 * Stands before the node for every contender alike, and counts calls. Each call in a batch counts. It passes on bytes
 * and parses no HTTP, since it shares the cores with what is measured.
 */
export class CallCounter {
  url = '';
  calls = 0;
  private readonly server = createServer({ noDelay: true }, (client) => {
    const node = connect({ host: '127.0.0.1', port: Number(new URL(this.upstream).port), noDelay: true });
    let tail = '';
    client.on('data', (bytes) => {
      const text = tail + bytes.toString('latin1');
      this.calls += text.split(CALL_MARK).length - 1;
      tail = text.slice(1 - CALL_MARK.length);
    });
    pipeline(client, node, client, () => node.destroy());
  });

  constructor(private readonly upstream: string) {}

  async listen(): Promise<this> {
    await once(this.server.listen(0, '127.0.0.1').unref(), 'listening');
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
    return this;
  }

  reset(): void {
    this.calls = 0;
  }
}
