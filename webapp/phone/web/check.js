// Says so if this browser cannot run the app. It is written in old JavaScript, so that any browser can run this much.
(function () {
  // The smallest WebAssembly module that has a SIMD type.
  var simd = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123];
  var problem = "";
  if (window.isSecureContext === false) {
    problem = "pokergrid needs an address that begins with https. Ask whoever gave you this link for that one.";
  } else if (
    !(
      navigator.serviceWorker &&
      navigator.locks &&
      window.indexedDB &&
      window.caches &&
      window.OffscreenCanvas &&
      window.WebAssembly &&
      WebAssembly.validate(new Uint8Array(simd))
    )
  ) {
    problem =
      "This browser cannot run pokergrid. Use a current Safari, Chrome, Edge or Firefox, outside private browsing " +
      "and not inside another app. An iPhone needs iOS 16.4 or newer.";
  }
  if (problem) document.getElementById("message").textContent = problem;
  document.getElementById("progress").hidden = Boolean(problem);
  window.canRun = !problem;
})();
