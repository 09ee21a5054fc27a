import {
  Account,
  Asset,
  Claimant,
  Memo,
  MuxedAccount,
  Networks,
  Operation,
  TransactionBuilder,
  type xdr,
} from '@stellar/stellar-base';
import { decodeTokenEvent } from '../../../src/providers/stellar/contract-events/token-events';
import { readSignedOnStellar } from '../../../src/providers/stellar/transactions/signed';
import { openAdapter } from '../../support/adapter-setup';
import { cleanUpAfterSuite, started } from '../../support/cleanup';
import { FakeStellar, PASSPHRASE, stellarAccount, USDC, XLM } from '../../support/fake-stellar';
import { describeWithRecordings, recording } from '../../support/recordings';
import { StellarWallet, usdcTo } from '../../support/stellar-wallet';

const PAYEE = stellarAccount();
const PAYMENT = [usdcTo(PAYEE, '2')];
const PAST = { timebounds: { minTime: 0, maxTime: 1_700_000_000 } };

describe('a signed Stellar transaction', () => {
  let node: FakeStellar;
  let wallet: StellarWallet;
  let opened: ReturnType<typeof openAdapter>;
  const read = (raw: string) => opened.adapter.transactions.readSigned(raw, opened.assets, opened.call);
  async function lookUp({ raw }: { raw: string }, sinceHeight = node.latestLedger) {
    const {
      txHash,
      request: { inputs, deadline },
    } = await read(raw);
    const query = {
      txHash,
      sender: null,
      block: null,
      inputs,
      deadline,
      sinceHeight,
      startedAtMs: Date.now(),
    };
    return (await opened.adapter.transactions.lookUp([query], opened.call)).results[0];
  }

  cleanUpAfterSuite();
  beforeAll(async () => {
    node = await started(new FakeStellar().listen());
    opened = openAdapter(node.chain());
  });
  beforeEach(() => {
    wallet = new StellarWallet(node);
  });

  it('shows its payments with their memos, and shares its number with its fee bump', async () => {
    const muxed = new MuxedAccount(new Account(PAYEE, '0'), '9').accountId();
    const batch = wallet.sign([...PAYMENT, usdcTo(muxed, '3')], { memo: Memo.text('order') });
    const signed = await read(batch.raw);
    expect(signed).toMatchObject({
      txHash: batch.hash,
      request: { inputs: [`${wallet.address}:257698037760000001`], paysOnly: [USDC] },
      payments: [
        { to: PAYEE, rawAmount: '20000000', memo: 'order' },
        { to: PAYEE, memo: '9' },
      ],
    });
    const bump = new StellarWallet(node).bump(batch);
    expect(await read(bump.raw)).toEqual({ ...signed, txHash: bump.hash });
  });

  const [asset, amount] = [Asset.native(), '1'];
  it.each<[string, xdr.Operation, string[] | undefined, boolean]>([
    ['a note', Operation.manageData({ name: 'a', value: 'b' }), [USDC], true],
    [
      'a claimable balance',
      Operation.createClaimableBalance({ asset, amount, claimants: [new Claimant(PAYEE)] }),
      [USDC, XLM].sort(),
      false,
    ],
    [
      'a path payment',
      Operation.pathPaymentStrictSend({
        sendAsset: asset,
        sendAmount: amount,
        destination: PAYEE,
        destAsset: asset,
        destMin: amount,
      }),
      [USDC, XLM].sort(),
      false,
    ],
    ['a change of options', Operation.setOptions({ masterWeight: 2 }), undefined, false],
  ])('is judged with %s beside a payment', async (_name, operation, paysOnly, showsPayments) => {
    const { request, payments } = await read(wallet.sign([...PAYMENT, operation]).raw);
    expect([request.paysOnly, payments !== null]).toEqual([paysOnly, showsPayments]);
  });

  it('is refused if it is broken, unsigned or for another network', async () => {
    const { raw } = wallet.sign(PAYMENT);
    const unsigned = TransactionBuilder.fromXDR(raw, PASSPHRASE).toEnvelope();
    unsigned.v1().signatures([]);
    for (const [text, words] of [
      [raw.slice(0, -8), 'cannot be read'],
      [Buffer.concat([Buffer.from(raw, 'base64'), Buffer.alloc(4)]).toString('base64'), 'cannot be read'],
      ['A'.repeat(1_000_000), 'is larger than'],
      [unsigned.toXDR('base64'), 'not signed'],
      [wallet.sign(PAYMENT, { networkPassphrase: Networks.TESTNET }).raw, 'another network'],
    ] as const)
      await expect(read(text)).rejects.toMatchObject({
        fields: [{ field: 'rawTransaction', message: expect.stringContaining(words) }],
      });
  });

  it('is dead once a bound has passed while its number is unused', async () => {
    const dead = { kind: 'absent', sent: null, isDead: true };
    expect(await lookUp(wallet.sign(PAYMENT, PAST))).toEqual({ ...dead, searchedTo: node.latestLedger });
    const bounded = wallet.sign(PAYMENT, {
      ledgerbounds: { minLedger: 0, maxLedger: node.latestLedger + 1 },
    });
    expect(await lookUp(bounded)).toEqual({
      kind: 'absent',
      sent: null,
      isWaiting: true,
      searchedTo: node.latestLedger,
    });
    node.latestLedger++;
    expect(await lookUp(bounded)).toMatchObject(dead);
  });

  it.each([-30_000, 0, 60_000])(
    'finds what took its number, when looked for %i ledgers later',
    async (later) => {
      const others = (count: number) =>
        Array.from({ length: count }, () => {
          node.latestLedger += 10_000;
          wallet.sign(PAYMENT).send();
        });
      others(4);
      const [lost, winner] = [wallet.sign(PAYMENT), wallet.sign([usdcTo(PAYEE, '1')])];
      winner.send({ succeeded: false });
      const height = node.latestLedger;
      others(7);
      expect(await lookUp(lost, height + later)).toEqual({
        kind: 'displaced',
        by: winner.hash,
        block: { height, hash: null },
        final: true,
      });
    },
  );

  it('is displaced by a jump over its number, and by another fee bump of itself', async () => {
    const skipped = wallet.sign(PAYMENT, { sequence: wallet.nextSequence + 2n });
    const jump = wallet.sign([Operation.bumpSequence({ bumpTo: String(wallet.nextSequence + 5n) })]);
    jump.send();
    expect(await lookUp(skipped)).toMatchObject({ kind: 'displaced', by: jump.hash });

    const [payer, inner] = [new StellarWallet(node), wallet.sign(PAYMENT)];
    const [low, high] = [payer.bump(inner), payer.bump(inner, '2000')];
    high.send();
    expect(await lookUp(low)).toMatchObject({ kind: 'displaced', by: high.hash });
    const inclusions = await Promise.all(
      [low, skipped].map(async ({ raw }) => ({
        txHash: inner.hash,
        blockHeight: node.latestLedger,
        blockHash: null,
        replaces: null,
        spendsOneOf: (await read(raw)).request.inputs,
      })),
    );
    expect(
      await opened.adapter.transactions.examine(1, inclusions, opened.assets, opened.call),
    ).toMatchObject([{ full: { minedAs: high.hash } }, { kind: 'denied' }]);
  });

  it('is neither dead nor displaced if it may be in a ledger that the node has dropped', async () => {
    const old = wallet.sign(PAYMENT, PAST);
    old.send();
    wallet.sign(PAYMENT).send();
    node.oldestLedger = node.latestLedger;
    expect(await lookUp(old)).toEqual({ kind: 'absent', sent: null });
  });
});

describeWithRecordings("signed transactions of Stellar's pubnet", () => {
  it('have the hash and the payments that a node gave', () => {
    const events: any[] = recording('stellar/js-stellar-sdk/pubnet-operation-events.derived.json');
    let compared = 0;
    for (const { txHash, envelopeXdr } of recording(
      'stellar/js-stellar-sdk/pubnet-getTransactions-records.json',
    ).records) {
      const { payments, ...signed } = readSignedOnStellar(envelopeXdr, [], Networks.PUBLIC);
      expect(signed.txHash).toBe(txHash);
      const made = events
        .filter((each) => each.txHash === txHash)
        .flatMap(({ contractId, topic, value }) => {
          const { to, amount, memo } = (decodeTokenEvent(topic, value) ?? {}) as any;
          return to ? { to, contract: contractId, rawAmount: String(amount), memo: memo?.value ?? null } : [];
        });
      if (payments) expect(payments).toEqual(expect.arrayContaining(made));
      compared += payments ? made.length : 0;
    }
    expect(compared).toBeGreaterThan(0);
  });
});
