// Stands in for ../home.js in exported pages, which have no server and may be opened from the disk.

/** As `Address.name` in tournaments/static_pages/addresses.py. */
const nameOf = (path) => path.split("/").filter(Boolean).join("-");

export const pocket = null;

/** A page on the disk may fetch nothing, but it may run a script that holds the answer. */
export const carry = (address) =>
  new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: `${nameOf(address)}.js`, onerror: reject });
    script.onload = () => resolve(new Response(JSON.stringify(script.answer)));
    document.head.append(script);
  });

export const here = () => new URL(location.href);

export function setAddress(address) {
  const [path, query] = address.split("?");
  const url = new URL(`${nameOf(path)}.html${query ? `?${query}` : ""}`, location.href);
  // On the disk, a page may not take another's address.
  if (location.protocol !== "file:" || url.pathname === location.pathname) history.replaceState(null, "", url);
}
