import type { VNode } from 'preact';
import { href } from '../route';
import { chainPath } from './chains';

export function ChainLink({ id }: { id: string }): VNode {
  return <a href={href(chainPath(id))}>{id}</a>;
}
