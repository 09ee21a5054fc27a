import type { Api } from './api';

/** Written out by hand, so that a change of who may call a route shows as a change here. Signing out comes last. */
export const ROUTES_BY_ACCESS: Record<string, string[]> = {
  public: ['GET /health/live', 'GET /health/ready', 'POST session'],
  metrics: ['GET /health', 'GET /metrics'],
  'accounts:read': [
    'GET accounts',
    'GET accounts/{id}',
    'GET accounts/{id}/addresses',
    'GET addresses',
    'GET addresses.csv',
    'GET addresses/{id}',
  ],
  'accounts:write': [
    'POST accounts',
    'PATCH accounts/{id}',
    'POST accounts/{id}/addresses',
    'POST addresses/bulk',
    'PATCH addresses/{id}',
  ],
  'transfers:read': [
    'GET transfers',
    'GET transfers.csv',
    'GET transfers/{id}',
    'GET transfer-activity',
    'GET events',
    'GET fees',
    'GET fees.csv',
    'GET wraps',
    'GET wraps.csv',
    'GET balances',
    'GET balances.csv',
    'GET balance-totals',
    'GET opening-balances',
    'GET adjustments',
    'GET transactions/{hash}',
    'GET reconciliations',
    'GET reconciliations/{id}',
    'GET reconciliations/{id}/differences',
    'GET reconciliations/{id}/differences.csv',
  ],
  'transfers:write': ['POST transactions/{hash}/recover'],
  'reports:write': ['POST observed-events'],
  'runs:read': ['GET sync-runs', 'GET sync-runs/{id}', 'GET sync-runs/{id}/addresses'],
  'runs:write': [
    'POST accounts/{id}/sync',
    'POST addresses/{id}/sync',
    'POST chains/{id}/rescans',
    'POST sync-runs/{id}/cancel',
    'POST chains/{id}/reconciliations',
    'POST reconciliations/{id}/cancel',
  ],
  'watches:read': ['GET watched-transactions', 'GET watched-transactions/{id}', 'GET watch-capacity'],
  'watches:write': ['POST watched-transactions', 'DELETE watched-transactions/{id}'],
  'chains:read': ['GET chains', 'GET chains/{id}'],
  'chains:write': [
    'PATCH chains/{id}',
    'POST chains/{id}/dismiss-unread',
    'POST chains/{id}/resume',
    'POST chains/{id}/assets',
    'PATCH chains/{id}/assets/{symbol}',
  ],
  'webhooks:read': [
    'GET webhooks',
    'GET webhooks/{id}',
    'GET webhooks/{id}/deliveries',
    'GET deliveries',
    'GET deliveries/{id}',
  ],
  'webhooks:write': [
    'POST webhooks',
    'PATCH webhooks/{id}',
    'DELETE webhooks/{id}',
    'POST webhooks/{id}/rotate-secret',
    'POST webhooks/{id}/test',
    'POST webhooks/{id}/replay',
    'POST deliveries/{id}/retry',
    'DELETE deliveries/{id}',
  ],
  admin: [
    'GET users',
    'GET users/{username}',
    'POST users',
    'PATCH users/{username}',
    'DELETE users/{username}',
    'GET api-keys',
    'GET api-keys/{id}',
    'POST api-keys',
    'DELETE api-keys/{id}',
    'GET audit-log',
    'GET audit-log.csv',
    'POST accounts/{id}/erase',
    'POST reconciliations/{id}/accept',
  ],
  user: ['GET me', 'DELETE session'],
};

/** The routes of a running service, named as in the table. */
export async function routesOf(api: Api): Promise<{ route: string; operation: any }[]> {
  const { paths } = await api.get('/openapi.json');
  return Object.entries<object>(paths).flatMap(([path, operations]) =>
    Object.entries(operations).map(([method, operation]) => ({
      route: `${method.toUpperCase()} ${path.replace('/api/v1/', '')}`,
      operation,
    })),
  );
}
