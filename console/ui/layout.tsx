import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useId } from 'preact/hooks';

interface Titled {
  title: string;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

export function Screen({
  title,
  heading = title,
  kind,
  status,
  actions,
  children,
}: Titled & { heading?: ComponentChildren; kind?: string; status?: VNode }): VNode {
  useEffect(() => {
    document.title = `${title} · asset-sync`;
  }, [title]);
  return (
    <>
      <header class="screen-head">
        <div>
          {kind && <p class="muted">{kind}</p>}
          <div class="row">
            <h1>{heading}</h1>
            {status}
          </div>
        </div>
        <div class="row">{actions}</div>
      </header>
      {children}
    </>
  );
}

export function Card({ title, actions, children }: Titled): VNode {
  const id = useId();
  return (
    <section class="card" aria-labelledby={id}>
      <header>
        <h2 id={id}>{title}</h2>
        <div class="row">{actions}</div>
      </header>
      {children}
    </section>
  );
}

/** Names with their values. One whose value is null or false is left out. */
export function Facts({ of }: { of: Record<string, ComponentChildren> }): VNode {
  return (
    <dl class="facts">
      {Object.entries(of)
        .filter(([, value]) => value !== null && value !== false)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
