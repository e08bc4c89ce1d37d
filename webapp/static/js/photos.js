// Sends a photo as soon as it is taken, chosen, dropped or pasted.
import { shell } from "./address.js";
import { all, fieldsOf, make, on, onDrawn } from "./dom.js";
import { draftKey } from "./drafts.js";
import { copyOf } from "./files.js";
import { activity } from "./messages.js";
import { send, visit } from "./queue.js";

// The reader decodes up to this much when the cards are small. It also fits an iPhone's largest canvas.
const ENOUGH_PIXELS = 12_500_000;
const SMALL_ENOUGH_BYTES = 1_200_000;
// The form whose camera is open.
let inUse = null;

// Returns a photo that is quicker to send. What the browser cannot open, such as HEIC, goes as it is.
async function shrunk(photo) {
  if (shell || photo.size < SMALL_ENOUGH_BYTES) return photo;
  // Drawing an <img> applies its EXIF orientation.
  const image = make("img", { src: URL.createObjectURL(photo) });
  try {
    await image.decode();
    const scale = Math.min(1, Math.sqrt(ENOUGH_PIXELS / (image.naturalWidth * image.naturalHeight)));
    const canvas = make("canvas", { width: image.naturalWidth * scale, height: image.naturalHeight * scale });
    Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" }).drawImage(
      image,
      0,
      0,
      canvas.width,
      canvas.height,
    );
    const blob = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.85));
    return blob && blob.size < photo.size ? blob : photo;
  } catch {
    return photo;
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

// Sends the form with a file, or with more fields in place of one.
export function sendCards(form, { file = undefined, fields = [] }) {
  inUse = null;
  send({
    url: form.dataset.photo,
    fields: [...fieldsOf(form), ...fields],
    draft: draftKey(form),
    file,
    leave: "leave" in form.dataset,
    onProgress: (_, share) =>
      share < 1 ? activity("Sending the photo…", share) : activity("Reading the cards…", null),
  });
  activity("Reading the cards…", null);
  delete form.dataset.edited;
}

function sendPhoto(form, photo) {
  if (!form || !photo) return;
  const content = copyOf(photo).then(shrunk);
  sendCards(form, { file: { field: "photo", name: `photo-${photo.size}`, content, isPicture: true } });
  return content.catch(() => {});
}

// A change on another phone may redraw the page without the form whose camera is open.
onDrawn(() => {
  if (!inUse || inUse.isConnected) return;
  for (const each of [inUse, ...all("[id]", inUse)]) each.removeAttribute("id");
  document.body.appendChild(make("div", { hidden: true })).append(inUse);
});

// While the camera is open the player sees no changes, so the form keeps what they saw last.
on("click", "input[name=photo]", ({ form }) => {
  inUse = form;
  form.dataset.edited = "";
});
on("cancel", "input[name=photo]", ({ form }) => {
  delete form.dataset.edited;
  // Home as it was before Python had started must now be drawn in full.
  if (form.elements.namedItem("as_before")) visit(location.href, "refresh");
});

on("change", "input[name=photo]", async (input) => {
  await sendPhoto(input.form, input.files[0]);
  // Otherwise choosing the same file again would not count as a change. An iPhone lets go of the file at this point.
  input.value = "";
});

// Returns the form of the grid under the pointer or the focus, or else the first.
function formNear(element) {
  const [forms, area] = [all("form[data-photo]:is(main *)"), element.closest("[data-drop]")];
  return forms.find((each) => area?.contains(each)) ?? forms[0];
}

on("paste", "*", (_, event) => sendPhoto(formNear(document.activeElement), event.clipboardData.files[0]));

for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  on(type, "*", (target, event) => {
    if (!event.dataTransfer.types.includes("Files") || !formNear(target)) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") sendPhoto(formNear(target), event.dataTransfer.files[0]);
  });
}
