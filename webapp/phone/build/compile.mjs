// Turns the staged Python and templates into bytecode, with the very Python that will run it.
// Usage: node compile.mjs PYODIDE_FOLDER STAGING_FOLDER
import { pathToFileURL } from "node:url";

const [pyodideFolder, staging] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${pyodideFolder}/pyodide.mjs`));
const python = await loadPyodide({ indexURL: `${pyodideFolder}/` });
python.mountNodeFS("/staging", staging);
// Node would print Pyodide's own source, a line of 1 MB, with the error.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});
python.runPython(`
import json, py_compile, shutil, sys
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, "/staging/core")
from pokergrid.webapp.phone.python import bridge

app = bridge.Bridge().app
app.jinja_env.compile_templates(bridge.COMPILED_TEMPLATES, zip=None, ignore_errors=False)
(bridge.COMPILED_TEMPLATES / "names.json").write_text(json.dumps(app.jinja_env.list_templates()))
# The service worker puts the site's own path in place of __root__.
start_page = bridge.Client(app).get("/start", base_url="https://phone/__root__")
assert start_page.status_code == 200
Path("/staging/start.html").write_bytes(start_page.data)
for folder in list(Path("/staging/core").rglob("templates")):
    shutil.rmtree(folder)
for source in sorted(Path("/staging").rglob("*.py")):
    name = "/".join(source.parts[3:])
    # NumPy reads its own docstrings as it loads.
    py_compile.compile(
        source, source.with_suffix(".pyc"), name, True, 1 if name.startswith("numpy") else 2, py_compile.PycInvalidationMode.UNCHECKED_HASH
    )
    source.unlink()
`);
