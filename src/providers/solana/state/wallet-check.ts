import type { Call } from '../../call';
import type { SolanaNode } from '../node/solana-node';
import { readAccounts } from './accounts';
import { TOKEN_PROGRAMS } from './associated-account';

/** Tokens are credited to their account's owner, so a token account that is registered itself would never get any. */
export async function refusalsAmong(
  node: SolanaNode,
  addresses: string[],
  call: Call,
): Promise<Map<string, string>> {
  // Not finalized, since a token account may have been made a moment ago.
  const states = await readAccounts(
    node,
    addresses,
    { commitment: 'confirmed', dataSlice: { offset: 0, length: 0 } },
    call,
  );
  return new Map(
    addresses
      .filter((_address, index) => TOKEN_PROGRAMS.includes(states[index]?.account?.owner ?? ''))
      .map((address) => [address, 'is a token account or a mint. Register the wallet that owns the account']),
  );
}
