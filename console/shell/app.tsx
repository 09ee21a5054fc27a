import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { Api } from '../api/client';
import { SessionContext } from '../api/session';
import type { User } from '../api/types';
import { Frame } from './frame';
import { SignIn } from './sign-in';

/** All tabs share one cookie, so each tells the others when that changes. */
const tabs = new BroadcastChannel('asset-sync session');

/** Undefined until the service has said whose the cookie is. */
type State = { user: User | null; hasEnded?: boolean } | undefined;

export function App(): VNode | null {
  const [state, setState] = useState<State>();
  useEffect(() => {
    const ask = (): void =>
      void new Api().get<User>('me').then(
        (user) => setState({ user }),
        () => setState({ user: null }),
      );
    ask();
    tabs.onmessage = ask;
  }, []);
  const change = (user: User | null): void => {
    setState({ user });
    tabs.postMessage('changed');
  };
  const user = state?.user;
  const session = useMemo(() => {
    const end = (): void => setState((old) => (old?.user === user ? { user: null, hasEnded: true } : old));
    return user && { user, api: new Api(end) };
  }, [user]);

  if (!state) return null;
  if (!session) return <SignIn wasRefused={state.hasEnded ?? false} onSignIn={change} />;
  return (
    <SessionContext.Provider value={session}>
      <Frame onSignOut={() => session.api.delete('session').then(() => change(null))} />
    </SessionContext.Provider>
  );
}
