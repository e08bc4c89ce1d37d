// Reads a question aloud, but only in a voice that is on the device: any other would send the words away.
import { on, onDrawn, one } from "./dom.js";
import { recall, remember } from "./storage.js";

let lastSaid = "";
let hasSpoken = false;

function update() {
  const [text, toggle] = [one("[data-say]")?.dataset.say ?? "", one("#speech")];
  const voice = window.speechSynthesis?.getVoices().find((each) => each.localService && each.lang.startsWith("en"));
  if (!voice) return window.speechSynthesis?.addEventListener("voiceschanged", update, { once: true });
  const words = recall("silent") ? "" : text;
  toggle?.removeAttribute("hidden");
  toggle?.setAttribute("aria-checked", String(!recall("silent")));
  if (words === lastSaid) return;
  lastSaid = words;
  speechSynthesis.cancel();
  if (words) speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(words), { voice, rate: 0.9 }));
}

// WebKit stays silent until it has once been asked to speak during a tap.
on("click", "[data-speaks], main:has([data-say])", () => {
  if (!hasSpoken) window.speechSynthesis?.speak(new SpeechSynthesisUtterance(""));
  hasSpoken = true;
});

on("click", "#speech", () => {
  remember("silent", recall("silent") ? null : true);
  update();
});
// Asking for the voices can start a speech service, so only a page with words to say does.
onDrawn(() => (lastSaid || one("[data-say]")) && update());
