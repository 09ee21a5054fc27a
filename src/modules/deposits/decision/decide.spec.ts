import { type AccountRole, groupBy } from '../../../domain';
import type { Origin } from '../../ledger';
import { withdrawalsByHash } from './carried-withdrawals';
import { decide } from './decide';
import { OurTransaction } from './our-transaction';
import type { Facts, KnownWithdrawal, OurMovement } from './verdict';

const [COIN, TOKEN, OTHER_TOKEN] = [1, 2, 3];
/** W and W2 are one customer's, and V another's. `shared` has memos, of which only `7` is registered, as W's. */
const ACCOUNTS: Record<string, string> = {
  W: 'w',
  W2: 'w',
  V: 'v',
  hot: 'hot',
  hot2: 'hot',
  cold: 'cold',
  shared: 'hot',
  gas: 'gas',
};
const ROLES: Record<string, AccountRole> = { hot: 'HOUSE', cold: 'HOUSE', gas: 'GAS' };

type Family = 'evm' | 'tron' | 'solana' | 'stellar' | 'bitcoin' | 'reported';

function factsOn(family: Family): Facts {
  return {
    accountOf: (address) => ACCOUNTS[address],
    roleOf: (accountId) => ROLES[accountId] ?? 'CUSTOMER',
    knowsFeeAssets: true,
    mayPayFeesWith: ({ assetId, address, addressId }) =>
      assetId === COIN && family !== 'bitcoin' && addressId === address,
    lacksMemo: ({ addressId }) => addressId === 'shared',
    hasInputs: family === 'bitcoin',
  };
}

function side(
  direction: OurMovement['direction'],
  address: string,
  amount: number,
  counterparty: string | null,
  assetId: number,
  more: Partial<OurMovement> = {},
): OurMovement {
  const place = { txHash: 'h', blockHeight: 1, blockHash: null, eventIndex: 0 };
  const owner = { accountId: ACCOUNTS[address]!, addressId: address, address };
  return {
    ...place,
    ...owner,
    direction,
    assetId,
    amount: String(amount),
    counterparty,
    memo: null,
    initiator: null,
    origin: null,
    ...more,
  };
}

/** Our sides of a payment. */
function pay(
  from: string | null,
  to: string,
  amount: number,
  assetId = TOKEN,
  more: Partial<OurMovement> = {},
): OurMovement[] {
  if (from === to) return [side('SELF', to, amount, to, assetId)];
  return [
    ...(from !== null && ACCOUNTS[from] ? [side('OUTBOUND', from, amount, to, assetId)] : []),
    ...(ACCOUNTS[to] ? [side('INBOUND', to, amount, from, assetId, more)] : []),
  ];
}

/** Sides with no counterparty, as where several pay or are paid at once. */
const spends = (address: string, amount: number, assetId = COIN) => [
  side('OUTBOUND', address, amount, null, assetId),
];
const gets = (address: string, amount: number, origin: Origin | null, assetId = COIN) => [
  side('INBOUND', address, amount, null, assetId, { origin }),
];
const WITH_MEMO = { accountId: 'w', addressId: 'shared 7', memo: { type: 'id', value: '7' } } as const;

function owed(to: string, amount: number, assetId = TOKEN, memo: string | null = null): KnownWithdrawal {
  return { id: `${to} ${amount}`, to, assetId, rawAmount: String(amount), memo };
}

interface Case {
  moved: OurMovement[][];
  by?: string;
  withdrawals?: KnownWithdrawal[];
}

function verdictsOf(family: Family, { moved, by, withdrawals = [] }: Case) {
  const movements = moved.flat().map((each, eventIndex) => ({ ...each, eventIndex, initiator: by ?? null }));
  const transaction = new OurTransaction(movements, withdrawals, factsOn(family));
  return movements.map((movement) => ({ movement, ...decide(movement, transaction) }));
}

/** What became of each arrival at a customer's or a shared address. */
function outcomesOf(family: Family, transaction: Case): string {
  return verdictsOf(family, transaction)
    .filter(
      ({ movement }) =>
        movement.direction !== 'OUTBOUND' && (!ROLES[movement.accountId] || movement.address === 'shared'),
    )
    .map(({ purpose, payment }) => (payment ? (payment.doubt ?? `credit ${payment.rawAmount}`) : purpose))
    .join(', ');
}

