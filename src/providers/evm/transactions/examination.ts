import type { Asset } from '../../../domain';
import type { Call } from '../../call';
import { orProviderError, ProviderError } from '../../provider-error';
import { feeOf } from '../../transactions/execution';
import type { Examined } from '../../transactions/pooled-reader';
import type { Inclusion, InclusionAnswer } from '../../transactions/transaction-reader';
import type { EvmEndpoint } from '../evm-endpoint';
import { readOutputs, revertReason } from './call-output';
import { EvmExecution, type Traced } from './evm-execution';
import { InclusionCheck, type MinedTransaction } from './inclusion-check';

const COIN_DECIMALS = 18;

/** Asks one endpoint what some final transactions did: one batch, and one more for those that need a trace. */
export class Examination {
  constructor(
    private readonly endpoint: EvmEndpoint,
    private readonly assets: Asset[],
    private readonly call: Call,
  ) {}

  async run(inclusions: Inclusion[]): Promise<Examined[]> {
    const checked = (await new InclusionCheck(this.endpoint.node, this.call).run(inclusions)).map((each) =>
      each === null || typeof each === 'string'
        ? each
        : {
            ...each,
            execution: new EvmExecution(each.transaction, each.receipt, this.assets, this.endpoint.dialect),
          },
    );
    const executions = checked.flatMap((each) =>
      each === null || typeof each === 'string' ? [] : each.execution,
    );
    const traces = await this.trace(this.endpoint.chain.traces ? executions : []);
    return checked.map((each) => {
      if (each === null || each === 'behind') return each;
      if (each === 'denied') return { kind: 'denied' };
      return this.answerOf(each, each.execution, traces.get(each.execution) ?? {});
    });
  }

  private async trace(executions: EvmExecution[]): Promise<Map<EvmExecution, Traced>> {
    const forCoins = executions.filter(({ needs }) => needs === 'coins');
    const hasTrueTraces = !this.endpoint.dialect.movesInReceipt;
    const forOutput = executions.filter(
      ({ needs, isReverted }) => hasTrueTraces && (needs === 'output' || isReverted),
    );
    // A trace may rightly take longer than a second opinion is given.
    const call = { ...this.call, timeoutMs: Infinity };
    const [coins, outputs] = await Promise.all([
      this.traceCoins(forCoins, call),
      readOutputs(
        this.endpoint.node,
        forOutput.map(({ transaction }) => transaction.hash),
        call,
      ),
    ]);
    return new Map<EvmExecution, Traced>([
      ...forCoins.map((each, index) => [each, coins[index] ?? {}] as const),
      ...forOutput.map((each) => [each, outputs.get(each.transaction.hash) ?? {}] as const),
    ]);
  }

  /** A failure is not thrown, since the endpoint's receipts must still count. */
  private async traceCoins(executions: EvmExecution[], call: Call): Promise<Traced[]> {
    const transactions = executions.map(({ transaction }) => transaction);
    const traces = await orProviderError(this.endpoint.tracer.traceEach(transactions, call));
    if (!(traces instanceof ProviderError)) return traces.map((coins) => ({ coins }));
    // Where the coin is not listed, the provider need not offer traces at all.
    const isDelayed = this.assets.some(({ native }) => native);
    return executions.map(() => ({ isDelayed }));
  }

  private answerOf(
    { transaction, receipt, rawReceipt }: MinedTransaction,
    execution: EvmExecution,
    traced: Traced,
  ): InclusionAnswer {
    const { needs, isReverted } = execution;
    const wei = this.endpoint.dialect.feePaid(receipt, transaction);
    // Besu puts the revert data in the receipt.
    const revertData = traced.output ?? (rawReceipt as { revertReason?: unknown }).revertReason;
    return {
      kind: 'executed',
      basic: execution.decide(),
      full: needs !== null && traced[needs] === undefined ? null : execution.decide(traced),
      mayShowMore: needs !== null && traced.isDelayed,
      fee: wei === null ? null : feeOf(wei, this.assets, COIN_DECIMALS),
      reason: isReverted ? revertReason(revertData) : null,
    };
  }
}
