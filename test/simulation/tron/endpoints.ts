import { hash } from 'node:crypto';
import { hexOf } from '../../../src/providers/tron/tron-spelling';
import type { Reply } from '../../../tools/devkit/http-server';
import { type TronBlock, TronChain, type TronTransaction } from '../../support/tron/tron-chain';
import { TronNode } from '../../support/tron/tron-node';
import type { BadHabits } from '../common/bad-habits';
import type { Forgery, Liar } from '../common/liar';
import type { Endpoints, Truth } from '../common/model';
import type { TrueBlock } from '../common/account-truth';
import { FIRST_BLOCKS, type TronTraffic } from './traffic';
import { CUSTOMERS, REGISTERED, STRANGERS } from './transactions';

const ASKS_FOR_BALANCE = /getaccount|triggerconstantcontract/;
const BUSY = { body: { Error: 'class java.lang.IllegalAccessException : lack of computing resources' } };

type ShownBlocks = () => TronBlock[];

export function tronEndpoints(traffic: TronTraffic, truth: Truth<TrueBlock>): Endpoints<TronNode> {
  const { model } = traffic;
  /** A node with a chain of its own, so that its solidified block lags and lies along with its head. */
  const nodeShowing = (shown: ShownBlocks, failure: () => Reply | undefined = () => undefined) => {
    const own = Object.assign(new TronChain(), { solidDepth: model.solidDepth, blocks: model.blocks });
    const node = new TronNode(own);
    node.onRequest = ({ url }) => {
      own.blocks = shown();
      // Balances are compared only at rest, when every transaction is in a solidified block.
      for (const address of ASKS_FOR_BALANCE.test(url.pathname) ? REGISTERED : []) {
        node.balances.set(hexOf(address), truth.balanceOf(address, 'TRX'));
        node.balances.set(`USDT ${hexOf(address)}`, truth.balanceOf(address, 'USDT'));
      }
      return failure();
    };
    return node;
  };

  return {
    sound: () => nodeShowing(() => model.blocks),
    faulty(habits) {
      const node: TronNode = nodeShowing(
        () => habits.backend(model.blocks, traffic.deadForks),
        () => {
          node.oldestKept = habits.has('pruning', 0.4) ? FIRST_BLOCKS / 2 : 0;
          return habits.strikes('throttle in an answer', 0.01) ? BUSY : habits.failure();
        },
      );
      withholdReceipts(node, habits);
      return node;
    },
    lying: (liar) => nodeShowing(() => falseChain(traffic, liar)),
    settings: (node, more) => node.chain({ tracedTransaction: traffic.traced.id, ...more }),
  };
}

function withholdReceipts(node: TronNode, habits: BadHabits): void {
  node.onCall = ({ path, body }, honest) => {
    if (body.startNum < node.oldestKept) habits.count('pruned block');
    if (!path.endsWith('gettransactioninfobyblocknum')) return honest;
    if (body.num < FIRST_BLOCKS && habits.has('snapshot', 0.3)) {
      habits.count('no receipts before the snapshot');
      return {};
    }
    if (!habits.strikes('absent receipts', 0.03)) return honest;
    return habits.random.pick([{}, [], honest.slice(1)]);
  };
}

function falseChain({ model, solidHeight }: TronTraffic, liar: Liar): TronBlock[] {
  return model.blocks.map((block) => {
    const place = { height: block.height, hash: block.id, isReadAgain: block.height > solidHeight };
    return { ...block, transactions: liar.retell(place, block.transactions, FORGERY) };
  });
}

const FORGERY: Forgery<TronTransaction> = {
  idOf: ({ id }) => id,
  invented(random) {
    const more = { id: hash('sha256', `invention ${random.next()}`), expiration: 1 };
    return new TronChain()[random.pick(['trx', 'usdt'] as const)](
      STRANGERS[0]!,
      random.pick(CUSTOMERS),
      666n,
      more,
    );
  },
  altered: ({ value, logs, frames, ...rest }) => ({
    ...rest,
    value: typeof value.amount === 'bigint' ? { ...value, amount: value.amount + 1n } : value,
    logs: logs.map((log: any) => ({
      ...log,
      data: (BigInt(`0x${log.data}`) + 1n).toString(16).padStart(64, '0'),
    })),
    frames: frames.map((each) => ({ ...each, callValueInfo: [{ callValue: 666n }] })),
  }),
  hidden(transaction) {
    if (transaction.type === 'TriggerSmartContract')
      return [{ ...transaction, result: 'REVERT', logs: [], frames: [] }];
    const isOurs = REGISTERED.some((address) => hexOf(address) === transaction.value.owner_address);
    return isOurs ? [transaction] : [];
  },
};
