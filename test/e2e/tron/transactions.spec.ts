import { hexOf } from '../../../src/providers/tron/tron-spelling';
import { connect } from '../../contract/families';
import { readPages } from '../../contract/reading';
import { cleanUpAfterSuite, started } from '../../support/cleanup';
import { frame, tronAddress, TronChain, type TronTransaction } from '../../support/tron/tron-chain';
import { TronNode } from '../../support/tron/tron-node';

const [W, X] = [tronAddress('customer'), tronAddress('stranger')];
const [TRX, TOKEN] = ['_', '1002000'].map((id) => Buffer.from(id).toString('hex'));
const [WITH_TRX, WITHOUT_TRX] = [1, 2];

const chain = new TronChain();
let connection: ReturnType<typeof connect>;

cleanUpAfterSuite();
beforeAll(async () => {
  chain.mine(chain.call(X, X, { frames: [frame(X, X, 0n)] }));
  const node = await started(new TronNode(chain).listen());
  node.exchanges.set(WITH_TRX, ['1002000', '_']).set(WITHOUT_TRX, ['1002000', '1002001']);
  connection = connect(node.chain());
});

/** What the transaction does to the balances of W. */
async function effectsOf(transaction: TronTransaction) {
  const { height } = chain.mine(transaction);
  const [page] = await readPages(connection, { from: height, to: height, address: W });
  const amountsOf = (all: { amount: bigint }[]) => all.map(({ amount }) => Number(amount));
  return { transfers: amountsOf(page!.entries), postings: amountsOf(page!.postings!) };
}

describe('a Tron transaction', () => {
  it.each<[string, TronTransaction]>([
    ['a plain transfer is marked as reverted', chain.trx(X, W, 5n, { result: 'REVERT' })],
    ['a plain transfer is marked as unknown', chain.trx(X, W, 5n, { result: 'UNKNOWN' })],
    ['its result is the unset one', chain.usdt(X, W, 5n, { receipt: { receipt: { result: 'DEFAULT' } } })],
    [
      "its receipt has the node's own word for success",
      chain.usdt(X, W, 5n, { receipt: { result: 'SUCESS' } }),
    ],
    [
      'it sends a value below zero along',
      chain.call(X, X, { frames: [frame(X, W, 5n)] }, { call_value: -1 }),
    ],
  ])('pays although %s', async (_name, transaction) => {
    expect(await effectsOf(transaction)).toEqual({ transfers: [5], postings: [] });
  });

  it.each<[string, object, object, number[]]>([
    ['FreezeBalance', { frozen_balance: 600, receiver_address: hexOf(X) }, {}, [-600]],
    ['UnfreezeBalance', {}, { unfreeze_amount: 600 }, [600]],
    ['FreezeBalanceV2', { frozen_balance: 600 }, {}, [-600]],
    ['UnfreezeBalanceV2', { unfreeze_balance: 600 }, {}, []],
    ['UnfreezeBalanceV2', { unfreeze_balance: 600 }, { withdraw_expire_amount: 50 }, [50]],
    ['WithdrawExpireUnfreeze', {}, { withdraw_expire_amount: 600 }, [600]],
    ['CancelAllUnfreezeV2', {}, { withdraw_expire_amount: 50 }, [50]],
    ['WithdrawBalance', {}, { withdraw_amount: 12 }, [12]],
    ['DelegateResource', { balance: 600, receiver_address: hexOf(X) }, {}, []],
    ['ParticipateAssetIssue', { amount: 7, to_address: hexOf(X) }, {}, [-7]],
    [
      'ExchangeCreate',
      { first_token_id: TRX, first_token_balance: 7, second_token_id: TOKEN, second_token_balance: 9 },
      {},
      [-7],
    ],
    [
      'ExchangeCreate',
      { first_token_id: TOKEN, first_token_balance: 7, second_token_id: TRX, second_token_balance: 9 },
      {},
      [-9],
    ],
    [
      'ExchangeInject',
      { exchange_id: WITH_TRX, token_id: TRX, quant: 7 },
      { exchange_inject_another_amount: 9 },
      [-7],
    ],
    [
      'ExchangeInject',
      { exchange_id: WITH_TRX, token_id: TOKEN, quant: 7 },
      { exchange_inject_another_amount: 9 },
      [-9],
    ],
    [
      'ExchangeWithdraw',
      { exchange_id: WITH_TRX, token_id: TRX, quant: 7 },
      { exchange_withdraw_another_amount: 9 },
      [7],
    ],
    [
      'ExchangeWithdraw',
      { exchange_id: WITH_TRX, token_id: TOKEN, quant: 7 },
      { exchange_withdraw_another_amount: 9 },
      [9],
    ],
    [
      'ExchangeTransaction',
      { exchange_id: WITH_TRX, token_id: TRX, quant: 7 },
      { exchange_received_amount: 9 },
      [-7],
    ],
    [
      'ExchangeTransaction',
      { exchange_id: WITH_TRX, token_id: TOKEN, quant: 7 },
      { exchange_received_amount: 9 },
      [9],
    ],
    [
      'ExchangeTransaction',
      { exchange_id: WITHOUT_TRX, token_id: TOKEN, quant: 7 },
      { exchange_received_amount: 9 },
      [],
    ],
  ])('of the type %s, with %j and %j, changes its sender by %j', async (type, value, receipt, postings) => {
    const transaction = chain.transaction(`${type}Contract`, W, value, { receipt });
    expect(await effectsOf(transaction)).toEqual({ transfers: [], postings });
  });

  it('that buys a TRC-10 token from its issuer raises the balance of the issuer, with no deposit', async () => {
    const purchase = chain.transaction('ParticipateAssetIssueContract', X, {
      amount: 7,
      to_address: hexOf(W),
    });
    expect(await effectsOf(purchase)).toEqual({ transfers: [], postings: [7] });
  });

  it.each<[string, number[]]>([
    ['freezeForEnergy', [-6]],
    ['unfreezeForBandwidth', [6]],
    ['freezeBalanceV2ForTronPower', [-6]],
    ['unfreezeBalanceV2ForEnergy', []],
    ['withdrawExpireUnfreeze', [6]],
    ['withdrawExpireUnfreezeWhileUnfreezing', [6]],
    ['withdrawExpireUnfreezeWhileCanceling', [6]],
    ['withdrawExpireUnfreezeWhileSuiciding', [6]],
    ['withdrawReward', [6]],
    ['delegateResourceOfEnergy', []],
  ])('whose contract does %s changes that contract by %j, and nobody else', async (note, postings) => {
    const frames = [
      frame(W, X, 6n, { note }),
      frame(W, X, 1n, { note, rejected: true }),
      frame(X, W, 2n, { note }),
    ];
    expect(await effectsOf(chain.call(X, W, { frames }))).toEqual({ transfers: [], postings });
  });

  it('whose contract stakes twice has one change, and none if it fails', async () => {
    const frames = [6n, 1n].map((amount) => frame(W, W, amount, { note: 'freezeBalanceV2ForEnergy' }));
    expect((await effectsOf(chain.call(X, W, { frames }))).postings).toEqual([-7]);
    expect((await effectsOf(chain.call(X, W, { frames, result: 'REVERT' }))).postings).toEqual([]);
  });
});
