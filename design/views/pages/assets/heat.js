"use strict";

// Figures as shades: purple for more, green for less. scene/heat.py has the same scale for figures.
class HeatScale {
  // A few large sizes must not leave all others pale, so the scale is bent until the median has a clear shade.
  constructor(sizes, isLinear = false) {
    const ranked = sizes.map(Math.abs).filter((size) => size > 1e-9).sort((a, b) => a - b);
    this.top = ranked.at(-1) ?? 0;
    const median = ranked[(ranked.length - 1) >> 1] / this.top;
    this.canBend = median < 0.3;
    this.power = this.canBend && !isLinear ? Math.log(0.4) / Math.log(median) : 1;
  }

  static color(strength, isLess) {
    const channels = (isLess ? [0, 109, 80] : [84, 39, 143]).map((each) => Math.round(253 + (each - 253) * 0.62 * strength));
    return `#${channels.map((each) => each.toString(16).padStart(2, "0")).join("")}`;
  }

  shade(size) {
    const strength = Math.abs(size) > 1e-9 ? Math.min(1, Math.abs(size) / (this.top || 1e-9)) ** this.power : 0;
    return { fill: HeatScale.color(strength, size < 0), strength };
  }

  // The size that has half of the strongest shade.
  get half() {
    return this.top * 0.5 ** (1 / this.power);
  }
}

// One layer of figures from play, as colours and texts. Sites go by name, and edges by the names of their ends.
class Heat {
  // The figures of the sites in `swamping` do not set the scale, as a track's start would.
  constructor({ title, sites, edges, isShare, middle, swamping }) {
    Object.assign(this, { title, isShare, middle, sites: new Map(sites) });
    this.edges = new Map(edges.map(([from, to, figure]) => [JSON.stringify([from, to]), figure]));
    const sizes = [sites.filter(([name]) => !swamping.includes(name)), edges].map((rows) => rows.map((row) => row.at(-1) - (middle ?? 0)));
    [this.siteScale, this.edgeScale] = sizes.map((own) => new HeatScale(isShare ? sizes.flat() : own, middle !== null));
  }

  site(name) {
    return this.look(this.sites.get(name), this.siteScale);
  }

  edge(from, to) {
    return this.look(this.edges.get(JSON.stringify([from, to])), this.edgeScale);
  }

  look(figure, scale) {
    if (figure === undefined) return null;
    const text = this.isShare ? `${Math.round(100 * figure)}%` : number(figure, false, this.middle === 0);
    return { ...scale.shade(figure - (this.middle ?? 0)), text };
  }

  // What a board is to show of it. `ofEdge` finds the figure of an edge by the names of its ends.
  on({ names, edges, ids }, ofEdge = (ends) => this.edge(...ends)) {
    const looks = (entries) => Object.fromEntries(entries.filter(([, look]) => look).map(([key, look]) => [key, look.text === "0" ? { ...look, text: "" } : look]));
    return {
      shades: looks(names.map((name) => [name, this.site(name)])),
      edgeShades: looks(Object.entries(ids).map(([name, id]) => [id, ofEdge(edges[name].between)])),
    };
  }

  get key() {
    const edges = this.edges.size && this.title.startsWith("Visits") ? " An edge has its uses." : "";
    const bent = this.siteScale.power < 1 || this.edgeScale.power < 1 ? ", on a scale that stretches the small figures" : "";
    if (this.middle === null) return `${this.title}: darker is more${bent}.${edges}`;
    return `${this.title}: purple is above ${this.isShare ? `a fair ${Math.round(100 * this.middle)}%` : "the base"}, and green below.`;
  }
}
