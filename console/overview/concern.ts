import { counted } from '../format';

/** Something that a person should look at. */
export interface Concern {
  tone: 'bad' | 'warn';
  title: string;
  detail: string | null;
  /** Where it can be seen, and dealt with. */
  link: string;
}

export const MAX_COUNTED = 50;

/** Lists carry no totals, so a full page stands for "at least". */
export function howMany({ length }: unknown[], one: string, many?: string): string {
  return `${length >= MAX_COUNTED ? 'At least ' : ''}${counted(length, one, many)}`;
}

/** Nothing clears a failed run or a reverted transfer, so only its age can take it off the list. */
export function isRecent(time: string | null): boolean {
  return time !== null && Date.now() - Date.parse(time) < 86_400_000;
}
