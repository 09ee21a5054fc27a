import type { Config } from '../../platform/config';

/** How often a replica renews what its health answers rest on. Those must lag neither its probes nor its gauges. */
export function lookIntervalMs({ gaugeDelayMs, providers }: Config): number {
  return Math.min(gaugeDelayMs, providers.probeIntervalMs);
}
