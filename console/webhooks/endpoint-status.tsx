import type { VNode } from 'preact';
import { Badge } from '../ui/values';
import { type Endpoint, troubleOf } from './endpoints';

export function EndpointStatus({ endpoint }: { endpoint: Endpoint }): VNode {
  // Once all its deliveries are dead, nothing waits, and yet it has not been seen to work.
  const otherwise = endpoint.failureStreak > 0 ? 'FAILING' : 'ACTIVE';
  return <Badge status={troubleOf(endpoint)?.status ?? otherwise} />;
}
