import { randomUUID } from 'node:crypto';
import { AddressFilters } from '../../src/modules/accounts';
import { DepositPlan } from '../../src/modules/deposits/lifecycle/deposit-plan';
import { ForkRecovery } from '../../src/modules/follower/fork-recovery';
import { FollowerCommits } from '../../src/modules/follower/commits/follower-commits';
import { BalanceJudge } from '../../src/modules/ledger/verification/balance-judge';
import { TransactionCheck } from '../../src/modules/ledger/verification/transaction-check';
import { NO_VOTES } from '../../src/modules/ledger/verification/decision';
import { CatchUpJob } from '../../src/modules/sync-runs/worker/catch-up.job';
import { Admissions } from '../../src/modules/withdrawals/admission/admissions';
import { Leases } from '../../src/platform/jobs';
import { EvmNode } from '../../src/providers/evm/node/evm-node';
import { LinkedBlocks } from '../../src/providers/solana/blocks/linked-blocks';
import { TronRanges } from '../../src/providers/tron/blocks/tron-ranges';
import { describeOnPostgres } from '../support/database';
import { CAN_DUMP } from './backup';
import { nodeDoesNotListABlock, reorgDropsUnsolidBlocks } from './common/scripted-faults';
import * as faults from './scripted-faults';

const MISSED = /^(missed|the confirmed cursor is ahead)/;

interface Mutant {
  name: string;
  /** Takes one defence out of the service. */
  mutate: () => unknown;
  fault: faults.ScriptedFault;
  complaint: RegExp;
}

const MUTANTS: Mutant[] = [
  {
    name: 'without the fence',
    mutate: () => jest.spyOn(Leases.prototype, 'fence').mockResolvedValue(),
    fault: faults.replicaThawsAfterItsSuccessor,
    complaint: /cursor went back/,
  },
  {
    name: 'without the second read',
    mutate: () => {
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
    },
    fault: faults.backendLagsAtTheHead,
    complaint: MISSED,
  },
  {
    name: 'whose unread blocks die with their run',
    mutate: () =>
      jest.spyOn(CatchUpJob.prototype as any, 'retry').mockImplementation(async (tx: any) => {
        await tx.query(
          `DELETE FROM unread_blocks WHERE NOT EXISTS (SELECT FROM sync_runs WHERE purpose = 'CATCH_UP' AND finished_at IS NULL)`,
        );
      }),
    fault: faults.catchUpFails,
    complaint: MISSED,
  },
  {
    name: 'without verification',
    mutate: () =>
      jest
        .spyOn(TransactionCheck.prototype, 'votesOn')
        .mockReturnValue({ ...NO_VOTES, agreeing: [1], succeeded: true }),
    fault: faults.endpointInventsADeposit,
    complaint: /^confirmed and false/,
  },
  {
    name: "without the balance's check",
    mutate: () => jest.spyOn(BalanceJudge.prototype, 'addTo').mockResolvedValue(),
    fault: faults.tracesShowAnUndonePayment,
    complaint: /^confirmed and false/,
  },
  {
    name: 'whose second read goes to the endpoint of the first',
    mutate: () => jest.spyOn(FollowerCommits.prototype, 'firstRead').mockResolvedValue(undefined),
    fault: faults.endpointHidesADeposit,
    complaint: MISSED,
  },
  {
    name: 'that takes its filter of addresses for complete',
    mutate: () => jest.spyOn(AddressFilters.prototype, 'isComplete').mockResolvedValue(true),
    fault: faults.addressIsRegisteredInMidPage,
    complaint: MISSED,
  },
  {
    name: 'without the fork check',
    mutate: () => {
      jest.spyOn(ForkRecovery.prototype, 'run').mockResolvedValue(false);
      jest.spyOn(EvmNode.prototype, 'anchoredHeaders').mockImplementation(function (
        this: EvmNode,
        heights,
        _anchor,
        call,
      ) {
        return this.headers(heights, call);
      });
    },
    fault: faults.reorgRemovesAConfirmedDeposit,
    complaint: /^stored and not on the chain/,
  },
  {
    name: 'that refuses no attempt at a withdrawal',
    mutate: () => jest.spyOn(Admissions.prototype as any, 'requireSafe').mockResolvedValue(undefined),
    fault: faults.twoSendersPayOneWithdrawal,
    complaint: /^paid more than once/,
  },
  {
    name: "that does not wait for Tron's solidified block",
    mutate: () =>
      jest
        .spyOn(TronRanges.prototype, 'finalHeights')
        .mockImplementation(({ head }) => Promise.resolve({ confirmable: head, finalized: null })),
    fault: reorgDropsUnsolidBlocks,
    complaint: /^confirmed and false/,
  },
  {
    name: 'that takes a Solana slot for skipped because a node does not list it',
    mutate: () =>
      jest
        .spyOn(LinkedBlocks.prototype as any, 'linked')
        .mockImplementation((listed) => Promise.resolve(listed)),
    fault: nodeDoesNotListABlock,
    complaint: /^the confirmed cursor is ahead/,
  },
];

if (CAN_DUMP) {
  MUTANTS.push({
    name: 'whose credits get other ids after a restore',
    mutate: () => {
      const { move } = DepositPlan.prototype as any;
      jest.spyOn(DepositPlan.prototype as any, 'move').mockImplementation(function (
        this: DepositPlan,
        ...change
      ) {
        move.apply(this, change);
        this.events.at(-1)!.id = randomUUID();
      });
    },
    fault: faults.databaseIsRestored,
    complaint: /^the consumer holds 2 T/,
  });
}

describeOnPostgres("the simulation's oracle", () => {
  afterEach(() => jest.restoreAllMocks());

  it.each(MUTANTS)('catches a service $name', async ({ mutate, fault, complaint }) => {
    mutate();
    expect(await fault()).toContainEqual(expect.stringMatching(complaint));
  });

  it.each(MUTANTS)('passes the real service under the fault that exposes one $name', async ({ fault }) => {
    expect(await fault()).toEqual([]);
  });
});
