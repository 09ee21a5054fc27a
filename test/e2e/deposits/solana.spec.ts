import { base58 } from '@scure/base';
import { getCreateAccountInstruction } from '@solana-program/system';
import { getCloseAccountInstruction } from '@solana-program/token-2022';
import { AccountRole, address, type Instruction } from '@solana/kit';
import { started } from '../../support/cleanup';
import { testCases, watchAs } from '../../support/deposits';
import { Service } from '../../support/service';
import { accountOf, type Mint, SOL, TOKEN, VmChain, type Wallet } from '../../support/solana/vm-chain';
import { VmNode } from '../../support/solana/vm-node';
import { offer, owe } from '../../support/withdrawals';

const UNIT = 1_000_000n;
const TOP_UP = SOL / 100n;

const STAKE = address('Stake11111111111111111111111111111111111111');
const [RENT_SYSVAR, CLOCK, STAKE_HISTORY] = [
  'SysvarRent111111111111111111111111111111111',
  'SysvarC1ock11111111111111111111111111111111',
  'SysvarStakeHistory1111111111111111111111111',
].map((each) => ({ address: address(each), role: AccountRole.READONLY }));

const chain = new VmChain();
const RENT = Number(chain.rentOf(165)) / Number(SOL);
let service: Service;
let [ann, bob, hot, gas, payer, outsider] = [] as Wallet[];
let [T, TAXED, UNLISTED] = [] as Mint[];

beforeAll(async () => {
  [ann, bob, hot, gas, payer, outsider] = await Promise.all(
    Array.from({ length: 6 }, () => chain.wallet(100n * SOL)),
  );
  [T, TAXED, UNLISTED] = [await chain.mint(payer), await chain.mint(payer, 100), await chain.mint(ann)];
  for (const [owner, mint] of [
    [hot, T],
    [hot, TAXED],
    [bob, T],
    [gas, T],
  ] as const)
    await chain.send(payer, await chain.deposit(payer, owner.address, mint, 10_000n * UNIT));
  chain.mine();
  const node = await started(new VmNode(chain).listen());
  const token = ({ address: contract }: Mint) => ({ contract, decimals: 6 });
  const assets = { SOL: { native: true }, T: token(T), TAXED: token(TAXED) };
  service = await Service.start({ chains: { sol: node.chain({ assets }) } });
  await service.chainWhere('sol', { status: 'UP' });
  for (const [role, wallets] of Object.entries({ CUSTOMER: [ann, bob], HOUSE: [hot], GAS: [gas] }))
    for (const wallet of wallets) await watchAs(service, role, 'sol', wallet.address);
});

type Step = Instruction | Promise<Instruction | Instruction[]>;
/** The first wallet pays the fee. */
const send = async (by: Wallet, ...steps: Step[]) =>
  chain.send(by, (await Promise.all(steps.map(async (step) => step))).flat());
const sol = (from: Wallet, to: Wallet, amount: bigint) => chain.pay(from, to.address, amount);
const tokens = (from: Wallet, to: Wallet, amount: bigint, mint = T) =>
  chain.deposit(from, to.address, mint, amount * UNIT);

/** Opens a token account that holds nothing, and gives the step that closes it for its owner. */
async function closing(owner: Wallet, destination = owner): Promise<Instruction> {
  const mint = await chain.mint(payer);
  await send(payer, chain.openAccount(payer, owner.address, mint));
  const account = await accountOf(owner.address, mint);
  return getCloseAccountInstruction(
    { account, destination: destination.address, owner },
    { programAddress: TOKEN },
  );
}

/** Puts 9 SOL of Ann's into a stake account, and takes them back in a transaction whose fee this wallet pays. */
async function stakeAndReturn(by: Wallet): Promise<string> {
  const [newAccount, lamports] = [await chain.wallet(), 9n * SOL];
  const stake = { address: newAccount.address, role: AccountRole.WRITABLE };
  const authority = base58.decode(ann.address);
  const initialize = Buffer.concat([Buffer.alloc(4), authority, authority, Buffer.alloc(48)]);
  await send(
    ann,
    getCreateAccountInstruction({ payer: ann, newAccount, lamports, space: 200, programAddress: STAKE }),
    {
      programAddress: STAKE,
      accounts: [stake, RENT_SYSVAR],
      data: initialize,
    },
  );
  const withdraw = Buffer.alloc(12);
  withdraw.writeBigUInt64LE(lamports, withdraw.writeUInt32LE(4));
  const owner = { address: ann.address, role: AccountRole.WRITABLE_SIGNER, signer: ann };
  return send(by, {
    programAddress: STAKE,
    accounts: [stake, owner, CLOCK, STAKE_HISTORY, owner],
    data: withdraw,
  });
}

