import { getAdvanceNonceAccountInstruction } from '@solana-program/system';
import { getApproveInstruction } from '@solana-program/token-2022';
import { cleanUpAfterSuite, started } from '../../support/cleanup';
import { Service } from '../../support/service';
import type { Terms } from '../../support/solana/signing';
import {
  accountOf,
  type Mint,
  type Sendable,
  SOL,
  TOKEN,
  VmChain,
  type Wallet,
} from '../../support/solana/vm-chain';
import { VmNode } from '../../support/solana/vm-node';
import { offer, owe, type Owed, storyOf, withdrawalBecomes, withdrawalOf } from '../../support/withdrawals';

const MILLION = 1_000_000n;
const LIFE_BLOCKS = 160;

const chain = new VmChain();
let service: Service;
let hot: Wallet;
let T: Mint;
let TAXED: Mint;

cleanUpAfterSuite();
beforeAll(async () => {
  hot = await chain.wallet(1000n * SOL);
  [T, TAXED] = [await chain.mint(hot), await chain.mint(hot, 100)];
  chain.mine();
  const node = await started(new VmNode(chain).listen());
  const token = ({ address }: Mint) => ({ contract: address, decimals: 6 });
  const assets = { SOL: { native: true }, T: token(T), TAXED: token(TAXED) };
  service = await Service.start({ chains: { sol: node.chain({ assets }) } });
  await service.watch('sol', hot.address);
});

const owing = async (amount = '1', asset = 'SOL') => owe((await chain.wallet()).address, asset, amount);
const paying = ({ to, amount }: Owed, terms?: Partial<Terms>) =>
  chain.signPayments(hot, [{ to, amount: BigInt(amount) * SOL }], terms);
const becomes = (owed: Owed, expected: object) => withdrawalBecomes(service, owed, expected);
const watchBecomes = ({ id }: { id: string }, expected: object) =>
  service.eventually(`watched-transactions/${id}`, expected);

async function accept(raw: string | object, withdrawals: Owed[], more?: object): Promise<any> {
  const answer = await offer(service, 'sol', raw, withdrawals, more);
  expect(answer).toMatchObject({ status: 201 });
  return answer.body;
}

async function expectRefusal({ raw }: Sendable, owed: Owed) {
  expect(await offer(service, 'sol', raw, [owed])).toMatchObject({
    status: 409,
    body: { code: 'would_pay_twice' },
  });
}

function land({ send }: Sendable) {
  expect(send()).toBe(true);
  chain.mine();
}

