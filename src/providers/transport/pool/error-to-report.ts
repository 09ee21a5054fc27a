import { MisconfiguredError, ProviderError, PrunedError } from '../../provider-error';
import type { Member, Node } from './member';

export type Failures<N extends Node> = Map<Member<N>, ProviderError>;

/** A `PrunedError` makes callers skip blocks, so it is reported only if no endpoint might still have them. */
export function errorToReport(failures: Failures<Node>): ProviderError {
  const pruned = [...failures.values()].filter((error) => error instanceof PrunedError);
  const others = [...failures].filter(([, error]) => !(error instanceof PrunedError));
  if (others.length === 0) return soonestToPass(pruned);
  // Prefer the error of an endpoint that passes its probes: the others are known to be down.
  const ofHealthy = others.filter(([member]) => !member.failedProbe);
  const error = soonestToPass((ofHealthy.length > 0 ? ofHealthy : others).map(([, each]) => each));
  if (ofHealthy.length > 0 || pruned.length === 0) return error;
  const { message } = soonestToPass(pruned);
  return new ProviderError('retryable', `${message} Another endpoint may, but is down: ${error.message}`);
}

/** Of the endpoints' failures, the one after which a retry is likely to succeed soonest. */
function soonestToPass(errors: ProviderError[]): ProviderError {
  const order = (error: ProviderError): [number, number] => {
    if (error instanceof MisconfiguredError) return [4, 0];
    if (error instanceof PrunedError) return [3, error.oldestHeight];
    if (error.kind === 'throttled') return [1, error.retryAfterMs ?? 0];
    return [error.kind === 'retryable' ? 0 : 2, 0];
  };
  return errors.reduce((best, error) => {
    const [a, b] = [order(error), order(best)];
    return (a[0] - b[0] || a[1] - b[1]) < 0 ? error : best;
  });
}
