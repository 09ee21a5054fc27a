const AREAS = ['accounts', 'transfers', 'reports', 'runs', 'watches', 'chains', 'webhooks'] as const;
type Area = (typeof AREAS)[number];

/** What a route needs of its caller. `admin` includes all others, since it can make any key. */
export type Scope = 'metrics' | 'admin' | 'deposits:review' | `${Area}:${'read' | 'write'}`;

export const SCOPES: readonly Scope[] = [
  'metrics',
  ...AREAS.flatMap((area) => [`${area}:read`, `${area}:write`] as const),
  'deposits:review',
  'admin',
];

/** Weakest first. Each role may do all that the ones before it may. */
export const ROLES = ['READ', 'OPERATOR', 'ADMIN'] as const;
export type Role = (typeof ROLES)[number];

const READING = SCOPES.filter((scope) => scope === 'metrics' || scope.endsWith(':read'));

export const SCOPES_OF_ROLE: Record<Role, readonly Scope[]> = {
  READ: READING,
  OPERATOR: [
    ...READING,
    'accounts:write',
    'transfers:write',
    'reports:write',
    'runs:write',
    'watches:write',
    'deposits:review',
  ],
  ADMIN: ['admin'],
};

/** Whoever a request's credentials stand for: a user or an API key. */
export interface Principal {
  name: string;
  scopes: readonly Scope[];
}

export function allows(scopes: readonly Scope[], needed: Scope): boolean {
  return scopes.includes(needed) || scopes.includes('admin');
}
