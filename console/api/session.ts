import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { Api } from './client';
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
export function hasRole(user: User, role: Role): boolean {
  return ROLES.indexOf(user.role) >= ROLES.indexOf(role);
}

export function useHasRole(role: Role): boolean {
  return hasRole(useSession().user, role);
}
