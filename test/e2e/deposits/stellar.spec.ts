import { Address, Asset, Memo, nativeToScVal, Operation, StrKey, xdr } from '@stellar/stellar-base';
import { until } from '../../../tools/devkit/wait';
import { started } from '../../support/cleanup';
import { depositEvents, depositsBecome, sumOfCredits, testCases, watchAs } from '../../support/deposits';
import {
  FakeStellar,
  ISSUER,
  PASSPHRASE,
  stellarAccount,
  type StellarOperation,
  XLM,
} from '../../support/fake-stellar';
import { Service } from '../../support/service';
import { StellarWallet, usdcTo } from '../../support/stellar-wallet';
import { envelopeXdr } from '../../support/stellar-xdr';
import { offer, owe } from '../../support/withdrawals';

const UNIT = 10n ** 7n;
/** Ann and Bob have addresses of their own. Cy has the memo 7 at the shared one. */
const [ANN, BOB, SHARED, GAS, PAYER] = Array.from({ length: 5 }, stellarAccount);
const CONTRACT = StrKey.encodeContract(Buffer.alloc(32, 1));
const CLAIMABLE = StrKey.encodeClaimableBalance(Buffer.alloc(33));

let stellar: FakeStellar;
let service: Service;
let hot: StellarWallet;
let [shared, cy] = [] as { accountId: string }[];

beforeAll(async () => {
  stellar = await started(new FakeStellar().listen());
  hot = new StellarWallet(stellar);
  service = await Service.start({ chains: { stellar: stellar.chain() } });
  await service.chainWhere('stellar', { status: 'UP' });
  for (const [role, addresses] of Object.entries({ CUSTOMER: [ANN, BOB], HOUSE: [hot.address], GAS: [GAS] }))
    for (const address of addresses) await watchAs(service, role, 'stellar', address);
  shared = await watchAs(service, 'HOUSE', 'stellar', SHARED);
  cy = await watchAs(service, 'CUSTOMER', 'stellar', SHARED, { memo: '7' });
  await watchAs(service, 'CUSTOMER', 'stellar', hot.address, { memo: '7' });
});

const usdc = (from: string, to: string, amount: bigint, memo?: bigint): StellarOperation => ({
  parties: [from, to],
  amount: amount * UNIT,
  memo: memo === undefined ? undefined : nativeToScVal(memo, { type: 'u64' }),
});
const xlm = (...payment: Parameters<typeof usdc>) => ({
  ...usdc(...payment),
  contract: XLM,
  assetTopic: 'native',
});
/** One operation with these events, in a transaction that the first address sends. */
const sentBy = (payer: string, ...events: StellarOperation[]) =>
  signed(envelopeXdr(payer, PASSPHRASE), ...events);
const signed =
  (envelope: string, ...events: StellarOperation[]) =>
  () =>
    stellar.submit([events], { envelope });
const paid = (event: StellarOperation) => sentBy(event.parties[0]!, event);

/** A contract call that Ann has authorised, and anyone can send. */
function callOfAnn(): xdr.Operation {
  const call = new xdr.InvokeContractArgs({
    contractAddress: new Address(CONTRACT).toScAddress(),
    functionName: 'unstake',
    args: [],
  });
  const credentials = new xdr.SorobanAddressCredentials({
    address: new Address(ANN).toScAddress(),
    nonce: new xdr.Int64(1),
    signatureExpirationLedger: 2000,
    signature: xdr.ScVal.scvVoid(),
  });
  const entry = new xdr.SorobanAuthorizationEntry({
    credentials: xdr.SorobanCredentials.sorobanCredentialsAddress(credentials),
    rootInvocation: new xdr.SorobanAuthorizedInvocation({
      function: xdr.SorobanAuthorizedFunction.sorobanAuthorizedFunctionTypeContractFn(call),
      subInvocations: [],
    }),
  });
  return Operation.invokeHostFunction({
    func: xdr.HostFunction.hostFunctionTypeInvokeContract(call),
    auth: [entry],
  });
}

