// The evenings, in IndexedDB. docs/pocket.md describes the records, which every later release must read.

import { showNotice } from "./notices.js";
import { PREFIX } from "./settings.js";

const FORMAT = 1;
const STORE = "evenings";

let database = null;
let hasOpened = false;
/** In place of the database, where the browser refuses one. */
let unstored = null;

const done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function open() {
  const request = indexedDB.open(`${PREFIX}${STORE}`, FORMAT);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "id" });
  const opened = await done(request);
  // A later release, in another tab, may need to change the format.
  opened.onversionchange = () => opened.close();
  hasOpened = true;
  return opened;
}

/** Null if the browser refuses. Safari drops a connection while a tab sleeps, so a dead one is replaced. */
async function begin(mode, isRetry = false) {
  if (unstored) return null;
  try {
    database = database ?? open();
    return (await database).transaction(STORE, mode, { durability: "strict" });
  } catch (error) {
    database = null;
    if (!isRetry) return begin(mode, true);
    if (hasOpened) throw error;
    unstored = unstored ?? new Map();
    showNotice("refused");
    return null;
  }
}

export async function allEvenings() {
  const transaction = await begin("readonly");
  const all = transaction ? await done(transaction.objectStore(STORE).getAll()) : [...unstored.values()];
  return all.sort((a, b) => b.card.date.localeCompare(a.card.date) || b.added - a.added);
}

export async function readEvening(id) {
  const transaction = await begin("readonly");
  return transaction ? done(transaction.objectStore(STORE).get(id)) : unstored.get(id);
}

/**
 * `change` gets what is stored, and gives the new record, null to delete it, or undefined to leave it.
 * No other tab can write in between. Resolves, once it is on disk, to whether anything was written.
 */
async function update(id, change) {
  const transaction = await begin("readwrite");
  if (!transaction) {
    const record = change(unstored.get(id));
    if (record) unstored.set(id, record);
    if (record === null) unstored.delete(id);
    return record !== undefined;
  }
  const store = transaction.objectStore(STORE);
  return new Promise((resolve, reject) => {
    let record;
    store.get(id).onsuccess = ({ target }) => {
      try {
        record = change(target.result);
        if (record) store.put(record);
        if (record === null) store.delete(id);
      } catch (error) {
        reject(error);
      }
    };
    transaction.oncomplete = () => resolve(record !== undefined);
    transaction.onabort = () => reject(transaction.error);
  });
}

/** False, with nothing written, if what is stored is no longer what this change was made on. */
export const saveEvening = ({ id, base, revision, from, parts, card }) =>
  update(id, (stored) => {
    if ((stored?.revision ?? null) !== base) return undefined;
    const before = stored ?? { id, parts: [], added: Date.now(), copied: null };
    return { ...before, revision, parts: [...before.parts.slice(0, from), ...parts], card: card ?? before.card };
  });

export const renewCard = ({ id, revision }, card) => update(id, (stored) => (stored?.revision === revision ? { ...stored, card } : undefined));

export const noteCopy = ({ id, revision }) => update(id, (stored) => stored && { ...stored, copied: revision });

export const deleteEvening = (id) => update(id, () => null);

/** The browser may refuse, and then clears the evenings when it is short of room. */
export const askToPersist = async () => Boolean(await navigator.storage?.persist?.().catch(() => false));

export const isPersistent = async () => Boolean(await navigator.storage?.persisted?.().catch(() => false));