const ACCOUNT_BASED: Family[] = ['evm', 'tron', 'solana', 'stellar'];
const WITH_SENDER: Family[] = ['evm', 'tron', 'solana', 'reported'];
const WITH_CONTRACTS: Family[] = ['evm', 'tron', 'stellar'];
const ALL: Family[] = [...ACCOUNT_BASED, 'bitcoin', 'reported'];

const CASES: [name: string, families: Family[], transaction: Case, outcomes: string][] = [
  // A known withdrawal
  [
    'the coin from the hot wallet, as a known withdrawal',
    ALL,
    { moved: [pay('hot', 'W', 2, COIN)], by: 'hot', withdrawals: [owed('W', 2, COIN)] },
    'credit 2',
  ],
  [
    'a known withdrawal of another amount',
    ACCOUNT_BASED,
    { moved: [pay('hot', 'W', 2, COIN)], withdrawals: [owed('W', 3, COIN)] },
    'MAYBE_GAS',
  ],
  [
    'a known withdrawal of another asset',
    ACCOUNT_BASED,
    { moved: [pay('hot', 'W', 2, COIN)], withdrawals: [owed('W', 2)] },
    'MAYBE_GAS',
  ],
  [
    'two equal payments for one known withdrawal',
    ['evm'],
    { moved: [pay('hot', 'W', 2, COIN), pay('hot', 'W', 2, COIN)], withdrawals: [owed('W', 2, COIN)] },
    'credit 2, MAYBE_GAS',
  ],
  [
    'two known withdrawals in one payment',
    ['solana', 'bitcoin'],
    { moved: [pay('V', 'W', 5, COIN)], withdrawals: [owed('W', 2, COIN), owed('W', 3, COIN)] },
    'credit 5',
  ],
  [
    'a known withdrawal in two payments',
    ['evm'],
    { moved: [pay('V', 'W', 2), pay('V', 'W', 3)], withdrawals: [owed('W', 5)] },
    'credit 2, credit 3',
  ],
  [
    "a known withdrawal from the customer's own coins, beside change",
    ['bitcoin'],
    { moved: [pay('W', 'W', 14, COIN), pay('W', 'W', 5, COIN)], withdrawals: [owed('W', 5, COIN)] },
    'INTERNAL, credit 5',
  ],
  [
    "a known withdrawal that the customer's own coins partly fund",
    ['bitcoin'],
    {
      moved: [spends('hot', 2), gets('W', 2, { payers: ['W', 'hot'] }), pay('W', 'W', 3, COIN)],
      withdrawals: [owed('W', 5, COIN)],
    },
    'credit 5, DEPOSIT',
  ],
  [
    'a known withdrawal that another transaction has paid, beside one that it has not',
    [...ACCOUNT_BASED, 'bitcoin'],
    {
      moved: [pay('hot', 'W', 2), pay('hot', 'W', 3), pay('hot', 'V', 2)],
      withdrawals: [{ ...owed('W', 2), isRepeat: true }, owed('W', 3)],
    },
    'OWN_FUNDS, credit 3, credit 2',
  ],
  [
    'a known withdrawal to a memo',
    ['stellar'],
    { moved: [pay('V', 'shared', 5, TOKEN, WITH_MEMO)], withdrawals: [owed('shared', 5, TOKEN, '7')] },
    'credit 5',
  ],
  [
    'a known withdrawal to another memo',
    ['stellar'],
    { moved: [pay('V', 'shared', 5, TOKEN, WITH_MEMO)], withdrawals: [owed('shared', 5, TOKEN, '8')] },
    'OWN_FUNDS',
  ],

  // Change and rent
  [
    'a payment to itself',
    ['evm', 'tron', 'stellar', 'bitcoin', 'reported'],
    { moved: [pay('W', 'W', 5, COIN)], by: 'W' },
    'INTERNAL',
  ],
  [
    'the rent of its own token account',
    ['solana'],
    { moved: [gets('W', 2, { isRent: true })], by: 'W' },
    'INTERNAL',
  ],
  [
    'more than the rent of its own token account',
    ['solana'],
    { moved: [gets('W', 200, { cosigners: ['payer'] })], by: 'W' },
    'OWN_FUNDS',
  ],

  // The customer took part
  ['a stake that returns', WITH_SENDER, { moved: [pay('stake', 'W', 9, COIN)], by: 'W' }, 'OWN_FUNDS'],
  [
    'a payment that the customer signed too',
    ['solana'],
    { moved: [pay('payer', 'W', 9, TOKEN, { origin: { cosigners: ['W2'] } })], by: 'payer' },
    'OWN_FUNDS',
  ],
  [
    'a swap that an outsider relays',
    [...ACCOUNT_BASED, 'reported'],
    { moved: [pay('W', 'pool', 5, OTHER_TOKEN), pay('pool', 'W', 9)], by: 'relayer' },
    'OWN_FUNDS',
  ],
  [
    'a swap of an asset that is not watched',
    ACCOUNT_BASED,
    {
      moved: [
        pay('pool', 'W', 9, TOKEN, {
          origin: { outflows: [{ address: 'W', assetId: OTHER_TOKEN, amount: '5', counterparty: 'pool' }] },
        }),
      ],
    },
    'OWN_FUNDS',
  ],
  ["a payment from the customer's second address", ALL, { moved: [pay('W2', 'W', 5)] }, 'OWN_FUNDS'],
  [
    'change at a second address',
    ['bitcoin'],
    { moved: [spends('W', 9), gets('W2', 4, { payers: ['W', 'hot'] })] },
    'OWN_FUNDS',
  ],
  [
    'a deposit that a forwarder passes on to the house',
    WITH_CONTRACTS,
    { moved: [pay('payer', 'W', 5, COIN), pay('W', 'hot', 5, COIN)], by: 'payer' },
    'credit 5',
  ],
  [
    'a deposit that is passed on to an outsider',
    WITH_CONTRACTS,
    { moved: [pay('payer', 'W', 5), pay('W', 'payer', 5)] },
    'OWN_FUNDS',
  ],
  [
    'a payment beside another asset that goes to the house',
    WITH_CONTRACTS,
    { moved: [pay('pool', 'W', 5), pay('W', 'hot', 5, OTHER_TOKEN)] },
    'OWN_FUNDS',
  ],

  // Top-ups
  ['a top-up', ACCOUNT_BASED, { moved: [pay('gas', 'W', 1, COIN)], by: 'gas' }, 'GAS_TOP_UP'],
  [
    'top-ups through a contract, which returns the rest',
    WITH_CONTRACTS,
    {
      moved: [
        pay('gas', 'batch', 3, COIN),
        pay('batch', 'W', 1, COIN),
        pay('batch', 'V', 1, COIN),
        pay('batch', 'gas', 1, COIN),
      ],
    },
    'GAS_TOP_UP, GAS_TOP_UP',
  ],
  [
    'top-ups with no single payer',
    ['solana'],
    {
      moved: [spends('gas', 2), gets('W', 1, { payers: ['gas'] }), gets('V', 1, { payers: ['gas'] })],
      by: 'gas',
    },
    'GAS_TOP_UP, GAS_TOP_UP',
  ],
  [
    'more than the gas wallet sent to the contract',
    WITH_CONTRACTS,
    { moved: [pay('gas', 'batch', 1, COIN), pay('batch', 'W', 1, COIN), pay('batch', 'V', 1, COIN)] },
    'MAYBE_GAS, MAYBE_GAS',
  ],
  [
    'the same, where the other payment is not stored',
    ['evm'],
    { moved: [pay('gas', 'batch', 1, COIN), pay('batch', 'W', 1, COIN, { origin: { received: '2' } })] },
    'MAYBE_GAS',
  ],
  [
    'more than the gas wallet lost',
    ['solana'],
    { moved: [spends('gas', 1), gets('W', 500, { payers: ['gas'] })], by: 'gas' },
    'MAYBE_GAS',
  ],
  [
    'the coin from a contract that the house funded too',
    WITH_CONTRACTS,
    { moved: [pay('gas', 'batch', 1, COIN), pay('hot', 'batch', 1, COIN), pay('batch', 'W', 1, COIN)] },
    'MAYBE_GAS',
  ],
  [
    'the coin from a contract that the gas wallet only called',
    WITH_SENDER,
    { moved: [pay('batch', 'W', 1, COIN)], by: 'gas' },
    'MAYBE_GAS',
  ],
  ['the coin from the hot wallet', ACCOUNT_BASED, { moved: [pay('hot', 'W', 2, COIN)] }, 'MAYBE_GAS'],
  ['the coin from another customer', ACCOUNT_BASED, { moved: [pay('V', 'W', 2, COIN)] }, 'MAYBE_GAS'],

  // Other money of ours
  [
    'a token from the gas wallet',
    [...ACCOUNT_BASED, 'reported'],
    { moved: [pay('gas', 'W', 5)] },
    'OWN_FUNDS',
  ],
  [
    'a token from another customer',
    [...ACCOUNT_BASED, 'reported'],
    { moved: [pay('V', 'W', 5)] },
    'OWN_FUNDS',
  ],
  [
    'the same through a contract',
    WITH_CONTRACTS,
    { moved: [pay('V', 'router', 5), pay('router', 'W', 5)] },
    'OWN_FUNDS',
  ],
  [
    'a coin that pays no fees, from the gas wallet',
    ['bitcoin'],
    { moved: [pay('gas', 'W', 5, COIN)] },
    'OWN_FUNDS',
  ],
  [
    "the gas wallet's coin for a memo",
    ['stellar'],
    { moved: [pay('gas', 'shared', 5, COIN, WITH_MEMO)] },
    'OWN_FUNDS',
  ],
  [
    'a payjoin',
    ['bitcoin'],
    { moved: [spends('hot', 5), gets('W', 6, { payers: ['payer', 'hot'] })], by: 'hot' },
    'OWN_FUNDS',
  ],
  [
    'a payjoin with an input that has no address',
    ['bitcoin'],
    { moved: [gets('W', 6, { payers: ['hot', 'hot2', null] })], by: 'hot' },
    'OWN_FUNDS',
  ],
  [
    'inputs of which an earlier release kept only one of ours',
    ['bitcoin'],
    { moved: [gets('W', 6, null)], by: 'hot' },
    'OWN_FUNDS',
  ],

  // Credited
  ["an outsider's coin", ALL, { moved: [pay('payer', 'W', 5, COIN)], by: 'payer' }, 'credit 5'],
  ['a mint, or a report with no sender', ALL, { moved: [pay(null, 'W', 5, COIN)] }, 'credit 5'],
  [
    "an outsider's token that the gas wallet relays",
    WITH_SENDER,
    { moved: [pay('payer', 'W', 300)], by: 'gas' },
    'credit 300',
  ],
  [
    'a token from a house contract, sent by the gas wallet',
    WITH_SENDER,
    { moved: [pay('hot', 'W', 2500)], by: 'gas' },
    'credit 2500',
  ],
  [
    "the house's token through a contract",
    WITH_CONTRACTS,
    { moved: [pay('hot', 'batch', 9), pay('batch', 'W', 5)], by: 'hot' },
    'credit 5',
  ],
  [
    "inputs that are all the house's",
    ['bitcoin'],
    { moved: [spends('hot', 3), spends('cold', 3), gets('W', 6, { payers: ['hot', 'cold'] })], by: 'hot' },
    'credit 6',
  ],
  [
    "the house's coin for a memo",
    ['stellar'],
    { moved: [pay('hot', 'shared', 5, COIN, WITH_MEMO)] },
    'credit 5',
  ],

  // A shared address
  [
    "an outsider's payment with no registered memo",
    ['stellar'],
    { moved: [pay('payer', 'shared', 5)] },
    'NO_CUSTOMER',
  ],
  [
    'a known withdrawal with no registered memo',
    ['stellar'],
    { moved: [pay('hot', 'shared', 5)], withdrawals: [owed('shared', 5)] },
    'NO_CUSTOMER',
  ],
  ['a refill of the shared address', ['stellar'], { moved: [pay('cold', 'shared', 5)] }, 'INTERNAL'],
  [
    "the shared address's own swap",
    ['stellar'],
    { moved: [pay('shared', 'pool', 5, COIN), pay('pool', 'shared', 5)] },
    'OTHER',
  ],
];