async function withdrawal(to: string, memo?: string): Promise<string> {
  const { raw, hash, send } = hot.sign([usdcTo(to, '2')], memo ? { memo: Memo.id(memo) } : {});
  expect(await offer(service, 'stellar', raw, [owe(to, 'USDC', '2', memo)])).toMatchObject({
    status: 201,
  });
  send();
  return hash;
}

describe('money that arrives on Stellar', () => {
  testCases(
    [
      ['a known withdrawal to a memo is credited', () => withdrawal(SHARED, '7'), '2 USDC CREDITED'],
      ['one to a memo that nobody has needs a customer', () => withdrawal(SHARED, '8'), '2 USDC NO_CUSTOMER'],
      [
        'also where the shared address itself pays it',
        () => withdrawal(hot.address, '8'),
        '2 USDC NO_CUSTOMER',
      ],
      ['a payment to itself is no deposit', paid(usdc(ANN, ANN, 5n)), '5 USDC INTERNAL'],
      ['a stake that returns waits', sentBy(ANN, usdc(CONTRACT, ANN, 9n)), '9 USDC OWN_FUNDS'],
      [
        'also where the customer has only authorised the call',
        signed(envelopeXdr(PAYER, PASSPHRASE, callOfAnn()), usdc(CONTRACT, ANN, 9n)),
        '9 USDC OWN_FUNDS',
      ],
      [
        'a balance that the customer claims waits, since they may have made it',
        sentBy(ANN, usdc(CLAIMABLE, ANN, 9n)),
        '9 USDC OWN_FUNDS',
      ],
      [
        "what the customer's operation gets for an asset that is not listed waits",
        signed(
          envelopeXdr(
            stellarAccount(),
            PASSPHRASE,
            Operation.manageSellOffer({
              source: ANN,
              selling: new Asset('EURC', ISSUER),
              buying: new Asset('USDC', ISSUER),
              amount: '4',
              price: '1',
            }),
          ),
          usdc(PAYER, ANN, 4n),
        ),
        '4 USDC OWN_FUNDS',
      ],
      [
        'a swap that an outsider relays waits',
        sentBy(PAYER, xlm(ANN, CONTRACT, 1n), usdc(CONTRACT, ANN, 4n)),
        '4 USDC OWN_FUNDS',
      ],
      [
        'a deposit that is passed on to the house is credited',
        sentBy(PAYER, usdc(PAYER, ANN, 5n), usdc(ANN, SHARED, 5n)),
        '5 USDC CREDITED, 5 USDC SWEEP',
      ],
      ['a top-up is no deposit', paid(xlm(GAS, ANN, 2n)), '2 XLM GAS_TOP_UP'],
      [
        "nor is one beside which the customer's account signs for a trustline",
        signed(
          envelopeXdr(
            GAS,
            PASSPHRASE,
            Operation.changeTrust({ source: ANN, asset: new Asset('USDC', ISSUER) }),
          ),
          xlm(GAS, ANN, 2n),
        ),
        '2 XLM GAS_TOP_UP',
      ],
      [
        'nor are top-ups through a contract',
        sentBy(GAS, xlm(GAS, CONTRACT, 4n), xlm(CONTRACT, ANN, 2n), xlm(CONTRACT, BOB, 2n)),
        '2 XLM GAS_TOP_UP, 2 XLM GAS_TOP_UP',
      ],
      [
        "a contract's coin that the gas wallet calls for may be gas",
        sentBy(GAS, xlm(CONTRACT, ANN, 2n)),
        '2 XLM MAYBE_GAS',
      ],
      ["the house's coin may be gas", paid(xlm(SHARED, ANN, 2n)), '2 XLM MAYBE_GAS'],
      [
        'but is credited to a memo, which pays no fees',
        () => paid(xlm(hot.address, SHARED, 2n, 7n))(),
        '2 XLM CREDITED',
      ],
      ["the gas wallet's coin for a memo waits", paid(xlm(GAS, SHARED, 2n, 7n)), '2 XLM OWN_FUNDS'],
      ["another customer's token waits", paid(usdc(BOB, ANN, 5n)), '5 USDC OWN_FUNDS'],
      [
        "the house's payment from the shared address to a memo there is credited",
        paid(usdc(SHARED, SHARED, 3n, 7n)),
        '3 USDC CREDITED',
      ],
      ["an outsider's payment with a memo is credited", paid(usdc(PAYER, SHARED, 5n, 7n)), '5 USDC CREDITED'],
      [
        "an outsider's token that the gas wallet relays is credited",
        sentBy(GAS, usdc(PAYER, ANN, 300n)),
        '300 USDC CREDITED',
      ],
      [
        'a mint is credited',
        sentBy(PAYER, { name: 'mint', parties: [ANN], amount: UNIT }),
        '1 USDC CREDITED',
      ],
      [
        "an outsider's payment with no memo needs a customer",
        paid(xlm(PAYER, SHARED, 5n)),
        '5 XLM NO_CUSTOMER',
      ],
      [
        'so does a balance that the shared address claims',
        sentBy(SHARED, usdc(CLAIMABLE, SHARED, 9n)),
        '9 USDC NO_CUSTOMER',
      ],
      [
        'and its own stake, which looks the same',
        sentBy(SHARED, usdc(CONTRACT, SHARED, 9n)),
        '9 USDC NO_CUSTOMER',
      ],
      [
        'a refill of the shared address does not',
        () => paid(usdc(hot.address, SHARED, 900n))(),
        '900 USDC INTERNAL',
      ],
      [
        "nor does the shared address's own swap",
        sentBy(SHARED, xlm(SHARED, CONTRACT, 1n), usdc(CONTRACT, SHARED, 9n)),
        '9 USDC OTHER',
      ],
    ],
    async () => {
      await service.chainWhere('stellar', { confirmedHeight: stellar.latestLedger });
      return service;
    },
  );

  it('a payment with a memo costs no call, and one without waits for a node that can say who signed', async () => {
    const lookUpsOf = (txHash: string) =>
      stellar.callsTo('getTransaction').filter(({ hash }) => hash === txHash).length;
    stellar.onCall = ({ method, params }, honest) =>
      method === 'getTransaction' && params.hash === returned && lookUpsOf(returned) <= 1
        ? { status: 'NOT_FOUND', latestLedger: stellar.latestLedger - 1 }
        : honest();
    const [usual, returned] = [paid(usdc(PAYER, SHARED, 1n, 7n))(), sentBy(ANN, usdc(CONTRACT, ANN, 9n))()];
    await depositsBecome(service, `txHash=${returned}`, [{ status: 'NEEDS_REVIEW', reason: 'OWN_FUNDS' }]);
    await depositsBecome(service, `txHash=${usual}`, [{ status: 'CREDITED' }]);
    expect(lookUpsOf(usual)).toBe(0);
  });

  it('a payment with a mistyped memo is given to its customer once, and to nobody else', async () => {
    const txHash = paid(usdc(PAYER, SHARED, 6n, 77n))();
    const waiting = {
      status: 'NEEDS_REVIEW',
      reason: 'NO_CUSTOMER',
      accountId: null,
      memo: '77',
      senders: [PAYER],
    };
    const [{ id }] = await depositsBecome(service, `txHash=${txHash}`, [waiting]);
    await until(
      async () => (await service.metric('asset_sync_deposits_without_customer{chain="stellar"}')) === 6,
    );

    const { id: another } = await service.post('accounts');
    const answers = [];
    for (const accountId of [undefined, shared.accountId, cy.accountId, cy.accountId, another])
      answers.push(
        (await service.request('POST', `deposits/${id}/approve`, { reason: 'Asked', accountId })).status,
      );
    expect(answers).toEqual([400, 400, 200, 200, 409]);
    const events = await depositEvents(service, txHash);
    expect([sumOfCredits(events), sumOfCredits(events, cy.accountId)]).toEqual([6n * UNIT, 6n * UNIT]);
    await depositsBecome(service, `accountId=${cy.accountId}&txHash=${txHash}`, [{ id, status: 'CREDITED' }]);
  });
});
