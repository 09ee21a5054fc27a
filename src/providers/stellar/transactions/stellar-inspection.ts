import { z } from 'zod';
import { type Asset, entriesOf, unlistedAsset } from '../../../domain';
import type { Call } from '../../call';
import type { Inspection } from '../../inspection';
import { parseAnswer } from '../../provider-error';
import { inspectionOf } from '../../range-request';
import { LedgerRead } from '../ledger-read';
import type { StellarNode } from '../stellar-node';
import { outerHashOf, tokenEventsOf } from './stellar-execution';
import { toLookUpResult } from './stellar-transactions';

const statusSchema = z.object({ status: z.string() });

/** Listed assets come from a read of the transaction's ledger, which numbers them. The others come from its own events. */
export async function inspectOnStellar(
  node: StellarNode,
  hash: string,
  assets: Asset[],
  call: Call,
): Promise<Inspection> {
  const answer = await node.rpc.call({ method: 'getTransaction', params: { hash } }, call);
  const found = toLookUpResult(answer);
  if (found.kind !== 'mined') return { state: 'UNKNOWN' };
  const { blockHeight } = found;
  // A fee bump is found by its inner hash too, while its events have the outer one.
  const place = { txHash: outerHashOf(answer, node.passphrase) ?? hash, blockHeight, blockHash: null };
  if (parseAnswer(statusSchema, answer, 'transaction').status === 'FAILED')
    return { state: 'FAILED', ...place, entries: [], ignored: [], caveat: null };

  const request = inspectionOf(blockHeight, blockHeight, assets, null);
  const page = await new LedgerRead(node, request, call).page();
  const ignored = tokenEventsOf(answer).flatMap(({ contract, payment }, index) =>
    'fault' in payment || assets.some((asset) => asset.contract === contract)
      ? []
      : entriesOf({ ...payment, ...place, asset: unlistedAsset(contract, index), blockTimeMs: null }, 0, 0),
  );
  return {
    state: 'MINED',
    ...place,
    entries: page.entries.filter(({ txHash }) => txHash === place.txHash),
    ignored,
    caveat: page.gaps?.[0]?.reason ?? null,
  };
}
