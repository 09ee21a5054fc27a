import { z } from 'zod';
import type { Movement } from '../../domain';
import type { Call } from '../call';
import type { Checker, CheckRequest, EndpointAnswers, Question } from '../checking/checkers';
import { RereadingChecker } from '../checking/rereading-checker';
import { BehindError, parseAnswer } from '../provider-error';
import { ledgerNumber } from './contract-events/events-page';
import { LedgerRead } from './ledger-read';
import type { StellarNode } from './stellar-node';
import { signersOf } from './transactions/envelope';
import { minedEnvelopeOf } from './transactions/stellar-execution';

const reachSchema = z.object({ latestLedger: ledgerNumber });

/**
 * Reads the ledgers again, and asks who signed. Events do not show that, so an account's own stake or trade
 * looks like an outsider's payment in them.
 */
export class StellarChecker implements Checker {
  private readonly ledgers: RereadingChecker;

  constructor(
    private readonly node: StellarNode,
    endpoint: number,
  ) {
    this.ledgers = new RereadingChecker(endpoint, (request, isFull, call) =>
      new LedgerRead(node, request, call, isFull).page(),
    );
  }

  async quickCheck(request: CheckRequest, call: Call): Promise<EndpointAnswers> {
    return this.withSigners(request, await this.ledgers.quickCheck(request, call), call);
  }

  async fullCheck(request: CheckRequest, call: Call): Promise<EndpointAnswers> {
    return this.withSigners(request, await this.ledgers.fullCheck(request, call), call);
  }

  private async withSigners(
    { questions }: CheckRequest,
    answers: EndpointAnswers,
    call: Call,
  ): Promise<EndpointAnswers> {
    const asked = questions.filter(
      ({ listings }, index) =>
        answers[index]?.succeeded && listings.some(({ movement }) => mayBeOwnDoing(movement)),
    );
    const found = await this.node.rpc.callAll(
      asked.map(({ txHash }) => ({ method: 'getTransaction', params: { hash: txHash } })),
      call,
    );
    const signers = new Map(
      asked.map((question, index) => [question, this.signersIn(found[index], question)]),
    );
    return questions.map((question, index) => {
      const answer = answers[index] ?? null;
      return answer && { ...answer, signers: signers.get(question) ?? [] };
    });
  }

  /** None if the node no longer keeps the transaction. */
  private signersIn(found: unknown, { blockHeight }: Question): string[] {
    const mined = minedEnvelopeOf(found, this.node.passphrase);
    if (mined) return signersOf(mined.envelope);
    // Behind a load balancer, this call may reach a node that is not as far as the one that gave the events.
    const { latestLedger } = parseAnswer(reachSchema, found, 'transaction');
    if (latestLedger < blockHeight) throw new BehindError(latestLedger, blockHeight);
    return [];
  }
}

function mayBeOwnDoing({ direction, counterparty, memo }: Movement): boolean {
  // The usual deposit needs no call, since the proceeds of a trade have no memo.
  const isPaymentWithMemo = memo !== null && counterparty?.startsWith('G');
  return direction === 'INBOUND' && !isPaymentWithMemo;
}
