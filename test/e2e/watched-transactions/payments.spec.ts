import { formatEther, toFunctionSelector, zeroAddress, zeroHash } from 'viem';
import { callData, FAUCET, randomAddress, type Transaction } from '../../../tools/devkit/anvil';
import { cleanUpAfterSuite } from '../../support/cleanup';
import { Devnet } from '../../support/devnet';
import { lieAboutLogs, tellTruth } from '../../support/lies';
import { RpcError } from '../../support/rpc-server';
import type { Service } from '../../support/service';
import { moreLookUps, startWatch } from '../../support/watch-setup';

const ONE = 10n ** 6n;
const ETHER = 10n ** 18n;

describe('whether a watched transaction paid', () => {
  let net: Devnet;
  let service: Service;
  let at: Record<
    'odd' | 'taxed' | 'silent' | 'unlisted' | 'safe' | 'entryPoint' | 'liar' | 'forwarder',
    string
  >;
  const payee = randomAddress();
  const oneT = { to: payee, asset: 'T', amount: '1' };
  const oneEther = { to: payee, asset: 'ETH', amount: '1' };

  cleanUpAfterSuite();
  beforeAll(async () => {
    net = await Devnet.start();
    const { anvil } = net;
    at = {
      odd: await anvil.deploy('OddToken', 0n, 0n, true),
      taxed: await anvil.deploy('OddToken', 100n * ONE, 1000n, true),
      silent: await anvil.deploy('OddToken', 100n * ONE, 0n, false),
      unlisted: await anvil.deploy('OddToken', 100n * ONE, 0n, true),
      safe: await anvil.deploy('Multisig'),
      entryPoint: await anvil.deploy('EntryPoint'),
      liar: await anvil.deploy('LyingPayee'),
      forwarder: await anvil.deploy('Forwarder'),
    };
    for (const holder of [FAUCET, at.safe, at.entryPoint]) {
      await net.pay(holder, 100n * ONE);
      await anvil.fund(holder);
    }
    const token = (contract: string) => ({ contract, decimals: 6 });
    const assets = {
      ETH: { native: true, decimals: 18 },
      T: token(net.token),
      ODD: token(at.odd),
      TAXED: token(at.taxed),
      SILENT: token(at.silent),
    };
    service = await net.serve({ assets, finality: 1 });
  });
  afterEach(() => tellTruth(net.proxy));

  /** Sends it, and gives its watch when that has ended. */
  async function ending(transaction: Transaction, expected?: object, selfContained = true) {
    const { hash } = await net.anvil.send(transaction);
    const { becomes } = await startWatch(service, hash, { expect: expected, selfContained });
    return becomes({ status: expect.stringMatching(/CONFIRMED|FAILED/) });
  }

  const transfer = (to: string, units = ONE) => ({ to, data: callData('Token', 'transfer', payee, units) });
  const tooMuch = () => transfer(net.token, 1000n * ONE);

  function throughSafe({ to, value = 0n, data = '0x' }: Transaction, signature = '0x01'): Transaction {
    const unused = [0, 0n, 0n, 0n, zeroAddress, zeroAddress];
    return {
      to: at.safe,
      data: callData('Multisig', 'execTransaction', to, value, data, ...unused, signature),
    };
  }

  function bundle(...calls: Transaction[]): Transaction {
    const operations = calls.map(({ to, data }) => [to, 0n, '0x', data, zeroHash, 0n, zeroHash, '0x', '0x']);
    return { to: at.entryPoint, data: callData('EntryPoint', 'handleOps', operations, FAUCET) };
  }

  function withoutTraces(): void {
    net.proxy.onCall = ({ method }, honest) =>
      /trace_?Transaction/i.test(method)
        ? Promise.reject(new RpcError(-32000, 'missing trie node'))
        : honest();
  }

  it('shows the payments and the fee, in the event too', async () => {
    const { hash, fee } = await net.anvil.send(transfer(net.token));
    const { id, becomes } = await startWatch(service, hash, { reference: 'w-1' });
    const outcome = {
      status: 'CONFIRMED',
      reference: 'w-1',
      paid: true,
      payments: [{ from: FAUCET, ...oneT }],
      fee: { asset: 'ETH', amount: formatEther(fee) },
    };
    await becomes(outcome);
    expect((await service.events('transaction.confirmed')).at(-1).data).toMatchObject({ id, ...outcome });
  });

  it.each<[string, () => Transaction, object | undefined, boolean | null]>([
    ['a plain payment of the coin', () => ({ to: payee, value: ETHER }), undefined, true],
    ['a payment to somebody else', () => transfer(net.token), { ...oneT, to: randomAddress() }, false],
    ['a payment of another listed asset', () => transfer(net.token), oneEther, false],
    ['a call that asks for no payment', () => ({ to: at.liar, data: '0x01' }), undefined, null],
    ['a token that keeps a fee', () => transfer(at.taxed), undefined, null],
    ['a token that pays and logs nothing', () => transfer(at.silent), undefined, null],
    ['an unlisted token', () => transfer(at.unlisted), undefined, null],
    ['an unlisted token in place of the expected one', () => transfer(at.unlisted), oneT, null],
    ['a payee that logs a failure', () => ({ to: at.liar, value: ETHER }), undefined, true],
    ["a Safe's payment", () => throughSafe(transfer(net.token)), oneT, true],
    ["a Safe's payment of the coin", () => throughSafe({ to: payee, value: ETHER }), oneEther, true],
    ["a Safe's call of a contract that logs a failure", () => throughSafe({ to: at.liar }), oneT, false],
    [
      "a Safe's failed call that came with value",
      () => ({ ...throughSafe(tooMuch()), value: 1n }),
      oneT,
      false,
    ],
    [
      "a bundle in which a stranger's operation fails",
      () => bundle(tooMuch(), transfer(net.token)),
      oneT,
      true,
    ],
    ['a bundle in which only ours fails', () => bundle(tooMuch(), { to: at.liar, data: '0x' }), oneT, false],
  ])('is CONFIRMED for %s', async (_name, transaction, expected, paid) => {
    expect(await ending(transaction(), expected)).toMatchObject({ status: 'CONFIRMED', paid, error: null });
  });

  it.each<[string, () => Transaction, string]>([
    ['a transfer that returns false', () => transfer(at.odd), 'The token refused the transfer.'],
    ["a Safe's call that fails", () => throughSafe(tooMuch()), "The Safe's call failed."],
    [
      'a bundle whose operations all fail',
      () => bundle(tooMuch(), tooMuch()),
      'Every user operation of the bundle failed.',
    ],
  ])('is FAILED for %s, with or without a trace', async (_name, transaction, error) => {
    expect(await ending(transaction(), oneT)).toMatchObject({ status: 'FAILED', paid: false, error });
    withoutTraces();
    expect(await ending(transaction(), oneT)).toMatchObject({ status: 'FAILED', paid: false, error });
  });

  it("is false without the caller's word only for a plain payment or a listed token's transfer", async () => {
    const unknownCall = { to: at.liar, data: callData('LyingPayee', 'refuse', 'no') };
    const calls = [tooMuch(), unknownCall, throughSafe(tooMuch()), transfer(at.liar)];
    const answers: unknown[] = [];
    for (const call of calls) answers.push((await ending(call, oneT, false)).paid);
    expect(answers).toEqual([false, null, null, null]);
  });

  it('is unknown for a relayed call that reverted, which can still run', async () => {
    expect(await ending(throughSafe(transfer(net.token), '0x'), oneT)).toMatchObject({
      status: 'FAILED',
      paid: null,
      error: expect.stringMatching(/^The transaction reverted: no signature\. .*under another hash/),
    });
  });

  it.each<[string, (call: Transaction) => Transaction]>([
    ['a Safe', throughSafe],
    ['a bundle', bundle],
  ])('is unknown for a signed call that failed inside %s, and can still run', async (_name, carry) => {
    const authorized = toFunctionSelector(
      'transferWithAuthorization(address,address,uint256,uint256,uint256,bytes32,bytes)',
    );
    expect(await ending(carry({ to: net.token, data: authorized }), oneT)).toMatchObject({
      status: 'FAILED',
      paid: null,
    });
  });

  it.each([
    ["OpenZeppelin's executeBatch", '0xccf96b4a'],
    ["OpenGSN's execute", '0xe024dc7f'],
  ] as const)('is unknown for %s that reverted', async (_name, data) => {
    expect(await ending({ to: at.forwarder, data }, oneT)).toMatchObject({ status: 'FAILED', paid: null });
  });

  it("is unknown for a Safe's payment that the token logs under another name", async () => {
    lieAboutLogs(net.proxy, (log) => [
      log.address === net.token ? { ...log, topics: [zeroHash, ...log.topics.slice(1)] } : log,
    ]);
    expect(await ending(throughSafe(transfer(net.token)), oneT)).toMatchObject({ paid: null });
  });

  it('waits for a trace that has timed out, and does not take a silent token for one that refused', async () => {
    net.proxy.onCall = ({ method }, honest) =>
      /trace_?Transaction/i.test(method)
        ? Promise.reject(new RpcError(-32000, 'execution timeout'))
        : honest();
    const { hash } = await net.anvil.send(transfer(at.silent));
    const { becomes } = await startWatch(service, hash);
    await moreLookUps(net.proxy, hash);
    tellTruth(net.proxy);
    await becomes({ status: 'CONFIRMED', paid: null });
  });

  it("is unknown for a contract's payment of the coin that the node cannot trace", async () => {
    const forward = { to: at.forwarder, value: ETHER, data: callData('Forwarder', 'forward', payee) };
    expect(await ending(forward, oneEther)).toMatchObject({ paid: true, payments: [{}, oneEther] });
    withoutTraces();
    expect(await ending(forward, oneEther)).toMatchObject({ status: 'CONFIRMED', paid: null });
  });

  it('keeps a revert reason short and printable', async () => {
    const reason = `no\0\x1f\nway${'!'.repeat(5000)}`;
    expect(await ending({ to: at.liar, data: callData('LyingPayee', 'refuse', reason) })).toMatchObject({
      status: 'FAILED',
      paid: false,
      error: `The transaction reverted: no way${'!'.repeat(192)}.`,
    });
  });

  it("keeps the payee's among the 100 payments that it shows of a batch", async () => {
    const payees = [...Array.from({ length: 120 }, randomAddress), payee];
    const data = callData('Token', 'logPayments', payees, ONE - 120n);
    const { paid, payments, paymentsTruncated } = await ending({ to: net.token, data }, oneT);
    expect([paid, payments.length, payments.at(-1), paymentsTruncated]).toMatchObject([
      true,
      100,
      oneT,
      true,
    ]);
  });
});
