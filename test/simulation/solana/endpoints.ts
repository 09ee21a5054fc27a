import { hash } from 'node:crypto';
import { base58 } from '@scure/base';
import { RpcError } from '../../support/rpc-server';
import { type RanTransaction, SOL } from '../../support/solana/vm-chain';
import { VmNode } from '../../support/solana/vm-node';
import type { BadHabits } from '../common/bad-habits';
import type { Forgery, Liar } from '../common/liar';
import type { Endpoints } from '../common/model';
import { FIRST_BLOCKS, type SolanaTraffic } from './traffic';
import { FEE } from './transactions';

const rpcError = (code: number, message: string) => ({ jsonrpc: '2.0', id: null, error: { code, message } });
const BATCH_REFUSALS = [
  { body: rpcError(-32600, 'Batch requests are not supported') },
  { status: 403, body: rpcError(-32403, 'Your plan has no batch requests') },
];

export function solanaEndpoints(traffic: SolanaTraffic): Endpoints<VmNode> {
  const { USDC, TAXED } = traffic.mints;
  const assets = {
    SOL: { native: true },
    USDC: { contract: USDC.address, decimals: USDC.decimals },
    TAXED: { contract: TAXED.address, decimals: TAXED.decimals },
  };
  return {
    sound: () => new VmNode(traffic.model),
    faulty: (habits) => faultyNode(traffic, habits),
    lying: (liar) => lyingNode(traffic, liar),
    settings: (node, more) => node.chain({ assets, ...more }),
  };
}

function faultyNode({ model }: SolanaTraffic, habits: BadHabits): VmNode {
  const node = new VmNode(model);
  const batchRefusal = habits.random.pick(BATCH_REFUSALS);
  node.mostSignatures = habits.random.pick([1000, 3]);
  node.onRequest = ({ body }) => {
    const backend = habits.backend(model.blocks);
    node.view = () => backend;
    node.oldestKept = habits.has('pruning', 0.4) ? FIRST_BLOCKS / 2 : 0;
    if (!body.startsWith('[') || !habits.has('no batches', 0.4)) return habits.failure();
    habits.count('refused batch');
    return batchRefusal;
  };
  node.onCall = async ({ method, params: [first] }, honest) => {
    if (habits.strikes('unhealthy', 0.02)) throw new RpcError(-32005, 'Node is behind by 42 slots');
    if (method === 'getBlock' && first < node.oldestKept) habits.count('pruned block');
    if (method === 'getBlock' && habits.strikes('block called skipped', 0.05))
      throw new RpcError(-32009, `Slot ${first} was skipped, or missing in long-term storage`);
    if (method === 'getTransaction' && habits.strikes('transaction not in the index', 0.1)) return null;
    const answer = await honest();
    if (method === 'getBlocks')
      return answer.filter((slot: number) => !habits.strikesBlock('unlisted block', 0.2, slot));
    if (method === 'getFirstAvailableBlock' && habits.strikes('oldest block too high', 0.6))
      return node.view().at(-2)!.slot;
    if (method === 'getBlock') for (const each of answer.transactions ?? []) dropFields(each, first, habits);
    if (method === 'getTransaction' && answer) dropFields(answer, answer.slot, habits);
    return answer;
  };
  return node;
}

function dropFields(transaction: any, slot: number, habits: BadHabits): void {
  if (habits.strikesBlock('absent token balances', 0.15, slot))
    Object.assign(transaction.meta, { preTokenBalances: null, postTokenBalances: null });
  if (habits.strikesBlock('absent outcome', 0.05, slot)) transaction.meta = null;
}

/** Each block is read once, so the node can hide only what the service has already seen. */
function lyingNode(traffic: SolanaTraffic, liar: Liar): VmNode {
  const node = new VmNode(traffic.model);
  const forgery = forgeryAmong(traffic.customers, traffic.parties.outsider.address);
  node.view = () =>
    traffic.model.blocks.map((block) => {
      const place = { height: block.slot, hash: null, isReadAgain: false };
      return { ...block, transactions: liar.retell(place, block.transactions, forgery) };
    });
  return node;
}

/** Every forged transaction still adds up. */
function forgeryAmong(customers: string[], outsider: string): Forgery<RanTransaction> {
  return {
    idOf: ({ signatures }) => signatures[0]!,
    invented: (random) => ({
      signatures: [base58.encode(hash('sha512', `invention ${random.next()}`, 'buffer'))],
      keys: [outsider, random.pick(customers)],
      version: 0,
      meta: {
        err: null,
        fee: FEE,
        preBalances: [SOL + FEE, 0n],
        postBalances: [0n, SOL],
        preTokenBalances: [],
        postTokenBalances: [],
      },
    }),
    altered(transaction) {
      const { keys, meta } = transaction;
      const postBalances: bigint[] = [...meta.postBalances];
      const payee = keys.findIndex((key, index) => index > 0 && customers.includes(key));
      if (payee > 0 && postBalances[0]! > 0n) {
        postBalances[0]!--;
        postBalances[payee]!++;
      }
      const postTokenBalances = meta.postTokenBalances.map((balance: any) => ({
        ...balance,
        uiTokenAmount: {
          ...balance.uiTokenAmount,
          amount: String(BigInt(balance.uiTokenAmount.amount) + 666n),
        },
      }));
      return { ...transaction, meta: { ...meta, postBalances, postTokenBalances } };
    },
    hidden: (transaction) =>
      transaction.keys[0] === outsider
        ? []
        : [{ ...transaction, meta: { ...transaction.meta, err: 'AccountInUse' } }],
  };
}
