// Hands a file to the player: through the share sheet where there is one, or as a download.

export const canShare = (file) => Boolean(navigator.canShare?.({ files: [file] }));

export function save(file) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// Returns whether the file was handed over, which it is not if the player closes the share sheet.
export async function share(file) {
  try {
    await navigator.share({ files: [file] });
  } catch (error) {
    if (error.name === "AbortError") return false;
    save(file);
  }
  return true;
}
