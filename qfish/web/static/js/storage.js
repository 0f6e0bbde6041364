// What the browser keeps. The 1 is the version of the stored forms, which docs/browser.md describes.

const STORAGE_PREFIX = "qfish/1/";

/** The stored object, with a default for each field that is missing or of the wrong kind. */
export function recall(key, defaults) {
  const kind = (value) => Object.prototype.toString.call(value);
  let stored;
  try {
    stored = JSON.parse(localStorage.getItem(STORAGE_PREFIX + key));
  } catch {
    // Storage is blocked or damaged, and the game goes on without it.
  }
  const sound = ([name, fallback]) => [name, kind(stored?.[name]) === kind(fallback) ? stored[name] : fallback];
  return Object.fromEntries(Object.entries(defaults).map(sound));
}

export function remember(key, value) {
  try {
    localStorage.setItem(STORAGE_PREFIX + key, JSON.stringify(value));
  } catch {
    // Storage is blocked or full, and the game goes on without it.
  }
}

export const progressOf = (key) =>
  recall(`puzzle/${key}`, { turn: 0, presses: [], strikes: 0, solved: false, hints: 0, notes: {} });

export const saveProgress = (key, progress) => remember(`puzzle/${key}`, progress);
