// Syntax and APIs. TypeScript is here only to say whose method a name is.

import { parse } from "acorn";
import ts from "typescript";
import { data, lacking } from "./support.js";

const { api, javascript } = data;
const { builtins } = javascript;
const OPTIONS = { allowJs: true, noEmit: true, target: ts.ScriptTarget.ESNext, module: ts.ModuleKind.ESNext, types: [] };

const memberOf = (owner, name) => api[owner]?.[name] ?? builtins[owner]?.[name];

/** Every member of any interface, by its name. */
const members = new Map();
for (const owner of [...Object.values(api), ...Object.values(builtins)]) {
  for (const [key, feature] of Object.entries(owner)) {
    const name = key.replace(/_static$/, "");
    members.set(name, [...(members.get(name) ?? []), feature]);
  }
}

/** Where the owner is unknown, a name is at fault if no interface had it. */
function byName(name) {
  // Arrays are the likeliest owner, and an old interface may have a namesake.
  if (lacking(builtins.Array[name]).length) return builtins.Array[name];
  const standard = (members.get(name) ?? []).filter((each) => each.__compat);
  return standard.every((each) => lacking(each).length) ? standard[0] : undefined;
}

function member(checker, node) {
  const name = node.name.text;
  const type = checker.getTypeAtLocation(node.expression).getNonNullableType();
  const declared = checker.getSymbolAtLocation(node.name)?.declarations?.[0];
  if (declared && !declared.getSourceFile().isDeclarationFile) return undefined;
  const owners = [declared?.parent.name?.text, ...lineage(checker.getApparentType(type))];
  const inherited = owners.map((owner) => memberOf(owner?.replace(/^Readonly|Constructor$/, ""), name));
  const found = memberOf(node.expression.getText(), `${name}_static`) ?? inherited.find(Boolean);
  if (found) return found;
  if (node.expression.getText() === "window") return global(name);
  // An untyped value's fields are the server's JSON, so only its methods are judged.
  return declared || (node.parent.expression === node && ts.isCallExpression(node.parent)) ? byName(name) : undefined;
}

const lineage = (type) => [type.symbol?.name, ...((type.target ?? type).getBaseTypes() ?? []).flatMap(lineage)];

const global = (name) => api[name] ?? builtins[name] ?? api.Window[name];

/** What ES2022 allows and one of the browsers may not. Anything later fails to parse. */
function syntax(node) {
  const { classes, regular_expressions: patterns } = javascript;
  if (ts.isClassStaticBlockDeclaration(node)) return classes.static.initialization_blocks;
  if (ts.isPrivateIdentifier(node) && ts.isBinaryExpression(node.parent)) return classes.private_class_fields_in;
  if (!ts.isRegularExpressionLiteral(node)) return undefined;
  if (/\(\?<[=!]/.test(node.text)) return patterns.lookbehind_assertion;
  return /\/\w*d\w*$/.test(node.text) ? builtins.RegExp.hasIndices : undefined;
}

function featureAt(checker, node) {
  if (ts.isPropertyAccessExpression(node)) return member(checker, node);
  if (!ts.isIdentifier(node) || node.parent.name === node || node.parent.propertyName === node) return syntax(node);
  const declared = checker.getSymbolAtLocation(node)?.declarations?.[0];
  return declared && !declared.getSourceFile().isDeclarationFile ? undefined : global(node.text);
}

export function checkScripts(paths) {
  const program = ts.createProgram(paths, OPTIONS);
  const checker = program.getTypeChecker();
  const faults = [];
  for (const path of paths) {
    const file = program.getSourceFile(path);
    try {
      parse(file.text, { ecmaVersion: 2022, sourceType: "module" });
    } catch (error) {
      faults.push({ path, line: error.loc.line, name: error.message, browsers: ["ES2022"] });
    }
    const visit = (node) => {
      const browsers = lacking(featureAt(checker, node));
      if (browsers.length) {
        const line = file.getLineAndCharacterOfPosition(node.getStart()).line + 1;
        faults.push({ path, line, name: (node.name ?? node).getText(), browsers });
      }
      ts.forEachChild(node, visit);
    };
    visit(file);
  }
  return faults;
}
