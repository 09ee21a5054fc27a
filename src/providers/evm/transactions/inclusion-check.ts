import { z } from 'zod';
import type { Call } from '../../call';
import type { Inclusion, Sender } from '../../transactions/transaction-reader';
import type { RpcRequest } from '../../transport/json-rpc';
import { blockRequest, type EvmNode } from '../node/evm-node';
import { receiptRequest } from '../node/receipts';
import { throwIfOutage } from '../node/unreadable';
import { blockSchema, outlineSchema, quantity, type Receipt, receiptSchema, toQuantity } from '../node/wire';
import { authorizerIn, isSentBy, listsAuthorization } from './authorizations';
import { countRequest } from './nonce-search';
import { type CallingTransaction, parseTransaction } from './request';

export interface MinedTransaction {
  transaction: CallingTransaction;
  receipt: Receipt;
  /** The receipt with the fields that only some chains and nodes have. */
  rawReceipt: unknown;
}

/** Null if the node has the block, and cannot show the transaction. */
export type Checked = MinedTransaction | 'denied' | 'behind' | null;

const list = z.array(z.unknown()).catch([]);
const fullBlock = z.object({ transactions: list }).catch({ transactions: [] });

const HEIGHT: RpcRequest = { method: 'eth_blockNumber', params: [] };
const transactionRequest = (txHash: string): RpcRequest => ({
  method: 'eth_getTransactionByHash',
  params: [txHash],
});
const blockAt = (height: number): RpcRequest => blockRequest(toQuantity(height));

/** Checks that one node has each transaction in the reported block. Takes one batch, unless the node's index lacks some. */
export class InclusionCheck {
  private readonly answers = new Map<string, unknown>();

  constructor(
    private readonly node: EvmNode,
    private readonly call: Call,
  ) {}

  async run(inclusions: Inclusion[]): Promise<Checked[]> {
    const hashes = inclusions.flatMap(({ txHash, replaces }) =>
      replaces ? [txHash, replaces.txHash] : txHash,
    );
    await this.fetch([
      ...inclusions.map(({ blockHeight }) => blockAt(blockHeight)),
      ...hashes.flatMap((txHash) => [receiptRequest(txHash), transactionRequest(txHash)]),
    ]);
    const results: Checked[] = [];
    for (const inclusion of inclusions) results.push(await this.check(inclusion));
    return results;
  }

  private async check(inclusion: Inclusion): Promise<Checked> {
    const { txHash, blockHeight, blockHash, replaces } = inclusion;
    const block = outlineSchema.safeParse(await this.ask(blockAt(blockHeight))).data;
    if (block?.number !== blockHeight)
      return (quantity.safeParse(await this.ask(HEIGHT)).data ?? 0) < blockHeight ? 'behind' : null;
    if (block.hash !== blockHash || (replaces && (await this.contradictsReplacement(replaces))))
      return 'denied';

    const isIt = (raw: unknown): boolean => {
      const receipt = receiptSchema.safeParse(raw).data;
      return receipt?.transactionHash === txHash && receipt.blockHash === blockHash;
    };
    // Nodes keep blocks and their receipts for longer than their index of transactions.
    let rawReceipt = await this.ask(receiptRequest(txHash));
    if (!isIt(rawReceipt)) {
      if (!block.transactions.includes(txHash)) return 'denied';
      rawReceipt = list
        .parse(await this.ask({ method: 'eth_getBlockReceipts', params: [blockHash] }))
        .find(isIt);
    }
    const receipt = receiptSchema.safeParse(rawReceipt).data;
    const transaction = receipt && (await this.transactionIn(inclusion));
    if (!receipt || !transaction) return null;
    if (replaces && !isSentBy(transaction, replaces)) {
      if (!(await listsAuthorization(transaction, replaces))) return 'denied';
      if ((await this.authorizerAt(blockHeight, replaces)) !== txHash) return null;
    }
    return { transaction, receipt, rawReceipt };
  }

  private async authorizerAt(height: number, sender: Sender): Promise<string | undefined> {
    const block = blockSchema.safeParse(await this.ask(blockRequest(toQuantity(height), true))).data;
    const countAt = async (each: number): Promise<number | undefined> =>
      quantity.safeParse(await this.ask(countRequest(sender.from, each))).data;
    return block && (await authorizerIn(block, sender, countAt))?.hash;
  }

  /** Whether the node has the transaction that is said to be replaced as mined, or with another sender or nonce. */
  private async contradictsReplacement({
    txHash,
    from,
    nonce,
  }: NonNullable<Inclusion['replaces']>): Promise<boolean> {
    if (receiptSchema.safeParse(await this.ask(receiptRequest(txHash))).success) return true;
    const original = parseTransaction(await this.ask(transactionRequest(txHash)), txHash);
    return original !== undefined && (original.from !== from || original.nonce !== nonce);
  }

  private async transactionIn({ txHash, blockHash }: Inclusion): Promise<CallingTransaction | undefined> {
    const indexed = parseTransaction(await this.ask(transactionRequest(txHash)), txHash);
    if (indexed) return indexed;
    const { transactions } = fullBlock.parse(
      await this.ask({ method: 'eth_getBlockByHash', params: [blockHash, true] }),
    );
    return transactions.map((each) => parseTransaction(each, txHash)).find(Boolean);
  }

  private async ask(request: RpcRequest): Promise<unknown> {
    await this.fetch([request]);
    return this.answers.get(JSON.stringify(request));
  }

  /** Makes each call once. */
  private async fetch(requests: RpcRequest[]): Promise<void> {
    const byKey = new Map(requests.map((request) => [JSON.stringify(request), request]));
    const wanted = [...byKey].filter(([key]) => !this.answers.has(key));
    const answers = await this.node.rpc.callEach(
      wanted.map(([, request]) => request),
      this.call,
    );
    for (const [index, [key]] of wanted.entries()) {
      throwIfOutage(answers[index]);
      this.answers.set(key, answers[index]);
    }
  }
}
