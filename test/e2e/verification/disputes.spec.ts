import { toHex } from 'viem';
import { randomAddress } from '../../../tools/devkit/anvil';
import { until } from '../../../tools/devkit/wait';
import { sumOfCredits } from '../../support/deposits';
import {
  disputes,
  followThrough,
  inventing,
  lieAboutLogs,
  MILLION,
  openDisputes,
  takeDown,
  tellTruth,
} from '../../support/lies';
import { morePolls } from '../../support/model-setup';

const HELD = { status: 'SEEN', hold: 'DISPUTED' };
const TAKEN_BACK = { status: 'REVERTED', revertReason: 'NOT_ON_CHAIN', hold: null, confirmedAt: null };

describe('an endpoint that lies about a token', () => {
  it('is held to one word against another, also while the other is down, until the operator removes it', async () => {
    const { net, proxies, service, wallet, restartWith, scanned } = await followThrough(2);
    const [liar, honest] = proxies;
    lieAboutLogs(liar, inventing(wallet));
    const paid = await net.pay(wallet, 5);
    await scanned();
    await net.finalize(service);

    const real = { rawAmount: '5', status: 'CONFIRMED', verifiedBy: 2 };
    const [, invented] = await service.transfersBecome([
      real,
      { ...HELD, rawAmount: String(MILLION), verifiedBy: null },
    ]);
    expect(await service.transfers('hold=DISPUTED')).toEqual([invented]);
    await until(async () => (await openDisputes(service)) === 1);

    takeDown(honest);
    const looks = () => liar.callsTo('eth_getBlockReceipts').length;
    const before = looks();
    await until(() => looks() >= before + 3);
    await service.transfersBecome([real, HELD]);
    expect(await service.all('disputes')).toEqual([
      {
        chainId: 'dev',
        txHash: paid.hash,
        transferId: invented.id,
        watchId: null,
        evidence: 'TRANSACTION',
        endpoints: [
          { number: 1, answer: 'AGREES', rawAmount: String(MILLION + 5n) },
          { number: 2, answer: 'CONTRADICTS', rawAmount: '5' },
        ],
      },
    ]);
    expect(await disputes(service)).toEqual([
      {
        chainId: 'dev',
        txHash: paid.hash,
        transferId: invented.id,
        watchId: null,
        agreeing: [1],
        contradicting: [2],
      },
    ]);

    tellTruth(honest);
    const restarted = await restartWith([honest]);
    await restarted.transfersBecome([real, TAKEN_BACK]);
    await until(async () => (await openDisputes(restarted)) === 0);
    expect(sumOfCredits(await restarted.events())).toBe(5n);
  });

  it('loses at once to its own receipt, is named, and goes last', async () => {
    const { net, proxies, service, wallet, scanned } = await followThrough(2);
    const [liar, honest] = proxies;
    lieAboutLogs(liar, inventing(wallet), false);
    await net.pay(randomAddress(), 5);
    await scanned();
    await net.finalize(service);

    await service.transfersBecome([TAKEN_BACK]);
    expect(await disputes(service)).toMatchObject([{ agreeing: [1], contradicting: [1, 2] }]);
    await morePolls(honest);
    await net.pay(wallet, 7);
    await service.transfersBecome([TAKEN_BACK, { status: 'SEEN', rawAmount: '7' }]);
  });

  it.each([
    ['amount', () => ({ data: toHex(MILLION, { size: 32 }) })],
    [
      'recipient',
      (log: any, other: string) => ({
        topics: [...log.topics.slice(0, 2), `0x${other.slice(2).padStart(64, '0')}`],
      }),
    ],
  ])('is outvoted about the %s, and the true deposit is stored, even in a rescan', async (_what, change) => {
    const { net, proxies, service } = await followThrough(3);
    const [payee, other] = [randomAddress(), randomAddress()];
    await net.pay(payee, 5);
    await net.finalize(service);
    lieAboutLogs(proxies[0], (log) => [{ ...log, ...change(log, other) }]);

    const addresses = [payee, other].map((address) => ({
      externalRef: address,
      chainId: 'dev',
      address,
      fromBlock: 0,
    }));
    await service.post('addresses/bulk', { addresses });
    await service.transfersBecome([
      { address: payee, rawAmount: '5', status: 'CONFIRMED', verifiedBy: 2, eventIndex: 0 },
    ]);
    expect(await disputes(service)).toContainEqual(
      expect.objectContaining({ transferId: null, agreeing: [1], contradicting: [2, 3] }),
    );
  });

  it('does not hide a deposit, since another endpoint reads the block when it is final', async () => {
    const { net, proxies, service, wallet, scanned } = await followThrough(3);
    lieAboutLogs(proxies[0], () => []);
    await net.pay(wallet, 5);
    await scanned();
    expect(await service.transfers()).toEqual([]);
    await net.finalize(service);
    await service.transfersBecome([{ rawAmount: '5', status: 'CONFIRMED', verifiedBy: 2 }]);
  });

  it('cannot take a deposit back by listing its transaction in another block', async () => {
    const { net, proxies, service, wallet, scanned } = await followThrough(2);
    const { hash } = await net.pay(wallet, 5);
    await net.finalize(service);
    lieAboutLogs(proxies[0], inventing(wallet, { transactionHash: hash }));
    await net.pay(randomAddress(), 1);
    await scanned();
    await net.finalize(service);
    await service.transfersBecome([{ rawAmount: '5', status: 'CONFIRMED' }]);
  });
});

describe('a single endpoint', () => {
  it('is not believed about a log of a transaction that failed', async () => {
    const { net, proxies, service, wallet, scanned } = await followThrough(1);
    const fail = (receipt: any) => receipt && { ...receipt, status: '0x0' };
    proxies[0].onCall = async ({ method }, honest) => {
      if (method === 'eth_getBlockReceipts') return (await honest()).map(fail);
      return method === 'eth_getTransactionReceipt' ? fail(await honest()) : honest();
    };
    await net.pay(wallet, 5);
    await scanned();
    await net.finalize(service);
    await service.transfersBecome([TAKEN_BACK]);

    await service.run('chains/dev/rescans', { fromBlock: 0 });
    await service.transfersBecome([TAKEN_BACK]);
    expect(await service.eventTypes()).toEqual([
      'transfer.seen',
      'deposit.pending',
      'transfer.reverted',
      'deposit.dropped',
      'chain.dispute',
      'sync_run.succeeded',
    ]);
  });

  it('neither confirms nor takes back a deposit while its own two receipts differ', async () => {
    const { net, proxies, service, wallet } = await followThrough(1);
    proxies[0].onCall = async ({ method }, honest) =>
      method === 'eth_getTransactionReceipt' ? { ...(await honest()), status: '0x0' } : honest();
    await net.pay(wallet, 5);
    await net.finalize(service);
    await until(() => proxies[0].callsTo('eth_getBlockReceipts').length >= 3);
    await service.transfersBecome([HELD]);

    tellTruth(proxies[0]);
    await service.transfersBecome([{ status: 'CONFIRMED' }]);
  });

  it('is not believed about a log of a transaction that its block lacks', async () => {
    const { net, proxies, service, wallet } = await followThrough(1);
    lieAboutLogs(proxies[0], inventing(wallet, { transactionHash: `0x${'ab'.repeat(32)}` }));
    await net.pay(randomAddress(), 5);
    await net.finalize(service);
    await service.transfersBecome([{ status: 'SEEN', hold: 'AWAITING_QUORUM' }]);

    tellTruth(proxies[0]);
    await service.transfersBecome([TAKEN_BACK]);
  });
});
