import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { Api } from '../api/client';
import { SessionContext } from '../api/session';
import { Frame } from './frame';
import { type Login, SignIn } from './sign-in';

// In sessionStorage, which outlives a reload but not the tab.
const KEY = 'asset-sync.login';

function storedLogin(): Login | null {
  return JSON.parse(sessionStorage.getItem(KEY) ?? 'null') as Login | null;
}

export function App(): VNode {
  const [login, setLogin] = useState(storedLogin);
  const [wasRefused, setWasRefused] = useState(false);

  const change = (next: Login | null, refused = false): void => {
    if (next) sessionStorage.setItem(KEY, JSON.stringify(next));
    else sessionStorage.removeItem(KEY);
    setWasRefused(refused);
    setLogin(next);
  };
  const session = useMemo(
    () => login && { user: login.user, api: new Api(login.authorization, () => change(null, true)) },
    [login],
  );

  if (!session) return <SignIn wasRefused={wasRefused} onSignIn={change} />;
  return (
    <SessionContext.Provider value={session}>
      <Frame onSignOut={() => change(null)} />
    </SessionContext.Provider>
  );
}
