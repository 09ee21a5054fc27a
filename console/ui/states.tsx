import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { hasStatus, messageOf } from '../api/client';
import { type Live, refreshAll } from '../api/live';
import { restoreScroll } from '../place';
import { href } from '../route';
import { Icon } from './icon';
import { Screen } from './layout';
import type { Tone } from './values';

export function Notice({ tone, children }: { tone: Tone; children: ComponentChildren }): VNode {
  return (
    <div class={`notice ${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
      <Icon name={tone === 'good' ? 'check' : 'warning'} />
      <div>{children}</div>
    </div>
  );
}

export function Empty({ children }: { children: ComponentChildren }): VNode {
  return <p class="empty">{children}</p>;
}

export function NotFound(): VNode {
  return (
    <Screen title="Not found">
      <div class="card">
        <Empty>
          There is nothing at this link. <a href={href('')}>Go to the overview</a>
        </Empty>
      </div>
    </Screen>
  );
}

interface LoadedProps<T> {
  live: Live<T>;
  children: (data: T) => ComponentChildren;
}

/** Shows its children once there is data, and says so when that data could not be refreshed. */
export function Loaded<T>({ live: { data, error }, children }: LoadedProps<T>): VNode {
  useLayoutEffect(restoreScroll, [data === undefined]);
  return (
    <>
      {' '}
      {error !== undefined && (
        <Notice tone={data === undefined ? 'bad' : 'warn'}>
          {messageOf(error)} {data !== undefined && 'What you see may be out of date. '}
          <button type="button" class="link" onClick={refreshAll}>
            Try again
          </button>
        </Notice>
      )}
      {data !== undefined && children(data)}
      {data === undefined && error === undefined && (
        <div class="loading" role="status" aria-label="Loading">
          <span />
          <span />
          <span />
        </div>
      )}
    </>
  );
}

/** For a screen that is about one resource. */
export function Found<T>(props: LoadedProps<T>): VNode {
  return hasStatus(props.live.error, 404) ? <NotFound /> : <Loaded {...props} />;
}
