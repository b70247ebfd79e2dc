"use strict";
// Users' text only ever goes into the page as text nodes and values.

const get = (id) => document.getElementById(id);

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const button = (text, label, onclick, className = "") => make("button", { ariaLabel: label, title: label, onclick, className }, text);
const counted = (count, name) => `${count.toLocaleString("en")} ${name}${count === 1 ? "" : "s"}`;

// A click or a key that was meant for what stood here a moment ago must not act on what has taken its place.
const SETTLING_MS = 500;
let settling = 0;
const isSettled = () => !document.body.classList.contains("settling");

function unsettle() {
  document.body.classList.add("settling");
  clearTimeout(settling);
  settling = setTimeout(() => document.body.classList.remove("settling"), SETTLING_MS);
}

function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

addEventListener("click", (event) => {
  const isHasty = event.target.closest(".weighty") && !isSettled();
  if (isHasty || (event.detail > 1 && event.target.closest(".weighty, #fields button"))) swallow(event);
}, true);
addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && swallow(event), true);
