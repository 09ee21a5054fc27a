import type { ComponentChildren, VNode } from 'preact';
import { Notice } from './states';
import { Copyable } from './values';

/** The outcome of a dialog that made a key or a secret. */
export function ShownOnce({ secret, children }: { secret: string; children: ComponentChildren }): VNode {
  return (
    <>
      <Notice tone="warn">Copy it now. It is not shown again.</Notice>
      <Copyable text={secret} />
      <p>{children}</p>
    </>
  );
}
