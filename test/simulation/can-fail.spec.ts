import { AddressFilters } from '../../src/modules/accounts';
import { ForkRecovery } from '../../src/modules/follower/fork-recovery';
import { FollowerCommits } from '../../src/modules/follower/commits/follower-commits';
import { TransactionCheck } from '../../src/modules/ledger/verification/transaction-check';
import { NO_VOTES } from '../../src/modules/ledger/verification/decision';
import { CatchUpJob } from '../../src/modules/sync-runs/worker/catch-up.job';
import { Leases } from '../../src/platform/jobs';
import { EvmNode } from '../../src/providers/evm/node/evm-node';
import { cleanUpNow } from '../support/cleanup';
import { describeOnPostgres } from '../support/database';
import { type Focus, simulate } from './simulation';

/** Seeds with much lag, and with many freezes and reorgs. */
const SEEDS = [190, 100, 52, 98, 125, 89, 175, 94, 58, 121, 199, 90, 6, 8, 144, 124];
const MISSED = /^(missed|the confirmed cursor is ahead)/;

/** Whether a fault meets the missing defence depends on timing too, so seeds take turns until one complains. */
async function firstComplaint(focus: Focus): Promise<string | undefined> {
  for (const seed of [...SEEDS, ...SEEDS]) {
    const complaint = (await simulate(seed, focus)).wrong.find((each) => focus.complaint.test(each));
    if (complaint) return complaint;
    await cleanUpNow();
  }
  return undefined;
}

jest.setTimeout(400_000);

describeOnPostgres('the simulation catches a service', () => {
  afterEach(() => jest.restoreAllMocks());

  it('without the fence', async () => {
    jest.spyOn(Leases.prototype, 'fence').mockResolvedValue();
    expect(
      await firstComplaint({ isOperatorIdle: true, faults: /frozen outside/, complaint: /cursor went back/ }),
    ).toBeDefined();
  });

  it('without the second read', async () => {
    const { storeConfirmed } = Object.getOwnPropertyDescriptors(FollowerCommits.prototype);
    jest.spyOn(FollowerCommits.prototype, 'storeConfirmed').mockImplementation(function (
      this: FollowerCommits,
      poll,
      page,
      ...rest
    ) {
      const entries = page.entries.filter(({ blockHeight }) => blockHeight > poll.chain.scannedHeight!);
      return storeConfirmed.value!.call(this, poll, { ...page, entries }, ...rest);
    });
    expect(await firstComplaint({ faults: /backend/, complaint: MISSED })).toBeDefined();
  });

  it('whose unread blocks die with their run', async () => {
    jest.spyOn(CatchUpJob.prototype as any, 'retry').mockImplementation(async (tx: any) => {
      await tx.query(
        `DELETE FROM unread_blocks WHERE NOT EXISTS (SELECT FROM sync_runs WHERE purpose = 'CATCH_UP' AND finished_at IS NULL)`,
      );
    });
    expect(await firstComplaint({ faults: /cancelled|403|disabled/, complaint: MISSED })).toBeDefined();
  });

  it('without verification', async () => {
    jest
      .spyOn(TransactionCheck.prototype, 'votesOn')
      .mockReturnValue({ ...NO_VOTES, agreeing: [1], succeeded: true });
    expect(
      await firstComplaint({ hasLiar: true, faults: /invented/, complaint: /^confirmed and false/ }),
    ).toBeDefined();
  });

  it('whose second read goes to the endpoint of the first', async () => {
    jest.spyOn(FollowerCommits.prototype, 'firstRead').mockResolvedValue(undefined);
    expect(await firstComplaint({ hasLiar: true, faults: /hidden/, complaint: MISSED })).toBeDefined();
  });

  it('that takes its filter of addresses for complete', async () => {
    jest.spyOn(AddressFilters.prototype, 'isComplete').mockResolvedValue(true);
    expect(
      await firstComplaint({ isOperatorIdle: true, faults: /mid-page/, complaint: MISSED }),
    ).toBeDefined();
  });

  it('without the fork check', async () => {
    jest.spyOn(ForkRecovery.prototype, 'run').mockResolvedValue(false);
    jest.spyOn(EvmNode.prototype, 'anchoredHeaders').mockImplementation(function (
      this: EvmNode,
      heights,
      _anchor,
      call,
    ) {
      return this.headers(heights, call);
    });
    expect(
      await firstComplaint({ faults: /reorg/, complaint: /^stored and not on the chain/ }),
    ).toBeDefined();
  });
});
