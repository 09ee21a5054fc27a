import { Injectable, Logger } from '@nestjs/common';
import { derivedId } from '../../../domain';
import { Outbox } from '../../events';
import { present } from '../reconciliation';
import type { Step } from './step';

@Injectable()
export class Finishing {
  private readonly logger = new Logger('Reconciliation');

  constructor(private readonly outbox: Outbox) {}

  step({ state, commitToLedger }: Step<'finishing'>): Promise<void> {
    const { id, chainId, differing, healed, checked } = state;
    const result = { status: differing > 0 ? 'DIFFERS' : 'MATCHED', finishedAt: new Date() } as const;
    const type = differing > 0 ? 'reconciliation.differs' : 'reconciliation.matched';
    return commitToLedger(({ tx }) => {
      this.outbox.append(tx, [
        { id: derivedId(`${id} ${type}`), type, data: present({ ...state, ...result }) },
      ]);
      tx.afterCommit(() =>
        this.logger[differing > 0 ? 'error' : 'log'](
          `${chainId} was reconciled. Of ${checked} balances, ${healed} were healed and ${differing} differ from the chain.`,
        ),
      );
      return Promise.resolve(result);
    });
  }
}
