import { RefusalError } from '../../provider-error';
import type { RpcErrorCodes } from '../../transport/rpc-replies';

/** The codes of Bitcoin Core that we act on. */
export const CODES = {
  /** Among much else, a block that has been pruned. */
  miscellaneous: -1,
  /** An unknown block or transaction. */
  notFound: -5,
  /** Among much else, a height above the head. */
  invalidParameter: -8,
  startingUp: -28,
};

/** Bitcoin Core never throttles with a code. These are the ones of the hosted providers in front of it. */
export const ERROR_CODES: RpcErrorCodes = { throttled: [429, -32007], refusals: Object.values(CODES) };

export function isRefusal(answer: unknown, code: number): answer is RefusalError {
  return answer instanceof RefusalError && answer.rpcCode === code;
}