describe("money that arrives at a customer's address", () => {
  it.each(CASES)('%s', (_name, families, transaction, outcomes) => {
    expect(families.map((family) => [family, outcomesOf(family, transaction)])).toEqual(
      families.map((family) => [family, outcomes]),
    );
  });

  it('names every address that paid', () => {
    const [verdict] = verdictsOf('bitcoin', { moved: [gets('W', 6, { payers: ['one', 'two', null] })] });
    expect(verdict!.payment).toMatchObject({ senders: ['one', 'two'], doubt: null });
  });
});

describe('a withdrawal that several transactions carry', () => {
  const HEIGHTS = { skipping: 1, rival: 1, early: 2, late: 3 };

  it.each<[string, string[], string | undefined, string]>([
    ['counts in its earliest block', ['early', 'late'], undefined, 'early'],
    ['in whichever order they are listed', ['late', 'early'], undefined, 'early'],
    ['but not where its payee got nothing', ['skipping', 'late'], undefined, 'late'],
    ['nor where its payee got only another payment', ['rival', 'late'], undefined, 'late'],
    ['and stays where it is credited', ['early', 'late'], 'late', 'late'],
  ])('%s', (_name, hashes, creditedIn, counted) => {
    const carried = hashes.map((txHash) => ({ ...owed('W', 2), id: 'w', txHash }));
    const movements = Object.entries(HEIGHTS).flatMap(([txHash, blockHeight]) =>
      pay(null, txHash === 'skipping' ? 'V' : 'W', txHash === 'rival' ? 3 : 2, TOKEN, {
        txHash,
        blockHeight,
      }),
    );
    const known = withdrawalsByHash(
      carried,
      new Map(creditedIn ? [['w', { id: 't', txHash: creditedIn }]] : []),
      groupBy(movements, ({ txHash }) => txHash),
    );
    expect(hashes.filter((txHash) => !known.get(txHash)![0]!.isRepeat)).toEqual([counted]);
  });
});

