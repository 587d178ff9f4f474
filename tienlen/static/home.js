// The screens have two homes. On the site, the browser carries their requests to the server. In the
// pocket app each screen is a frame, whose owner carries them to the core: see pocket/screens.js.

/** Null on the site. */
export const pocket = window.frameElement?.pocket ?? null;

/** `fetch`, in either home. */
export const carry = (address, options) => (pocket ? pocket.carry(address, options) : fetch(address, options));

/** This screen's address, as a URL. */
export const here = () => new URL(pocket ? pocket.address() : location.href);

/** Opens another screen. */
export const goTo = (address) => (pocket ? pocket.go(address) : location.assign(address));

/** Changes this screen's address, and adds nothing for Back to go through. */
export const setAddress = (address) => (pocket ? pocket.setAddress(address) : history.replaceState(null, "", address));
