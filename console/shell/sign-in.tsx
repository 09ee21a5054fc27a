import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Api, basicAuthorization, hasStatus } from '../api/client';
import type { User } from '../api/types';
import { Notice } from '../ui/states';
import { useTask } from '../ui/task';

export interface Login {
  authorization: string;
  user: User;
}

async function verify(form: FormData): Promise<Login> {
  const authorization = basicAuthorization(
    (form.get('username') as string).trim(),
    form.get('password') as string,
  );
  try {
    return { authorization, user: await new Api(authorization).get<User>('me') };
  } catch (error) {
    throw hasStatus(error, 401) ? new Error('The username or the password is wrong.') : error;
  }
}

export function SignIn({
  wasRefused,
  onSignIn,
}: {
  wasRefused: boolean;
  onSignIn: (login: Login) => void;
}): VNode {
  const { busy, error, start } = useTask();
  const username = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    document.title = 'Sign in · asset-sync';
    username.current?.focus();
  }, []);

  return (
    <main class="sign-in">
      <form
        class="card stack"
        onSubmit={(event) => {
          event.preventDefault();
          const form = new FormData(event.currentTarget);
          start(() => verify(form).then(onSignIn));
        }}
      >
        <img src="console/icon.svg" alt="" width="40" height="40" />
        <h1>Sign in to asset-sync</h1>
        {error && <Notice tone="bad">{error}</Notice>}
        {wasRefused && !error && (
          <Notice tone="warn">Your password is no longer accepted. Sign in again.</Notice>
        )}
        <label class="field">
          Username
          <input ref={username} name="username" autocomplete="username" autocapitalize="none" required />
        </label>
        <label class="field">
          Password
          <input name="password" type="password" autocomplete="current-password" maxLength={1024} required />
        </label>
        <button type="submit" class="primary" aria-disabled={busy}>
          Sign in
        </button>
      </form>
    </main>
  );
}
