// What this server offers. Every menu on the page is made from it.

export const load = async (address) => (await fetch(address)).json();

const SOURCES = ["static/menus.json", "api/themes.json", "api/messages.json"];
export const [menus, themes, sentences] = await Promise.all(SOURCES.map(load));

export const LEVELS = Array.from({ length: menus.most.level }, (_, index) => index + 1);

export function usualPaper() {
  return menus.usual.paper ?? (/-(US|CA|MX|PH)$/.test(navigator.language) ? "letter" : "a4");
}

export const newSeed = () => Math.floor(Math.random() * 1e6);
