// Ends each of the app's pages. It puts in what the core has drawn, and hands links and forms to the app.
// Not a module, so that it has run before the modules that the site shares.
{
  const pocket = window.frameElement?.pocket;
  // Alone, such a page has no engine and no evening.
  if (!pocket) location.replace("../../");
  else joinApp(pocket);

  function joinApp(pocket) {
    const [fragment, game, recorder] = ["fragment", "game", "recorder"].map((id) => document.getElementById(id));
    // The core's templates made this HTML, and escaped every name in it.
    if (fragment) fragment.outerHTML = pocket.content;
    if (game) game.textContent = pocket.content;
    document.getElementById("to-evening")?.setAttribute("href", `/sessions/${pocket.id}/`);
    if (recorder) recorder.dataset.log = pocket.id;

    const screenLink = (event) => event.target.closest("a[href]:not([href^='#'], [download], [target])");
    addEventListener("click", (event) => {
      // Safari keeps the screen on only when it is asked during a tap.
      pocket.stayAwake();
      const link = screenLink(event);
      if (!link || event.defaultPrevented) return;
      event.preventDefault();
      pocket.go(link.getAttribute("href"));
    });
    // Such a link means nothing to the host, so it cannot be opened in a new tab.
    for (const type of ["auxclick", "contextmenu"]) addEventListener(type, (event) => screenLink(event) && event.preventDefault());

    // Safari names a form's button only from 15.4.
    let pressed = null;
    addEventListener("click", ({ target }) => (pressed = target.closest("button")), true);
    let isSent = false;
    addEventListener("submit", (event) => {
      if (event.defaultPrevented) return;
      event.preventDefault();
      if (isSent) return;
      isSent = true;
      const form = event.target;
      const button = pressed?.form === form ? pressed : null;
      const fields = new URLSearchParams(new FormData(form));
      if (button?.name) fields.append(button.name, button.value);
      const address = button?.getAttribute("formaction") || form.getAttribute("action") || "";
      if (form.getAttribute("method") === "post") pocket.submit(address, `${fields}`);
      else pocket.go(`${address.split("?")[0]}?${fields}`);
    });
  }
}
