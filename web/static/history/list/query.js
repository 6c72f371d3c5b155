// What the history page is showing. It lives in the address, so Back, reload and links all keep it.

export function asked(name) {
  return new URLSearchParams(location.search).get(name) ?? "";
}

export function playerAddress(name, filters = {}) {
  return pageAddress("/player", { name, ...filters });
}

/** Empty parameters are left out. */
export function pageAddress(path, parameters) {
  return `${path}?${new URLSearchParams(Object.entries(parameters).filter(([, value]) => value))}`;
}

/** The address with these changes. Any change goes back to the first page, unless it names another. */
export function addressWith(changes) {
  const address = new URL(location.href);
  for (const [name, value] of Object.entries({ offset: "", ...changes })) {
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  return address.href;
}
