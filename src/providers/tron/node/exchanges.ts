import { z } from 'zod';
import type { Call } from '../../call';
import { parseAnswer } from '../../provider-error';
import { TRX_TOKEN_ID } from '../blocks/protocol-changes';
import type { TronApi } from './tron-api';

const exchangeSchema = z.object({ first_token_id: z.string(), second_token_id: z.string() });

/** Asks one endpoint about Tron's built-in exchanges. Each trades one pair of tokens, which never changes. */
export class Exchanges {
  private readonly known = new Map<number, boolean>();

  constructor(private readonly api: TronApi) {}

  async tradesTrx(id: number, call: Call): Promise<boolean> {
    if (!this.known.has(id)) {
      const answer = await this.api.ask('wallet', 'getexchangebyid', { id }, call);
      this.known.set(
        id,
        Object.values(parseAnswer(exchangeSchema, answer, 'exchange')).includes(TRX_TOKEN_ID),
      );
    }
    return this.known.get(id) === true;
  }
}
