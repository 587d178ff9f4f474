// The score sheet's rows open when they are tapped, and stay as they were when news replaces them.

const rows = () => [...document.querySelectorAll("#sheet tr.game")];
const isOpen = (row) => !row.nextElementSibling.hidden;

function setOpen(row, open) {
  row.nextElementSibling.hidden = !open;
  row.querySelector("button").setAttribute("aria-expanded", open);
}

function scrollerOf(node) {
  for (let each = node.parentElement; each && each !== document.body; each = each.parentElement) {
    if (each.scrollHeight > each.clientHeight && getComputedStyle(each).overflowY === "auto") return each;
  }
  return document.scrollingElement;
}

const DOUBLE_TAP_MS = 400;
let lastTap = { id: "", at: 0 };

addEventListener("click", (event) => {
  // The first tap of two may have scrolled another row, or a link, under the finger.
  if (event.detail > 1 && event.timeStamp - lastTap.at < DOUBLE_TAP_MS && event.target.closest("#sheet")) return event.preventDefault();
  const row = event.target.closest("#sheet tr.game");
  if (!row || (row.id === lastTap.id && event.timeStamp - lastTap.at < DOUBLE_TAP_MS)) return;
  lastTap = { id: row.id, at: event.timeStamp };
  setOpen(row, !isOpen(row));
  if (isOpen(row)) bringIntoView(row);
});

/** As much of what it opened as fits, with the row itself still below the pinned totals. */
function bringIntoView(row) {
  row.nextElementSibling.scrollIntoView({ block: "nearest" });
  const covered = document.querySelector("#sheet thead").getBoundingClientRect().bottom - row.getBoundingClientRect().top;
  if (covered > 0) scrollerOf(row).scrollBy(0, -covered);
}

/** The row to hold still: an open one in view, or the first in view once the newest has scrolled away. */
function rowBeingRead() {
  const all = rows();
  const below = document.querySelector("#sheet thead")?.getBoundingClientRect().bottom;
  const bottomOf = (row) => (isOpen(row) ? row.nextElementSibling : row).getBoundingClientRect().bottom;
  const inView = all.filter((row) => bottomOf(row) > below && row.getBoundingClientRect().top < innerHeight);
  if (inView[0] !== all[0]) return inView.find(isOpen) ?? inView[0] ?? all[all.length - 1];
  return inView.find(isOpen);
}

/** Call it before the sheet is replaced, and call what it returns afterwards. */
export function notePlace() {
  const opened = new Set(rows().filter(isOpen).map((row) => row.id));
  const focused = document.activeElement?.closest("#sheet tr.game")?.id;
  const { scrollLeft, scrollTop } = document.querySelector("#sheet .grid") ?? {};
  const read = rowBeingRead();
  const top = read?.getBoundingClientRect().top;
  return () => {
    for (const row of rows()) if (opened.has(row.id)) setOpen(row, true);
    document.querySelector("#sheet .grid")?.scrollTo(scrollLeft, scrollTop);
    if (focused) document.querySelector(`#${focused} button`)?.focus({ preventScroll: true });
    const same = read && document.getElementById(read.id);
    if (same) scrollerOf(same).scrollBy(0, same.getBoundingClientRect().top - top);
  };
}

/** An address that ends in `#game-7` opens that row. */
function openNamedRow() {
  const row = rows().find((each) => `#${each.id}` === location.hash);
  if (row) setOpen(row, true);
}

addEventListener("hashchange", openNamedRow);
openNamedRow();
