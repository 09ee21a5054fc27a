import { Api, ApiError } from './client';

type Entered<Shown> = { [Name in keyof Shown]?: unknown };

/** A list's order means nothing in any field that the console edits. */
function isSame(a: unknown, b: unknown): boolean {
  const comparable = (value: unknown): string =>
    JSON.stringify(Array.isArray(value) ? value.toSorted() : value);
  return comparable(a) === comparable(b);
}

/** The fields that differ from what a dialog showed. Sending the others would undo what someone else changed meanwhile. */
export function changesTo<Shown extends object>(shown: Shown, entered: Entered<Shown>): Entered<Shown> {
  const changed = Object.entries(entered).filter(
    ([name, value]) => !isSame(value, shown[name as keyof Shown]),
  );
  return Object.fromEntries(changed) as Entered<Shown>;
}

/** Saves what the user changed, unless someone else has changed the same field since it was shown. */
export async function saveChanges<Shown extends object>(
  api: Api,
  path: string,
  shown: Shown,
  entered: Entered<Shown>,
  more: object = {},
): Promise<void> {
  const changes = changesTo(shown, entered);
  const current = await api.get<Shown>(path);
  for (const name of Object.keys(changes) as (keyof Shown & string)[]) {
    if (!isSame(current[name], shown[name]))
      throw ApiError.at(name, 'Someone else has just changed this. Close the dialog, and open it again.');
  }
  await api.patch(path, { ...changes, ...more });
}
