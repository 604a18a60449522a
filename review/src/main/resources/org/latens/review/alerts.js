// What has gone wrong. Each alert has a cause of its own, and stays until that has passed.

class Alerts {
  constructor() {
    this.shown = new Map();
    this.node = element("div", { id: "alert", role: "alert" });
  }

  /** An empty message ends the alert. */
  set(cause, message, ...buttons) {
    if ((this.shown.get(cause)?.message ?? "") === message) return;
    this.shown.get(cause)?.node.remove();
    this.shown.delete(cause);
    if (!message) return;
    this.shown.set(cause, { message, node: this.node.appendChild(element("p", {}, message, buttons)) });
  }

  setLost(isLost) {
    const advice =
      `The app has stopped; every row shown as saved is in ${report.folder}. To go on, run the same ` +
      "latens labels review command again and open the new address that it prints. It keeps your place.";
    this.set("lost", isLost ? advice : "");
  }
}
