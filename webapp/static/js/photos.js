// Sends a photo as soon as it is taken, chosen, dropped or pasted.
import { exclusively, post } from "./forms.js";
import { activity, trouble } from "./messages.js";
import { state } from "./page.js";

const LONG_SIDE = 2600;
const SMALL_ENOUGH_BYTES = 1_200_000;
const MAX_BYTES = 100_000_000;

// Drawing an <img> applies its EXIF orientation. What the browser cannot open, such as HEIC, goes as it is.
async function shrunk(file) {
  if (file.size < SMALL_ENOUGH_BYTES) return file;
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  try {
    await image.decode();
    const scale = Math.min(1, LONG_SIDE / Math.max(image.naturalWidth, image.naturalHeight));
    const canvas = document.createElement("canvas");
    canvas.width = image.naturalWidth * scale;
    canvas.height = image.naturalHeight * scale;
    Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" }).drawImage(image, 0, 0, canvas.width, canvas.height);
    const blob = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.9));
    return blob && blob.size < file.size ? blob : file;
  } catch {
    return file;
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

function send(form, file) {
  if (!form || !file) return;
  if (state.busy) return trouble("Wait for the last step to finish, then send that photo again.");
  exclusively(async () => {
    activity("Getting the photo ready…", null);
    const photo = await shrunk(file);
    if (photo.size > MAX_BYTES) return trouble("This photo is larger than the limit of 100 MB, so take a smaller one.");
    const body = new FormData();
    body.append("once", form.elements.once.value);
    body.append("photo", photo, `photo-${photo.size}`);
    const onProgress = (share) => (share < 1 ? activity("Sending the photo…", share) : activity("Reading the cards…", null));
    await post(form.getAttribute("action"), body, { onProgress });
  });
}

// The grid under the pointer or the focus, or else the first that has no cards yet.
function formNear(element) {
  const forms = [...document.querySelectorAll("form[data-photo]")];
  const own = element.closest?.("[data-drop]")?.querySelector("form[data-photo]");
  const form = own ?? forms.find((each) => !each.closest("details")) ?? (forms.length === 1 ? forms[0] : null);
  if (!form && forms.length) trouble("Both players have a grid. Drop the photo onto the one that it should replace.");
  return form;
}

document.addEventListener("change", ({ target }) => {
  if (!target.matches("form[data-photo] input")) return;
  const [file] = target.files;
  send(target.form, file);
  // Otherwise choosing the same file again would not count as a change.
  target.value = "";
});

document.addEventListener("paste", (event) => {
  const [file] = event.clipboardData.files;
  if (file) send(formNear(document.activeElement), file);
});

for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files") || !document.querySelector("form[data-photo]")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") send(formNear(event.target), event.dataTransfer.files[0]);
  });
}
