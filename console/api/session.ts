import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Api } from './client';
import { type Role, ROLES, type User } from './types';

export interface Session {
  api: Api;
  user: User;
}

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error('Nobody is signed in.');
  return session;
}

/** Only decides what is offered. The service enforces roles. */
export function useHasRole(role: Role): boolean {
  return ROLES.indexOf(useSession().user.role) >= ROLES.indexOf(role);
}
