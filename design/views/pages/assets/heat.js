"use strict";

// One layer of figures from play, as colours and texts. Sites go by name, and edges by the names of their ends.
class Heat {
  // The figures of the sites in `swamping` do not set the scale, as a track's start would.
  constructor({ title, sites, edges, isShare, middle }, swamping = []) {
    Object.assign(this, { title, isShare, middle, sites: new Map(sites) });
    this.edges = new Map(edges.map(([from, to, figure]) => [JSON.stringify([from, to]), figure]));
    const top = (figures) => figures.reduce((most, each) => Math.max(most, Math.abs(each - (middle ?? 0))), 0);
    const tops = [top(sites.filter(([name]) => !swamping.includes(name)).map(([, figure]) => figure)), top([...this.edges.values()])];
    [this.siteTop, this.edgeTop] = isShare ? [Math.max(...tops), Math.max(...tops)] : tops;
  }

  site(name) {
    return this.look(this.sites.get(name), this.siteTop);
  }

  edge(from, to) {
    return this.look(this.edges.get(JSON.stringify([from, to])), this.edgeTop);
  }

  look(figure, top) {
    if (figure === undefined) return null;
    const beyond = figure - (this.middle ?? 0);
    const strength = Math.min(1, Math.abs(beyond) / (top || 1));
    const channels = (beyond < 0 ? [0, 109, 80] : [84, 39, 143]).map((each) => Math.round(250 + (each - 250) * 0.62 * strength));
    const text = this.isShare ? `${Math.round(100 * figure)}%` : number(figure, false, this.middle === 0);
    return { fill: `#${channels.map((each) => each.toString(16).padStart(2, "0")).join("")}`, strength, text };
  }

  get key() {
    const edges = this.edges.size && this.title.startsWith("Visits") ? " An edge has its uses." : "";
    if (this.middle === null) return `${this.title}: darker is more.${edges}`;
    return `${this.title}: purple is above ${this.isShare ? `a fair ${Math.round(100 * this.middle)}%` : "the base"}, and green below.`;
  }
}
