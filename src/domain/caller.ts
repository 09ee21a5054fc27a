/** Weakest first. Each role may do all that the ones before it may. */
export const ROLES = ['READ', 'OPERATOR', 'ADMIN'] as const;
export type Role = (typeof ROLES)[number];

/** Who asks for a change. A service method that makes one takes it first. A pushed report is data, and has none. */
export interface Caller {
  /** A user's name, or the part of the program that acts for the operator. */
  name: string;
  /** Set for a caller who came over HTTP. */
  ip?: string;
  requestId?: string;
}

export function hasRole(role: Role, needed: Role): boolean {
  return ROLES.indexOf(role) >= ROLES.indexOf(needed);
}
