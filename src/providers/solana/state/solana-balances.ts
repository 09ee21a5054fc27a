import { base58 } from '@scure/base';
import type { BalanceQuery, BalanceReader, BalanceReading } from '../../balance-reader';
import type { Call } from '../../call';
import type { EndpointPool } from '../../transport/pool/endpoint-pool';
import { FINALIZED, type SolanaNode } from '../node/solana-node';
import { type AccountState, readAccounts } from './accounts';
import { TOKEN_PROGRAMS } from './associated-account';

/** In a token account of either program, the mint is followed by the owner and the amount. */
const OWNER_BYTES = 32;
const OWNER_AND_AMOUNT = { offset: 32, length: OWNER_BYTES + 8 };

/** A node answers only for its newest slot, and names no time. So each call has its own slot, and our clock's time. */
export class SolanaBalances implements BalanceReader {
  readonly balancesAtOnce = 2000;

  constructor(private readonly pool: EndpointPool<SolanaNode>) {}

  read(queries: BalanceQuery[], _block: undefined, call: Call): Promise<BalanceReading[]> {
    return this.pool.use(call, async (node, own) => {
      const accounts: string[] = [];
      for (const { address, asset } of queries)
        accounts.push(await node.mints.accountOf(address, asset, own));
      const states = await readAccounts(node, accounts, { ...FINALIZED, dataSlice: OWNER_AND_AMOUNT }, own);
      return states.map(({ slot, account }, index) => ({
        amount: amountOf(queries[index] as BalanceQuery, account),
        height: slot,
        timeMs: Date.now(),
      }));
    });
  }
}

function amountOf({ address, asset }: BalanceQuery, account: AccountState['account']): bigint {
  if (!account) return 0n;
  if (asset.native) return BigInt(account.lamports);
  // Anybody can send SOL to the address before it is a token account, and its owner can give it away.
  const data = Buffer.from(account.data[0], 'base64');
  const isTheirs =
    TOKEN_PROGRAMS.includes(account.owner) && base58.encode(data.subarray(0, OWNER_BYTES)) === address;
  return isTheirs ? data.readBigUInt64LE(OWNER_BYTES) : 0n;
}
