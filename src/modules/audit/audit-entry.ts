/** What a caller did. `before` and `after` must contain no secret. */
export interface Action {
  /** The type of the target and a verb, like `chain.disable`. */
  action: `${string}.${string}`;
  targetId?: string;
  before?: object;
  after?: object;
}

export interface AuditEntry {
  id: string;
  at: Date;
  actor: string;
  ip: string | null;
  action: string;
  targetType: string;
  targetId: string | null;
  before: object | null;
  after: object | null;
  requestId: string | null;
}

export interface AuditFilter {
  actor?: string;
  action?: string;
  targetId?: string;
  from?: Date;
  to?: Date;
}
