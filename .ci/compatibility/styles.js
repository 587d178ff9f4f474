// Properties, values, units, selectors and at-rules. A newer one passes inside @supports, or after
// a declaration in the same rule that the older browser understands.

import { readFileSync } from "node:fs";
import { find, parse, walk } from "css-tree";
import { data, lacking } from "./support.js";

const { properties, selectors, types, "at-rules": atRules } = data.css;

const UNITS = [
  [/^[dsl]v(h|w|i|b|min|max)$/, types.length.viewport_percentage_units_dynamic],
  [/^cq/, types.length.container_query_length_units],
];

function typeNamed(name, within = types) {
  if (within[name]) return within[name];
  const inner = Object.entries(within).filter(([key]) => key !== "__compat");
  return inner.map(([, each]) => typeNamed(name, each)).find(Boolean);
}

function valueFeature(node, property) {
  if (node.type === "Identifier") return property?.[node.name];
  if (node.type === "Function") return property?.[node.name] ?? typeNamed(node.name);
  if (node.type !== "Dimension") return undefined;
  return UNITS.find(([pattern]) => pattern.test(node.unit))?.[1] ?? types.length[node.unit];
}

function lackedIn(declaration) {
  const [, prefix, name] = declaration.property.match(/^(-webkit-)?(.*)/);
  // Before Chrome 120, `mask` counts as supported in part: it worked in SVG alone.
  const own = properties[declaration.property];
  const without = lacking(own ?? properties[name], { prefix: own ? undefined : prefix, whole: !prefix });
  const found = [[name, without]];
  walk(declaration.value, (node) => {
    const browsers = lacking(valueFeature(node, prefix ? undefined : own));
    found.push([`${name}: ${node.unit ?? node.name}`, browsers.filter((browser) => !without.includes(browser))]);
  });
  return found.filter(([, browsers]) => browsers.length);
}

/** Browsers that an earlier declaration in the block serves are taken off. */
function unserved(declaration, block) {
  const all = block.children.toArray();
  // With var(), a declaration wins before its value is found wanting. So does a custom property.
  const late = declaration.property.startsWith("--") || find(declaration.value, (node) => node.name === "var");
  const names = [`-webkit-${declaration.property}`, ...(late ? [] : [declaration.property])];
  const earlier = all.slice(0, all.indexOf(declaration)).filter((each) => names.includes(each.property));
  const served = (browser) => earlier.some((each) => lackedIn(each).every(([, browsers]) => !browsers.includes(browser)));
  return lackedIn(declaration).map(([name, browsers]) => [name, browsers.filter((browser) => !served(browser))]);
}

function lackedAt(node, { block, rule }) {
  switch (node.type) {
    case "Declaration":
      return unserved(node, block);
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [[`:${node.name}`, lacking(selectors[node.name])]];
    case "Atrule":
      return [[`@${node.name}`, lacking(atRules[node.name])]];
    case "Feature":
      return [[node.name, lacking(atRules.media[node.name])]];
    case "FeatureRange":
      return [["a range in a query", lacking(atRules.media.range_syntax)]];
    case "Condition":
      // `not (…)` and `or` came with the ranges.
      return node.children.some(({ name }) => name === "not" || name === "or") ? [["not, or", lacking(atRules.media.or_syntax)]] : [];
    case "Rule":
      return rule ? [["nesting", lacking(selectors.nesting)]] : [];
    case "Raw":
      return node.value.trim() ? [[node.value, ["the CSS parser"]]] : [];
    default:
      return [];
  }
}

export function checkStyles(path) {
  const faults = [];
  walk(parse(readFileSync(path, "utf8"), { positions: true, parseCustomProperty: true }), function (node) {
    if (node.type === "Atrule" && node.name === "supports") return walk.skip;
    for (const [name, browsers] of lackedAt(node, this)) {
      if (browsers.length) faults.push({ path, line: node.loc.start.line, name, browsers });
    }
  });
  return faults;
}
