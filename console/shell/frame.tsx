import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { messageOf } from '../api/client';
import { SLOW_MS, useLive } from '../api/live';
import { SessionContext, useSession } from '../api/session';
import type { User } from '../api/types';
import { label } from '../format';
import { keepScroll } from '../place';
import { href, useRoute } from '../route';
import { SearchBox } from '../search/search-box';
import { Dialogs } from '../ui/dialog';
import { Notice } from '../ui/states';
import { useTask } from '../ui/task';
import { CurrentScreen } from './screens';
import { Tabs } from './tabs';
import { ThemeSwitch } from './theme';

/** What surrounds every screen. */
export function Frame({ onSignOut }: { onSignOut: () => Promise<void> }): VNode {
  const { api, user: signedIn } = useSession();
  // A role can change while its user is signed in.
  const user = useLive<User>('me', SLOW_MS).data ?? signedIn;
  const route = useRoute();
  const signingOut = useTask();
  const place = `${route.section}/${route.id ?? ''}`;

  const main = useRef<HTMLElement>(null);

  // As after a page load: the keyboard and screen readers start at the new content.
  useLayoutEffect(() => {
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [place]);

  return (
    <SessionContext.Provider value={{ api, user }}>
      <header class="top">
        <button type="button" class="skip" onClick={() => main.current?.focus()}>
          Skip to the content
        </button>
        <a class="brand" href={href('')}>
          <img src="console/icon.svg" alt="" width="26" height="26" />
          asset-sync
        </a>
        <SearchBox current={route.section === 'search' ? (route.query.q ?? '') : ''} />
        <div class="user">
          <span class="name">
            {user.username} <span class="badge plain">{label(user.role)}</span>
          </span>
          <ThemeSwitch />
          <button type="button" class="quiet" onClick={() => signingOut.start(onSignOut)}>
            Sign out
          </button>
        </div>
        <Tabs section={route.section} />
      </header>
      <Dialogs>
        <main
          ref={main}
          class="screen"
          tabIndex={-1}
          onClick={({ target }) => (target as Element).closest('a') && keepScroll()}
        >
          {signingOut.error !== undefined && (
            <Notice tone="bad">You are still signed in. {messageOf(signingOut.error)}</Notice>
          )}
          <CurrentScreen key={place} {...route} />
        </main>
      </Dialogs>
    </SessionContext.Provider>
  );
}