describe('the purposes of all sides of a transaction', () => {
  it.each<[string, Family, Case, string]>([
    ['a sweep to a cold wallet', 'evm', { moved: [pay('W', 'cold', 5)] }, 'SWEEP SWEEP'],
    [
      'a sweep through a contract',
      'evm',
      { moved: [pay('W', 'batch', 5), pay('batch', 'hot', 5)] },
      'SWEEP SWEEP',
    ],
    [
      'a sweep to two wallets',
      'bitcoin',
      {
        moved: [
          spends('W', 5),
          spends('V', 4),
          gets('hot', 2, { payers: ['W', 'V'] }),
          gets('cold', 7, { payers: ['W', 'V'] }),
        ],
      },
      'SWEEP SWEEP SWEEP SWEEP',
    ],
    ['a rebalance', 'evm', { moved: [pay('hot', 'cold', 5)] }, 'INTERNAL INTERNAL'],
    ['a refill of the gas wallet', 'evm', { moved: [pay('hot', 'gas', 5, COIN)] }, 'INTERNAL INTERNAL'],
    ['a withdrawal', 'evm', { moved: [pay('hot', 'payee', 5)] }, 'WITHDRAWAL'],
    ['a withdrawal to a customer', 'evm', { moved: [pay('hot', 'W', 5)] }, 'WITHDRAWAL DEPOSIT'],
    [
      'a withdrawal with change at a second address',
      'bitcoin',
      { moved: [spends('hot', 9), [side('INBOUND', 'hot2', 4, 'hot', COIN)]] },
      'WITHDRAWAL INTERNAL',
    ],
    [
      "a known withdrawal from a customer's coins",
      'bitcoin',
      { moved: [spends('W', 9)], withdrawals: [owed('payee', 9, COIN)] },
      'WITHDRAWAL',
    ],
    ['what may be a top-up by the hot wallet', 'evm', { moved: [pay('hot', 'W', 1, COIN)] }, 'OTHER DEPOSIT'],
    ['a top-up', 'evm', { moved: [pay('gas', 'W', 1, COIN)] }, 'GAS_TOP_UP GAS_TOP_UP'],
    [
      'a top-up through a contract',
      'evm',
      { moved: [pay('gas', 'batch', 1, COIN), pay('batch', 'W', 1, COIN)] },
      'GAS_TOP_UP GAS_TOP_UP',
    ],
    ["a customer's address that pays an outsider", 'evm', { moved: [pay('W', 'payee', 5)] }, 'OTHER'],
    ["an outsider's payment to the house", 'evm', { moved: [pay('payer', 'hot', 5)] }, 'OTHER'],
  ])('%s', (_name, family, transaction, purposes) => {
    expect(
      verdictsOf(family, transaction)
        .map(({ purpose }) => purpose)
        .join(' '),
    ).toBe(purposes);
  });
});