describe('a withdrawal on Solana', () => {
  it('is refused a retry until its attempt has expired, and is then paid once', async () => {
    const owed = await owing();
    const first = await paying(owed);
    const watch = await accept(first.raw, [owed]);
    chain.mine();
    await expectRefusal(await paying(owed), owed);

    for (let count = 0; count < LIFE_BLOCKS; count++) chain.mine();
    await becomes(owed, { status: 'UNPAID' });
    await watchBecomes(watch, { status: 'EXPIRED', paid: false });
    expect(first.send()).toBe(false);

    const retry = await paying(owed);
    await accept(retry.raw, [owed]);
    land(retry);
    await becomes(owed, { status: 'PAID', paidBy: [retry.hash] });
    expect(await storyOf(service, owed)).toEqual(['UNPAID', 'PENDING', 'PAID']);
  });

  it('is not unpaid by a typed height, since a durable transaction lands after it', async () => {
    const [signed, typed] = [await owing(), await owing()];
    const bySigned = await paying(signed, { nonce: await chain.nonce(hot) });
    const byHash = await paying(typed, { nonce: await chain.nonce(hot) });
    const height = { lastValidBlockHeight: chain.blocks.length };
    const signedWatch = await accept(bySigned.raw, [signed], height);
    const typedWatch = await accept({ txHash: byHash.hash }, [typed], height);
    chain.mine();
    chain.mine();
    await watchBecomes(typedWatch, { status: 'EXPIRED', paid: null });
    await watchBecomes(signedWatch, { status: 'PENDING', paid: null });
    for (const owed of [signed, typed]) await expectRefusal(await paying(owed), owed);

    land(bySigned);
    land(byHash);
    await becomes(signed, { status: 'PAID', paidBy: [bySigned.hash] });
    await becomes(typed, { status: 'PAID', paidBy: [byHash.hash] });
    for (const owed of [signed, typed]) expect(await storyOf(service, owed)).toEqual(['PAID']);
  });

  it('is unpaid once a transaction that we were not told of has used its nonce, unless that paid it', async () => {
    const [lost, cancelled, bumped] = [await owing(), await owing(), await owing()];
    const nonces = [await chain.nonce(hot), await chain.nonce(hot), await chain.nonce(hot)] as const;
    const watch = await accept((await paying(lost, { nonce: nonces[0] })).raw, [lost]);
    await accept((await paying(cancelled, { nonce: nonces[1] })).raw, [cancelled]);
    await accept((await paying(bumped, { nonce: nonces[2] })).raw, [bumped]);

    const failing = await paying(await owing('1000000'), { nonce: nonces[0] });
    const bump = await paying(bumped, { nonce: nonces[2], version: 'legacy' });
    const advance = getAdvanceNonceAccountInstruction({
      nonceAccount: nonces[1].account,
      nonceAuthority: hot,
    });
    for (const each of [failing, bump, await chain.sign(hot, [advance])]) land(each);
    await watchBecomes(watch, { status: 'REPLACED', replacedBy: failing.hash, paid: false });
    await becomes(lost, { status: 'UNPAID' });
    await becomes(cancelled, { status: 'UNPAID' });
    await becomes(bumped, { status: 'PAID', paidBy: [bump.hash] });
  });

  it('takes a second attempt only with the same nonce', async () => {
    const [owed, nonce] = [await owing(), await chain.nonce(hot)];
    await accept((await paying(owed, { nonce })).raw, [owed]);
    await expectRefusal(await paying(owed, { nonce: await chain.nonce(hot) }), owed);
    const second = await paying(owed, { nonce, version: 1 });
    await accept(second.raw, [owed]);
    land(second);
    await becomes(owed, {
      status: 'PAID',
      paidBy: [second.hash],
      attempts: [{ result: 'VOID' }, { result: 'PAID' }],
    });
  });

  it('takes no second attempt whose nonce may be a blockhash that the node has yet to see', async () => {
    const [owed, { account }] = [await owing(), await chain.nonce(hot)];
    const nonce = { account, value: (await chain.wallet()).address };
    await accept((await paying(owed, { nonce })).raw, [owed]);
    await expectRefusal(await paying(owed, { nonce, version: 'legacy' }), owed);
  });

  it("is judged for each payee of a batch, by what arrived after a token's fee", async () => {
    const owed = [
      await owing('2', 'T'),
      await owing('3', 'T'),
      await owing('99', 'TAXED'),
      await owing('100', 'TAXED'),
    ];
    const payments = [
      [T, 2n],
      [T, 3n],
      [TAXED, 100n],
      [TAXED, 100n],
    ] as const;
    const table = await chain.table([T.address, ...owed.map(({ to }) => to)]);
    const batch = await chain.signPayments(
      hot,
      payments.map(([mint, amount], index) => ({ to: owed[index]!.to, mint, amount: amount * MILLION })),
      { table },
    );
    await accept(batch.raw, owed);
    land(batch);
    for (const each of owed.slice(0, 3)) await becomes(each, { status: 'PAID', paidBy: [batch.hash] });
    await becomes(owed[3]!, { status: 'NEEDS_REVIEW', reason: 'OTHER_AMOUNT' });
  });

  it('is refused if the transaction plainly pays someone else', async () => {
    const owed = await owing();
    expect(await offer(service, 'sol', (await paying(await owing())).raw, [owed])).toMatchObject({
      status: 400,
    });
    expect(await withdrawalOf(service, owed)).toBeUndefined();
  });

  it('is left to a person if its transaction paid someone else and did something that outlives it', async () => {
    const [owed, other] = [await owing('1', 'T'), await chain.wallet()];
    const terms = {
      source: await accountOf(hot.address, T),
      delegate: other.address,
      owner: hot,
      amount: MILLION,
    };
    const approval = getApproveInstruction(terms, { programAddress: TOKEN });
    const call = await chain.sign(hot, [chain.pay(hot, other.address, SOL), approval]);
    const watch = await accept({ txHash: call.hash }, [owed]);
    land(call);
    await watchBecomes(watch, { status: 'CONFIRMED', paid: true });
    await becomes(owed, { status: 'NEEDS_REVIEW', reason: 'UNKNOWN_OUTCOME' });
  });
});
