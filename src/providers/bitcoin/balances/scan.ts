import { z } from 'zod';
import type { BlockRef } from '../../../domain';
import { sleep } from '../../../platform/jobs';
import type { Call } from '../../call';
import { parseAnswer, ProviderError, RefusalError } from '../../provider-error';
import { toSatoshis } from '../node/amounts';
import type { BitcoinNode } from '../node/bitcoin-node';
import { CODES, isRefusal } from '../node/error-codes';
import { hashSchema, heightSchema } from '../node/wire';
import { addressOfScript } from '../spelling/addresses';

/** A scan goes through every unspent output of the chain, which takes minutes on mainnet. */
const LONGEST_SCAN_MS = 30 * 60_000;
const ASK_WHILE_BUSY_MS = 1000;

const scanSchema = z.object({
  height: heightSchema,
  bestblock: hashSchema,
  unspents: z.array(z.object({ scriptPubKey: z.string(), amount: z.string() })),
});

export interface Scan {
  /** The node's tip when the scan began. */
  block: BlockRef;
  /** What each of the addresses had after that block. */
  amounts: Map<string, bigint>;
}

/** Adds up the unspent outputs of these addresses. */
export async function scan(node: BitcoinNode, addresses: string[], call: Call): Promise<Scan> {
  const answer = await scanWhenFree(
    node,
    addresses.map((address) => `addr(${address})`),
    call,
  );
  // What a scan has found until it was stopped would pass for smaller balances.
  if (!parseAnswer(z.object({ success: z.boolean() }), answer, 'scan').success)
    throw new ProviderError('retryable', 'Provider did not finish its scan of unspent outputs.');

  const { height, bestblock, unspents } = parseAnswer(scanSchema, answer, 'scan');
  const amounts = new Map(addresses.map((address) => [address, 0n]));
  for (const { scriptPubKey, amount } of unspents) {
    const address = addressOfScript(scriptPubKey, node.network) ?? '';
    const sum = amounts.get(address);
    if (sum === undefined)
      throw new ProviderError('bad_data', 'Provider sent an output that was not asked for.');
    amounts.set(address, sum + toSatoshis(amount));
  }
  return { block: { height, hash: bestblock }, amounts };
}

/** A node runs one scan at a time. The one under way may be somebody else's, so it is waited for and not stopped. */
async function scanWhenFree(node: BitcoinNode, descriptors: string[], call: Call): Promise<unknown> {
  const start = { method: 'scantxoutset', params: ['start', descriptors] };
  const giveUpAt = Date.now() + LONGEST_SCAN_MS;
  for (let isBusy = false; Date.now() < giveUpAt;) {
    if (!isBusy) {
      const [answer] = await node.rpc.callEach([start], { ...call, longTimeoutMs: LONGEST_SCAN_MS });
      if (!(answer instanceof RefusalError)) return answer;
      if (!isRefusal(answer, CODES.invalidParameter) || !answer.says(/already in progress/)) throw answer;
    }
    await sleep(ASK_WHILE_BUSY_MS, call.signal);
    call.signal.throwIfAborted();
    isBusy = (await node.rpc.call({ method: 'scantxoutset', params: ['status'] }, call)) !== null;
  }
  throw new ProviderError('retryable', 'Provider is busy with another scan of unspent outputs.');
}
