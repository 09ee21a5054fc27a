import { type Chain, enabledAssets, quorumRuleOf } from '../../../domain';
import {
  askBalances,
  BalanceCheck,
  type Call,
  type Execution,
  type FollowedAdapter,
  type Inclusion,
  type PaymentMade,
} from '../../../providers';
import type { DueWatch } from '../store/look-ups.repository';
import type { Sides } from './tally';

/**
 * Without withdrawals or an expected payee, the balances of this many are read, and the others are as those whose state is gone. With
 * `autoWatch`, anyone can start a watch that has thousands.
 */
const MAX_PAYEES = 8;

export interface BorneOut {
  /** Without the coins that no balance bears out. Null if calls failed, and a later round may do better. */
  execution: Execution | null;
  /** Set if a balance denies a payment. */
  sides: Sides | null;
}

/** Holds the coins that a transaction's trace shows against their payees' balances, as is done for a deposit. */
export async function borneOutByBalances(
  { chain, adapter, call }: { chain: Chain; adapter: Pick<FollowedAdapter, 'balanceChecker'>; call: Call },
  watch: DueWatch,
  { txHash, blockHeight, blockHash }: Inclusion,
  { execution, basic }: { execution: Execution; basic: Execution },
): Promise<BorneOut> {
  const checker = adapter.balanceChecker;
  const coin = enabledAssets(chain).find(({ native }) => native);
  if (!checker || !coin || blockHash === null) return { execution, sides: null };

  const coinsTo = ({ payments }: Execution, payee: string): PaymentMade[] =>
    payments.filter(({ asset, from, to }) => asset === coin.symbol && to === payee && from !== to);
  const payees = [...new Set(execution.payments.flatMap(({ to }) => to ?? []))].filter(
    (payee) => coinsTo(execution, payee).length > coinsTo(basic, payee).length,
  );
  const { expect } = watch;
  const some = expect ? payees.filter((each) => each === expect.to) : payees.slice(0, MAX_PAYEES);
  const asked = watch.carries > 0 ? payees : some;
  const rule = { ...quorumRuleOf(chain.config), believesWithoutState: checker.believesWithoutState };
  const checks = asked.map((address) => {
    const inflows = coinsTo(execution, address).map(({ rawAmount }) => ({
      txHash,
      amount: BigInt(rawAmount),
    }));
    return new BalanceCheck({ address, blockHeight, blockHash, inflows }, rule);
  });
  for (const check of checks) check.isOverdue = watch.overdue;
  await askBalances(checks, { checker, coin, isPartial: true }, call);
  if (
    !watch.overdue &&
    checks.some((each) => each.verdict.kind === 'unproven' && (!each.hasAskedEnough || each.awaitsSpare))
  )
    return { execution: null, sides: null };

  const verdicts = new Map(checks.map(({ question, verdict }) => [question.address, verdict]));
  const unasked = checker.believesWithoutState ? 'believed' : 'unproven';
  const doubtful = payees.filter((payee) =>
    ['denied', 'unproven'].includes(verdicts.get(payee)?.kind ?? unasked),
  );
  if (doubtful.length === 0) return { execution, sides: null };
  const dropped = new Set(doubtful.flatMap((payee) => coinsTo(execution, payee)));
  const denial = [...verdicts.values()].find(({ kind }) => kind === 'denied');
  return {
    execution: {
      ...execution,
      payments: [
        ...execution.payments.filter((each) => !dropped.has(each)),
        ...doubtful.flatMap((payee) => coinsTo(basic, payee)),
      ],
      completeAssets: execution.completeAssets.filter((symbol) => symbol !== coin.symbol),
    },
    sides: denial ? { agreeing: denial.agreeing, contradicting: denial.contradicting } : null,
  };
}
