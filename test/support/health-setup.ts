import { until } from '../../tools/devkit/wait';
import type { Service } from './service';

export const PRODUCTION = { NODE_ENV: 'production' };

/** Waits until `/health/ready` answers with this status, and returns the body. */
export function readiness(service: Service, status: number): Promise<any> {
  return until(async () => {
    const answer = await service.as(null).request('GET', '/health/ready');
    return answer.status === status && answer.body;
  }, 10_000);
}
