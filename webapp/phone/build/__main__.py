"""Builds the phone edition as static files: `python webapp/phone/build [FOLDER]`. It needs only Python and npm."""

import hashlib
import json
import lzma
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import tomllib
import zipfile
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
WEB = HERE.parent / "web"
DOWNLOADS = ROOT / "build" / "downloads"
PIECE_BYTES = 1_000_000
PLATFORMS = ("pyemscripten_2026_0_wasm32", "musllinux_1_2_x86_64")
PYTHON_VERSION = "3.14"

OWN_FILES = {
    "core": (
        *("scoring/**/*.py", "scoring/coach/*.json", "webapp/**/*.py", "webapp/**/templates/**/*.html"),
        *("vision/**/*.py", "models/__init__.py", "models/weights/*.toml"),
        *("sample_photos/*two-grids.jpg", "sample_photos/*.py", "sample_photos/*.jsonl"),
    ),
    "exports": ("webapp/exports/fonts/*.ttf",),
}
UNUSED = (
    *(
        "*.dist-info/*",
        "*.pyi",
        "*.[cha]",
        "*.pxd",
        "*/tests/*",
        "markupsafe/*.so",
        "*/webapp/laptop/*",
        "werkzeug/debug/*",
        "*/webapp/phone/build/*",
        "*/webapp/cli/*",
        "*/vision/native/*",
    ),
    *(f"numpy/{name}/*" for name in ("f2py", "fft", "polynomial", "random", "testing", "_pyinstaller")),
    *(
        "numpy/_core/*_tests.*",
        "numpy/_core/_simd.*",
        "numpy/linalg/lapack_lite.*",
        "reportlab/fonts/*",
        "reportlab/graphics/*",
    ),
)
UNUSED_STANDARD_MODULES = (
    *(
        "_pydatetime",
        "_pyio",
        "_pyrepl",
        "bdb",
        "ctypes/macholib",
        "doctest",
        "ftplib",
        "imaplib",
        "mailbox",
        "modulefinder",
    ),
    *("multiprocessing", "pdb", "pickletools", "plistlib", "poplib", "pstats", "smtplib", "unittest", "wave", "xmlrpc"),
)
FROM_NPM = {
    "xz.js": ("home", "xz-decompress", "dist/package/xz-decompress.min.js"),
    "pyodide/pyodide.js": ("core", "pyodide", "pyodide.mjs"),
    "pyodide/pyodide.asm.mjs": ("core", "pyodide", "pyodide.asm.mjs"),
    "pyodide/pyodide.asm.wasm": ("core", "pyodide", "pyodide.asm.wasm"),
    "pyodide/pyodide-lock.json": ("core", "pyodide", "pyodide-lock.json"),
    "onnxruntime/ort.js": ("reader", "onnxruntime-web", "dist/ort.wasm.min.mjs"),
    "onnxruntime/runtime.js": ("reader", "onnxruntime-web", "dist/ort-wasm-simd-threaded.mjs"),
    "onnxruntime/runtime.wasm": ("reader", "onnxruntime-web", "dist/ort-wasm-simd-threaded.wasm"),
    "pdfjs/pdf.js": ("exports", "pdfjs-dist", "legacy/build/pdf.min.mjs"),
    "pdfjs/pdf.worker.js": ("exports", "pdfjs-dist", "legacy/build/pdf.worker.min.mjs"),
}
"""By address: the part of the download, the package, and the file in it."""
BEFORE_SERVICE_WORKER = (
    *("index.html", "shell.*", "workers.js", "check*", "download.js", "xz.js", "manifest.json", "*.png"),
)
MEDIA_TYPES = {
    **{".js": "text/javascript", ".mjs": "text/javascript", ".css": "text/css", ".html": "text/html; charset=utf-8"},
    **{".json": "application/json", ".svg": "image/svg+xml", ".png": "image/png", ".wasm": "application/wasm"},
    ".txt": "text/plain; charset=utf-8",
}
SOURCE = (
    "LICENSE",
    "Makefile",
    "README.md",
    "pyproject.toml",
    "docs",
    "models",
    "sample_photos",
    "scoring",
    "vision",
    "webapp",
)


