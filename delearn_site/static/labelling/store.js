// What this device keeps for one annotator, shared by its tabs. Each thing has a name of its own, so that
// two tabs never overwrite each other's.

const prefix = `delearn:${document.getElementById("saving").dataset.owner}:`;
const copy = new Map();
const listeners = [];

// Storage may be full or switched off; the copy then serves for as long as the page stays open.
function succeeds(use) {
  try {
    use(localStorage);
    return true;
  } catch {
    return false;
  }
}

function read(key, text) {
  if (!key?.startsWith(prefix)) return;
  if (text) copy.set(key.slice(prefix.length), JSON.parse(text));
  else copy.delete(key.slice(prefix.length));
}

export const get = (name) => copy.get(name);
export const all = (kind) => [...copy].filter(([name]) => name.startsWith(`${kind}:`)).map(([, value]) => value);
export const onChange = (listener) => listeners.push(listener);
export const announce = () => listeners.forEach((listener) => listener());

// Says whether the value will outlive the page.
export function set(name, value) {
  copy.set(name, value);
  return succeeds((storage) => storage.setItem(prefix + name, JSON.stringify(value)));
}

export function remove(name) {
  copy.delete(name);
  succeeds((storage) => storage.removeItem(prefix + name));
}

succeeds((storage) => Object.entries(storage).forEach(([key, text]) => read(key, text)));
addEventListener("storage", (event) => {
  read(event.key, event.newValue);
  announce();
});
// A page that the browser kept for Back has missed what happened meanwhile.
addEventListener("pageshow", (event) => event.persisted && location.reload());
