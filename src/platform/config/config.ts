import type { Environment } from './environment';

interface WorkerConfig {
  tickMs: number;
  leaseMs: number;
  shutdownTimeoutMs: number;
}

export interface RetryPolicy {
  maxAttempts: number;
  baseDelayMs: number;
  maxDelayMs: number;
}

interface RunsConfig {
  retry: RetryPolicy;
  maxActive: number;
  slots: number;
  turnMs: number;
  turnPages: number;
  fetchConcurrency: number;
  retentionMs: number;
}

/** Every setting of the environment, parsed once. Inject it by this class. */
export class Config {
  readonly production: boolean;
  readonly role: Environment['ASSET_SYNC_ROLE'];
  readonly logLevel: string;
  readonly http: { host: string; port: number; trustedProxies: string[]; shutdownDelayMs: number };
  readonly database: {
    url: string | undefined;
    dataDir: string;
    poolSize: number;
    lockTimeoutMs: number;
    requestTimeoutMs: number;
  };
  readonly admin: { username: string; password: string | undefined };
  readonly auth: { cacheTtlMs: number; outageGraceMs: number };
  /** Infinity keeps the audit log for good. */
  readonly auditRetentionMs: number;
  /** The first encrypts, and all decrypt. Null stands for no encryption. */
  readonly encryptionKeys: (string | null)[];
  readonly providers: { timeoutMs: number; probeIntervalMs: number };
  readonly worker: WorkerConfig;
  readonly runs: RunsConfig;
  readonly outbox: { retentionMs: number; gaugesEnabled: boolean };
  readonly gaugeDelayMs: number;
  readonly webhooks: { retryScheduleMs: number[]; timeoutMs: number; allowedNetworks: string[] };
  readonly watches: { ttlMs: number; maxSize: number; retentionMs: number };

  constructor(env: Environment) {
    this.production = env.NODE_ENV === 'production';
    this.role = env.ASSET_SYNC_ROLE;
    this.logLevel = env.ASSET_SYNC_LOG_LEVEL;
    this.http = {
      host: env.HOST ?? (this.production ? '0.0.0.0' : '127.0.0.1'),
      port: env.PORT,
      trustedProxies: env.ASSET_SYNC_TRUSTED_PROXIES,
      shutdownDelayMs: env.ASSET_SYNC_SHUTDOWN_DELAY,
    };
    this.database = {
      url: env.DATABASE_URL,
      dataDir: env.ASSET_SYNC_DATA_DIR,
      poolSize: env.ASSET_SYNC_DATABASE_POOL_SIZE,
      lockTimeoutMs: env.ASSET_SYNC_DATABASE_LOCK_TIMEOUT,
      requestTimeoutMs: env.ASSET_SYNC_DATABASE_REQUEST_TIMEOUT,
    };
    this.admin = { username: env.ASSET_SYNC_ADMIN_USERNAME, password: env.ASSET_SYNC_ADMIN_PASSWORD };
    this.auth = {
      cacheTtlMs: env.ASSET_SYNC_AUTH_CACHE_TTL,
      outageGraceMs: env.ASSET_SYNC_AUTH_OUTAGE_GRACE,
    };
    this.auditRetentionMs = env.ASSET_SYNC_AUDIT_RETENTION ?? Infinity;
    this.encryptionKeys = env.ASSET_SYNC_ENCRYPTION_KEYS;
    this.providers = {
      timeoutMs: env.ASSET_SYNC_PROVIDER_TIMEOUT,
      probeIntervalMs: env.ASSET_SYNC_PROVIDER_PROBE_INTERVAL,
    };
    this.worker = {
      tickMs: env.ASSET_SYNC_WORKER_TICK,
      leaseMs: env.ASSET_SYNC_WORKER_LEASE_DURATION,
      shutdownTimeoutMs: env.ASSET_SYNC_WORKER_SHUTDOWN_TIMEOUT,
    };
    this.runs = {
      retry: {
        maxAttempts: env.ASSET_SYNC_WORKER_MAX_ATTEMPTS,
        baseDelayMs: env.ASSET_SYNC_WORKER_RETRY_BACKOFF_BASE_DELAY,
        maxDelayMs: env.ASSET_SYNC_WORKER_RETRY_BACKOFF_MAX_DELAY,
      },
      maxActive: env.ASSET_SYNC_WORKER_MAX_IN_FLIGHT_RUNS,
      slots: env.ASSET_SYNC_WORKER_RUN_SLOTS,
      turnMs: env.ASSET_SYNC_WORKER_CLAIM_DURATION,
      turnPages: env.ASSET_SYNC_WORKER_CLAIM_PAGES,
      fetchConcurrency: env.ASSET_SYNC_WORKER_FETCH_CONCURRENCY,
      retentionMs: env.ASSET_SYNC_RUN_RETENTION,
    };
    this.outbox = {
      retentionMs: env.ASSET_SYNC_EVENT_RETENTION,
      gaugesEnabled: env.ASSET_SYNC_OUTBOX_GAUGES_ENABLED,
    };
    this.gaugeDelayMs = env.ASSET_SYNC_OUTBOX_GAUGES_FIXED_DELAY;
    this.webhooks = {
      retryScheduleMs: env.ASSET_SYNC_WEBHOOK_RETRY_SCHEDULE,
      timeoutMs: env.ASSET_SYNC_WEBHOOK_TIMEOUT,
      allowedNetworks: env.ASSET_SYNC_WEBHOOK_ALLOWED_NETWORKS,
    };
    this.watches = {
      ttlMs: env.WATCHED_TX_TTL_SECS * 1000,
      maxSize: env.WATCHED_TX_MAX_SIZE,
      retentionMs: env.ASSET_SYNC_WATCH_RETENTION,
    };
  }
}
