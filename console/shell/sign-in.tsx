import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Api, messageOf } from '../api/client';
import type { User } from '../api/types';
import { Notice } from '../ui/states';
import { useTask } from '../ui/task';

function signIn(form: FormData): Promise<User> {
  return new Api().post<User>('session', { username: form.get('username'), password: form.get('password') });
}

export function SignIn({
  wasRefused,
  onSignIn,
}: {
  wasRefused: boolean;
  onSignIn: (user: User) => void;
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
          start(() => signIn(form).then(onSignIn));
        }}
      >
        <img src="console/icon.svg" alt="" width="40" height="40" />
        <h1>Sign in to asset-sync</h1>
        {error !== undefined && <Notice tone="bad">{messageOf(error)}</Notice>}
        {wasRefused && error === undefined && (
          <Notice tone="warn">Your session has ended. Sign in again.</Notice>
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
