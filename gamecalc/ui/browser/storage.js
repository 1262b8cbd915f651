// Keeps the server's records in localStorage, and the page's link in the address bar.
const PREFIX = "gamecalc/";
const BYTES_TO_CONFIRM = 30_000;
const narrow = matchMedia("(max-width: 640px)");

function contents() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  return Object.fromEntries(keys.map((key) => [key.slice(PREFIX.length), localStorage[key]]));
}

function report(tab) {
  let records = {};
  try {
    if (tab.stores) records = contents();
  } catch {
    tab.fault = "blocked";
  }
  const { written, fault, resumed } = tab;
  tab.send({ records, written, fault, resumed, narrow: narrow.matches });
  tab.stale = false;
}

function write(tab, writes) {
  const faultBefore = tab.fault;
  const fresh = writes.filter(([number]) => number > tab.written);
  try {
    // Removals go first, since they make room in a store that is full.
    for (const [, key, text] of fresh) if (text === null) localStorage.removeItem(PREFIX + key);
    for (const [number, key, text] of fresh) {
      if (text !== null) localStorage.setItem(PREFIX + key, text);
      tab.written = number;
    }
    if (fresh.length) tab.fault = null;
  } catch (error) {
    tab.fault = error.name === "QuotaExceededError" ? "full" : "blocked";
  }
  // Each report costs a rerun, so small writes are left unconfirmed and simply sent again.
  const bulky = fresh.length && !tab.fault && JSON.stringify(writes).length > BYTES_TO_CONFIRM;
  if (bulky || tab.fault !== faultBefore) report(tab);
}

// Replaces the history entry. Some hosts show the app in a frame of their own origin.
function showAddress(query) {
  for (const frame of new Set([window, window.top])) {
    try {
      const address = frame.location.pathname + (query ? `?${query}` : "");
      frame.history.replaceState(frame.history.state, "", address);
    } catch {}
  }
}

function watch(tab) {
  const catchUp = () => {
    clearTimeout(tab.timer);
    if (tab.stale && !document.hidden) tab.timer = setTimeout(() => report(tab), 200);
  };
  const changed = () => {
    tab.stale = true;
    catchUp();
  };
  addEventListener("storage", ({ key }) => (key ?? PREFIX).startsWith(PREFIX) && changed());
  narrow.addEventListener("change", changed);
  document.addEventListener("visibilitychange", catchUp);
  return tab;
}

export default function ({ data, setTriggerValue }) {
  const tab = (window.gamecalcTab ??= watch({}));
  tab.send = (message) => setTriggerValue("report", message);
  tab.stores = data.stores;
  if (tab.visit !== data.visit) {
    // After a restart, the server is sent the address that the tab first opened, not today's.
    const resumed = tab.visit ? location.search.slice(1) : null;
    Object.assign(tab, { visit: data.visit, written: 0, fault: null, resumed });
  }
  if (data.heard) tab.resumed = null;
  else report(tab);
  if (data.stores && data.heard) write(tab, data.writes);
  if (data.query !== null && tab.resumed === null) showAddress(data.query);
}
