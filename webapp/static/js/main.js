// Pages are drawn by the server, and no rule of either game lives here. These modules only carry taps there and back.
// Listeners run in this order: variations are made consistent before a draft is kept, and a double tap is stopped early.
import "./variations.js";
import "./forms.js";
import "./count.js";
import "./drafts.js";
import "./follow.js";
import "./fragments.js";
import "./lines.js";
import "./live.js";
import "./photos.js";
import "./picker.js";
import "./picture.js";
import "./players.js";
import "./sliding.js";
import "./speech.js";
import "./viewfinder.js";

document.dispatchEvent(new CustomEvent("drawn", { detail: { isNew: true } }));
