// What this browser keeps: for one tab, or for all of them and later days.

const PREFIX = "tussle.";

/** @param {"localStorage" | "sessionStorage"} name */
function storageNamed(name) {
  /** For when storage is full or switched off. @type {Map<string, string>} */
  const inMemory = new Map();
  /** @template T @param {(storage: Storage) => T} use */
  function ifAllowed(use) {
    try {
      return use(window[name]);
    } catch {
      return undefined;
    }
  }
  return {
    /** @param {string} key */
    get: (key) => inMemory.get(key) ?? ifAllowed((storage) => storage.getItem(PREFIX + key)) ?? undefined,
    /** @param {string} key @param {string} text */
    set(key, text) {
      inMemory.set(key, text);
      ifAllowed((storage) => {
        storage.setItem(PREFIX + key, text);
        inMemory.delete(key);
      });
    },
    /** @param {string} key */
    remove(key) {
      inMemory.delete(key);
      ifAllowed((storage) => storage.removeItem(PREFIX + key));
    },
    keys() {
      const stored = (ifAllowed(Object.keys) ?? []).filter((key) => key.startsWith(PREFIX));
      return [...inMemory.keys(), ...stored.map((key) => key.slice(PREFIX.length))];
    },
  };
}

export const inTab = storageNamed("sessionStorage");
export const inBrowser = storageNamed("localStorage");

/** @param {string} key @param {() => void} react Called when another tab sets the key. */
export const whenSet = (key, react) =>
  addEventListener("storage", (event) => event.key === PREFIX + key && event.newValue && react());
