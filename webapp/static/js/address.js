// The page's address and the history. In the phone edition the page is in a frame, and the shell round it has both.

/** @type {Shell | undefined} */
export const shell = window.frameElement?.shell;
// The window that the player sees.
export const tab = shell ? parent : window;

// Whether this is the phone edition's ready-made home page. It has no games on it until it is redrawn.
export const isStartPage = location.pathname.endsWith("/start.html");
if (isStartPage) history.replaceState(null, "", ".");

// With `isNew`, Back returns to the present page.
export function setAddress(address, isNew = false) {
  const url = new URL(address, location.href);
  const route = shell?.routeOf(url);
  const shown = !shell ? url : shell.isInstalled ? undefined : `#${route}`;
  const kept = shell?.isInstalled ? { route } : {};
  if (isNew) {
    tab.history.replaceState({ ...tab.history.state, scrollY }, "");
    tab.history.pushState({ previous: location.pathname, ...kept }, "", shown);
  } else tab.history.replaceState({ ...tab.history.state, ...kept }, "", shown);
  if (shell) history.replaceState(null, "", url);
}

// Returns the address that Back or Forward has led to.
export const addressInHistory = () => shell?.pageUrl() ?? location.href;

// Whether this address is the page before, and the present page lies under it.
export function isStepBack(address) {
  const { pathname, search } = new URL(address, location.href);
  return !search && tab.history.state?.previous === pathname && location.pathname.startsWith(`${pathname}/`);
}
