import { useEffect, useState } from 'preact/hooks';
import { type Query, withQuery } from './api/client';

/** `#/section/id?query` */
export interface Route {
  section: string;
  id: string | undefined;
  query: Record<string, string | undefined>;
}

function currentRoute(): Route {
  const [, section = '', id, search] = /^#\/([^/?]*)(?:\/([^?]+))?\/?(?:\?(.*))?$/.exec(location.hash) ?? [];
  const given = [...new URLSearchParams(search)].filter(([, value]) => value !== '');
  return { section, id, query: Object.fromEntries(given) };
}

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  useEffect(() => {
    const update = (): void => setRoute(currentRoute());
    // The hash may have changed between the first render and this effect.
    update();
    addEventListener('hashchange', update);
    return () => removeEventListener('hashchange', update);
  }, []);
  return route;
}

export function href(path: string, query: Query = {}): string {
  return withQuery(`#/${path}`, query);
}

export function navigate(path: string, query?: Query): void {
  location.hash = href(path, query);
}

/** Filters live in the URL so that a view can be shared, but make no entries in the history. */
export function changeQuery(changes: Query): void {
  const { section, id, query } = currentRoute();
  location.replace(href(id === undefined ? section : `${section}/${id}`, { ...query, ...changes }));
  // The browser's own event comes only after the tap that ended the typing, which may be one on Export.
  dispatchEvent(new Event('hashchange'));
}

export function isUuid(text: string): boolean {
  return /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i.test(text);
}
