import { pocket } from "../home.js";

/** One value on the phone's own disk. Where a browser refuses, it lasts only as long as the page. */
export class Shelf {
  #name;

  constructor(name) {
    this.#name = (pocket?.settings.PREFIX ?? "") + name;
  }

  read() {
    return this.#use((name) => JSON.parse(localStorage.getItem(name)));
  }

  write(value) {
    this.#use((name) => localStorage.setItem(name, JSON.stringify(value)));
  }

  get works() {
    return this.#name !== null;
  }

  #use(action) {
    try {
      return this.works ? action(this.#name) : null;
    } catch (error) {
      pocket?.showStorageFault(error);
      this.#name = null;
      return null;
    }
  }
}
