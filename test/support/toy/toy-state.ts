import { type Asset, InvalidInputError } from '../../../src/domain';
import type {
  BalanceReader,
  Call,
  Inclusion,
  InclusionAnswer,
  Inspection,
  LookUpResult,
  SignedTransaction,
  TransactionQuery,
} from '../../../src/providers';
import { paymentMade } from '../../../src/providers/transactions/execution';
import { PooledTransactionReader } from '../../../src/providers/transactions/pooled-reader';
import type { EndpointPool } from '../../../src/providers/transport/pool/endpoint-pool';
import { entriesIn, type ToyBlock, type ToyClient } from './toy-client';

function find(blocks: ToyBlock[], txHash: string, assets: Asset[]) {
  const block = blocks.find(({ transactions }) => transactions.some(({ id }) => id === txHash));
  if (!block) return undefined;
  const entries = entriesIn(block, assets).filter((entry) => entry.txHash === txHash);
  return { blockHeight: block.height, blockHash: block.hash, entries };
}

export async function inspectOnToy(
  client: ToyClient,
  txHash: string,
  assets: Asset[],
  call: Call,
): Promise<Inspection> {
  const found = find(await client.allBlocks(call), txHash, assets);
  return found ? { ...found, txHash, state: 'MINED', ignored: [], caveat: null } : { state: 'UNKNOWN' };
}

export class ToyTransactions extends PooledTransactionReader<ToyClient> {
  readonly hasNonces = false;

  constructor(
    pool: EndpointPool<ToyClient>,
    private readonly finalDepth: number,
  ) {
    super(pool);
  }

  /** A signed toy transaction is its id and a signature, such as `TX7 by alice`. */
  readSigned(raw: string): Promise<SignedTransaction> {
    const [, txHash] = /^(TX\d+) by \w+$/.exec(raw) ?? [];
    if (!txHash)
      return Promise.reject(InvalidInputError.at('rawTransaction', 'must be an id and a signature'));
    const request = { payment: null, isRelayed: false };
    return Promise.resolve({ txHash, from: null, nonce: null, request, payments: null });
  }

  protected async lookUpOn(
    client: ToyClient,
    queries: TransactionQuery[],
    call: Call,
  ): Promise<LookUpResult[]> {
    const [head, blocks] = [await client.ping(call), await client.allBlocks(call)];
    return queries.map(({ txHash }) => {
      const found = find(blocks, txHash, []);
      if (!found) return { kind: 'absent', sent: null };
      const { blockHeight, blockHash } = found;
      return {
        kind: 'mined',
        blockHeight,
        blockHash,
        final: blockHeight <= head - this.finalDepth,
        sent: null,
      };
    });
  }

  protected async examineOn(
    client: ToyClient,
    inclusions: Inclusion[],
    assets: Asset[],
    call: Call,
  ): Promise<InclusionAnswer[]> {
    const blocks = await client.allBlocks(call);
    return inclusions.map(({ txHash, blockHash, blockHeight }) => {
      const found = find(blocks, txHash, assets);
      if (found?.blockHeight !== blockHeight || found.blockHash !== blockHash) return { kind: 'denied' };
      const execution = {
        from: null,
        nonce: null,
        request: { payment: null, isRelayed: false },
        failure: null,
        mayRunAgain: false,
        isCancellation: false,
        payments: found.entries
          .filter(({ direction }) => direction === 'INBOUND')
          .map(({ asset, address, amount }) => paymentMade(asset, { from: null, to: address, amount })),
        completeAssets: assets.map(({ symbol }) => symbol),
        otherPayees: [],
      };
      return { kind: 'executed', basic: execution, full: execution, fee: null, reason: null };
    });
  }
}

export function toyBalances(pool: EndpointPool<ToyClient>): BalanceReader {
  return {
    read: async (queries, _block, call) => {
      const blocks = await pool.use(call, (client) => client.allBlocks(call));
      const { height, timeMs } = blocks.at(-1)!;
      return queries.map(({ address, asset }) => {
        const amount = blocks
          .flatMap((block) => entriesIn(block, [asset]))
          .filter((entry) => entry.address === address)
          .reduce((sum, { direction, amount }) => sum + (direction === 'INBOUND' ? amount : -amount), 0n);
        return { amount, height, timeMs };
      });
    },
  };
}
