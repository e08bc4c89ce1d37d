// Runs one of the app's scripts among stand-ins for the browser's globals, and for the modules that it imports.
import { readFileSync } from "node:fs";
import vm from "node:vm";

export const source = (path) => readFileSync(new URL(`../../webapp/${path}`, import.meta.url), "utf8");

export async function load(path, globals, imports = {}) {
  Object.assign(globalThis, globals);
  const module = new vm.SourceTextModule(source(path));
  await module.link((name) => {
    const stub = new vm.SyntheticModule(Object.keys(imports[name]), () => {
      for (const [key, value] of Object.entries(imports[name])) stub.setExport(key, value);
    });
    return stub;
  });
  await module.evaluate();
  return module.namespace;
}
