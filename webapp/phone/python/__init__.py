"""The phone's host and back ends, which run in the browser under Pyodide."""
