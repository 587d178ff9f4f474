// The picture is made beforehand, because a browser shares only at the moment of a tap.

import { byId } from "../dom.js";
import { copy, share } from "../share-sheet.js";
import { drawPicture } from "./picture.js";

const post = JSON.parse(byId("post").textContent);

async function copyText() {
  const copied = await copy(byId("text"));
  byId("copied").hidden = !copied;
  byId("selected").hidden = copied;
}

function offerPicture(blob) {
  const save = byId("save-picture");
  const files = [new File([blob], save.download, { type: blob.type })];
  const canSend = Boolean(navigator.canShare?.({ files }));
  Object.assign(save, { href: URL.createObjectURL(blob), hidden: false, onclick: ({ detail }) => detail < 2 });
  save.classList.toggle("primary", !canSend);
  Object.assign(byId("send-picture"), { hidden: !canSend, onclick: () => share({ files }, () => save.click()) });
}

byId("copy-text").onclick = copyText;
Object.assign(byId("send-text"), { hidden: !navigator.share, onclick: () => share({ text: post.text }, copyText) });

const canvas = drawPicture(post);
// A phone offers to save or send an image that is held, and not a canvas.
Object.assign(byId("picture"), { src: canvas.toDataURL("image/png"), hidden: false });
canvas.toBlob(offerPicture, "image/png");
