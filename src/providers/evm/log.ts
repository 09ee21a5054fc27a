import { z } from 'zod';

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
  };
  const hasHashes = log.address && log.blockHash && log.transactionHash && !log.topics.includes('');
  return hasHashes && !Number.isNaN(log.blockNumber + log.transactionIndex + log.logIndex) ? log : undefined;
}

export const logsSchema = z.custom<unknown[]>(Array.isArray).transform((values, context) => {
  const logs = values.map(toLog);
  const malformed = logs.indexOf(undefined);
  if (malformed >= 0) context.addIssue({ code: 'custom', path: [malformed] });
  return logs as Log[];
});

/** A receipt has the logs of every contract. One that is malformed and no Transfer is left out, to stop nothing. */
export const receiptLogsSchema = z
  .array(z.unknown())
  .nullable()
  .transform((values) => (values ?? []).filter((value) => isTransfer(value) || toLog(value)))
  .pipe(logsSchema)
  .transform((logs): Log[] => logs.map((log, placeInReceipt) => ({ ...log, placeInReceipt })));

function isTransfer(value: unknown): boolean {
  const topics = (value as { topics?: unknown } | null)?.topics;
  return Array.isArray(topics) && hexOf(topics[0], 64) === TRANSFER_TOPIC;
}
