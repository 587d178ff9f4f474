// biome-ignore-all lint/complexity/useArrowFunction: this must parse in any browser.
// Shows the notice in document.html when a script throws, or does not load or parse.
// The first script of every page, in old syntax, so that it runs where the others cannot.
(function () {
  var detail = null;

  function show() {
    var notice = document.getElementById("failure");
    if (!notice || detail === null) return;
    notice.querySelector("small").textContent = detail;
    notice.hidden = false;
    document.getElementById("failure-reload").onclick = function () {
      location.reload();
    };
    document.getElementById("failure-close").onclick = function () {
      notice.hidden = true;
    };
  }

  function failed(why) {
    // The first failure is the cause of the others.
    if (detail === null) detail = String(why);
    show();
  }

  // A file that did not load tells only a capturing listener.
  addEventListener(
    "error",
    function (event) {
      if (event.target.tagName === "SCRIPT") failed(event.target.src);
      // "Script error." is all that a page is told of a fault in a browser's add-on.
      else if (event.message && event.message !== "Script error.") failed(event.message);
    },
    true
  );
  addEventListener("unhandledrejection", function (event) {
    failed(event.reason);
  });
  addEventListener("DOMContentLoaded", show);
})();
