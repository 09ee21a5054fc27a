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

/**
 * Reads an answer of `eth_getLogs`, and gives only the list's length if a log is malformed. Removed logs stay in the
 * list, since they count towards the length at which a node cuts it off.
 */
export function parseLogList(
  answer: unknown,
  from: number,
  to: number,
  { address, topics }: Filter,
): Log[] | { listed: number } {
  const list = parseAnswer(listSchema, answer, 'logs');
  const logs = toLogs(list);
  if (!logs) return { listed: list.length };
  releaseLogs(list);
  const wasAskedFor = (log: Log): boolean =>
    log.blockNumber >= from &&
    log.blockNumber <= to &&
    address.includes(log.address) &&
    topics.every((topic, position) => fits(log.topics[position], topic));
  if (!logs.every((log) => log.removed || wasAskedFor(log)))
    throw new InconsistentError('Provider sent logs that were not asked for.');
  return logs;
}

function fits(topic: string | undefined, wanted: Filter['topics'][number]): boolean {
  return Array.isArray(wanted) ? wanted.includes(topic ?? '') : wanted === null || wanted === topic;
}
