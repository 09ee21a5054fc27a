import type { VNode } from 'preact';
import { hasRole, useSession } from '../api/session';
import { href, type Route } from '../route';
import { SECTIONS } from './screens';

export function Tabs({ section }: Pick<Route, 'section'>): VNode {
  const { user } = useSession();
  const current = SECTIONS.get(section)?.under ?? section;
  return (
    <nav aria-label="Sections">
      {[...SECTIONS]
        .filter(([, { tab, needs = 'READ' }]) => tab && hasRole(user, needs))
        .map(([each, { tab }]) => (
          <a key={each} href={href(each)} aria-current={each === current ? 'page' : undefined}>
            {tab}
          </a>
        ))}
      <a class="docs" href="docs" target="_blank">
        API reference
      </a>
    </nav>
  );
}
