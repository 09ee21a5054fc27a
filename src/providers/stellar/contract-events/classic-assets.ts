import { Asset, xdr } from '@stellar/stellar-base';
import type { StellarEvent } from './events-page';

/** Learns from their events which contracts are those of classic assets, which a contract id does not show. */
export class ClassicAssets {
  private readonly byContract: Map<string, boolean>;

  constructor(private readonly passphrase: string) {
    this.byContract = new Map([[Asset.native().contractId(passphrase), true]]);
  }

  learn(events: StellarEvent[]): void {
    for (const { contractId, topic } of events) {
      if (!this.byContract.has(contractId))
        this.byContract.set(contractId, this.contractNamedBy(topic.at(-1) ?? '') === contractId);
    }
  }

  /** False until one of the contract's events has been seen. */
  has(contract: string): boolean {
    return this.byContract.get(contract) ?? false;
  }

  /** A classic asset's last topic is its code and issuer. Its contract id derives from them, so no other can pass for it. */
  private contractNamedBy(topic: string): string | null {
    try {
      const [code = '', issuer] = xdr.ScVal.fromXDR(topic, 'base64').str().toString().split(':');
      return new Asset(code, issuer).contractId(this.passphrase);
    } catch {
      return null;
    }
  }
}
