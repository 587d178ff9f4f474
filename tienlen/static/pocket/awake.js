// Keeps the screen on while the recorder shows. A browser that cannot, or will not, dims it as usual.

let isWanted = false;
let lock = null;

async function follow() {
  if (isWanted && !lock && !document.hidden && navigator.wakeLock) {
    lock = navigator.wakeLock.request("screen").catch(() => null);
    const held = await lock;
    if (held) held.onrelease = () => (lock = null);
    else lock = null;
  } else if (!isWanted) {
    await (await lock)?.release();
  }
}

export function stayAwake(wanted) {
  isWanted = wanted;
  follow();
}

// The browser lets go whenever the page is hidden.
document.addEventListener("visibilitychange", follow);
