// Pages are drawn by the server, and no rule of either game lives here. These modules only carry taps there and back.
import "./count.js";
import "./drafts.js";
import "./forms.js";
import "./fragments.js";
import "./lines.js";
import "./live.js";
import "./photos.js";
import "./picker.js";
import "./picture.js";
import "./variations.js";
import "./viewfinder.js";

document.dispatchEvent(new Event("drawn"));
