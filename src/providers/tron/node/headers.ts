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
    let [lacked, kept] = [height, head - NEVER_PRUNED];
    if (lacked >= kept || (await this.find(lacked, call)) || !(await this.find(kept, call)))
      return new InconsistentError(`Provider lacks block ${height}.`);

    while (kept - lacked > 1) {
      const middle = Math.floor((lacked + kept) / 2);
      if (await this.find(middle, call)) kept = middle;
      else lacked = middle;
    }
    return new PrunedError(kept);
  }
}
