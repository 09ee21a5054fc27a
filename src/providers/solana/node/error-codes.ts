import { RefusalError } from '../../provider-error';
import type { RpcErrorCodes } from '../../transport/json-rpc';

/** None of these proves that a slot was skipped. Nodes give them for a block that they cannot serve too. */
export const NO_BLOCK = [-32001, -32004, -32007, -32009, -32014];
export const LAGGING = [-32005, -32016];
export const NO_HISTORY = [-32011];
export const NEWER_VERSION = [-32015];

/** The codes that other chains' providers throttle with have meanings of their own here. */
export const ERROR_CODES: RpcErrorCodes = {
  throttled: [429],
  refusals: [...NO_BLOCK, ...LAGGING, ...NO_HISTORY, ...NEWER_VERSION],
};

export function isRefusal(answer: unknown, codes: number[]): answer is RefusalError {
  return answer instanceof RefusalError && codes.includes(answer.rpcCode ?? 0);
}