async function twoWithdrawals(): Promise<string> {
  const payments = [2n, 3n].map((amount) => ({ to: ann.address, amount: amount * SOL }));
  const signed = await chain.signPayments(hot, payments);
  const owed = ['2', '3'].map((amount) => owe(ann.address, 'SOL', amount));
  expect(await offer(service, 'sol', signed.raw, owed)).toMatchObject({ status: 201 });
  signed.send();
  return signed.hash;
}

describe('money that arrives on Solana', () => {
  testCases(
    [
      ['two known withdrawals of the coin are credited as their sum', twoWithdrawals, '5 SOL CREDITED'],
      [
        'the rent of its own token account is no deposit',
        async () => send(ann, closing(ann)),
        `${RENT} SOL INTERNAL`,
      ],
      [
        'nor is it where the house pays as much for another account',
        () => send(hot, closing(ann), chain.openAccount(hot, hot.address, UNLISTED)),
        `${RENT} SOL INTERNAL`,
      ],
      [
        "the rent of another customer's token account may be gas",
        () => send(gas, closing(bob, ann)),
        `${RENT} SOL MAYBE_GAS`,
      ],
      ['a stake that returns waits', () => stakeAndReturn(ann), '9 SOL OWN_FUNDS'],
      ['also where an outsider pays the fee', () => stakeAndReturn(payer), '9 SOL OWN_FUNDS'],
      [
        'a swap of a token that is not listed waits',
        () =>
          send(
            payer,
            chain.openAccount(payer, payer.address, UNLISTED),
            tokens(ann, payer, 1n, UNLISTED),
            tokens(payer, ann, 4n),
          ),
        '4 T OWN_FUNDS',
      ],
      ['a top-up is no deposit', () => send(gas, sol(gas, ann, TOP_UP)), '0.01 SOL GAS_TOP_UP'],
      [
        'nor are several, whoever pays the fee',
        () => send(hot, sol(gas, ann, TOP_UP), sol(gas, bob, TOP_UP), sol(gas, outsider, TOP_UP)),
        '0.01 SOL GAS_TOP_UP, 0.01 SOL GAS_TOP_UP',
      ],
      [
        'nor is one that opens a token account too',
        () => send(gas, sol(gas, ann, TOP_UP), chain.openAccount(gas, ann.address, TAXED)),
        '0.01 SOL GAS_TOP_UP',
      ],
      [
        "the gas wallet's coin together with an outsider's may be gas",
        () => send(gas, sol(gas, ann, TOP_UP), sol(payer, ann, SOL)),
        '1.01 SOL MAYBE_GAS',
      ],
      ["the house's coin may be gas", () => send(gas, sol(hot, ann, 2n * SOL)), '2 SOL MAYBE_GAS'],
      [
        "so may an outsider's whose fee the gas wallet pays",
        () => send(gas, sol(payer, ann, 3n * SOL)),
        '3 SOL MAYBE_GAS',
      ],
      ["another customer's token waits", () => send(gas, tokens(bob, ann, 5n)), '5 T OWN_FUNDS'],
      [
        "so does the gas wallet's, in a batch",
        () => send(gas, tokens(gas, ann, 5n), tokens(gas, outsider, 6n)),
        '5 T OWN_FUNDS',
      ],
      [
        "the house's token is credited as it arrives, although the gas wallet pays the fee",
        () => send(gas, tokens(hot, ann, 2500n, TAXED)),
        '2475 TAXED CREDITED',
      ],
      [
        "an outsider's token that the gas wallet relays is credited",
        () => send(gas, tokens(payer, ann, 300n)),
        '300 T CREDITED',
      ],
      [
        "an outsider's coin in a batch is credited",
        () => send(payer, sol(payer, ann, 10n * SOL), sol(payer, outsider, SOL)),
        '10 SOL CREDITED',
      ],
      [
        'a sweep of two customers that returns a rent is no deposit',
        () => send(gas, tokens(ann, hot, 300n), tokens(bob, hot, 20n), closing(ann)),
        `${RENT} SOL INTERNAL, 320 T SWEEP`,
      ],
    ],
    async () => {
      await service.chainWhere('sol', { confirmedHeight: chain.mine() });
      return service;
    },
  );
});
