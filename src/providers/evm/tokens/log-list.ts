import { z } from 'zod';
import { InconsistentError, parseAnswer } from '../../provider-error';
import { type Log, toLogs } from '../node/log';
import { releaseLogs } from '../node/release-logs';

const listSchema = z.custom<unknown[]>(Array.isArray);

export interface Filter {
  address: string[];
  /** A list matches any of its topics. */
  topics: (string | string[] | null)[];
}

interface LogList {
  /** Undefined if a log is malformed. Those that are marked as removed are still among them. */
  logs: Log[] | undefined;
  /** The length that the node gave the list, and may have cut it off at. */
  listed: number;
}

/** Reads an answer of `eth_getLogs`. */
export function parseLogList(
  answer: unknown,
  from: number,
  to: number,
  { address, topics }: Filter,
): LogList {
  const list = parseAnswer(listSchema, answer, 'logs');
  const logs = toLogs(list);
  const listed = list.length;
  if (!logs) return { logs, listed };
  releaseLogs(list);
  const wasAskedFor = (log: Log): boolean =>
    log.blockNumber >= from &&
    log.blockNumber <= to &&
    address.includes(log.address) &&
    topics.every((topic, position) => fits(log.topics[position], topic));
  if (!logs.every((log) => log.removed || wasAskedFor(log)))
    throw new InconsistentError('Provider sent logs that were not asked for.');
  return { logs, listed };
}

/** The logs that may be left over from replaced blocks: those marked as removed, and all of a height that has two hashes. */
export function suspectsAmong(logs: Log[]): Log[] {
  const hashes = new Map<number, string>();
  const contested = new Set<number>();
  for (const { removed, blockNumber, blockHash } of logs) {
    if (removed) continue;
    if ((hashes.get(blockNumber) ?? blockHash) !== blockHash) contested.add(blockNumber);
    hashes.set(blockNumber, blockHash);
  }
  return logs.filter((log) => log.removed || contested.has(log.blockNumber));
}

function fits(topic: string | undefined, wanted: Filter['topics'][number]): boolean {
  return Array.isArray(wanted) ? wanted.includes(topic ?? '') : wanted === null || wanted === topic;
}
