import { started } from '../../support/cleanup';
import { testCases, watchAs } from '../../support/deposits';
import { Service } from '../../support/service';
import { signOnTron } from '../../support/tron/signing';
import {
  frame,
  transferLog,
  tronAddress,
  TronChain,
  type TronTransaction,
} from '../../support/tron/tron-chain';
import { TronNode } from '../../support/tron/tron-node';
import { offer, owe } from '../../support/withdrawals';

const [ANN, BOB, HOT, COLD, GAS, PAYER, CONTRACT] = [
  'ann',
  'bob',
  'hot',
  'cold',
  'gas',
  'payer',
  'contract',
].map(tronAddress);
const UNIT = 1_000_000n;

const chain = new TronChain();
const waiting: TronTransaction[] = [];
let service: Service;

beforeAll(async () => {
  chain.mine(chain.call(PAYER, CONTRACT, { frames: [frame(CONTRACT, PAYER, 0n)] }));
  chain.mineEmpty(3);
  const node = await started(new TronNode(chain).listen());
  service = await Service.start({ chains: { tron: node.chain() } });
  await service.chainWhere('tron', { status: 'UP' });
  for (const [role, addresses] of Object.entries({ CUSTOMER: [ANN, BOB], HOUSE: [HOT, COLD], GAS: [GAS] }))
    for (const address of addresses) await watchAs(service, role, 'tron', address);
});

function send(transaction: TronTransaction): string {
  waiting.push(transaction);
  return transaction.id;
}

type Move = [from: string, to: string, amount: bigint];
const trx = (from: string, to: string, amount: bigint) => () => send(chain.trx(from, to, amount * UNIT));
const usdt = (from: string, to: string, amount: bigint) => () => send(chain.usdt(from, to, amount * UNIT));

/** A call that brings `value` TRX to the contract, and in which these coins and tokens move. */
function call(by: string, { value = 0n, coins = [] as Move[], tokens = [] as Move[] }) {
  const frames = coins.map(([from, to, amount]) => frame(from, to, amount * UNIT));
  const logs = tokens.map(([from, to, amount]) => transferLog(from, to, amount * UNIT));
  return () => send(chain.call(by, CONTRACT, { frames, logs }, { call_value: value * UNIT }));
}

async function withdrawal(): Promise<string> {
  const { raw, transaction } = await signOnTron(chain, chain.trx(HOT, ANN, 7n * UNIT));
  expect(await offer(service, 'tron', raw, [owe(ANN, 'TRX', '7')])).toMatchObject({ status: 201 });
  return send(transaction);
}

describe('money that arrives on Tron', () => {
  testCases(
    [
      ['a known withdrawal of the coin is credited', withdrawal, '7 TRX CREDITED'],
      ['a payment to itself is no deposit', usdt(ANN, ANN, 5n), '5 USDT INTERNAL'],
      ['a stake that returns waits', call(ANN, { coins: [[CONTRACT, ANN, 9n]] }), '9 TRX OWN_FUNDS'],
      [
        'a swap that an outsider relays waits',
        call(PAYER, { tokens: [[ANN, CONTRACT, 1n]], coins: [[CONTRACT, ANN, 4n]] }),
        '4 TRX OWN_FUNDS',
      ],
      [
        'a deposit that is passed on to the house is credited',
        call(PAYER, {
          tokens: [
            [PAYER, ANN, 5n],
            [ANN, HOT, 5n],
          ],
        }),
        '5 USDT CREDITED, 5 USDT SWEEP',
      ],
      ['a top-up is no deposit', trx(GAS, ANN, 30n), '30 TRX GAS_TOP_UP'],
      [
        'nor are top-ups through a contract that returns the rest',
        call(GAS, {
          value: 70n,
          coins: [
            [CONTRACT, ANN, 30n],
            [CONTRACT, BOB, 30n],
            [CONTRACT, GAS, 10n],
          ],
        }),
        '10 TRX INTERNAL, 30 TRX GAS_TOP_UP, 30 TRX GAS_TOP_UP',
      ],
      [
        'more than the gas wallet sent to the contract may be gas',
        call(GAS, { value: 1n, coins: [[CONTRACT, ANN, 30n]] }),
        '30 TRX MAYBE_GAS',
      ],
      [
        "a contract's coin that the gas wallet calls for may be gas",
        call(GAS, { coins: [[CONTRACT, ANN, 30n]] }),
        '30 TRX MAYBE_GAS',
      ],
      ["the house's coin may be gas", trx(HOT, ANN, 30n), '30 TRX MAYBE_GAS'],
      ["another customer's token waits", usdt(BOB, ANN, 5n), '5 USDT OWN_FUNDS'],
      ["the gas wallet's token waits", usdt(GAS, ANN, 5n), '5 USDT OWN_FUNDS'],
      [
        "the house's token that the gas wallet sends is credited",
        call(GAS, { tokens: [[HOT, ANN, 2500n]] }),
        '2500 USDT CREDITED',
      ],
      [
        "an outsider's token that the gas wallet relays is credited",
        call(GAS, { tokens: [[PAYER, ANN, 300n]] }),
        '300 USDT CREDITED',
      ],
      ["an outsider's coin is credited", trx(PAYER, ANN, 5n), '5 TRX CREDITED'],
      ['a sweep to a cold wallet is no deposit', usdt(ANN, COLD, 300n), '300 USDT SWEEP'],
      ['nor is rebalancing', usdt(HOT, COLD, 50_000n), '50000 USDT INTERNAL'],
    ],
    async () => {
      const { height } = chain.mine(...waiting);
      await service.chainWhere('tron', { scannedHeight: height });
      chain.mineEmpty(chain.solidDepth);
      await service.chainWhere('tron', { confirmedHeight: height });
      return service;
    },
  );
});
