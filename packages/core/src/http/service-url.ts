/**
 * The URL with `route` added to its path, unless that already ends with it. `undefined` unless it is http or
 * https with no user name or password, which `fetch` would refuse in an error that quotes them.
 */
export function serviceUrl(base: string, route = ''): URL | undefined {
  const url = URL.canParse(base) ? new URL(base) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) return undefined;
  const path = url.pathname.replace(/\/$/, '');
  if (route !== '') url.pathname = path.endsWith(route) ? path : path + route;
  return url;
}
