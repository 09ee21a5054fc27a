import { toEventSelector } from 'viem/utils';
import type { Asset } from '../../../domain';
import { type Execution, paymentMade, type TransactionRequest } from '../../transactions/execution';
import { paymentsFromReceipt, PLAIN_TRANSFER_GAS } from '../coin/coin-payments';
import type { CoinMove } from '../coin/coin-move';
import type { Dialect } from '../dialects/dialect';
import { type Log, TRANSFER_TOPIC } from '../node/log';
import type { Receipt } from '../node/wire';
import { partiesOfOddLog, tokenPayments } from '../tokens/token-payments';
import { type Relay, relayOf } from './inner-failure';
import { type CallingTransaction, requestOf, wrapsSignedCall } from './request';

/** Addresses this low are the network's own. Some networks log every transaction's fee from one. */
const SYSTEM_ADDRESS = /^0x0{36}/;
const APPROVAL_TOPIC = toEventSelector('Approval(address,address,uint256)');
const FALSE = `0x${'0'.repeat(64)}`;

/** What only a node that traces can tell. */
export interface Traced {
  coins?: CoinMove[];
  /** What the transaction's call returned, or reverted with. */
  output?: string;
  /** The node gave no trace through a timeout or an outage, and may give one later. */
  isDelayed?: boolean;
}

/** Decides what a mined transaction did. Makes no call: `needs` says what a trace would add. */
export class EvmExecution {
  readonly isReverted: boolean;
  private readonly request: TransactionRequest;
  private readonly logs: Log[];
  private readonly relay: Relay | null;
  /** The listed token whose `transfer` the transaction calls. */
  private readonly token: Asset | undefined;

  constructor(
    readonly transaction: CallingTransaction,
    private readonly receipt: Receipt,
    private readonly assets: Asset[],
    private readonly dialect: Dialect,
  ) {
    this.isReverted = receipt.status === 0;
    this.request = requestOf(transaction);
    this.logs = this.isReverted ? [] : receipt.logs;
    this.relay = relayOf(transaction, this.logs);
    const called = this.request.payment?.contract;
    this.token = called ? assets.find(({ contract }) => contract === called) : undefined;
  }

  get needs(): keyof Traced | null {
    if (this.isReverted) return null;
    if (this.token) return this.movesTokens ? null : 'output';
    const coinsMatter = this.assets.some(({ native }) => native) || Boolean(this.relay?.failure);
    return coinsMatter && this.mayMoveMoreCoins ? 'coins' : null;
  }

  decide(traced: Traced = {}): Execution {
    const { transaction, receipt, assets, request } = this;
    const coins = traced.coins ?? paymentsFromReceipt(transaction, receipt, this.dialect);
    const coin = assets.find(({ native }) => native);
    const failure = this.failure(traced);
    const isComplete = (asset: Asset): boolean =>
      asset.native ? traced.coins !== undefined || !this.mayMoveMoreCoins : this.showsAllOf(asset);
    return {
      from: transaction.from ?? null,
      nonce: transaction.nonce ?? null,
      request,
      failure,
      // A Safe or an entry point uses up the signature that it checks, and not one that it only passes on.
      mayRunAgain: request.isRelayed && (!this.relay || wrapsSignedCall(transaction)),
      isCancellation:
        transaction.input === '0x' &&
        (transaction.to === transaction.from || !this.mayMoveMoreCoins) &&
        this.contractLogs.length === 0 &&
        coins.every(({ from, to }) => from === to),
      payments: [
        ...(coin ? coins.map((move) => paymentMade(coin, move)) : []),
        ...tokenPayments(this.logs, assets).map((payment) => paymentMade(payment.asset, payment)),
      ],
      completeAssets: assets
        .filter((asset) => failure !== null || isComplete(asset))
        .map(({ symbol }) => symbol),
      otherPayees: this.otherPayees,
    };
  }

  private failure({ coins = [], output }: Traced): string | null {
    if (this.isReverted) return 'The transaction reverted';
    if (this.transaction.value || this.movesTokens) return null;
    if (this.token) {
      // Without a trace, no log means a refusal, since a listed token logs what it moves.
      const isRefused = output === undefined ? this.contractLogs.length === 0 : output === FALSE;
      return isRefused ? 'The token refused the transfer' : null;
    }
    const { relay } = this;
    return relay && coins.every(relay.isGas) ? relay.failure : null;
  }

  private get mayMoveMoreCoins(): boolean {
    return !this.token && this.receipt.gasUsed !== PLAIN_TRANSFER_GAS;
  }

  private get contractLogs(): Log[] {
    return this.logs.filter(({ address }) => !SYSTEM_ADDRESS.test(address));
  }

  private get transferLogs(): Log[] {
    return this.contractLogs.filter(({ topics }) => topics[0] === TRANSFER_TOPIC);
  }

  /** Any token, listed or not. */
  private get movesTokens(): boolean {
    return (
      this.transferLogs.length > 0 ||
      this.receipt.malformedTransfers.length > 0 ||
      tokenPayments(this.logs, this.assets).length > 0
    );
  }

  private showsAllOf(token: Asset): boolean {
    const logged = this.logs.filter(({ address }) => address === token.contract);
    const own = logged.filter(({ topics }) => topics[0] === TRANSFER_TOPIC);
    // A token that was told to pay, or logged something unknown, may have moved the money with no `Transfer`.
    const hasActed = token === this.token || logged.some(({ topics }) => topics[0] !== APPROVAL_TOPIC);
    if (hasActed && own.length === 0) return false;
    const isMalformed = this.receipt.malformedTransfers.some((address) =>
      [token.contract, ''].includes(address),
    );
    return !isMalformed && own.every((log) => partiesOfOddLog(log).length === 0);
  }

  private get otherPayees(): string[] {
    const unlisted = this.transferLogs.filter(
      ({ address }) => !this.assets.some(({ contract }) => contract === address),
    );
    const payees = unlisted.flatMap((log) => {
      const payee = log.topics[2];
      return payee ? `0x${payee.slice(-40)}` : partiesOfOddLog(log);
    });
    return [...new Set(payees)].sort();
  }
}
