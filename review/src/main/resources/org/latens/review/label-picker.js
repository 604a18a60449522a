// A box in which any label is found by typing part of its name.

const MOST_OFFERS = 40;

class LabelPicker {
  /** `unlisted()` gives the labels on offer, likeliest first. */
  constructor(purpose, unlisted, onpick, onleave) {
    Object.assign(this, { unlisted, onpick, offers: [], chosen: 0 });
    this.list = element("ul", { id: "offers", role: "listbox", ariaLabel: "Labels", hidden: true });
    this.input = element("input", {
      type: "search",
      placeholder: purpose,
      ariaLabel: purpose,
      role: "combobox",
      autocomplete: "off",
      spellcheck: false,
      oninput: () => this.offer(),
      onfocus: () => this.offer(),
      onblur: () => this.close(),
      onkeydown: (event) => {
        const action = {
          ArrowDown: () => this.choose(this.chosen + 1),
          ArrowUp: () => this.choose(this.chosen - 1),
          Enter: () => this.offers.length > 0 && this.pick(this.offers[this.chosen]),
          Escape: onleave,
        }[event.key];
        if (!action || event.isComposing) return;
        event.preventDefault();
        event.stopPropagation();
        action();
      },
    });
    this.input.setAttribute("aria-controls", "offers");
    this.node = block("picker", element("kbd", { className: "keys" }, "A"), this.input, this.list);
  }

  offer() {
    const typed = this.input.value.trim().toLowerCase();
    const words = typed.split(/\s+/);
    const fit = (name) => (name === typed ? 0 : name.startsWith(typed) ? 1 : 2);
    this.offers = this.unlisted()
      .filter((label) => words.every((word) => label.toLowerCase().includes(word)))
      .sort((a, b) => fit(a.toLowerCase()) - fit(b.toLowerCase()))
      .slice(0, MOST_OFFERS);
    const items = this.offers.map((label, k) =>
      element(
        "li",
        {
          id: `offer-${k}`,
          role: "option",
          onmousedown: (event) => event.preventDefault(),
          onclick: () => this.pick(label),
        },
        label,
      ),
    );
    const none = element("li", { className: "none" }, "The data has no such label.");
    this.list.replaceChildren(...(items.length ? items : [none]));
    this.list.hidden = false;
    this.input.ariaExpanded = "true";
    this.choose(0);
  }

  choose(index) {
    if (this.offers.length === 0) return;
    this.chosen = Math.max(0, Math.min(this.offers.length - 1, index));
    [...this.list.children].forEach((item, k) => (item.ariaSelected = k === this.chosen));
    this.input.setAttribute("aria-activedescendant", `offer-${this.chosen}`);
    this.list.children[this.chosen].scrollIntoView({ block: "nearest" });
  }

  pick(label) {
    this.close();
    this.onpick(label);
  }

  close() {
    this.input.value = "";
    this.input.ariaExpanded = "false";
    this.list.hidden = true;
  }
}
