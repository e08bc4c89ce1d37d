"""The phone edition: the same app in the browser, under Pyodide. docs/phone.md describes it."""
