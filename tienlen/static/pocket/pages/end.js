import { byId } from "../../dom.js";
import { pocket } from "../../home.js";
import { offerCopy, warnOfWaitingTaps } from "./common.js";

offerCopy();
warnOfWaitingTaps();

byId("end").onclick = () => {
  const { tonight } = pocket.settings;
  if (tonight.read() === pocket.id) tonight.write(null);
  pocket.go("/");
};
