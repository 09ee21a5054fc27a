import type { Call } from '../../call';
import { BehindError, InconsistentError, ProviderError, PrunedError } from '../../provider-error';
import type { TronApi, View } from './tron-api';
import { type Header, isUnknown, parseHeader } from './wire';

/** No node prunes blocks this near its head. One that lacks them lags, as behind a load balancer. */
const NEVER_PRUNED = 256;

/** Asks one endpoint which blocks its chain has. */
export class Headers {
  constructor(private readonly api: TronApi) {}

  async newest(view: View, call: Call): Promise<Header> {
    return parseHeader(await this.api.ask(view, 'getblock', { detail: false }, call));
  }

  /** Undefined if the node lacks the block. */
  async find(height: number, call: Call, view: View = 'wallet'): Promise<Header | undefined> {
    const answer = await this.api.ask(view, 'getblock', { id_or_num: String(height), detail: false }, call);
    const header = isUnknown(answer) ? undefined : parseHeader(answer);
    if (header && header.height !== height)
      throw new ProviderError(
        'bad_data',
        `Provider sent another block when it was asked for block ${height}.`,
      );
    return header;
  }

  async at(height: number, call: Call): Promise<Header> {
    const header = await this.find(height, call);
    if (!header) throw await this.whyMissing(height, call);
    return header;
  }

  /** A node gives the same empty answer for a block that it has pruned and one that it has not reached. */
  async whyMissing(height: number, call: Call): Promise<ProviderError> {
    const { height: head } = await this.newest('wallet', call);
    if (height > head) return new BehindError(head, height);
    const has = async (at: number): Promise<boolean> => (await this.find(at, call)) !== undefined;
    const kept = head - NEVER_PRUNED;
    if (height >= kept || (await has(height)) || !(await has(kept)))
      return new InconsistentError(`Provider lacks block ${height}.`);
    return new PrunedError(await firstWhere(height, kept, has));
  }
}

/** By halving, the height at which a test starts to pass. It fails at `failing`, and passes at the higher `passing`. */
export async function firstWhere(
  failing: number,
  passing: number,
  passes: (height: number) => Promise<boolean>,
): Promise<number> {
  if (passing - failing <= 1) return passing;
  const middle = Math.floor((failing + passing) / 2);
  return (await passes(middle)) ? firstWhere(failing, middle, passes) : firstWhere(middle, passing, passes);
}
