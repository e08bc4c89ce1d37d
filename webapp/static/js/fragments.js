// Fills each element marked `data-load` from that address, so that slow parts never hold up a page.
import { all, onDrawn } from "./dom.js";
import { attempt } from "./network.js";

onDrawn(async () => {
  for (const element of all("[data-load]:not([data-loaded])")) {
    const url = element.dataset.load;
    element.dataset.loaded = "";
    const answer = element.isConnected ? await attempt({ url }) : null;
    if (answer?.status !== 200) delete element.dataset.loaded;
    else if (element.dataset.load === url) element.innerHTML = answer.text;
  }
});
