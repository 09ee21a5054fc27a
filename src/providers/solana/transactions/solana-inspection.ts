import { type Asset, isListed, unlistedAsset } from '../../../domain';
import type { Call } from '../../call';
import type { Inspection } from '../../inspection';
import { changesOf } from '../blocks/changes';
import { Movements, whyUnreadable } from '../blocks/movements';
import type { SolanaNode } from '../node/solana-node';
import { statusesOf } from './statuses';

const AT_ANOTHER_ACCOUNT =
  "It is in a token account that is not the owner's associated one, so move it out of there, and then credit it by hand.";

export async function inspectOnSolana(
  node: SolanaNode,
  txHash: string,
  listed: Asset[],
  call: Call,
): Promise<Inspection> {
  const [mined] = await node.transactions([txHash], call);
  if (!mined) {
    const {
      statuses: [status],
    } = await statusesOf(node, [txHash], call);
    return status
      ? { state: 'PENDING', caveat: `It is in slot ${status.slot}, which is not finalized yet.` }
      : { state: 'UNKNOWN' };
  }

  const mints = new Set(changesOf(mined.transaction).map(({ token }) => token?.mint ?? null));
  for (const { contract } of listed) mints.delete(contract);
  const movements = new Movements([...listed, ...[...mints].map(unlistedAsset)]);
  const { entries, elsewhere } = await movements.of(mined);
  return {
    state: mined.transaction.error === null ? 'MINED' : 'FAILED',
    txHash,
    blockHeight: mined.slot,
    blockHash: null,
    entries: entries.filter(({ asset }) => isListed(asset)),
    ignored: [
      ...entries.filter(({ asset }) => !isListed(asset)),
      ...elsewhere.map((entry) => ({ ...entry, uncreditable: AT_ANOTHER_ACCOUNT })),
    ],
    caveat: movements.unreadable(mined).length > 0 ? whyUnreadable(mined) : null,
  };
}
