import { Api, ApiError } from './client';

type Fields = Record<string, unknown>;

/** A list's order means nothing in any field that the console edits. */
function isSameIn(name: string, a: object, b: object): boolean {
  const [first, second] = [a, b].map((fields) => {
    const value = (fields as Fields)[name];
    return JSON.stringify(Array.isArray(value) ? value.toSorted() : value);
  });
  return first === second;
}

/** The fields that differ from what a dialog showed. Sending the others would undo what someone else changed meanwhile. */
export function changesTo(shown: object, entered: object): Fields {
  return Object.fromEntries(Object.entries(entered).filter(([name]) => !isSameIn(name, shown, entered)));
}

/** Saves what the user changed, unless someone else has changed the same field since it was shown. */
export async function saveChanges(
  api: Api,
  path: string,
  shown: object,
  entered: object,
  more: object = {},
): Promise<void> {
  const changes = changesTo(shown, entered);
  const current = await api.get<object>(path);
  const contested = Object.keys(changes).find((name) => !isSameIn(name, shown, current));
  if (contested)
    throw ApiError.at(contested, 'Someone else has just changed this. Close the dialog, and open it again.');
  await api.patch(path, { ...changes, ...more });
}