def build(site: Path) -> None:
    if site.exists() and any(site.iterdir()) and not (site / "sw.js").exists():
        sys.exit(f"{site} holds other files than an earlier build, so choose another folder.")
    pins = tomllib.loads((HERE / "pins.toml").read_text("utf-8"))
    packages = {name: _npm_package(name, **pin) for name, pin in pins["npm"].items()}
    wheels = {_wheel(name, pin["version"], pin["sha256"]): pin["part"] for name, pin in pins["wheels"].items()}
    files = {path: (part, packages[package][name]) for path, (part, package, name) in FROM_NPM.items()}
    check_ios_guard(packages["pyodide"])
    files |= _compiled_python(packages["pyodide"], wheels) | _weights(packages["onnxruntime-web"])
    for path in sorted(set(WEB.iterdir()) - {WEB / "sw.js"}):
        is_first = path.name != "icon-512.png" and _is_plain(path.name)
        files[path.name] = "home" if is_first else "core", path.read_bytes()
    static = ROOT / "webapp" / "static"
    files |= {
        f"static/{path.relative_to(static).as_posix()}": ("home", path.read_bytes())
        for path in sorted(static.rglob("*.*"))
    }
    files["LICENSES.txt"] = "exports", "\n\n".join(_licences(packages, wheels)).encode()
    write_site(site, files)
    with tarfile.open(site / "source.tar.gz", "w:gz", compresslevel=1) as archive:
        for name in SOURCE:
            archive.add(ROOT / name, f"pokergrid/{name}", filter=_without_owner)
    archive_path = shutil.make_archive(str(site.with_name(f"pokergrid-{site.name}")), "zip", site)
    print(f"Built the phone edition in {site}, and zipped it as {archive_path}")


def check_ios_guard(pyodide: Mapping[str, bytes]) -> None:
    for name in ("pyodide.mjs", "pyodide.asm.mjs"):
        if not all(word in pyodide[name] for word in (b"iPhone", b"maxTouchPoints")):
            sys.exit(f"This version's {name} does not avoid wasm-gc on iOS, so it would crash there. Pin another.")


def _weights(onnxruntime: Mapping[str, bytes]) -> dict[str, tuple[str, bytes]]:
    """Returns the networks, and the answers that they must give in a browser."""
    weights = ROOT / "models" / "weights"
    with tempfile.TemporaryDirectory() as folder:
        for name, content in {**onnxruntime, "inference.mjs": (WEB / "inference.js").read_bytes()}.items():
            Path(folder, Path(name).name).write_bytes(content)
        known = subprocess.check_output([_program("node"), HERE / "known_answers.mjs", folder, weights])
    files = {f"weights/{path.name}": ("reader", path.read_bytes()) for path in sorted(weights.glob("*.onnx"))}
    return files | {"weights/known.json": ("reader", known)}


def write_site(site: Path, files: Mapping[str, tuple[str, bytes]]) -> None:
    """Writes each file, given by its address with its part and content, as xz pieces, and a service worker."""
    shutil.rmtree(site, ignore_errors=True)
    (site / "pieces").mkdir(parents=True)
    listed: dict[str, dict[str, Any]] = {}
    with ThreadPoolExecutor() as pool:
        all_packed = list(pool.map(_compressed, (content for _, content in files.values())))
    for (path, (part, content)), packed in zip(files.items(), all_packed, strict=True):
        pieces = []
        for start in range(0, len(packed), PIECE_BYTES):
            piece = packed[start : start + PIECE_BYTES]
            (site / "pieces" / f"{_sha256(piece)}.bin").write_bytes(piece)
            pieces.append({"hash": _sha256(piece), "size": len(piece)})
        media_type = MEDIA_TYPES.get(Path(path).suffix, "application/octet-stream")
        listed[path] = {"hash": _sha256(content), "type": media_type, "part": part, "pieces": pieces}
        if _is_plain(path) or path == "LICENSES.txt":
            (site / path).write_bytes(content)
    scripts = [files[name][1].decode() for name in ("xz.js", "download.js") if name in files]
    scripts.append((WEB / "sw.js").read_text("utf-8"))
    (site / "sw.js").write_text("\n".join([f"const RELEASE = {json.dumps({'files': listed})};", *scripts]), "utf-8")
    (site / ".nojekyll").touch()


def _is_plain(address: str) -> bool:
    """Whether a file is also served as it is, since it is needed before there is a service worker."""
    return "/" not in address and any(fnmatch(address, pattern) for pattern in BEFORE_SERVICE_WORKER)


def _compressed(content: bytes) -> bytes:
    """Returns the content as xz. That is slow, so the result for a large file is kept for the next build."""
    if (kept := DOWNLOADS / f"{_sha256(content)}.xz").exists():
        return kept.read_bytes()
    packed = lzma.compress(content, check=lzma.CHECK_CRC32)
    if len(content) > PIECE_BYTES:
        (partial := kept.with_suffix(f".{os.getpid()}")).write_bytes(packed)
        partial.replace(kept)
    return packed


def _sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _download(pattern: str, sha256: str, command: list[str]) -> Path:
    """Returns the downloaded file that has this hash, running the command if there is none yet."""
    DOWNLOADS.mkdir(parents=True, exist_ok=True)
    for is_first_look in (True, False):
        for path in DOWNLOADS.iterdir():
            if fnmatch(path.name.lower(), pattern) and _sha256(path.read_bytes()) == sha256:
                return path
        if is_first_look:
            subprocess.run(command, cwd=DOWNLOADS, check=True, stdout=subprocess.DEVNULL)
    sys.exit(f"The download of {pattern} does not have the SHA-256 in pins.toml.")


