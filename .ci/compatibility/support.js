// What the oldest supported browsers lack, by MDN's compatibility data.

import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

const OLDEST = { safari_ios: 15, chrome: 90, chrome_android: 90 };

const version = (text) => Number.parseFloat(`${text}`.replace("≤", ""));

/** The browsers that lack a feature. None if the data does not know it. With `whole`, a part is not enough. */
export function lacking(feature, { prefix, whole = false } = {}) {
  const support = feature?.__compat?.support;
  if (!support) return [];
  const has = ([browser, oldest]) =>
    [support[browser]].flat().some(
      (way) =>
        version(way.version_added) <= oldest &&
        !(version(way.version_removed) <= oldest) &&
        way.prefix === prefix &&
        !(whole && way.partial_implementation) &&
        !way.flags &&
        !way.alternative_name,
    );
  return Object.entries(OLDEST).filter((each) => !has(each)).map((each) => each.join(" "));
}
