export interface Log {
  address: string;
  topics: string[];
  data: string;
  blockNumber: number;
  blockHash: string;
  /** Newer nodes add it, which spares a call for the header. */
  blockTimestamp: number | null;
  transactionHash: string;
  transactionIndex: number;
  logIndex: number;
  removed: boolean;
  /** Only for a log that was read from its receipt. */
  placeInReceipt?: number;
}

export const TRANSFER_TOPIC = '0xddf252ad1be2c89b69c2b068fc378daa952ba7f163c4a11628f55a4df523b3ef';

const NOT_HEX = /[^0-9a-f]/g;

/** Empty if the value is not hex of this many digits. */
function hexOf(value: unknown, digits: number): string {
  if (typeof value !== 'string' || value.length !== digits + 2 || !value.startsWith('0x')) return '';
  const lowerCase = value.toLowerCase();
  NOT_HEX.lastIndex = 2;
  return NOT_HEX.test(lowerCase) ? '' : lowerCase;
}

/** A position only orders logs, so it need not be exact: a node may write -1 as 2⁶⁴ - 1. */
function positionOf(value: unknown): number {
  return typeof value === 'string' && value.startsWith('0x') ? Number(value) : NaN;
}

function quantityOf(value: unknown): number {
  const number = positionOf(value);
  return Number.isSafeInteger(number) ? number : NaN;
}

/** Written without zod, because a schema took a quarter of a rescan's processor time. Undefined if it is no log. */
function toLog(value: unknown): Log | undefined {
  const raw = (value ?? {}) as Partial<Record<keyof Log, unknown>>;
  if (!Array.isArray(raw.topics) || typeof raw.data !== 'string') return undefined;
  const log: Log = {
    address: hexOf(raw.address, 40),
    topics: raw.topics.map((topic) => hexOf(topic, 64)),
    data: raw.data,
    blockNumber: quantityOf(raw.blockNumber),
    blockHash: hexOf(raw.blockHash, 64),
    blockTimestamp: quantityOf(raw.blockTimestamp) || null,
    transactionHash: hexOf(raw.transactionHash, 64),
    transactionIndex: positionOf(raw.transactionIndex),
    logIndex: positionOf(raw.logIndex),
    removed: raw.removed === true,
    placeInReceipt: undefined,
  };
  const hasHashes = log.address && log.blockHash && log.transactionHash && !log.topics.includes('');
  return hasHashes && !Number.isNaN(log.blockNumber + log.transactionIndex + log.logIndex) ? log : undefined;
}

/** Undefined if one is malformed. */
export function toLogs(values: unknown[]): Log[] | undefined {
  const logs = values.map(toLog);
  return logs.every((log) => log !== undefined) ? logs : undefined;
}

export interface ReceiptLogs {
  logs: Log[];
  /** The contracts of the Transfers that are malformed. Empty text where that field is malformed itself. */
  malformedTransfers: string[];
}

/** A receipt has the logs of every contract, so those that are malformed are set aside, to stop nothing. */
export function sortReceiptLogs(values: unknown[]): ReceiptLogs {
  const sorted: ReceiptLogs = { logs: [], malformedTransfers: [] };
  for (const value of values) {
    const log = toLog(value);
    const { address, topics } = (value ?? {}) as Partial<Record<keyof Log, unknown>>;
    if (log) sorted.logs.push(Object.assign(log, { placeInReceipt: sorted.logs.length }));
    else if (Array.isArray(topics) && hexOf(topics[0], 64) === TRANSFER_TOPIC)
      sorted.malformedTransfers.push(hexOf(address, 40));
  }
  return sorted;
}
