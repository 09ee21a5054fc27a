import { randomBytes } from 'node:crypto';
import { Address, Asset, nativeToScVal, Networks, StrKey, xdr } from '@stellar/stellar-base';
import { type RpcCall, RpcError, RpcServer } from './rpc-server';
import { StellarState } from './stellar-state';
import { contractEventXdr, envelopeXdr, resultXdr } from './stellar-xdr';

export const PASSPHRASE = Networks.STANDALONE;
export const ISSUER = StrKey.encodeEd25519PublicKey(Buffer.alloc(32, 7));
export const XLM = Asset.native().contractId(PASSPHRASE);
export const USDC = new Asset('USDC', ISSUER).contractId(PASSPHRASE);
const WINDOW = 10_000;

export function stellarAccount(): string {
  return StrKey.encodeEd25519PublicKey(randomBytes(32));
}

export interface StellarOperation {
  name?: 'transfer' | 'mint' | 'burn' | 'clawback';
  contract?: string;
  /** The topics that hold addresses, in order. */
  parties: string[];
  amount: bigint | number;
  memo?: xdr.ScVal;
  /** Null leaves the asset's topic out, as contract tokens do. */
  assetTopic?: string | null;
}

interface StoredEvent {
  id: string;
  ledger: number;
  contractId: string;
  txHash: string;
  topic: string[];
  value: string;
  inSuccessfulContractCall: boolean;
}

const base64 = (value: xdr.ScVal): string => value.toXDR('base64');

function position(ledger: number, transaction: number, operation: number, event: number): string {
  const toid = (BigInt(ledger) << 32n) | (BigInt(transaction) << 12n) | BigInt(operation);
  return `${String(toid).padStart(19, '0')}-${String(event).padStart(10, '0')}`;
}

/** Stellar RPC in memory, with the real one's limits, silences and errors. */
export class FakeStellar extends RpcServer {
  passphrase: string = PASSPHRASE;
  latestLedger = 1000;
  headAgeSeconds = 0;
  oldestLedger = 2;
  maxLimit = 10_000;
  emitsClassicEvents = true;
  /** Earlier ledgers were ingested without classic events. */
  classicEventsFrom = 0;
  /** A request that would scan more runs out of time. */
  maxScannedLedgers = WINDOW;
  readonly state = new StellarState(PASSPHRASE, USDC);
  private readonly events: StoredEvent[] = [];
  private readonly transactions = new Map<
    string,
    { ledger: number; succeeded: boolean; txHash: string; envelope: string }
  >();

  /** The chain's entry in the configuration. */
  chain(more: object = {}): object {
    const assets = { XLM: { native: true }, USDC: { code: 'USDC', issuer: ISSUER } };
    return {
      provider: 'stellar',
      rpc: [this.url],
      network: PASSPHRASE,
      pollInterval: '100ms',
      assets,
      ...more,
    };
  }

  /** Closes a ledger with one transaction, and gives its hash. A null operation emits nothing, and a list several events. */
  submit(
    operations: (StellarOperation | StellarOperation[] | null)[],
    {
      succeeded = true,
      innerHash = '',
      envelope = envelopeXdr(ISSUER, PASSPHRASE),
      ledger = this.latestLedger + 1,
      txHash = randomBytes(32).toString('hex'),
      payer = ISSUER,
      refund = 0,
    } = {},
  ): string {
    const common = { ledger, txHash, inSuccessfulContractCall: succeeded };
    const charge = (id: string, amount: number) => {
      const topic = [xdr.ScVal.scvSymbol('fee'), new Address(payer).toScVal()].map(base64);
      this.events.push({
        ...common,
        id,
        contractId: XLM,
        topic,
        value: base64(nativeToScVal(amount, { type: 'i128' })),
      });
      this.state.add(payer, XLM, -BigInt(amount));
    };
    charge(position(ledger, 0, 0, 0), 100);
    for (const [index, operation] of (succeeded ? operations : []).entries()) {
      for (const [number, each] of [operation ?? []].flat().entries()) {
        this.events.push({ ...common, id: position(ledger, 1, index, number), ...encodeEvent(each) });
        this.state.apply(each);
      }
    }
    if (refund) charge(position(ledger, 1_048_575, 0, 0), -refund);
    for (const hash of [txHash, innerHash])
      this.transactions.set(hash, { ledger, succeeded, txHash, envelope });
    this.latestLedger = Math.max(this.latestLedger, ledger);
    return txHash;
  }

  pay(to: string, amount: bigint | number, more: Partial<StellarOperation> = {}): string {
    return this.submit([{ parties: [stellarAccount(), to], amount, ...more }]);
  }

  protected answer({ method, params }: RpcCall): unknown {
    if (Array.isArray(params)) throw new RpcError(-32602, 'invalid parameters');
    const { latestLedger, oldestLedger } = this;
    switch (method) {
      case 'getNetwork':
      case 'getHealth':
        if (params !== undefined) throw new RpcError(-32602, 'no parameters accepted');
        return method === 'getNetwork'
          ? { passphrase: this.passphrase, protocolVersion: 23 }
          : { status: 'healthy', latestLedger, oldestLedger };
      case 'getEvents':
        return this.getEvents(params);
      case 'getLedgerEntries':
        return { entries: this.state.entries(params.keys), latestLedger };
      case 'simulateTransaction':
        return { ...this.state.simulate(params.transaction), latestLedger };
      case 'getTransactions':
        return {
          transactions: [...this.transactions.values()]
            .filter(({ ledger }) => ledger >= params.startLedger)
            .sort((a, b) => a.ledger - b.ledger)
            .slice(0, 1),
          latestLedger,
        };
      case 'getTransaction': {
        if (!/^[0-9a-f]{64}$/i.test(params.hash))
          throw new RpcError(-32602, `unexpected hash length (${params.hash.length})`);
        const found = this.transactions.get(params.hash.toLowerCase());
        const status =
          !found || found.ledger < oldestLedger ? 'NOT_FOUND' : found.succeeded ? 'SUCCESS' : 'FAILED';
        return {
          status,
          txHash: params.hash,
          ledger: status === 'NOT_FOUND' ? 0 : found?.ledger,
          latestLedger,
          latestLedgerCloseTime: String(Math.floor(Date.now() / 1000) - this.headAgeSeconds),
          oldestLedger,
          ...(found && status !== 'NOT_FOUND' && this.detailsOf(found.txHash)),
        };
      }
      default:
        throw new RpcError(-32601, 'method not found');
    }
  }