def _program(name: str) -> str:
    return shutil.which(name) or sys.exit(f"Building the phone edition needs {name}, which comes with Node.js.")


def _npm_package(name: str, version: str, sha256: str) -> dict[str, bytes]:
    """Returns the files that the build uses of a package, by path."""
    path = _download(f"{name}-{version}.tgz", sha256, [_program("npm"), "pack", "--silent", f"{name}@{version}"])
    wanted = {file for _, package, file in FROM_NPM.values() if package == name} | {
        "LICENSE",
        "package.json",
        "python_stdlib.zip",
    }
    with tarfile.open(path) as archive:
        members = ((member.name.removeprefix("package/"), member) for member in archive)
        return {
            file: stream.read()
            for file, member in members
            if file in wanted and (stream := archive.extractfile(member))
        }


def _wheel(name: str, version: str, sha256: str) -> Path:
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:"]
    command += [
        f"--python-version={PYTHON_VERSION}",
        *(f"--platform={each}" for each in PLATFORMS),
        f"{name}=={version}",
    ]
    return _download(f"{name}-{version}-*.whl", sha256, command)


def _compiled_python(pyodide: Mapping[str, bytes], wheels: Mapping[Path, str]) -> dict[str, tuple[str, bytes]]:
    """Returns the standard library and the two parts, as bytecode, and the page that shows before they start."""
    with tempfile.TemporaryDirectory() as folder:
        staging, runtime = Path(folder, "staging"), Path(folder, "pyodide")
        runtime.mkdir()
        for name, content in pyodide.items():
            (runtime / name).write_bytes(content)
        _stage(staging, {runtime / "python_stdlib.zip": "stdlib", **wheels})
        subprocess.run([_program("node"), HERE / "compile.mjs", runtime, staging], check=True)
        with zipfile.ZipFile(stdlib := Path(folder, "stdlib.zip"), "w") as archive:
            for name, content in _files_in(staging / "stdlib").items():
                archive.writestr(zipfile.ZipInfo(name), content)
        parts = {f"{part}.part": (part, _packed(_files_in(staging / part))) for part in OWN_FILES}
        start_page = "home", (staging / "start.html").read_bytes()
        return {"pyodide/python_stdlib.zip": ("core", stdlib.read_bytes()), "start.html": start_page, **parts}


def _stage(staging: Path, archives: Mapping[Path, str]) -> None:
    """Lays out what each part holds, as source."""

    def is_used(name: str) -> bool:
        return not name.startswith(UNUSED_STANDARD_MODULES) and not any(fnmatch(name, pattern) for pattern in UNUSED)

    for path, part in archives.items():
        with zipfile.ZipFile(path) as archive:
            archive.extractall(staging / part, [name for name in archive.namelist() if is_used(name)])
    for part, patterns in OWN_FILES.items():
        for path in (path for pattern in patterns for path in ROOT.glob(pattern)):
            if is_used(name := f"pokergrid/{path.relative_to(ROOT).as_posix()}"):
                (staging / part / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(path, staging / part / name)


def _files_in(folder: Path) -> dict[str, bytes]:
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in sorted(folder.rglob("*")) if path.is_file()
    }


def _packed(files: Mapping[str, bytes]) -> bytes:
    """Returns the files in the form that `unpack` in python.js reads."""
    index = json.dumps([[name, len(content)] for name, content in files.items()]).encode()
    return b"".join([len(index).to_bytes(4, "big"), index, *files.values()])


def _licences(packages: Mapping[str, Mapping[str, bytes]], wheels: Mapping[Path, str]) -> Iterator[str]:
    yield "pokergrid is free software. Its source is in source.tar.gz, beside this file."
    texts = {"pokergrid": ROOT / "LICENSE", "DejaVu Sans": ROOT / "webapp" / "exports" / "fonts" / "LICENSE.txt"}
    texts |= {path.stem: path for path in sorted((HERE / "licences").iterdir())}
    for title, path in texts.items():
        yield f"======== {title}\n\n{path.read_text('utf-8')}"
    for name, files in packages.items():
        about = json.loads(files["package.json"])
        yield f"======== {name} {about['version']}: {about['license']}; source at {about['repository']['url']}"
        yield files.get("LICENSE", b"").decode()
    for path in wheels:
        with zipfile.ZipFile(path) as archive:
            for name in (name for name in archive.namelist() if fnmatch(name.upper(), "*.DIST-INFO/*LICENSE*[!/]")):
                yield f"======== {name}\n\n{archive.read(name).decode(errors='replace')}"


def _without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo | None:
    member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
    return None if "__pycache__" in member.name else member


if __name__ == "__main__":
    build(Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT / "build" / "site")
