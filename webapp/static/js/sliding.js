// Cards that turn and slide when the table is redrawn, and dragging the flipped card onto another.
import { all, on, onDrawn } from "./dom.js";

const SLIDE_MS = 380;
const DRAG_PX = 10;

let before = new Map();
let drag = null;

const spots = () => all(".spot[data-card]");

document.addEventListener("drawing", () => {
  before = new Map(spots().map((spot) => [spot.dataset.card, spot.getBoundingClientRect()]));
});

onDrawn(({ detail }) => {
  const isNewStage = detail?.isNew && !document.querySelector(".first, .turn nav");
  if (isNewStage || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const spot of spots()) {
    const [was, now] = [before.get(spot.dataset.card), spot.getBoundingClientRect()];
    const slide = was && `translate(${was.x - now.x}px, ${was.y - now.y}px) scale(${was.width / now.width})`;
    if (!was || Math.hypot(was.x - now.x, was.y - now.y) > now.width / 2) {
      const keyframes = { transform: [slide || "scaleX(0)", "none"], transformOrigin: was ? "0 0" : "50%", zIndex: 3 };
      spot.animate(keyframes, { duration: was ? SLIDE_MS : SLIDE_MS / 2, easing: "ease-out" });
    }
  }
});

on("dragstart", ".spot", (_, event) => event.preventDefault());

on("pointerdown", "[data-drag] .spot.flipped", (spot, { clientX, clientY }) => {
  drag = { spot, x: clientX, y: clientY };
});

on("pointermove", "html", (_, { clientX, clientY }) => {
  if (!drag || Math.hypot(clientX - drag.x, clientY - drag.y) < DRAG_PX) return;
  drag.spot.classList.add("dragged");
  drag.spot.style.translate = `${clientX - drag.x}px ${clientY - drag.y}px`;
});

for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
  on(type, "html", (_, { clientX, clientY }) => {
    const isDrop = type === "pointerup" && drag?.spot.classList.contains("dragged");
    const target = isDrop && document.elementFromPoint(clientX, clientY)?.closest(".tap");
    drag?.spot.classList.remove("dragged");
    drag?.spot.style.removeProperty("translate");
    drag = null;
    if (target instanceof HTMLElement) target.click();
  });
}