  private detailsOf(txHash: string) {
    const { envelope, succeeded } = this.transactions.get(txHash)!;
    const isRefund = ({ id, ledger }: StoredEvent) => id === position(ledger, 1_048_575, 0, 0);
    const [fee, ...moves] = this.events
      .filter((event) => event.txHash === txHash && !isRefund(event))
      .map(contractEventXdr);
    return {
      envelopeXdr: envelope,
      resultXdr: resultXdr(succeeded),
      events: this.emitsClassicEvents ? { transactionEventsXdr: [fee], contractEventsXdr: [moves] } : {},
    };
  }

  private getEvents({ startLedger, endLedger, filters = [], pagination: { cursor, limit = 100 } = {} }: any) {
    const { latestLedger, oldestLedger } = this;
    const refusal =
      firstBrokenRule({ startLedger, endLedger, filters, cursor }) ??
      (limit > this.maxLimit && `limit must not exceed ${this.maxLimit}`);
    if (refusal) throw new RpcError(-32602, refusal);
    const start: number = cursor ? Number(BigInt(cursor.slice(0, 19)) >> 32n) : startLedger;
    if (start < oldestLedger || start > latestLedger) {
      throw new RpcError(
        -32600,
        `startLedger must be within the ledger range: ${oldestLedger} - ${latestLedger}`,
      );
    }

    const end = Math.min(start + WINDOW, latestLedger + 1, endLedger ?? Infinity);
    if (end - start > this.maxScannedLedgers)
      throw new RpcError(-32001, 'request exceeded processing limit threshold');
    const events = (this.emitsClassicEvents ? this.events : [])
      .filter(
        (event) =>
          event.ledger >= Math.max(start, this.classicEventsFrom) &&
          event.ledger < end &&
          event.id > (cursor ?? '') &&
          filters.some((filter: any) => matches(event, filter)),
      )
      .sort((a, b) => a.id.localeCompare(b.id))
      .slice(0, limit)
      .map((event) => ({
        type: 'contract',
        ledgerClosedAt: new Date((1_700_000_000 + 5 * event.ledger) * 1000).toISOString().replace('.000', ''),
        ...event,
      }));
    return {
      events,
      latestLedger,
      oldestLedger,
      cursor: events.length === limit ? events.at(-1)!.id : position(end - 1, 1_048_575, 4095, 4_294_967_295),
    };
  }
}

function encodeEvent({
  name = 'transfer',
  contract = USDC,
  parties,
  amount,
  memo,
  assetTopic = `USDC:${ISSUER}`,
}: StellarOperation) {
  const topics = [
    xdr.ScVal.scvSymbol(name),
    ...parties.map((party) => new Address(party).toScVal()),
    ...(assetTopic === null ? [] : [xdr.ScVal.scvString(assetTopic)]),
  ];
  const plain = nativeToScVal(BigInt(amount), { type: 'i128' });
  const entry = (key: string, val: xdr.ScVal) => new xdr.ScMapEntry({ key: xdr.ScVal.scvSymbol(key), val });
  return {
    contractId: contract,
    topic: topics.map(base64),
    value: base64(memo ? xdr.ScVal.scvMap([entry('amount', plain), entry('to_muxed_id', memo)]) : plain),
  };
}

function firstBrokenRule({ startLedger, endLedger, filters, cursor }: any): string | undefined {
  const patterns: string[][] = filters.flatMap((filter: any) => filter.topics ?? []);
  const rules: [boolean, string][] = [
    [filters.length > 5, 'maximum 5 filters per request'],
    [
      filters.some((filter: any) => filter.contractIds?.length > 5),
      'filter 1 invalid: maximum 5 contract IDs per filter',
    ],
    [
      filters.some((filter: any) => filter.topics?.length > 5),
      'filter 1 invalid: maximum 5 topics per filter',
    ],
    [
      patterns.some((pattern) => pattern.filter((each) => each !== '**').length > 4),
      'topic cannot have more than 4 segments',
    ],
    [
      patterns.some((pattern) => pattern.slice(0, -1).includes('**')),
      "wildcard '**' is only allowed as the last segment",
    ],
    [cursor && (startLedger || endLedger), 'ledger ranges and cursor cannot both be set'],
    [!cursor && !(startLedger > 0), 'startLedger must be positive'],
  ];
  return rules.find(([isBroken]) => isBroken)?.[1];
}

function matches({ contractId, topic }: StoredEvent, { contractIds, topics }: any): boolean {
  const fits = (pattern: string[]): boolean => {
    const fixed = pattern.filter((segment) => segment !== '**');
    const isLongEnough =
      fixed.length < pattern.length ? topic.length >= fixed.length : topic.length === fixed.length;
    return isLongEnough && fixed.every((segment, index) => segment === '*' || segment === topic[index]);
  };
  return (contractIds.length === 0 || contractIds.includes(contractId)) && topics.some(fits);
}
