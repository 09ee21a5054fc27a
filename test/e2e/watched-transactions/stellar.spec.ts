import { Account, Address, Asset, MuxedAccount, nativeToScVal, Operation, xdr } from '@stellar/stellar-base';
import { cleanUpAfterSuite, started } from '../../support/cleanup';
import {
  FakeStellar,
  ISSUER,
  PASSPHRASE,
  stellarAccount,
  type StellarOperation,
  USDC,
} from '../../support/fake-stellar';
import { disputes, tellTruth } from '../../support/lies';
import type { Service } from '../../support/service';
import { followStellar } from '../../support/stellar-setup';
import { envelopeXdr } from '../../support/stellar-xdr';
import { register, startWatch } from '../../support/watch-setup';

const [sender, payee] = [stellarAccount(), stellarAccount()];
const expected = { to: payee, asset: 'USDC', amount: '2' };
const PAYMENT = { parties: [sender, payee], amount: 20_000_000, memo: nativeToScVal(7n, { type: 'u64' }) };
const payment = () =>
  envelopeXdr(
    sender,
    PASSPHRASE,
    Operation.payment({ destination: payee, asset: new Asset('USDC', ISSUER), amount: '2' }),
  );

describe('whether a watched Stellar transaction paid', () => {
  let stellar: FakeStellar;
  let service: Service;

  cleanUpAfterSuite();
  beforeAll(async () => {
    ({ stellar, service } = await followStellar());
  });

  it('is told with its payments and fee, by what it asked for', async () => {
    const { becomes } = await startWatch(
      service,
      stellar.submit([PAYMENT], { envelope: payment() }),
      {},
      'stellar',
    );
    await becomes({
      status: 'CONFIRMED',
      from: sender,
      paid: true,
      payments: [{ from: sender, ...expected, memo: '7' }],
      fee: { asset: 'XLM', amount: '0.00001' },
    });
  });

  it.each<[string, StellarOperation, object, boolean | null]>([
    ['the memo', PAYMENT, { memo: '7' }, true],
    ['the M… address', PAYMENT, { to: new MuxedAccount(new Account(payee, '0'), '7').accountId() }, true],
    ['another memo', PAYMENT, { memo: '8' }, false],
    [
      'the issuer, whom a burn does not name',
      { name: 'burn', parties: [sender], amount: 20_000_000 },
      { to: ISSUER },
      null,
    ],
  ])('goes by an expectation of %s', async (_name, operation, more, paid) => {
    const terms = { expect: { ...expected, ...more } };
    const { becomes } = await startWatch(service, stellar.submit([operation]), terms, 'stellar');
    await becomes({ status: 'CONFIRMED', paid });
  });

  it('is false if it failed, with the reason', async () => {
    const hash = stellar.submit([PAYMENT], { envelope: payment(), succeeded: false });
    const { becomes } = await startWatch(service, hash, {}, 'stellar');
    await becomes({
      status: 'FAILED',
      paid: false,
      payments: [],
      error: 'The transaction failed: paymentUnderfunded.',
    });
  });

  it("goes by a token's transfer, and is unknown if that fails while another account's signature holds", async () => {
    const args = [
      new Address(sender).toScVal(),
      new Address(payee).toScVal(),
      nativeToScVal(20_000_000, { type: 'i128' }),
    ];
    const call = { contractAddress: new Address(USDC).toScAddress(), functionName: 'transfer', args };
    const signed = new xdr.SorobanAuthorizationEntry({
      credentials: xdr.SorobanCredentials.sorobanCredentialsAddress(
        new xdr.SorobanAddressCredentials({
          address: new Address(sender).toScAddress(),
          nonce: new xdr.Int64(1),
          signatureExpirationLedger: 9999,
          signature: xdr.ScVal.scvVoid(),
        }),
      ),
      rootInvocation: new xdr.SorobanAuthorizedInvocation({
        function: xdr.SorobanAuthorizedFunction.sorobanAuthorizedFunctionTypeContractFn(
          new xdr.InvokeContractArgs(call),
        ),
        subInvocations: [],
      }),
    });
    const operation = Operation.invokeContractFunction({
      contract: USDC,
      function: 'transfer',
      args,
      auth: [signed],
    });
    const relayed = envelopeXdr(stellarAccount(), PASSPHRASE, operation);
    const watch = (succeeded: boolean) =>
      startWatch(service, stellar.submit([PAYMENT], { envelope: relayed, succeeded }), {}, 'stellar');
    await (await watch(true)).becomes({ status: 'CONFIRMED', paid: true });
    await (
      await watch(false)
    ).becomes({ status: 'FAILED', paid: null, error: expect.stringContaining('another hash') });
  });

  it('is unknown if the node leaves its events out', async () => {
    const hash = stellar.submit([PAYMENT], { envelope: payment() });
    stellar.onCall = async ({ params }, honest) =>
      params?.hash === hash ? { ...(await honest()), events: {} } : honest();
    const { becomes } = await startWatch(service, hash, { expect: expected }, 'stellar');
    await becomes({ status: 'CONFIRMED', paid: null });
  });

  it('takes no nonce', async () => {
    const answer = await register(service, 'ab'.repeat(32), 'stellar', { from: sender, nonce: 1 });
    expect(answer).toMatchObject({ status: 400, body: { errors: [{ field: 'nonce' }] } });
  });
});

it('a Stellar watch stays PENDING while two endpoints disagree', async () => {
  const [liar, honestNode] = [
    await started(new FakeStellar().listen()),
    await started(new FakeStellar().listen()),
  ];
  const { service } = await followStellar({ rpc: [liar.url, honestNode.url] });
  const envelope = payment();
  const txHash = honestNode.submit([PAYMENT], { envelope });
  liar.submit([PAYMENT], { envelope, txHash });
  liar.onCall = async ({ params }, honest) =>
    params?.hash === txHash ? { ...(await honest()), status: 'FAILED' } : honest();
  const { id, becomes, story } = await startWatch(service, txHash, {}, 'stellar');
  await becomes({ status: 'PENDING', disputed: true });
  tellTruth(liar);
  await becomes({ status: 'CONFIRMED', paid: true });
  expect([await story(), await disputes(service)]).toMatchObject([['CONFIRMED'], [{ watchId: id }]]);
});
