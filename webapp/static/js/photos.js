// Sends a photo as soon as it is taken, chosen, dropped or pasted.
import { draftKey } from "./drafts.js";
import { activity } from "./messages.js";
import { send } from "./queue.js";

// The reader decodes up to this much when the cards are small. It also fits an iPhone's largest canvas.
const ENOUGH_PIXELS = 12_500_000;
const SMALL_ENOUGH_BYTES = 1_200_000;

// Drawing an <img> applies its EXIF orientation. What the browser cannot open, such as HEIC, goes as it is.
async function shrunk(file) {
  if (file.size < SMALL_ENOUGH_BYTES) return file;
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  try {
    await image.decode();
    const scale = Math.min(1, Math.sqrt(ENOUGH_PIXELS / (image.naturalWidth * image.naturalHeight)));
    const canvas = document.createElement("canvas");
    canvas.width = image.naturalWidth * scale;
    canvas.height = image.naturalHeight * scale;
    Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" }).drawImage(image, 0, 0, canvas.width, canvas.height);
    const blob = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.85));
    return blob && blob.size < file.size ? blob : file;
  } catch {
    return file;
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

const fieldsOf = (form) => [...new FormData(form)].filter(([name]) => name !== "photo");

function sendPhoto(form, file) {
  if (!form || !file) return;
  inUse = null;
  send({
    url: form.dataset.photo,
    fields: fieldsOf(form),
    draft: draftKey(form),
    file: { field: "photo", content: shrunk(file), name: `photo-${file.size}` },
    leave: "leave" in form.dataset,
    onProgress: (share) => (share < 1 ? activity("Sending the photo…", share) : activity("Reading the cards…", null)),
  });
  activity("Getting the photo ready…", null);
  delete form.dataset.edited;
}

export function sendScan(form, scan) {
  inUse = null;
  send({ url: form.dataset.photo, fields: [...fieldsOf(form), ["scan", scan]], draft: draftKey(form), leave: "leave" in form.dataset });
  activity("Adding up the cards…", null);
  delete form.dataset.edited;
}

let inUse = null;

// A change on another phone may redraw the page without the form whose camera is open.
document.addEventListener("drawn", () => {
  if (!inUse || inUse.isConnected) return;
  for (const each of [inUse, ...inUse.querySelectorAll("[id]")]) each.removeAttribute("id");
  document.body.appendChild(document.createElement("div")).append(inUse);
  inUse.parentElement.hidden = true;
});

// While the camera is open the player sees no changes, so the form keeps what they saw last.
document.addEventListener("click", ({ target }) => {
  if (!target.matches("form[data-photo] [type=file]")) return;
  inUse = target.form;
  target.form.dataset.edited = "";
  if (target.form.dataset.onOpen) send({ url: target.form.dataset.onOpen, fields: fieldsOf(target.form), stay: true });
});
document.addEventListener("cancel", ({ target }) => delete target.form?.dataset.edited, true);

// The grid under the pointer or the focus, or else the first that has no cards yet.
function formNear(element) {
  const forms = [...document.querySelectorAll("main form[data-photo]")];
  const area = element.closest?.("[data-drop]");
  const own = forms.find((each) => area?.contains(each));
  return own ?? forms[0];
}

document.addEventListener("change", ({ target }) => {
  if (!target.matches("form[data-photo] [type=file]")) return;
  const [file] = target.files;
  sendPhoto(target.form, file);
  // Otherwise choosing the same file again would not count as a change.
  target.value = "";
});

document.addEventListener("paste", (event) => {
  const [file] = event.clipboardData.files;
  if (file) sendPhoto(formNear(document.activeElement), file);
});

for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files") || !document.querySelector("form[data-photo]")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") sendPhoto(formNear(event.target), event.dataTransfer.files[0]);
  });
}
