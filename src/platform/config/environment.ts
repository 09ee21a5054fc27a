import ipaddr from 'ipaddr.js';
import ms from 'ms';
import { z } from 'zod';
import { commaSeparated, duration, flag, integer, positiveDuration } from './values';

const networks = commaSeparated(
  z.string().refine((text) => ipaddr.isValidCIDR(text), 'must be a CIDR such as 10.0.0.0/8'),
).default([]);
/** A key, or null for `none`. */
const encryptionKey = z
  .string()
  .regex(/^(none|\S{32,})$/, 'must be 32 random characters or more, such as from: openssl rand -base64 32')
  .transform((key) => (key === 'none' ? null : key));
const retention = positiveDuration('36500d');

export const environmentSchema = z.object({
  NODE_ENV: z.string().optional(),
  HOST: z.string().optional(),
  PORT: integer(0, 65_535).default(8080),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'must be a URL such as postgres://user:password@host/database')
    .optional(),
  ASSET_SYNC_DATABASE_POOL_SIZE: integer(2, 500).default(16),
  ASSET_SYNC_DATABASE_LOCK_TIMEOUT: positiveDuration('1m').default(ms('10s')),
  ASSET_SYNC_DATABASE_REQUEST_TIMEOUT: positiveDuration('2m').default(ms('30s')),
  ASSET_SYNC_DATA_DIR: z.string().default('.asset-sync'),
  ASSET_SYNC_CONFIG: z.string().optional(),
  ASSET_SYNC_ROLE: z.enum(['all', 'api', 'worker']).default('all'),
  ASSET_SYNC_LOG_LEVEL: z.enum(['debug', 'info', 'warn', 'error', 'silent']).default('info'),
  ASSET_SYNC_TRUSTED_PROXIES: networks,
  ASSET_SYNC_SHUTDOWN_DELAY: duration().default(0),

  ASSET_SYNC_ADMIN_USERNAME: z.string().default('admin'),
  ASSET_SYNC_ADMIN_PASSWORD: z.string().min(12, 'must have 12 characters or more').optional(),
  ASSET_SYNC_AUTH_CACHE_TTL: duration().default(ms('1m')),
  ASSET_SYNC_AUTH_OUTAGE_GRACE: duration().default(ms('10m')),
  ASSET_SYNC_AUDIT_RETENTION: retention.optional(),
  ASSET_SYNC_ENCRYPTION_KEYS: commaSeparated(encryptionKey).default([]),

  ASSET_SYNC_PROVIDER_TIMEOUT: positiveDuration().default(ms('10s')),
  ASSET_SYNC_PROVIDER_PROBE_INTERVAL: positiveDuration().default(ms('4s')),

  ASSET_SYNC_WORKER_TICK: positiveDuration().default(ms('250ms')),
  ASSET_SYNC_WORKER_MAX_ATTEMPTS: integer(1, 1000).default(5),
  ASSET_SYNC_WORKER_RETRY_BACKOFF_BASE_DELAY: positiveDuration().default(ms('30s')),
  ASSET_SYNC_WORKER_RETRY_BACKOFF_MAX_DELAY: positiveDuration().default(ms('15m')),
  ASSET_SYNC_WORKER_LEASE_DURATION: positiveDuration().default(ms('30s')),
  ASSET_SYNC_WORKER_SHUTDOWN_TIMEOUT: duration().default(ms('20s')),
  ASSET_SYNC_WORKER_MAX_IN_FLIGHT_RUNS: integer(1).default(1000),
  ASSET_SYNC_WORKER_RUN_SLOTS: integer(1, 256).default(8),
  ASSET_SYNC_WORKER_CLAIM_DURATION: positiveDuration().default(ms('20s')),
  ASSET_SYNC_WORKER_CLAIM_PAGES: integer(1, 10_000).default(1000),
  ASSET_SYNC_WORKER_FETCH_CONCURRENCY: integer(1, 256).default(32),
  ASSET_SYNC_RUN_RETENTION: retention.default(ms('7d')),

  ASSET_SYNC_EVENT_RETENTION: retention.default(ms('30d')),
  ASSET_SYNC_OUTBOX_GAUGES_ENABLED: flag.default(true),
  ASSET_SYNC_OUTBOX_GAUGES_FIXED_DELAY: positiveDuration().default(ms('10s')),

  ASSET_SYNC_WEBHOOK_RETRY_SCHEDULE: commaSeparated(duration()).prefault('5s,5m,30m,2h,5h,10h,14h,20h,24h'),
  ASSET_SYNC_WEBHOOK_TIMEOUT: positiveDuration().default(ms('15s')),
  ASSET_SYNC_WEBHOOK_ALLOWED_NETWORKS: networks,

  WATCHED_TX_TTL_SECS: integer(1, 31_536_000).default(1800),
  WATCHED_TX_MAX_SIZE: integer(1).default(10_000),
  ASSET_SYNC_WATCH_RETENTION: retention.default(ms('30d')),
});

export type Environment = z.output<typeof environmentSchema>;
export type Variables = Record<string, string | undefined>;

const IMPORT_COMMAND_VARIABLES = ['ASSET_SYNC_API_KEY', 'ASSET_SYNC_USERNAME', 'ASSET_SYNC_PASSWORD'];
/** Kubernetes sets these in every pod for each Service whose name starts with asset-sync. */
const SERVICE_LINK = /_(SERVICE_HOST|SERVICE_PORT(_\w+)?|PORT(_\d+_(TCP|UDP)\w*)?)$/;

/** Names that look like ours and mean nothing: nearly always a typo that would leave a default in force. */
export function unknownVariables(variables: Variables, alsoKnown: Set<string>): string[] {
  return Object.keys(variables).filter(
    (name) =>
      /^(ASSET_SYNC|WATCHED_TX)_/.test(name) &&
      !(name in environmentSchema.shape) &&
      !alsoKnown.has(name) &&
      !IMPORT_COMMAND_VARIABLES.includes(name) &&
      !SERVICE_LINK.test(name),
  );
}
