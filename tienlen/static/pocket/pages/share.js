// The link and the file are made beforehand, because a browser shares only at the moment of a tap.

import { byId } from "../../dom.js";
import { pocket } from "../../home.js";
import { copy, share } from "../../share-sheet.js";
import { download, showProblem, tlnFile, warnOfWaitingTaps, whyNot } from "./common.js";

const LONG_LINK = 2000;
const { card } = pocket.evening;

function offer(id, onclick) {
  Object.assign(byId(id), { onclick, disabled: false });
}

const copyLink = async () => (byId("copied").hidden = !(await copy(byId("link"))));

function offerLink({ payload }) {
  const url = `${pocket.settings.APP}#${payload}`;
  byId("link").value = url;
  byId("long").hidden = url.length < LONG_LINK;
  offer("copy-link", copyLink);
  offer("share-link", () => share({ title: card.title, url }, copyLink));
}

function offerFile(text) {
  const file = tlnFile(text, card);
  offer("download", ({ detail }) => detail > 1 || download(file));
  // Chrome shares only kinds of file that it knows.
  const files = [tlnFile(text, card, ".tln.txt")];
  byId("share-file").hidden = !navigator.canShare?.({ files });
  offer("share-file", () => share({ files }, () => download(file)));
}

async function prepare(path, then) {
  const answer = await pocket.ask(`sessions/${pocket.id}/${path}`);
  if (answer.status === 200) then(answer.body);
  else showProblem(whyNot(answer));
}

byId("share-link").hidden = byId("share-file").hidden = !navigator.share;
warnOfWaitingTaps();
prepare("link/", (body) => offerLink(JSON.parse(body)));
prepare("log.tln", offerFile);
