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

export function isTransfer({ topics }: Log): boolean {
  return topics[0] === TRANSFER_TOPIC;
}

/** The address in an indexed argument. */
export function addressIn(topic: string): string {
  return `0x${topic.slice(-40)}`;
}

/** Undefined if the log's data has no whole word. */
export function firstWordOf({ data }: Log): bigint | undefined {
  const [word] = /^0x[0-9a-f]{64}/i.exec(data) ?? [];
  return word === undefined ? undefined : BigInt(word);
}

const LOWER_CASE_HEX = /^0x[0-9a-f]*$/;
const HEX = /^0x[0-9a-fA-F]*$/;

/** Empty if the value is not hex of this many digits. `known` is an earlier result, which needs no second check or copy. */
function hexOf(value: unknown, digits: number, known = ''): string {
  if (value === known) return known;
  if (typeof value !== 'string' || value.length !== digits + 2) return '';
  if (LOWER_CASE_HEX.test(value)) return value;
  return HEX.test(value) ? value.toLowerCase() : '';
}

/** A position only orders logs, so it need not be exact: a node may write -1 as 2⁶⁴ - 1. */
function positionOf(value: unknown): number {
  return typeof value === 'string' && value.startsWith('0x') ? Number(value) : NaN;
}

function quantityOf(value: unknown): number {
  const number = positionOf(value);
  return Number.isSafeInteger(number) ? number : NaN;
}

/**
 * Written without zod, because a schema took a quarter of a rescan's processor time. Undefined if the value is no log.
 * A log's hashes are usually those of the `previous` one.
 */
function toLog(value: unknown, previous: Log | undefined): Log | undefined {
  const raw = (value ?? {}) as Partial<Record<keyof Log, unknown>>;
  if (!Array.isArray(raw.topics) || typeof raw.data !== 'string') return undefined;
  const topics = new Array<string>(raw.topics.length);
  for (let position = 0; position < topics.length; position++)
    topics[position] = hexOf(raw.topics[position], 64, previous?.topics[position]);
  const log: Log = {
    address: hexOf(raw.address, 40, previous?.address),
    topics,
    data: raw.data,
    blockNumber: quantityOf(raw.blockNumber),
    blockHash: hexOf(raw.blockHash, 64, previous?.blockHash),
    blockTimestamp: quantityOf(raw.blockTimestamp) || null,
    transactionHash: hexOf(raw.transactionHash, 64, previous?.transactionHash),
    transactionIndex: positionOf(raw.transactionIndex),
    logIndex: positionOf(raw.logIndex),
    removed: raw.removed === true,
    placeInReceipt: undefined,
  };
  const hasHashes = log.address && log.blockHash && log.transactionHash && !log.topics.includes('');
  return hasHashes && !Number.isNaN(log.blockNumber + log.transactionIndex + log.logIndex) ? log : undefined;
}

/** Undefined if one is malformed. A malformed one that is marked as removed is left out. */
export function toLogs(values: unknown[]): Log[] | undefined {
  const logs: Log[] = [];
  for (const value of values) {
    const log = toLog(value, logs.at(-1));
    if (log) logs.push(log);
    else if (!isRemoved(value)) return undefined;
  }
  return logs;
}

function isRemoved(value: unknown): boolean {
  return (value as Partial<Log> | null)?.removed === true;
}

interface WireReceipt {
  blockHash: string;
  logs: unknown[] | null;
  logsBloom?: unknown;
}

interface ReceiptLogs {
  logs: Log[];
  /** The contracts of the Transfers that cannot be read. Empty text where the contract cannot be told either. */
  malformedTransfers: string[];
}

/** A receipt has the logs of every contract, so those that are malformed are set aside, to stop nothing. */
export function parseReceiptLogs({ blockHash, logs: values, logsBloom }: WireReceipt): ReceiptLogs {
  if (!values) return { logs: [], malformedTransfers: showsLogs(logsBloom) ? [''] : [] };
  const parsed: ReceiptLogs = { logs: [], malformedTransfers: [] };
  for (const value of values) {
    const log = toLog(value, parsed.logs.at(-1));
    if (log && !log.removed) {
      log.placeInReceipt = parsed.logs.length;
      parsed.logs.push(log);
      continue;
    }
    // A removed log is left over from a block that was replaced. If it names the receipt's own, one of the two is wrong.
    if (isRemoved(value) && log?.blockHash !== blockHash) continue;
    const { address, topics } = (value ?? {}) as Partial<Record<keyof Log, unknown>>;
    if (Array.isArray(topics) && hexOf(topics[0], 64) === TRANSFER_TOPIC)
      parsed.malformedTransfers.push(hexOf(address, 40));
  }
  return parsed;
}

/** Some nodes write null for no logs, and the bloom tells that from logs that are left out. A full bloom tells nothing. */
function showsLogs(bloom: unknown): boolean {
  return typeof bloom === 'string' && !/^(0x)?(0*|f*)$/i.test(bloom);
}
