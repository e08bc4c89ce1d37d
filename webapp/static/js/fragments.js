// Fills each element marked `data-load` from that address, so that slow parts never hold up a page.
import { all, onDrawn, one } from "./dom.js";
import { attempt } from "./network.js";

// A fragment that is not finished names the address of its next state.
async function fill(element, url) {
  const wanted = element.dataset.load;
  const answer = element.isConnected ? await attempt({ url }) : null;
  if (answer?.status !== 200) return delete element.dataset.loaded;
  if (element.dataset.load !== wanted) return;
  element.innerHTML = answer.text;
  const next = one("[data-next]", element);
  if (next) await fill(element, next.dataset.next);
}

onDrawn(async () => {
  for (const element of all("[data-load]:not([data-loaded])")) {
    element.dataset.loaded = "";
    await fill(element, element.dataset.load);
  }
});
