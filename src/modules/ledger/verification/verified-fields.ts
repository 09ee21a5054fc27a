import { type Asset, type Chain, confirmationsAt, confirmationsNeeded } from '../../../domain';
import { accountAt } from '../../accounts';
import type { Observation } from '../ingestion/observation';
import type { Owners } from '../ingestion/owners';
import type { TransferRow } from '../ingestion/transfer-plan';
import type { BalanceHold } from './balance-holds';
import type { CheckResults } from './check-results';
import { RegisteredFunders } from './registered-funders';

/** What is stored of a transfer that the endpoints have verified: who initiated it, and whether it must still wait. */
export class VerifiedFields {
  private readonly assets: Map<number, Asset>;
  private readonly headHeight: number | null;
  private readonly funders: RegisteredFunders;

  constructor(
    chain: Chain,
    private readonly results: CheckResults,
    private readonly owners: Owners,
  ) {
    this.funders = new RegisteredFunders(owners);
    this.assets = new Map(chain.assets.map((asset) => [asset.id, asset]));
    // After a failed poll, the head may be that of a fork which we have not followed yet.
    const head = chain.lastError === null ? chain.headHeight : chain.scannedHeight;
    this.headHeight = chain.config.quorum > 1 ? Math.min(head ?? 0, results.agreedHead) : head;
  }

  /** Sets the status and the hold of a verified transfer in `fields`. */
  withStatus(
    fields: Partial<TransferRow>,
    assetId: number,
    transfer: TransferRow | Observation,
    balanceHold: BalanceHold,
  ): Partial<TransferRow> {
    fields.hold = balanceHold ?? (this.isDeepEnough(assetId, transfer) ? null : 'AWAITING_CONFIRMATIONS');
    fields.status = fields.hold === null ? 'CONFIRMED' : 'SEEN';
    return fields;
  }

  verification(
    verifiedBy: number,
    assetId: number,
    transfer: TransferRow | Observation,
  ): Partial<TransferRow> {
    const check = this.results.checkOf(transfer);
    const initiator = check ? this.funders.initiatorOf(transfer, assetId, check) : null;
    const owner = this.owners.bare(initiator);
    return {
      verifiedBy,
      initiator,
      initiatorAccountId: owner ? accountAt(owner, transfer.blockHeight) : null,
    };
  }

  isDeepEnough(assetId: number, transfer: TransferRow | Observation): boolean {
    const asset = this.assets.get(assetId);
    return (
      !asset || confirmationsAt(this.headHeight, transfer.blockHeight) >= confirmationsNeeded(asset, transfer)
    );
  }
}
