// The page reads well without any of this. A GM's own template may lack any class or attribute but the ids.
"use strict";
(() => {
const data = JSON.parse(document.getElementById("rolls").textContent);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

// An element with those properties and children. A text is only ever text.
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

const flash = (element) => element.animate([{ background: "var(--lit)", offset: 0 }], 500);
const button = (label, onclick, className = "") => make("button", { type: "button", onclick, className }, label);

{% include "script/search.js" %}

{% include "script/screen.js" %}

{% include "script/tables.js" %}

{% include "script/buttons.js" %}

{% include "script/tracker.js" %}

foldScreen();
})();
