import { pocket } from "../../home.js";
import { showProblem, whyNot } from "./common.js";

showProblem(whyNot(pocket.answer));
