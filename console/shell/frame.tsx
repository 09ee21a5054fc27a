import { Fragment, type VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { SLOW_MS, useLive } from '../api/live';
import { SessionContext, useSession } from '../api/session';
import type { User } from '../api/types';
import { label } from '../format';
import { href, useRoute } from '../route';
import { SearchBox } from '../search/search-box';
import { Notice } from '../ui/states';
import { useTask } from '../ui/task';
import { screenFor } from './screens';
import { ThemeSwitch } from './theme';

const TABS = [
  ['', 'Overview'],
  ['transfers', 'Transfers'],
  ['accounts', 'Accounts'],
  ['runs', 'Runs'],
  ['watches', 'Watches'],
  ['deliveries', 'Deliveries'],
] as const;

/** What surrounds every screen. */
export function Frame({ onSignOut }: { onSignOut: () => Promise<void> }): VNode {
  const { api, user: signedIn } = useSession();
  // A role can change while its user is signed in.
  const user = useLive<User>('me', SLOW_MS).data ?? signedIn;
  const route = useRoute();
  const signingOut = useTask();
  const place = `${route.section}/${route.id ?? ''}`;
  const tab = route.section === 'addresses' ? 'accounts' : route.section;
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
        <nav aria-label="Sections">
          {TABS.map(([section, name]) => (
            <a key={section} href={href(section)} aria-current={section === tab ? 'page' : undefined}>
              {name}
            </a>
          ))}
        </nav>
      </header>
      <main ref={main} class="screen" tabIndex={-1}>
        {signingOut.error && <Notice tone="bad">You are still signed in. {signingOut.error}</Notice>}
        <Fragment key={place}>{screenFor(route)}</Fragment>
      </main>
    </SessionContext.Provider>
  );
}
