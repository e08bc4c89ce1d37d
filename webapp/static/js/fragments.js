// Fills each element marked `data-load` from that address, so that slow parts never hold up a page.
import { attempt } from "./network.js";

document.addEventListener("drawn", async () => {
  for (const element of document.querySelectorAll("[data-load]:not([data-loaded])")) {
    const url = element.dataset.load;
    element.dataset.loaded = "";
    const answer = await attempt(url);
    if (answer.status !== 200) delete element.dataset.loaded;
    else if (element.dataset.load === url) element.innerHTML = answer.text;
  }
});
