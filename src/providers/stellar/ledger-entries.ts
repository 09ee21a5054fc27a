import { Keypair, xdr } from '@stellar/stellar-base';
import { z } from 'zod';
import type { Call } from '../call';
import { parseAnswer } from '../provider-error';
import { chunks } from '../reading/chunks';
import { ledgerNumber } from './contract-events/events-page';
import type { StellarNode } from './stellar-node';

const MAX_KEYS = 200;

const entriesSchema = z.object({
  entries: z.array(z.object({ key: z.string(), xdr: z.string() })).nullish(),
  latestLedger: ledgerNumber,
});

export interface LedgerEntry {
  /** Undefined if there is no such entry. */
  xdr: string | undefined;
  /** The ledger that the node answered for. */
  height: number;
}

export function accountKey(address: string): string {
  const accountId = Keypair.fromPublicKey(address).xdrAccountId();
  return xdr.LedgerKey.account(new xdr.LedgerKeyAccount({ accountId })).toXDR('base64');
}

/** By key. */
export async function ledgerEntries(
  node: StellarNode,
  allKeys: string[],
  call: Call,
): Promise<Map<string, LedgerEntry>> {
  const all = new Map<string, LedgerEntry>();
  for (const keys of chunks(allKeys, MAX_KEYS)) {
    const answer = await node.rpc.call({ method: 'getLedgerEntries', params: { keys } }, call);
    const { entries, latestLedger: height } = parseAnswer(entriesSchema, answer, 'ledger entries');
    const found = new Map(entries?.map((entry) => [entry.key, entry.xdr]));
    for (const key of keys) all.set(key, { xdr: found.get(key), height });
  }
  return all;
}
